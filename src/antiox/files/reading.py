"""The one reader behind `describe`, `predict` and `study`. Cells come back as they were saved."""

import csv
import io
import re
import warnings
import zipfile
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import pandas as pd
from rdkit import Chem, rdBase

from antiox.support.errors import InputError

MAX_BYTES = 500_000_000  # for a workbook, once unpacked
MAX_ROWS = 1_000_000
MAX_COLUMNS = 10_000
HEADER_WITHIN = 50  # rows
DELIMITERS = "\t,;|"  # a tab first: a lone column of names is not split at their commas
ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".sdf", ".smi")
# What a column holds, by its name in lower case and without spaces or punctuation.
ROLES = {
    "smiles": re.compile(r".*smiles.*|smile|smi|structure"),
    "cas": re.compile(r"cas(no|nr|rn|number|registrynumber)?"),
    "name": re.compile(
        r"(compound|chemical|common|molecule|substance)?names?|compounds?|substance"
    ),
}
Rows = list[list[object]]


@dataclass(frozen=True)
class Format:
    """What settles an ambiguous file; each field is an option of the command line."""

    column: str | None = None
    sheet: str | None = None
    encoding: str | None = None


def simplified(name: object) -> str:
    """A column's name as it is compared."""
    return re.sub(r"[\W_]", "", str(name).casefold())


def role(name: object) -> str:
    """`smiles`, `cas`, `name`, or nothing."""
    return next((r for r, pattern in ROLES.items() if pattern.fullmatch(simplified(name))), "")


def find_column(table: pd.DataFrame, wanted: str) -> int:
    """The position of the column that a user means, whatever its letter case and padding."""
    for form in (str, lambda name: " ".join(name.casefold().split()), simplified):
        found = [i for i, name in enumerate(table.columns) if form(name) == form(wanted)]
        if len(found) > 1:
            raise InputError(f"{len(found)} columns are named {wanted!r}. Rename all but one.")
        if found:
            return found[0]
    raise InputError(f"There is no column {wanted!r}. The file has: {', '.join(table.columns)}.")


def read_table(path: Path, given: Format) -> pd.DataFrame:
    """The file's rows, indexed by their row or record number in it. Empty rows are skipped."""
    ending = path.suffix.lower()
    if ending not in ENDINGS:
        raise InputError(f"{path.name} must end in one of {', '.join(ENDINGS)}. Save it as one.")
    _refuse_over(path.stat().st_size, MAX_BYTES, "bytes")
    if ending == ".xlsx":
        table = _below_header(_sheet(path, given), given)
    else:
        text = _text(path, given.encoding)
        if ending == ".sdf":
            table = _sdf(text)
        elif ending == ".smi":
            table = _smi(text, given)
        else:
            table = _below_header(_delimited(text, given), given)
    if table.empty:
        raise InputError(f"{path.name} has no rows of data.")
    return table


def _refuse_over(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(f"The file is over the limit of {limit:,} {what}. Split it.")


def _text(path: Path, encoding: str | None) -> str:
    advice = "Save it as UTF-8, or name its encoding, such as --encoding cp1252 or utf-16."
    try:
        text = path.read_text(encoding or "utf-8").removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise InputError(f"{path.name} is not {encoding or 'UTF-8'} text. {advice}") from error
    if "\0" in text:
        raise InputError(f"{path.name} is not {encoding or 'UTF-8'} text. {advice}")
    return text


def _is_blank(cell: object) -> bool:
    return not str(cell).strip()


def _header(rows: Rows, given: Format) -> int | None:
    """The first row that names the structures. A title may say `Compounds`, but it is narrower."""
    best, position = (False, 0), None
    for index, row in enumerate(rows[:HEADER_WITHIN]):
        if given.column:
            roles = {"smiles" for cell in row if simplified(cell) == simplified(given.column)}
        else:
            roles = {role(cell) for cell in row} - {""}
        rank = "smiles" in roles, sum(not _is_blank(cell) for cell in row)
        if roles and rank > best:
            best, position = rank, index
        if roles and rank[0] and rank[1] > 1:
            break
    return position


def _delimited(text: str, given: Format) -> Rows:
    _refuse_over(text.count("\n") - HEADER_WITHIN, MAX_ROWS, "rows")

    def width(delimiter: str) -> int:
        top: Rows = [*islice(csv.reader(io.StringIO(text), delimiter=delimiter), HEADER_WITHIN)]  # type: ignore[list-item]
        header = _header(top, given)
        return 0 if header is None else len(top[header])

    try:
        delimiter = max(DELIMITERS, key=width)
        reader = csv.reader(
            io.StringIO(text),
            delimiter=delimiter,
            strict=True,
            skipinitialspace=', "' in text or '; "' in text,
        )
        return [list(row) for row in reader]
    except csv.Error as error:
        raise InputError(f"The file has a stray or unclosed quotation mark ({error}).") from error


def _sheet(path: Path, given: Format) -> Rows:
    try:
        with zipfile.ZipFile(path) as archive:
            _refuse_over(sum(part.file_size for part in archive.infolist()), MAX_BYTES, "bytes")
        with warnings.catch_warnings(action="ignore"), pd.ExcelFile(path, "openpyxl") as book:

            def rows(sheet: object, limit: int) -> Rows:
                cells = book.parse(sheet, header=None, dtype=object, na_filter=False, nrows=limit)
                return list(cells.fillna("#N/A").to_numpy().tolist())

            names = [str(name) for name in book.sheet_names]
            if given.sheet:
                usable = [name for name in names if name.casefold() == given.sheet.casefold()]
            else:
                usable = [n for n in names if _header(rows(n, HEADER_WITHIN), given) is not None]
            if len(usable) > 1 or (given.sheet and not usable):
                listed = ", ".join(usable or names)
                raise InputError(f"The sheets with data are {listed}. Choose one with --sheet.")
            found = rows((usable or names)[0], MAX_ROWS + HEADER_WITHIN + 1)
    except InputError:
        raise
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError) as error:
        raise InputError(f"{path.name} is not an XLSX workbook, or is damaged.") from error
    _refuse_over(len(found) - HEADER_WITHIN, MAX_ROWS, "rows")
    return found


def _below_header(rows: Rows, given: Format) -> pd.DataFrame:
    position = _header(rows, given)
    if position is None:
        wanted = repr(given.column) if given.column else "SMILES, name or CAS"
        raise InputError(
            f"No column is headed {wanted} in the first {HEADER_WITHIN} rows. Add a header, or"
            " name the column of structures with --column."
        )
    header = [str(cell) for cell in rows[position]]
    _refuse_over(len(header), MAX_COLUMNS, "columns")
    body = {}
    for number, row in enumerate(rows[position + 1 :], position + 2):
        if not all(map(_is_blank, row[len(header) :])):
            raise InputError(
                f"Row {number} has more cells than the header. Put quotation marks round any"
                " name or number that holds the separator."
            )
        if not all(map(_is_blank, row)):
            body[number] = row[: len(header)] + [""] * (len(header) - len(row))
    table = pd.DataFrame(list(body.values()), list(body), header, dtype=object)
    unused = [
        _is_blank(name) and table.iloc[:, i].map(_is_blank).all() for i, name in enumerate(header)
    ]
    return table.loc[:, [not flag for flag in unused]]


def _smi(text: str, given: Format) -> pd.DataFrame:
    _refuse_over(text.count("\n"), MAX_ROWS, "rows")
    lines = {n: line for n, line in enumerate(text.split("\n"), 1) if line.strip()[:1] not in "#"}
    first = next(iter(lines.values()), "")
    if first and role(first.split()[0]) == "smiles":  # a header, as RDKit and ZINC write
        pattern, count = "\t" if "\t" in first else None, len(first.split()) - 1
        return _below_header([[*line.split(pattern, count)] for line in text.split("\n")], given)
    rows = [[*line.strip().split(None, 1), ""][:2] for line in lines.values()]
    return pd.DataFrame(rows, list(lines), ["smiles", "name"], dtype=object)


def _sdf(text: str) -> pd.DataFrame:
    _refuse_over(text.count("$$$$"), MAX_ROWS, "records")
    rows = []
    with rdBase.BlockLogs():
        # Unsanitised, so that a bad structure keeps its fields and is refused in its own row.
        supplier = Chem.SDMolSupplier()
        supplier.SetData(text.rstrip() + "\n", sanitize=False, removeHs=False)
        for index in range(len(supplier)):
            mol = supplier[index]
            if mol is None:
                rows.append({"title": supplier.GetItemText(index).partition("\n")[0], "": "?"})
                continue
            clean = Chem.MolFromMolBlock(supplier.GetItemText(index)) or mol
            fields = {name: mol.GetProp(name) for name in mol.GetPropNames()}
            rows.append({"title": mol.GetProp("_Name"), **fields, "": Chem.MolToSmiles(clean)})
    table = pd.DataFrame(rows, range(1, len(rows) + 1), dtype=object).fillna("")
    if not table.empty:
        table["sdf_smiles"] = table.pop("")
    return table
