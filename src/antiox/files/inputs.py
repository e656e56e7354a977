"""From the command line's INPUT to a structure for each row, and back to one table."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd
from rdkit import Chem, rdBase

from antiox.chemistry.names import look_up
from antiox.files.reading import ENDINGS, Format, find_column, read_table, role
from antiox.support.errors import InputError
from antiox.support.progress import tell

OTHER_FILE_ENDINGS = (".xls", ".ods", ".mol", ".json", ".gz", ".zip")


@dataclass(frozen=True)
class Input:
    """The user's columns; for each row a SMILES (empty if none) and how it was found."""

    table: pd.DataFrame
    smiles: list[str]
    notes: list[str]
    path: Path | None = None

    @property
    def names(self) -> list[str]:
        """What the user calls each row, where the file says."""
        columns = [i for i, n in enumerate(self.table.columns) if role(n) == "name" or n == "title"]
        cells = self.table.iloc[:, columns[0]] if columns else [""] * len(self.smiles)
        return [str(cell).strip() for cell in cells]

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


def read_input(text: str, given: Format) -> Input:
    """A file, or one SMILES, name or CAS number."""
    if len(text) < 1000 and (
        Path(text).is_file() or text.lower().endswith(ENDINGS + OTHER_FILE_ENDINGS)
    ):
        path = Path(text)
        if not path.is_file():
            raise InputError(f"There is no file {text}.")
        table = read_table(path, given)
        return Input(table, *_structures(table, given, path), path)
    return Input(pd.DataFrame({"smiles": [text]}), *_any_kind([text]))


def _structures(table: pd.DataFrame, given: Format, path: Path) -> tuple[list[str], list[str]]:
    def cells(position: int) -> list[str]:
        return [str(cell).strip() for cell in table.iloc[:, position]]

    roles = [role(name) for name in table.columns]
    if given.column:
        chosen = [find_column(table, given.column)]
    elif path.suffix.lower() == ".sdf":
        chosen = [len(roles) - 1]
    else:
        kinds = ("smiles",) if "smiles" in roles else ("cas", "name")
        chosen = [position for position, kind in enumerate(roles) if kind in kinds]
    if len({roles[position] for position in chosen}) < len(chosen):
        listed = " and ".join(repr(table.columns[position]) for position in chosen)
        raise InputError(f"The structures may be in {listed}. Choose one with --column.")
    if roles[chosen[0]] == "smiles":
        return cells(chosen[0]), [""] * len(table)
    if not roles[chosen[0]]:
        return _any_kind(cells(chosen[0]))
    smiles, notes = _resolved(list(zip(*map(cells, chosen), strict=True)))
    if lost := [str(row) for row, found in zip(table.index, smiles, strict=True) if not found]:
        tell(f"No structure was found for {len(lost)} of the rows: {', '.join(lost[:50])}")
    return smiles, notes


def _any_kind(texts: list[str]) -> tuple[list[str], list[str]]:
    """Each text as a SMILES or, where it is none, as a name that the table knows."""
    with rdBase.BlockLogs():
        others = [t for t in texts if len(t.split()) > 1 or not Chem.MolFromSmiles(t, False)]
    known = dict(zip(others, zip(*_resolved([(t,) for t in others]), strict=True), strict=True))
    pairs = [
        known[t] if t in known and known[t][0] else (t, known.get(t, ("", ""))[1]) for t in texts
    ]
    return [smiles for smiles, _ in pairs], [note for _, note in pairs]


def _resolved(rows: list[tuple[str, ...]]) -> tuple[list[str], list[str]]:
    """One structure from each row's name, CAS number or both, if they leave no doubt."""
    found = look_up(text for row in rows for text in row)
    smiles, notes = [], []
    for row in rows:
        hits = {text: found[text] for text in sorted(row) if found[text]}  # a CAS number first
        flat = [{Chem.CanonSmiles(s, useChiral=0): s for s in each} for each in hits.values()]
        agreed = set.intersection(*map(set, flat)) if flat else set()
        quoted = " and ".join(map(repr, hits or filter(None, row)))
        smiles.append(flat[0][min(agreed)] if len(agreed) == 1 else "")
        if len(agreed) == 1:
            notes.append(f"structure looked up from {quoted}")
        elif hits:
            notes.append(f"{quoted} may mean different compounds: give a SMILES")
        else:
            notes.append(f"{quoted} is not in the offline table of names" if quoted else "")
    return smiles, notes
