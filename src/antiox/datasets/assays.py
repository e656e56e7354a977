"""The one table of assays: the rows of `data/sources.csv` that name a `set`."""

from functools import cache
from typing import Any, Literal, NamedTuple, get_args

from antiox.support import downloads
from antiox.support.errors import InputError

Task = Literal["regression", "classification", "unlabelled"]
BENCHMARK = "DPPH_pIC50"  # predicted like the rest, but too large for the chapters to loop over
BENCHMARK_TEST_FILE = "holdout_test_set_Antioxidant_DPPH30MIN_desriptors.xlsx"


class PublishedSet(NamedTuple):
    """One row of the table. `linear_inputs` are the features of its linear model."""

    name: str
    file: str
    task: Task
    unit: str
    linear_inputs: tuple[str, ...]

    @property
    def files(self) -> tuple[str, ...]:
        """All that it is read from."""
        return (self.file, BENCHMARK_TEST_FILE) if self.name == BENCHMARK else (self.file,)


@cache
def published_sets() -> dict[str, PublishedSet]:
    """Every set by name, with a target or without."""
    rows: list[dict[str, Any]] = [row for row in downloads.sources().values() if row["set"]]
    for row in rows:
        if row["task"] not in get_args(Task):
            allowed = ", ".join(get_args(Task))
            raise InputError(f"In sources.csv, the task of {row['set']} must be one of {allowed}.")
    return {
        row["set"]: PublishedSet(
            row["set"], row["file"], row["task"], row["unit"], tuple(row["linear_inputs"].split())
        )
        for row in rows
    }


def assay_names() -> list[str]:
    """The sets that have a target, which `predict` predicts."""
    return [name for name, each in published_sets().items() if each.task != "unlabelled"]


def chapter_set_names() -> list[str]:
    """The sets that the chapters loop over."""
    return [name for name in published_sets() if name != BENCHMARK]


def missing_sets(*names: str) -> str:
    """Why one of these sets cannot be had, or nothing if all can."""
    return downloads.missing(*(file for name in names for file in published_sets()[name].files))
