"""Text with a separator between its cells: CSV and TSV."""

import csv
import io
import re
from collections import Counter
from itertools import islice

from antiox.chemistry.notations import INCHI
from antiox.files import limits
from antiox.files.cells import Rows, is_structure, role, shown, simplified, strict_role
from antiox.support.errors import InputError

SEPARATORS = "\t,;|"  # a tab first: a lone column of names is not split at their commas


def delimited_rows(text: str, column: str | None) -> Rows:
    """Every row of the text, split at the separator that suits it best."""
    limits.refuse_over(text.count("\n") - limits.HEADER_WITHIN, limits.MAX_ROWS, "rows")
    top = list(islice(io.StringIO(text), 2 * limits.HEADER_WITHIN))
    separator = max(SEPARATORS, key=lambda each: _fit(top, each, column))
    padded = bool(re.search(f'[{separator}] "[^"{separator}\n]', text))  # as in `a, "b, c"`
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, strict=True, skipinitialspace=padded
    )
    rows: Rows = []
    line = 0
    try:
        for row in reader:
            if reader.line_num > line + 1 and any(_holds_rows(cell, separator) for cell in row):
                raise csv.Error("it swallows the next row")
            rows.append(list(row))
            line = reader.line_num
    except csv.Error as error:
        start = next(islice(io.StringIO(text), line, None))
        cause = "a stray or unclosed quotation mark" if '"' in start else "a cell that is too long"
        raise InputError(f"Line {line + 1} has {cause} ({error}): {shown([start])}.") from error
    return rows


def _fit(lines: list[str], separator: str, column: str | None) -> tuple[int, bool, int, int]:
    """Does it lay a heading bare? Does it give several columns, and as many in most rows?"""
    try:
        rows = [row for row in csv.reader(lines, delimiter=separator) if row]
    except csv.Error:
        rows = []
    widths = Counter(map(len, rows))

    def heading(cell: str) -> int:
        if column:
            return 2 * (simplified(cell) == simplified(column))
        return bool(role(cell)) + bool(strict_role(cell))

    def fit(index: int, row: list[str]) -> tuple[int, bool, int, int]:
        rank, alike = max(map(heading, row)), widths[len(row)]
        regular = rank == 2 or alike >= max(0.8 * (len(rows) - index), 0.5 * len(rows))
        # A SMILES that stands bare is as good as a heading. An InChI or a CXSMILES may be cut.
        if len(row) > 1 and separator != "|" and regular and not column:
            rank = max(rank, 2 * any(is_structure(c) and not c.startswith(INCHI) for c in row))
        return rank * regular, len(row) > 1 and regular, alike * regular, len(row) * regular

    return max((fit(*each) for each in enumerate(rows)), default=(0, False, 0, 0))


def _holds_rows(cell: str, separator: str) -> bool:
    """Two ditto marks, one below the other, enclose all that stands between them."""
    first, _, rest = cell.partition("\n")
    pieces = rest.replace("\n", separator).split(separator)
    return (separator in cell and first[:1] in ("", separator)) or any(map(is_structure, pieces))
