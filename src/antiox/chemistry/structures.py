"""One standard form for every spelling of a compound, and the keys derived from it."""

from dataclasses import dataclass
from functools import cache, lru_cache

from rdkit import Chem, rdBase
from rdkit.Chem.MolStandardize import rdMolStandardize
from rdkit.Chem.Scaffolds import MurckoScaffold

from antiox.chemistry.patterns import matches
from antiox.support.errors import RefusedStructureError

MAX_SMILES_LENGTH = 2000
NON_METALS = frozenset(
    {"H", "B", "C", "N", "O", "F", "Si", "P", "S", "Cl", "Ge", "As", "Se", "Br", "Te", "I"}
)
SALT_METALS = frozenset({"Li", "Na", "K", "Rb", "Cs", "Mg", "Ca", "Sr", "Ba", "Zn"})
# Organic counter-ions and solvents of crystallisation, in their neutral form.
COMPANIONS = {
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
    "methanol": "CO",
    "ethanol": "CCO",
}
_METAL_CARBON_BOND = "[Li,Na,K,Rb,Cs,Mg,Ca,Sr,Ba,Zn]~[#6]"


@dataclass(frozen=True)
class Structure:
    """A compound's canonical SMILES, with what was done to the input to get it."""

    smiles: str
    notes: tuple[str, ...] = ()


def standardize(text: object) -> Structure:
    """Drop salts, water, isotopes and atom maps, and neutralise what a proton can neutralise.

    Tautomers and stereoisomers stay as drawn. Raises `RefusedStructureError` with the reason.
    """
    if not isinstance(text, str) or not text.strip():
        raise RefusedStructureError("no structure")
    return _standardize(text.strip())


@lru_cache(maxsize=20_000)
def _standardize(text: str) -> Structure:
    with rdBase.BlockLogs():
        mol = _parse(text)
        notes = []
        if any(atom.GetIsotope() for atom in mol.GetAtoms()):
            notes.append("isotope labels dropped")
        for atom in mol.GetAtoms():
            atom.SetAtomMapNum(0)
            atom.SetIsotope(0)
        if any(atom.GetSymbol() in SALT_METALS for atom in mol.GetAtoms()):
            mol = rdMolStandardize.MetalDisconnector().Disconnect(mol)
        parts = Chem.GetMolFrags(_normalizer().normalize(Chem.RemoveHs(mol)), asMols=True)
        neutral = [Chem.CanonSmiles(Chem.MolToSmiles(_uncharger().uncharge(p))) for p in parts]
    smiles = _main_compound(parts, neutral)
    main = parts[neutral.index(smiles)]
    if any(atom.GetNumRadicalElectrons() for atom in main.GetAtoms()):
        raise RefusedStructureError("already a radical")
    others = {Chem.MolToSmiles(p) for p, s in zip(parts, neutral, strict=True) if s != smiles}
    notes += [f"{'water' if other == 'O' else other} dropped" for other in sorted(others)]
    result = Chem.MolFromSmiles(smiles)
    if charge := Chem.GetFormalCharge(result):
        notes.append(f"keeps its permanent charge of {charge:+d}")
    elif _charged_atoms(main) > _charged_atoms(result):
        notes.append("taken in its neutral form")
    return Structure(smiles, tuple(notes))


def _parse(text: str) -> Chem.Mol:
    if len(text) > MAX_SMILES_LENGTH:
        raise RefusedStructureError(f"too large: over {MAX_SMILES_LENGTH} characters of SMILES")
    # RDKit would stop reading at such a character and return what came before it.
    if len(text.split()) > 1 or not (text.isascii() and text.isprintable()):
        raise RefusedStructureError("not a valid SMILES: it holds a space or a foreign character")
    mol = Chem.MolFromSmiles(text)
    if mol is None:
        raise RefusedStructureError("not a valid SMILES")
    symbols = {atom.GetSymbol() for atom in mol.GetAtoms()}
    if any(atom.GetAtomicNum() == 0 for atom in mol.GetAtoms()):
        raise RefusedStructureError("an undefined atom (*)")
    if "C" not in symbols:
        raise RefusedStructureError("no organic part")
    if symbols - NON_METALS - SALT_METALS or matches(mol, _METAL_CARBON_BOND):
        elements = ", ".join(sorted(symbols - NON_METALS))
        raise RefusedStructureError(f"neither organic nor a simple salt: it holds {elements}")
    return mol


def _main_compound(parts: tuple[Chem.Mol, ...], neutral: list[str]) -> str:
    organic = {
        smiles
        for part, smiles in zip(parts, neutral, strict=True)
        if any(atom.GetAtomicNum() == 6 for atom in part.GetAtoms())
    }
    if len(organic) > 1:
        organic = {smiles for smiles in organic if _flat(smiles) not in _companions()}
    if len(organic) != 1:
        raise RefusedStructureError("a mixture of different compounds")
    return organic.pop()


def _charged_atoms(mol: Chem.Mol) -> int:
    return sum(atom.GetFormalCharge() != 0 for atom in mol.GetAtoms())


def _flat(smiles: str) -> str:
    return str(Chem.MolToSmiles(Chem.MolFromSmiles(smiles), isomericSmiles=False))


@cache
def _companions() -> frozenset[str]:
    return frozenset(map(Chem.CanonSmiles, COMPANIONS.values()))


@cache
def _normalizer() -> rdMolStandardize.Normalizer:
    return rdMolStandardize.Normalizer()


@cache
def _uncharger() -> rdMolStandardize.Uncharger:
    # Forced, so that a betaine and its hydrochloride end in the same form.
    return rdMolStandardize.Uncharger(canonicalOrder=True, force=True)


@lru_cache(maxsize=20_000)
def inchikey(smiles: str) -> str:
    """The standard InChIKey of the standard form."""
    with rdBase.BlockLogs():
        return str(Chem.MolToInchiKey(Chem.MolFromSmiles(standardize(smiles).smiles)))


def skeleton(smiles: str) -> str:
    """The connectivity block of the InChIKey, which stereoisomers, salts and hydrates share."""
    return inchikey(smiles)[:14]


def scaffold(smiles: str) -> str:
    """The Bemis-Murcko scaffold: rings and their linkers. Empty for a compound without a ring."""
    return str(MurckoScaffold.MurckoScaffoldSmiles(_flat(standardize(smiles).smiles)))
