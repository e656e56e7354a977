"""A structure's identity and atom order by InChI, which outlast RDKit's canonical SMILES."""

import re
from functools import lru_cache

from rdkit import Chem, rdBase

from antiox.support.keys import key_of


def portable_key(smiles: str) -> str:
    """A hash that every spelling of a structure shares. It tells tautomers apart."""
    return key_of(_inchi(smiles)[0] or smiles)


def portable_order(smiles: str) -> list[int]:
    """The heavy atoms of a single molecule, as positions in its SMILES, in InChI's order."""
    # The numbering under fixed hydrogens (F) is given only where it differs from the main one (N).
    numbering = re.findall(r"/[NF]:([\d,]+)", _inchi(smiles)[1])
    if not numbering:
        return list(range(Chem.MolFromSmiles(smiles).GetNumAtoms()))
    return [int(number) - 1 for number in numbering[-1].split(",")]


@lru_cache(maxsize=20_000)
def _inchi(smiles: str) -> tuple[str, str]:
    with rdBase.BlockLogs():
        inchi, auxiliary = Chem.MolToInchiAndAuxInfo(Chem.MolFromSmiles(smiles), "/FixedH")
    return inchi, auxiliary
