"""A user's study on disk: plain JSON with the settings and the training table, and no code."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

import pandas as pd
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from antiox.datasets.dataset import DataSet, described
from antiox.pm7.batch import Options
from antiox.pm7.record import Record
from antiox.properties.compounds import accepted_compounds
from antiox.support.errors import InputError

FILE = "study.json"
RECORDS_FILE = "pm7.json"  # hands a study's PM7 results to its chapters, and is never published
FORMAT = 1
MIN_STRUCTURES = 20
MAX_STRUCTURES = 20_000
Action = Literal["left out", "conflict", "merged", "changed"]


class TrainingRow(BaseModel):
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
    compounds: list[TrainingRow] = Field(min_length=MIN_STRUCTURES, max_length=MAX_STRUCTURES)

    def standard_smiles(self) -> list[str]:
        """The structures, as this installation's RDKit spells them."""
        return [c.smiles for c in accepted_compounds([row.smiles for row in self.compounds], None)]

    def data(self, pm7: Options | None) -> DataSet:
        """The compounds with their descriptors: PM7's too, if the study and `pm7` allow it."""
        table = pd.DataFrame([compound.model_dump() for compound in self.compounds])
        unit = f"log10 of {self.target}" if self.log10 else self.target
        taken = self.target in ("standard_smiles", "status", "note")  # in every table of results
        name = f"{self.target}_predicted" if taken else self.target
        return described(DataSet(name, self.task, unit, table, "user"), pm7 if self.pm7 else None)


def open_study(folder: Path | str) -> Study:
    """Open a study. Nothing in it is ever run."""
    path = Path(folder, FILE)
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


def files_for_chapters(study: Study, records: Mapping[str, Record]) -> dict[str, bytes]:
    """The folder that `study_data` reads, as the contents of each file."""
    lines = {smiles: record.to_json() for smiles, record in records.items()}
    return {
        FILE: study.model_dump_json(indent=1).encode(),
        RECORDS_FILE: json.dumps(lines).encode(),
    }


def study_data(folder: Path) -> DataSet:
    """A study's data set, with the PM7 results that were handed over, if any."""
    path = folder / RECORDS_FILE
    lines = json.loads(path.read_bytes()) if path.is_file() else {}
    known = {smiles: Record.from_json(line) for smiles, line in lines.items()}
    return open_study(folder).data(Options(known=known))


class _Header(BaseModel):
    format: int
