"""Which part of a salt or solvate is the compound."""

from functools import lru_cache

from rdkit import Chem

from antiox.chemistry.patterns import matches
from antiox.support.errors import RefusedStructureError

# Each in its neutral form. None is an antioxidant, so ascorbate and salicylate are not here.
SOLVENTS = {
    "methanol": "CO",
    "ethanol": "CCO",
    "2-propanol": "CC(C)O",
    "acetone": "CC(C)=O",
    "acetonitrile": "CC#N",
    "dimethyl sulfoxide": "CS(C)=O",
    "dimethylformamide": "CN(C)C=O",
    "ethyl acetate": "CCOC(C)=O",
}
SMALL_ACIDS = {
    "formate": "OC=O",
    "acetate": "CC(O)=O",
    "trifluoroacetate": "OC(=O)C(F)(F)F",
    "carbonate": "OC(O)=O",
    "oxalate": "OC(=O)C(O)=O",
    "succinate": "OC(=O)CCC(O)=O",
    "maleate or fumarate": "OC(=O)C=CC(O)=O",
    "tartrate": "OC(=O)C(O)C(O)C(O)=O",
    "citrate": "OC(=O)CC(O)(CC(O)=O)C(O)=O",
    "mesylate": "CS(O)(=O)=O",
    "tosylate": "Cc1ccc(cc1)S(O)(=O)=O",
}
# These are counter-ions only beside a compound that can be a cation, and the bases beside an anion.
OTHER_ACIDS = {
    "thiocyanate": "SC#N",
    "isothiocyanate": "N=C=S",
    "cyanide": "C#N",
    "propionate": "CCC(O)=O",
    "glycolate": "OCC(O)=O",
    "lactate": "CC(O)C(O)=O",
    "malonate": "OC(=O)CC(O)=O",
    "malate": "OC(=O)CC(O)C(O)=O",
    "glutarate": "OC(=O)CCCC(O)=O",
    "adipate": "OC(=O)CCCCC(O)=O",
    "sebacate": "OC(=O)CCCCCCCCC(O)=O",
    "gluconate": "OCC(O)C(O)C(O)C(O)C(O)=O",
    "mucate": "OC(=O)C(O)C(O)C(O)C(O)C(O)=O",
    "benzoate": "OC(=O)c1ccccc1",
    "mandelate": "OC(=O)C(O)c1ccccc1",
    "hippurate": "OC(=O)CNC(=O)c1ccccc1",
    "palmitate": "CCCCCCCCCCCCCCCC(O)=O",
    "stearate": "CCCCCCCCCCCCCCCCCC(O)=O",
    "trichloroacetate": "OC(=O)C(Cl)(Cl)Cl",
    "methyl sulfate": "COS(O)(=O)=O",
    "ethyl sulfate": "CCOS(O)(=O)=O",
    "esylate": "CCS(O)(=O)=O",
    "edisylate": "OS(=O)(=O)CCS(O)(=O)=O",
    "isethionate": "OCCS(O)(=O)=O",
    "triflate": "OS(=O)(=O)C(F)(F)F",
    "besylate": "OS(=O)(=O)c1ccccc1",
    "napsylate": "OS(=O)(=O)c1ccc2ccccc2c1",
    "camsylate": "CC1(C)C2CCC1(CS(O)(=O)=O)C(=O)C2",
}
BASES = {
    "diethylamine": "CCNCC",
    "triethylamine": "CCN(CC)CC",
    "tert-butylamine": "CC(C)(C)N",
    "cyclohexylamine": "NC1CCCCC1",
    "dicyclohexylamine": "C1CCC(CC1)NC1CCCCC1",
    "ethanolamine": "NCCO",
    "diethanolamine": "OCCNCCO",
    "triethanolamine": "OCCN(CCO)CCO",
    "tromethamine": "NC(CO)(CO)CO",
    "meglumine": "CNCC(O)C(O)C(O)C(O)CO",
    "choline": "C[N+](C)(C)CCO",
    "tetramethylammonium": "C[N+](C)(C)C",
    "tetraethylammonium": "CC[N+](CC)(CC)CC",
    "tetrabutylammonium": "CCCC[N+](CCCC)(CCCC)CCCC",
}
_CAN_BE_CATION = "[$([*+;!$(*~[*-])]),$([NX3;!$(N[C,S]=O)]),$([NX2]=C),nX2]"
_CAN_BE_ANION = "[$([*-;!$(*~[*+])]),$([OH][C,S,P]=O),$([OH]c),$([OH]C=C)]"


def main_compound(organic: set[str]) -> str:
    """Of the distinct organic parts, each a neutral SMILES, the one that the others accompany."""
    for companions in (SOLVENTS, SMALL_ACIDS):
        if len(organic) > 1:
            organic = {smiles for smiles in organic if not _among(smiles, companions)} or organic
    if len(organic) == 1:
        return organic.pop()
    candidates = [
        smiles
        for smiles in organic
        for ions, partner in ((OTHER_ACIDS, _CAN_BE_CATION), (BASES, _CAN_BE_ANION))
        if all(_among(other, ions) for other in organic - {smiles})
        and matches(Chem.MolFromSmiles(smiles), partner)
    ]
    if len(candidates) != 1:
        raise RefusedStructureError("a mixture of different compounds")
    return candidates[0]


def _among(smiles: str, table: dict[str, str]) -> bool:
    return _flat(smiles) in map(_flat, table.values())


@lru_cache(maxsize=256)
def _flat(smiles: str) -> str:
    return str(Chem.CanonSmiles(smiles, useChiral=0))
