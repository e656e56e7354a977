"""From the command line's INPUT, or a Python list, to a structure for each row, and back."""

import hashlib
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from antiox.chemistry.notations import as_text, is_notation
from antiox.files.cells import role, shown
from antiox.files.identifying import Identified, identify_column, identify_names
from antiox.files.reading import STANDARD_INPUT, Format, read_bytes, read_sheet
from antiox.files.sheets import Sheet
from antiox.support.errors import InputError
from antiox.support.progress import tell

_FILE_ENDING = re.compile(r"\S\.[A-Za-z][A-Za-z0-9]{1,4}$")


@dataclass(frozen=True)
class Input:
    """The user's columns; for each row a structure (empty if none) and how it was found."""

    table: pd.DataFrame
    smiles: list[str]
    notes: list[str]
    path: Path | None = None
    sha256: str = ""

    @property
    def names(self) -> list[str]:
        """What the user calls each row, where the file says."""
        columns = [i for i, n in enumerate(self.table.columns) if role(n) == "name" or n == "title"]
        cells = self.table.iloc[:, columns[0]] if columns else [""] * len(self.smiles)
        return [
            "" if str(c).strip() == s else str(c).strip()
            for c, s in zip(cells, self.smiles, strict=True)
        ]

    def annotated(self, results: pd.DataFrame) -> pd.DataFrame:
        """Results, indexed by the position of their input row, with the look-ups in their notes."""
        notes = [
            "; ".join(filter(None, [self.notes[row], note]))
            if self.smiles[row]
            else self.notes[row] or note
            for row, note in results["note"].items()
        ]
        return results.assign(note=notes)

    def joined(self, results: pd.DataFrame) -> pd.DataFrame:
        """The user's columns, then ours. Where names collide, ours gets the prefix `antiox_`."""
        results, taken = self.annotated(results), set(self.table.columns)
        renamed = {}
        for name in taken.intersection(results.columns):
            renamed[name] = name
            while renamed[name] in taken:
                renamed[name] = f"antiox_{renamed[name]}"
        if renamed:
            ours = ", ".join(sorted(renamed.values()))
            tell(f"Your file has columns with our names. Ours are: {ours}")
        parts = self.table.iloc[results.index], results.rename(columns=renamed)
        return pd.concat([part.reset_index(drop=True) for part in parts], axis=1)


def read_input(text: str, given: Format, online: bool = False) -> Input:
    """A file, `-` for standard input, or one structure, name or CAS number."""
    # Unlike Path's, these two take text that is too long for a file name.
    exists, is_folder = os.path.exists(text), os.path.isdir(text)  # noqa: PTH110, PTH112
    if text != STANDARD_INPUT and (is_folder or not exists):
        if _FILE_ENDING.search(text) and not is_notation(text):
            raise InputError(f"There is no file {text}.")
        return of_values([text], online)
    content = read_bytes(text)
    sheet = read_sheet(content, text if exists else "Standard input", given)
    found = _identified(sheet, online)
    checksum = hashlib.sha256(content).hexdigest()
    return Input(
        sheet.table, [f.structure for f in found], [f.note for f in found], Path(text), checksum
    )


def of_values(values: Iterable[object], online: bool = False) -> Input:
    """Structures in any notation, RDKit molecules, names and CAS numbers."""
    texts = list(map(as_text, values))
    found = identify_column(texts, None, online)
    return Input(
        pd.DataFrame({"smiles": texts}), [f.structure for f in found], [f.note for f in found]
    )


def _identified(sheet: Sheet, online: bool) -> list[Identified]:
    table = sheet.table
    columns = [[str(cell).strip() for cell in table.iloc[:, each]] for each in sheet.columns]
    if len(columns) > 1:
        found = identify_names(list(zip(*columns, strict=True)), online)
    else:
        found = identify_column(columns[0], table.columns[sheet.columns[0]], online)
    for position, (row, cell) in enumerate(zip(table.index, columns[0], strict=True)):
        if problem := sheet.problems.get(row):
            found[position] = Identified("", problem)
        elif re.fullmatch(r"#[A-Z][A-Z /0!?]+", cell):
            found[position] = Identified("", f"the spreadsheet's cell holds {shown([cell])}")
    if lost := [
        str(row) for row, f in zip(table.index, found, strict=True) if f.note and not f.structure
    ]:
        tell(f"No structure was found for {len(lost)} of the rows: {', '.join(lost[:50])}")
    return found
