"""Whether two structures can be the same compound, where either may leave stereochemistry open."""

from functools import lru_cache

from rdkit import Chem, rdBase

from antiox.chemistry.structures import inchikey, standardize


def covers(general: str, specific: str) -> bool:
    """Whether `specific` is `general`, perhaps with more of its stereochemistry given."""
    first, second = inchikey(general), inchikey(specific)
    if first == second or first[:14] != second[:14]:
        return first == second
    whole, pattern = _as_inchi_has_it(specific), _as_inchi_has_it(general)
    return bool(whole and pattern and whole.HasSubstructMatch(pattern, useChirality=True))


def compatible(first: str, second: str) -> bool:
    """Whether neither contradicts the other."""
    return covers(first, second) or covers(second, first)


@lru_cache(maxsize=4096)
def _as_inchi_has_it(structure: str) -> Chem.Mol | None:
    """By way of its InChI, so that the choice of a tautomer makes no difference."""
    with rdBase.BlockLogs():
        inchi = Chem.MolToInchi(Chem.MolFromSmiles(standardize(structure).smiles), logLevel=None)
        return Chem.MolFromInchi(inchi, logLevel=None)
