"""Substructure search by SMARTS."""

from functools import cache

from rdkit import Chem


def matches(mol: Chem.Mol, smarts: str) -> tuple[tuple[int, ...], ...]:
    """The atoms of each place where a pattern occurs."""
    return tuple(mol.GetSubstructMatches(_compiled(smarts)))


@cache
def _compiled(smarts: str) -> Chem.Mol:
    return Chem.MolFromSmarts(smarts)
