"""A row for each site at which a compound can lose a hydrogen."""

import numpy as np
import pandas as pd
from rdkit import Chem

from antiox.chemistry.sites import site_kinds
from antiox.pm7.batch import Options
from antiox.pm7.record import Record, Site
from antiox.properties.compounds import Compound, compounds, outcome

SITE_COLUMNS = ["site", "site_kind", "BDE", "BDE_quality", "PA", "PA_quality"]


def site_table(found: list[Compound]) -> pd.DataFrame:
    """One row for each site, indexed by its compound's position. One without sites keeps a row."""
    rows, positions = [], []
    for position, compound in enumerate(found):
        record = compound.record or Record()
        sites: list[Site | None] = [*record.sites] or [None]
        for site in sites:
            values = []
            if site:
                values = [
                    *named_site(compound.smiles, site),
                    *_with_quality(record.bde(site), site.radical_relaxed),
                    *_with_quality(record.pa(site), site.anion_relaxed),
                ]
            rows.append(dict(zip(SITE_COLUMNS, values, strict=False)))
            positions.append(position)
    table = pd.DataFrame(rows, columns=SITE_COLUMNS)
    owners = [found[position] for position in positions]
    head = outcome(
        [c.smiles for c in owners], table[["BDE", "PA"]], [list(c.notes) for c in owners]
    )
    return head.join(table).set_axis(positions)


def bond_energies(smiles: str, every_site: bool = False) -> pd.DataFrame:
    """One structure's rows of `describe --sites`, indexed by the atom of its standard SMILES."""
    (compound,) = compounds(smiles, Options(), every_site=every_site)
    atoms = [site.atom for site in (compound.record or Record()).sites]
    return site_table([compound]).head(len(atoms)).set_axis(pd.Index(atoms, name="atom"))


def named_site(smiles: str, site: Site | None) -> tuple[str, str]:
    """A site as a SMILES with its atom mapped, and its kind of bond."""
    if site is None:
        return "", ""
    mol = Chem.MolFromSmiles(smiles)
    mol.GetAtomWithIdx(site.atom).SetAtomMapNum(1)
    return Chem.MolToSmiles(mol, canonical=False), site_kinds(mol)[site.atom]


def _with_quality(value: float, relaxed: bool) -> tuple[float, str]:
    return round(value, 3), "" if np.isnan(value) else "relaxed" if relaxed else "estimated"
