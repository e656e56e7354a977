"""A `.smi` file: a structure at the start of each line, and then perhaps more fields."""

import csv
import re

import pandas as pd

from antiox.files import limits
from antiox.files.cells import Rows, is_structure, role, shown
from antiox.files.layout import Layout
from antiox.files.sheets import Sheet, sheet_of
from antiox.support.errors import InputError

# An InChI holds commas, and a CXSMILES goes on after a space.
_LINE = re.compile(r'\s*"?(InChI=[^\s"]+|[^\s,;"]*(?: +\|[^|]*\|)?)"?( *[\t,;]| *)(.*)')


def is_smiles_list(text: str) -> bool:
    """Whether text of no stated format has structures, and only spaces before its other fields."""
    lines = [_split(line) for line in text[:10_000].split("\n") if line.strip()]
    spaced = [first for first, separator, rest in lines if rest and not separator]
    return 2 * sum(map(is_structure, spaced)) >= len(lines) > 0


def smiles_sheet(text: str) -> Sheet:
    """Blank lines and those that start with `#` are skipped."""
    limits.refuse_over(text.count("\n"), limits.MAX_ROWS, "rows")
    numbered = enumerate(text.split("\n"), 1)
    lines = {n: _split(line) for n, line in numbered if line.strip()[:1] not in ("", "#")}
    start, (first, separator, rest) = next(iter(lines.items()), (0, ("", "", "")))
    if not role(first):
        fields = [[first, *_fields(sep, rest, None, 0)] for first, sep, rest in lines.values()]
        width = max([2, *map(len, fields)])
        header = ["smiles", "name", *(f"column {n + 1}" for n in range(2, width))]
        rows = [row + [""] * (width - len(row)) for row in fields]
        return Sheet(pd.DataFrame(rows, list(lines), header, dtype=object), (0,))
    # A unit in brackets belongs to the heading before it.
    headings = (
        _fields(separator, rest, None, 0) if separator else re.findall(r"\S+(?: +[(\[]\S*)?", rest)
    )
    grid: Rows = [[] for _ in range(max(lines))]
    grid[start - 1] = [first, *headings]
    for number, (first, separator, rest) in list(lines.items())[1:]:
        grid[number - 1] = [first, *_fields(separator, rest, headings, number)]
    return sheet_of(grid, Layout(start - 1, (0,), attested=True))


def _split(line: str) -> tuple[str, str, str]:
    match = _LINE.fullmatch(line.rstrip())
    assert match  # each of its parts may be empty
    return match[1], match[2].strip(" "), match[3]


def _fields(separator: str, rest: str, headings: list[str] | None, number: int) -> list[str]:
    """Between spaces, all the words that are left over belong to the name."""
    if separator:
        try:
            cells = next(csv.reader([rest], delimiter=separator, skipinitialspace=True), [])
        except csv.Error as error:
            raise InputError(f"The file cannot be read at {shown([rest])} ({error}).") from error
        return [cell.strip() for cell in cells]
    if headings is None or len(headings) == 1:
        return [rest]
    words, names = rest.split(), [i for i, each in enumerate(headings) if role(each) == "name"]
    if (extra := len(words) - len(headings)) <= 0:
        return words
    if not names:
        raise InputError(
            f"Line {number} has more words than the header: {shown([rest])}. Put tabs between the"
            " fields, or head the column that holds spaces `name`."
        )
    start, end = names[0], names[0] + extra + 1
    return [*words[:start], " ".join(words[start:end]), *words[end:]]
