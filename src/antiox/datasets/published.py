"""Reading the sets that the chapters loop over, the large benchmark and the bundled example."""

from decimal import Decimal
from functools import cache
from pathlib import Path

import pandas as pd

from antiox.chemistry.descriptor_names import PAPER_18
from antiox.chemistry.structures import standardize
from antiox.datasets.assays import BENCHMARK, chapter_set_names, missing_sets, published_sets
from antiox.datasets.dataset import DataSet, described
from antiox.paths import DATA
from antiox.pm7.batch import Options
from antiox.support import downloads

EXAMPLE = "singlet_oxygen"
EXAMPLE_FILE = DATA / f"{EXAMPLE}.csv"
TEXT_COLUMNS = ("smiles", "name", "label")


def sources() -> pd.DataFrame:
    """The table of published files, `data/sources.csv`."""
    return pd.DataFrame(downloads.sources().values())


def published_file(name: str) -> Path | None:
    """A checked copy of one of those files, or None if it cannot be had."""
    return None if downloads.missing(name) else downloads.fetch(name)


def load(name: str, descriptors: str = "published") -> DataSet | None:
    """One set by name, with its `published` descriptors or our `recomputed` ones, if at hand."""
    return None if name != EXAMPLE and missing_sets(name) else _loaded(name, descriptors)


def book_sets(descriptors: str = "published") -> list[DataSet]:
    """The paper's seven sets or, where they cannot be had, the bundled example."""
    names = [EXAMPLE] if missing_sets(*chapter_set_names()) else chapter_set_names()
    return [_loaded(name, descriptors) for name in names]


def with_our_descriptors(name: str, pm7: Options | None) -> DataSet:
    """A set as our own models see it. `pm7` says how to get any PM7 result that is not shipped."""
    return described(_as_in_its_file(name), pm7)


@cache
def _loaded(name: str, descriptors: str) -> DataSet:
    data = _as_in_its_file(name)
    if name == BENCHMARK or (descriptors == "published" and set(PAPER_18) <= set(data.table)):
        return data
    return described(data, Options())


def _as_in_its_file(name: str) -> DataSet:
    if name == EXAMPLE:
        return _example()
    row = published_sets()[name]
    if name == BENCHMARK:
        table = _ghironi_table(*map(downloads.fetch, row.files))
        return DataSet(name, row.task, row.unit, table, "other")
    table = pd.read_csv(downloads.fetch(row.file), dtype=str).rename(columns={"SMILES": "smiles"})
    table = table.drop(columns="Unnamed: 0", errors="ignore")
    # By Python's own parser, because the last bit of pandas' depends on its version.
    table = table.astype({column: float for column in table if column not in TEXT_COLUMNS})
    return DataSet(name, row.task, row.unit, table, "paper", "published", row.linear_inputs)


def _example() -> DataSet:
    """The bundled singlet-oxygen quenching constants: the median log10 k of each structure."""
    rows = pd.read_csv(EXAMPLE_FILE, dtype=str)
    rows["smiles"] = [standardize(smiles).smiles for smiles in rows["smiles"]]
    # Unlike NumPy's logarithm, this one has the same last bit on every platform.
    rows["target"] = [float(Decimal(text).log10()) for text in rows["k_per_M_s"]]
    table = rows.groupby("smiles", sort=False).agg({"name": "first", "target": "median"})
    return DataSet(EXAMPLE, "regression", "log10 k, k in 1/(M s)", table.reset_index(), "example")


def _ghironi_table(everything: Path, test_set: Path) -> pd.DataFrame:
    """Ghironi et al.'s 1,911 DPPH pIC50 values, with each row's `source` and `held_out` flag."""
    rows, test = pd.read_excel(everything), pd.read_excel(test_set)
    smiles = rows["Canonical SMILES "].map(lambda text: standardize(text).smiles)
    held_out = smiles.isin({standardize(text).smiles for text in test["SMILES"]})
    table = pd.DataFrame({"smiles": smiles, "target": rows["minusLogIC50 (M)"]})
    return table.assign(source=rows["DOI"].fillna("unknown"), held_out=held_out)
