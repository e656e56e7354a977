"""The data sets that the chapters loop over: the paper's seven, the bundled example, a user's."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Literal

import numpy as np
import pandas as pd

from antiox import downloads
from antiox.description import describe
from antiox.descriptors import PAPER_18, QUANTUM, RDKIT_12, RDKIT_104, rdkit_table
from antiox.digests import digest
from antiox.downloads import GHIRONI_FILES, PAPER_FILES
from antiox.names import names_by_key
from antiox.paths import DATA
from antiox.structures import inchikey, skeleton, standardize

Task = Literal["regression", "classification", "unlabelled"]
Origin = Literal["paper", "example", "user", "other"]
PAPER_SETS: dict[str, tuple[str, Task, str]] = {
    "ORAC": ("ORAC.csv", "regression", "Trolox equivalents"),
    "SOAC": ("SOAC.csv", "regression", "ln of the rate relative to alpha-tocopherol"),
    "MTT": ("MTT.csv", "regression", "absorbance at 570 nm"),
    "ABTS": ("ABTS.csv", "regression", "TEAC"),
    "DPPH": ("DPPH.csv", "classification", "class 1: IC50 < 300 uM"),
    "Phytochemicals": ("phytochemicals.csv", "unlabelled", ""),
    "MEXT": ("standard_ingredients.csv", "unlabelled", ""),
}
EXAMPLE = "singlet_oxygen"


@dataclass(frozen=True, eq=False)
class DataSet:
    """Compounds in the order of their file. `table` has `smiles`, `target` and descriptors."""

    name: str
    task: Task
    unit: str
    table: pd.DataFrame
    origin: Origin = "paper"
    descriptors: str = "recomputed"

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

    @cached_property
    def candidates(self) -> pd.DataFrame:
        """RDKit's 104 descriptors and PM7's nine. `Ipc` is capped, as it outgrows float32."""
        others = [name for name in RDKIT_104 if name not in RDKIT_12]
        table = self.table.join(rdkit_table(self.table["smiles"], others))
        return table[RDKIT_104 + QUANTUM * self.quantum].assign(Ipc=table["Ipc"].clip(upper=1e30))

    def columns(self, features: list[str]) -> pd.DataFrame:
        """Some of the descriptors, gaps and all."""
        return (self.table if set(features) <= set(self.table) else self.candidates)[features]

    def take(self, rows: np.ndarray) -> "DataSet":
        """Some of the rows, by position."""
        return replace(self, table=self.table.iloc[rows].reset_index(drop=True))

    def blinded(self) -> "DataSet":
        """The same rows without their targets."""
        return replace(self, table=self.table.drop(columns="target"))

    @cached_property
    def skeletons(self) -> np.ndarray:
        """A label that stereoisomers, hydrates and repeats of one compound share."""
        return np.array([skeleton(smiles) for smiles in self.table["smiles"]])

    @cached_property
    def names(self) -> pd.DataFrame:
        """Each compound's `name` and how it was `matched`. Without a name, its SMILES stands in."""
        given = self.table.reindex(columns=["name"])["name"].fillna("")
        rows = [
            (name, "as given") if name else name_of(smiles)
            for name, smiles in zip(given, self.table["smiles"], strict=True)
        ]
        return pd.DataFrame(rows, columns=["name", "matched"])

    @cached_property
    def digest(self) -> str:
        """A hash of what a study's result depends on."""
        columns = [name for name in ("target", "source", *QUANTUM) if name in self.table]
        structures = [inchikey(smiles) for smiles in self.table["smiles"]]
        return digest(self.task, structures, self.table[columns].round(6).to_json())


def filled(table: pd.DataFrame) -> pd.DataFrame:
    """Each gap replaced by its column's median: for describing data, not for scoring a model."""
    return table.fillna(table.median()).fillna(0)


def from_structures(
    name: str, task: Task, unit: str, table: pd.DataFrame, origin: Origin, pm7: bool = True
) -> DataSet:
    """A set with our own descriptors, from a table of `smiles` and anything else."""
    ours = describe(table["smiles"], pm7=pm7)
    values = ours[RDKIT_12 + QUANTUM * pm7].assign(smiles=ours["standard_smiles"])
    return DataSet(name, task, unit, table.assign(**values), origin)


@cache
def paper_set(name: str, descriptors: str = "published") -> DataSet:
    """One of the paper's seven sets, with its `published` descriptors or our `recomputed` ones."""
    file, task, unit = PAPER_SETS[name]
    table = pd.read_csv(downloads.fetch(file)).iloc[:, 1:].rename(columns={"SMILES": "smiles"})
    if descriptors == "published":
        return DataSet(name, task, unit, table, "paper", descriptors)
    return from_structures(name, task, unit, table, "paper")


@cache
def example_set() -> DataSet:
    """The bundled singlet-oxygen quenching constants: the median log10 k of each structure."""
    rows = pd.read_csv(DATA / "singlet_oxygen.csv")
    rows["smiles"] = [standardize(smiles).smiles for smiles in rows["smiles"]]
    rows["target"] = np.log10(rows["k_per_M_s"])
    table = rows.groupby("smiles", sort=False).agg({"name": "first", "target": "median"})
    return from_structures(
        EXAMPLE, "regression", "log10 k, k in 1/(M s)", table.reset_index(), "example"
    )


@cache
def ghironi_set() -> DataSet:
    """Ghironi et al.'s 1,911 DPPH pIC50 values, with each row's `source` and `held_out` flag."""
    rows, test = (pd.read_excel(downloads.fetch(file)) for file in GHIRONI_FILES)
    smiles = rows["Canonical SMILES "].map(lambda text: standardize(text).smiles)
    held_out = smiles.isin({standardize(text).smiles for text in test["SMILES"]})
    table = pd.DataFrame({"smiles": smiles, "target": rows["minusLogIC50 (M)"]})
    table = table.assign(source=rows["DOI"].fillna("unknown"), held_out=held_out)
    return DataSet("DPPH_pIC50", "regression", "pIC50, IC50 in M", table, "other")


def book_sets(descriptors: str = "published") -> list[DataSet]:
    """The paper's seven sets or, where they cannot be had, the bundled example."""
    if downloads.missing(*PAPER_FILES):
        return [example_set()]
    return [paper_set(name, descriptors) for name in PAPER_SETS]


def labelled(sets: list[DataSet]) -> list[DataSet]:
    """The sets that have a target."""
    return [data for data in sets if data.task != "unlabelled"]


def pooled(sets: list[DataSet]) -> DataSet:
    """All rows of all sets as one, each with the name of its `set`."""
    table = pd.concat([data.table.assign(set=data.name) for data in sets], ignore_index=True)
    if not all(data.quantum for data in sets):
        table = table.drop(columns=QUANTUM, errors="ignore")
    return DataSet("all", "unlabelled", "", table, sets[0].origin, sets[0].descriptors)


@cache
def _orac_names() -> dict[str, str]:
    if downloads.missing("H_ORAC.csv"):
        return {}
    rows = pd.read_csv(downloads.fetch("H_ORAC.csv"))
    # The file writes commas, spaces, primes and hyphens all as underscores.
    marks = {r"(?<=\d)_(?=\d)": ",", r"_(?=acid|alcohol|ether|ester)|(?<=yl)_(?=[a-z]+ate$)": " "}
    names = rows["Name"].str.strip().replace(marks, regex=True)
    names = names.str.replace("__", "'-").str.replace("_", "-")
    return dict(zip(rows["SMILES"].map(inchikey), names, strict=True))


def name_of(smiles: str) -> tuple[str, str]:
    """A compound's name and how it was matched. An asterisk marks ignored stereochemistry."""
    key = inchikey(smiles)
    if name := _orac_names().get(key) or names_by_key().get(key):
        return name, "exactly"
    if name := names_by_key().get(key[:14]):
        return f"{name}*", "without stereochemistry"
    return smiles, "not at all"
