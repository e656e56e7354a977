"""A user's study on disk: plain JSON with the settings and the training table, and no code."""

from pathlib import Path
from typing import Any, Literal, get_args

import pandas as pd
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from antiox.datasets import DataSet, from_structures
from antiox.digests import digest
from antiox.errors import InputError

FILE = "study.json"
FORMAT = 1
MIN_STRUCTURES = 20
MAX_STRUCTURES = 20_000
Action = Literal["left out", "conflict", "merged", "changed"]
ACTIONS = get_args(Action)


class Compound(BaseModel):
    """One distinct structure, with its replicates merged."""

    model_config = ConfigDict(allow_inf_nan=False)
    smiles: str
    name: str
    target: float


class Remark(BaseModel):
    """Something that was done to a row of the input."""

    row: int
    name: str
    structure: str
    action: Action
    detail: str


class Study(BaseModel):
    """All that is needed to repeat a study and to refit its model."""

    format: int = FORMAT
    input: str
    input_sha256: str
    input_rows: int
    options: dict[str, str]
    target: str
    task: Literal["regression", "classification"]
    log10: bool
    pm7: bool
    assay: str | None
    parameters: dict[str, Any]
    remarks: list[Remark]
    compounds: list[Compound] = Field(min_length=MIN_STRUCTURES, max_length=MAX_STRUCTURES)

    @property
    def digest(self) -> str:
        """A hash of what the model depends on."""
        return digest(self.model_dump(include={"target", "task", "log10", "compounds"}))

    def data(self, pm7: bool = True) -> DataSet:
        """The compounds with their descriptors."""
        table = pd.DataFrame([compound.model_dump() for compound in self.compounds])
        unit = f"log10 of {self.target}" if self.log10 else self.target
        taken = self.target in ("standard_smiles", "status", "note")  # in every table of results
        name = f"{self.target}_predicted" if taken else self.target
        return from_structures(name, self.task, unit, table, "user", pm7 and self.pm7)


def load(folder: Path) -> Study:
    """Open a study. Nothing in it is ever run."""
    path = folder / FILE
    if not path.is_file():
        raise InputError(f"{folder} has no {FILE}, so it was not written by `antiox study`.")
    text = path.read_bytes()
    try:
        if (found := _Header.model_validate_json(text).format) > FORMAT:
            raise InputError(f"{path} has format {found}, from a later antiox. Upgrade to open it.")
        return Study.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{path} is damaged: {first['msg']} at {first['loc']}.") from error


class _Header(BaseModel):
    format: int
