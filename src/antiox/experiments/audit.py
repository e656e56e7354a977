"""The data audit's one long computation: the weakest C-H bond of the small phenols."""

from dataclasses import replace
from typing import Any

from rdkit import Chem

from antiox.datasets import DataSet
from antiox.description import compounds, site_table
from antiox.experiments.recorded import Experiment
from antiox.pm7.batch import Options
from antiox.pm7.sites import HYDROXYL_KINDS

SMALL = 12  # heavy atoms
_PHENOL = HYDROXYL_KINDS["phenolic O-H"]
_WEAK_CARBON = "[$([CX4;!H0]c),$([CX4;!H0]C=C),$([CX3H]=O)]"
_PATTERNS = [Chem.MolFromSmarts(smarts) for smarts in (_PHENOL, _WEAK_CARBON)]


def small_phenols(data: DataSet) -> dict[int, DataSet]:
    """By row, each small phenol with a benzylic, allylic or aldehyde C-H, as a set of its own."""
    return {
        row: replace(data, table=data.table.loc[[row], ["smiles"]])
        for row, mol in enumerate(map(Chem.MolFromSmiles, data.table["smiles"]))
        if mol.GetNumHeavyAtoms() <= SMALL and all(map(mol.HasSubstructMatch, _PATTERNS))
    }


def weakest_carbon_bond(data: DataSet) -> dict[str, Any]:
    """The lowest C-H BDE of a set's one compound, in kcal/mol."""
    sites = site_table(compounds(data.table["smiles"], Options(jobs=1), every_site=True))
    return {"C-H": sites["BDE"][sites["site_kind"] == "C-H"].min()}


CARBON_BONDS = Experiment(weakest_carbon_bond, version=2)
