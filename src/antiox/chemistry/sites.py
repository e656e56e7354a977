"""Which hydrogens can leave a molecule."""

from rdkit import Chem

from antiox.chemistry.patterns import matches

HYDROXYL_KINDS = {"phenolic O-H": "[OX2H]c", "enolic O-H": "[OX2H][CX3]=[CX3]"}


def site_kinds(mol: Chem.Mol) -> dict[int, str]:
    """The kind of bond at every atom that holds a hydrogen, by the atom's index."""
    kinds = {
        atom.GetIdx(): f"{atom.GetSymbol()}-H"
        for atom in mol.GetAtoms()
        if atom.GetTotalNumHs(includeNeighbors=True)
    }
    for kind, smarts in HYDROXYL_KINDS.items():
        kinds.update((match[0], kind) for match in matches(mol, smarts))
    return kinds


def hydroxyl_sites(mol: Chem.Mol) -> list[int]:
    """The oxygens of the phenolic and enolic O-H."""
    return [atom for atom, kind in site_kinds(mol).items() if kind in HYDROXYL_KINDS]


def reactive_sites(mol: Chem.Mol) -> list[int]:
    """The phenolic and enolic O-H, as the equations mean; every X-H where there is none."""
    return hydroxyl_sites(mol) or list(site_kinds(mol))


def representatives(mol: Chem.Mol) -> dict[int, int]:
    """For each atom, the first atom that symmetry makes equal to it."""
    ranks = list(Chem.CanonicalRankAtoms(mol, breakTies=False))
    return {atom: ranks.index(rank) for atom, rank in enumerate(ranks)}
