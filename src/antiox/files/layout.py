"""Where a sheet's header is, and which of its columns hold the structures.

A heading counts if the cells below bear it out. Without such a heading, the cells decide alone.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from antiox.chemistry.names.lookup import candidates
from antiox.chemistry.notations import is_notation
from antiox.files.cells import (
    HEADING_FORMS,
    Rows,
    is_blank,
    is_number,
    is_structure,
    role,
    shown,
    simplified,
    strict_role,
)
from antiox.files.limits import HEADER_WITHIN
from antiox.support.errors import InputError

SAMPLE = 150  # rows that are looked at
_NOT_THE_COMPOUND = re.compile("solvent|medium|reference|standard|control|radical|probe|buffer")


@dataclass(frozen=True)
class Layout:
    """The header's position, or -1 if there is none. `attested` if cells hold real compounds."""

    header: int
    columns: tuple[int, ...]
    attested: bool
    by_cells: bool = False


def find_layout(rows: Rows, column: str | None) -> Layout | None:
    """`column` is the heading that the user has named, if any."""
    top = [[str(cell).strip() for cell in row] for row in rows[:SAMPLE]]
    if column:
        return _of_named_column(top, column)
    headed = [
        index
        for index, row in enumerate(top[:HEADER_WITHIN])
        if any(map(role, row)) and not any(map(is_structure, row))
    ]
    possible = [index for index in headed if not _is_a_title(top, index)]
    for index in possible:
        end = next((i for i in possible if i > index and any(map(strict_role, top[i]))), None)
        if columns := _attested_columns(top[index], top[index + 1 : end]):
            first = next(i for i in possible if _alike(top[i], top[index]))
            if first < index:  # the block above has only compounds that no table knows
                return Layout(first, _headed_columns(top[first]), attested=True)
            return Layout(index, columns, attested=True, by_cells=not role(top[index][columns[0]]))
    strict = [index for index in possible if any(map(strict_role, top[index]))]
    drawn = {cell for row in top for cell in row if is_structure(cell)}
    if found := _by_cells(top, drawn) or (not strict and _by_cells(top, _known_names(top))):
        return found
    if fallback := strict or [index for index in possible if not any(map(is_number, top[index]))]:
        index = max(fallback, key=lambda index: _filled(top[index]))
        return Layout(index, _headed_columns(top[index]), attested=False)
    letters = {cell for row in top for cell in row if len(cell) > 2 and is_notation(cell)}
    return _by_cells(top, letters)


def holds_compounds(cells: Sequence[str]) -> bool:
    """Whether any of the cells is a structure or a known name."""
    return any(map(is_structure, cells)) or _known(cells) > 0


def _filled(row: Sequence[str]) -> int:
    return sum(map(bool, row))


def _alike(row: list[str], header: list[str]) -> bool:
    ours, theirs = (set(map(simplified, each)) - {""} for each in (row, header))
    return ours == theirs or len(ours & theirs) > 1


def _column(rows: list[list[str]], position: int) -> list[str]:
    return [row[position] for row in rows if position < len(row) and row[position]]


def _known(cells: Sequence[str]) -> int:
    known = _known_names([cells])
    return sum(cell in known for cell in cells)


def _mostly_structures(cells: list[str]) -> bool:
    return any(map(is_structure, cells)) and 2 * sum(map(is_notation, cells)) > len(cells)


def _is_a_title(top: list[list[str]], index: int) -> bool:
    """The next row is wider, and is all headings itself."""
    following = next((row for row in top[index + 1 :] if any(row)), [])
    if _filled(following) <= _filled(top[index]) or any(map(is_number, following)):
        return False
    return any(map(strict_role, following)) or not holds_compounds(following)


def _of_named_column(top: list[list[str]], column: str) -> Layout | None:
    for form in HEADING_FORMS:
        wanted = form(column.strip())
        found = [i for i, row in enumerate(top[:HEADER_WITHIN]) if wanted in map(form, row)]
        if wanted and found:
            index = next((each for each in found if not _is_a_title(top, each)), found[0])
            columns = tuple(i for i, cell in enumerate(top[index]) if form(cell) == wanted)
            if len(columns) > 1:
                raise InputError(
                    f"{len(columns)} columns are named {column!r}. Rename all but one."
                )
            return Layout(index, columns, attested=True)
    return None


def _headed_columns(header: list[str]) -> tuple[int, ...]:
    roles = list(map(role, header))
    kinds = next(
        each for each in (["smiles"], ["inchi"], ["cas", "name"]) if set(each) & set(roles)
    )
    return _one_of_each_role(header, [i for i, kind in enumerate(roles) if kind in kinds])


def _one_of_each_role(header: list[str], columns: list[int]) -> tuple[int, ...]:
    if len({role(header[i]) for i in columns}) < len(columns):
        listed = " and ".join(repr(header[i]) for i in columns)
        twins = len({header[i] for i in columns}) < len(columns)
        advice = "Give each block a file of its own" if twins else "Choose one with --column"
        raise InputError(f"The structures may be in {listed}. {advice}.")
    return tuple(columns)


def _attested_columns(header: list[str], body: list[list[str]]) -> tuple[int, ...]:
    cells = {i: _column(body, i) for i in range(len(header))}

    def headed(*kinds: str) -> list[int]:
        return [i for i, heading in enumerate(header) if role(heading) in kinds]

    for kind in ("smiles", "inchi"):
        if drawn := [
            i
            for i in headed(kind)
            if any(map(is_notation if strict_role(header[i]) else is_structure, cells[i]))
        ]:
            return _one_of_each_role(header, drawn)
    worded = [i for i in headed("smiles", "cas", "name") if strict_role(header[i])]
    if drawn := [i for i in worded if _mostly_structures(cells[i])]:
        return _one_of_each_role(header, drawn)
    known = {i: _known(cells[i]) for i in worded}
    unheaded = [i for i in cells if header[i] and i not in worded and _mostly_structures(cells[i])]
    if worded and unheaded and not any(2 * known[i] > len(cells[i]) for i in worded):
        return _one_of_each_role(header, unheaded)
    if drawn := [i for i in worded if _all_smiles(cells[i])]:
        return _one_of_each_role(header, drawn)
    named = [i for i in worded if known[i]]
    lacking = {"cas", "name"} - {role(header[i]) for i in named} if named else set()
    partners = [i for i in worded if role(header[i]) in lacking][:1]
    return _one_of_each_role(header, sorted(named + partners))


def _all_smiles(cells: list[str]) -> bool:
    return bool(cells) and all(map(is_notation, cells))


def _known_names(rows: Sequence[Sequence[str]]) -> set[str]:
    found = candidates({cell for row in rows for cell in row if cell and not is_number(cell)})
    return set(filter(found.get, found))


def _by_cells(top: list[list[str]], compounds: set[str]) -> Layout | None:
    """The one column of which at least half is `compounds`, with the header above the first."""
    columns = [list(cells) for cells in zip_longest(*top, fillvalue="")]
    marks = [[cell in compounds for cell in cells] for cells in columns]
    layouts = []
    for position, marked in enumerate(marks):
        if True not in marked[: HEADER_WITHIN + 1]:
            continue
        first = marked.index(True)
        texts = [i for i in range(first) if top[i][position:] and top[i][position]]
        texts = [
            i
            for i in texts
            if not any(map(is_number, top[i])) and not is_notation(top[i][position])
        ]
        header = max(texts, key=lambda index: _filled(top[index]), default=-1)
        heading = top[header][position] if header >= 0 else ""
        below = zip(columns[position][header + 1 :], marked[header + 1 :], strict=True)
        votes = [mark or is_notation(cell) for cell, mark in below if cell]
        if 2 * sum(votes) >= len(votes) and not _NOT_THE_COMPOUND.search(heading.lower()):
            layouts.append(Layout(header, (position,), attested=True, by_cells=True))
    if len(layouts) > 1:
        headings = [columns[each.columns[0]][max(0, each.header)] for each in layouts]
        raise InputError(
            f"The structures may be under {shown(headings)}. Choose one with --column."
        )
    return layouts[0] if layouts else None


def no_layout(rows: Rows, column: str | None) -> InputError:
    """Why a sheet in which `find_layout` found nothing is refused."""
    filled = [
        (n, row) for n, row in enumerate(rows[:HEADER_WITHIN], 1) if not all(map(is_blank, row))
    ]
    if not filled:
        return InputError(f"The file has no rows of data in its first {HEADER_WITHIN} rows.")
    number, row = max(filled, key=lambda each: sum(not is_blank(cell) for cell in each[1]))
    if column:
        return InputError(f"No column is headed {column!r}. Row {number} holds {shown(row)}.")
    return InputError(
        "No column is headed SMILES, InChI, name or CAS, or holds mostly structures or known names."
        f" Row {number} holds {shown(row)}. Name the column of structures with --column."
    )
