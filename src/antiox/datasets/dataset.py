"""A data set: compounds with their targets and descriptors."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd

from antiox.chemistry.descriptor_names import PAPER_18, QUANTUM, RDKIT_12, RDKIT_104
from antiox.chemistry.descriptors import rdkit_table
from antiox.chemistry.structures import skeletons
from antiox.datasets.assays import Task
from antiox.pm7.batch import Options
from antiox.pm7.record import Record
from antiox.properties.compounds import accepted_compounds
from antiox.properties.descriptor_table import descriptor_table

Origin = Literal["paper", "example", "user", "other"]


@dataclass(frozen=True, eq=False)
class DataSet:
    """Compounds in the order of their file. `table` has `smiles`, `target` and descriptors.

    `records` holds our own PM7 results by the table's SMILES, as far as they have been asked for.
    """

    name: str
    task: Task
    unit: str
    table: pd.DataFrame
    origin: Origin = "paper"
    descriptors: str = "recomputed"
    stated_linear_inputs: tuple[str, ...] = ()
    records: Mapping[str, Record] = field(default_factory=dict, repr=False)

    @property
    def classify(self) -> bool:
        """Whether the target is one of two classes, 0 and 1."""
        return self.task == "classification"

    @property
    def measure(self) -> str:
        """What a model's error on this set is called."""
        return "error rate" if self.classify else "MAE"

    @property
    def y(self) -> np.ndarray:
        """The targets."""
        return np.asarray(self.table["target"], int if self.classify else float)

    @property
    def quantum(self) -> bool:
        """Whether the set has PM7 descriptors."""
        return "BDE" in self.table

    @property
    def paper_features(self) -> list[str]:
        """The paper's 18 features, or the 12 of them that need no PM7."""
        return PAPER_18 if self.quantum else RDKIT_12

    @property
    def linear_inputs(self) -> list[str]:
        """Table 4's choice for the paper's sets; for any other, two features of the same kind."""
        usual = ["BDE", "IP"] if self.quantum else ["TPSA", "MolLogP"]
        return list(self.stated_linear_inputs) or usual

    @cached_property
    def candidates(self) -> pd.DataFrame:
        """RDKit's 104 descriptors and PM7's nine. `Ipc` is capped, as it outgrows float32."""
        others = [name for name in RDKIT_104 if name not in RDKIT_12]
        table = self.table.join(rdkit_table(self.table["smiles"], others))
        return table[RDKIT_104 + QUANTUM * self.quantum].assign(Ipc=table["Ipc"].clip(upper=1e30))

    def columns(self, features: list[str]) -> pd.DataFrame:
        """Some of the descriptors, gaps and all."""
        return (self.table if set(features) <= set(self.table) else self.candidates)[features]

    def take(self, rows: np.ndarray | list[int]) -> "DataSet":
        """Some of the rows, by position."""
        return replace(self, table=self.table.iloc[rows].reset_index(drop=True))

    def blinded(self) -> "DataSet":
        """The same rows without their targets."""
        return replace(self, table=self.table.drop(columns="target"))

    @cached_property
    def skeletons(self) -> np.ndarray:
        """A label that stereoisomers, tautomers, hydrates and repeats of one compound share."""
        return np.array(skeletons(self.table["smiles"]))


def described(data: DataSet, pm7: Options | None) -> DataSet:
    """The set with standard structures and our own descriptors, in place of any that it had."""
    found = accepted_compounds(data.table["smiles"], pm7)
    ours = descriptor_table(found, pm7 is not None, all_rdkit=False)
    values = ours[RDKIT_12 + (QUANTUM if pm7 else [])].assign(smiles=ours["standard_smiles"])
    records = {compound.smiles: compound.record for compound in found if compound.record}
    table = data.table.assign(**values)
    return replace(data, table=table, descriptors="recomputed", records=records)


def with_records(data: DataSet) -> DataSet:
    """The set with our PM7 record of every row, whoever's values its table holds."""
    lacking = [smiles for smiles in data.table["smiles"].unique() if smiles not in data.records]
    found = zip(lacking, accepted_compounds(lacking, Options()), strict=True)
    return replace(data, records={**data.records, **{s: c.record for s, c in found if c.record}})


def labelled(sets: list[DataSet]) -> list[DataSet]:
    """The sets that have a target."""
    return [data for data in sets if data.task != "unlabelled"]


def pooled(sets: list[DataSet]) -> DataSet:
    """All rows of all sets as one, each with the name of its `set`."""
    table = pd.concat([data.table.assign(set=data.name) for data in sets], ignore_index=True)
    if not all(data.quantum for data in sets):
        table = table.drop(columns=QUANTUM, errors="ignore")
    records = {smiles: record for data in sets for smiles, record in data.records.items()}
    first = sets[0]
    return DataSet("all", "unlabelled", "", table, first.origin, first.descriptors, (), records)
