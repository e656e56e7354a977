"""From a grid of cells to a table, with no row lost or altered in silence."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import pandas as pd

from antiox.files import limits
from antiox.files.cells import (
    Rows,
    is_blank,
    is_number,
    is_structure,
    shown,
    simplified,
    strict_role,
)
from antiox.files.layout import Layout, holds_compounds
from antiox.support.errors import InputError
from antiox.support.progress import tell

Merge = tuple[tuple[int, int], tuple[int, int]]  # its first and last cell, as row and column


@dataclass(frozen=True)
class Sheet:
    """A file's rows by their number in it, and the positions of the columns of structures.

    `problems` says, by row, why the file's own format has no structure to give.
    """

    table: pd.DataFrame
    columns: tuple[int, ...]
    problems: dict[int, str] = field(default_factory=dict)


def sheet_of(rows: Rows, layout: Layout, merges: Iterable[Merge] = ()) -> Sheet:
    """The rows below the header. Empty rows and exact repeats of the header are skipped."""
    limits.refuse_over(len(rows) - limits.HEADER_WITHIN, limits.MAX_ROWS, "rows")
    if layout.header < 0:
        header = [f"column {n + 1}" for n in range(max(map(len, rows)))]
        tell(f"The file has no header. The structures are taken from {header[layout.columns[0]]}.")
    else:
        header = [str(cell) for cell in rows[layout.header]]
        _check_above(rows, layout)
    limits.refuse_over(len(header), limits.MAX_COLUMNS, "columns")
    for (first, column), (last, _) in merges:
        for row in rows[first + 1 : last + 1] if first > layout.header else []:
            if column < len(row):
                row[column] = rows[first][column]
    body, headings = {}, list(map(simplified, header))
    for number, row in enumerate(rows[layout.header + 1 :], layout.header + 2):
        if all(map(is_blank, row)) or _repeats_the_header(row, number, headings, layout):
            continue
        if not all(map(is_blank, row[len(header) :])):
            raise InputError(
                f"Row {number} has more cells than the header: {shown(row)}. Give each column a"
                " heading, and put quotation marks round any cell that holds the separator."
            )
        body[number] = row[: len(header)] + [""] * (len(header) - len(row))
    table = pd.DataFrame(list(body.values()), list(body), header, dtype=object)
    used = [
        position
        for position, heading in enumerate(header)
        if not (is_blank(heading) and all(is_blank(row[position]) for row in body.values()))
    ]
    return Sheet(table.iloc[:, used], tuple(map(used.index, layout.columns)))


def _check_above(rows: Rows, layout: Layout) -> None:
    """What stands above the header must be titles, and is said to be skipped."""
    header, position = rows[layout.header], layout.columns[0]
    above = {
        n: row for n, row in enumerate(rows[: layout.header], 1) if not all(map(is_blank, row))
    }
    for number, row in above.items():
        cell = "".join(str(each).strip() for each in row[position : position + 1])
        like_data = any(map(is_number, row)) or len(header) == 1
        drawn = list(filter(is_structure, row))
        if drawn or (like_data and holds_compounds([cell])):
            raise InputError(
                f"Row {number} holds the compound {shown(drawn or [cell])}, but the header is"
                f" below it, in row {layout.header + 1}: {shown(header)}. Move it to the top."
            )
    if above or layout.by_cells:
        skipped = f" The {len(above)} filled row(s) above it are skipped." * bool(above)
        where = f"The structures are taken from {shown([header[position]])}"
        tell(f"The header is row {layout.header + 1}. {where}.{skipped}")


def _repeats_the_header(
    row: list[object], number: int, headings: list[str], layout: Layout
) -> bool:
    """A second header with other columns is refused, as its rows would be misread."""
    own = [cell for position in layout.columns for cell in row[position : position + 1]]
    named = any(map(strict_role, own))
    if layout.header < 0 or not (named or any(simplified(cell) in headings for cell in own)):
        return False
    cells = list(map(simplified, row))
    if cells[: len(headings)] + [""] * (len(headings) - len(cells)) == headings and not any(
        cells[len(headings) :]
    ):
        tell(f"Row {number} repeats the header, and is skipped.")
        return True
    moved = headings[layout.columns[0]] in cells and len(set(cells) & set(headings) - {""}) > 1
    if moved or named:
        raise InputError(
            f"Row {number} is a second header, with other columns: {shown(row)}. Give each block a"
            " file of its own, or put all rows under one header."
        )
    return False
