"""XLSX, XLS and ODS workbooks, read by calamine."""

import io
import zipfile
import zlib
from collections.abc import Iterable
from xml.etree import ElementTree

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum

from antiox.files import limits
from antiox.files.cells import Rows
from antiox.files.layout import SAMPLE, find_layout, no_layout
from antiox.files.sheets import Sheet, sheet_of
from antiox.files.workbook_xml import Survey, survey
from antiox.support.errors import InputError
from antiox.support.progress import tell

UNSAVED = "#FORMULA WITH NO SAVED VALUE"
# A sheet is held as a whole rectangle: of this many cells, or this many for each filled one.
FREE_AREA, SPARSENESS = 4_000_000, 20
_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, ElementTree.ParseError, LookupError)


def workbook_sheet(content: bytes, name: str, column: str | None, wanted: str | None) -> Sheet:
    """The sheet that is `wanted`, or else the only one with structures."""
    try:
        surveys = _surveys(content, wanted)
        is_ods = b"opendocument" in content[:200] or name.lower().endswith(".ods")
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = [s.name for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        chosen = _chosen(book, sheets, column, wanted)
        sheet = book.get_sheet_by_name(chosen, load_merged_cells=not is_ods)
        found = surveys.get(chosen, Survey())
        limits.refuse_over(sheet.height - limits.HEADER_WITHIN, limits.MAX_ROWS, "rows")
        rows = _rows(sheet.to_python(skip_empty_area=False, preserve_errors=True))
        merges = found.merges if is_ods else sheet.merged_cell_ranges
    except _DAMAGE as error:
        raise InputError(f"{name} is not a workbook that can be read ({error}).") from error
    _mark_unsaved(rows, found.unsaved)
    if (layout := find_layout(rows, column)) is None:
        raise no_layout(rows, column)
    return sheet_of(rows, layout, merges)


def _surveys(content: bytes, wanted: str | None) -> dict[str, Survey]:
    if not content.startswith(b"PK"):
        return {}  # an XLS sheet has at most 256 columns and 65,536 rows
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        unpacked = sum(part.file_size for part in archive.infolist())
        limits.refuse_over(unpacked, limits.MAX_BYTES, "bytes")
        surveys, loaded_whole = survey(archive), "content.xml" in archive.namelist()
    for name, found in surveys.items():
        is_read = loaded_whole or not wanted or name.casefold() == wanted.casefold()
        if is_read and found.rows * found.columns > max(FREE_AREA, SPARSENESS * found.cells):
            raise InputError(
                f"Sheet {name!r} has {found.cells:,} filled cells, yet it reaches to"
                f" {_address(found.rows - 1, found.columns - 1)}. Delete the stray cells that lie"
                " far from the table, or copy the table to a new workbook."
            )
    return surveys


def _chosen(
    book: CalamineWorkbook, names: list[str], column: str | None, wanted: str | None
) -> str:
    if wanted:
        if found := [name for name in names if name.casefold() == wanted.casefold()]:
            return found[0]
        raise InputError(f"There is no sheet {wanted!r}. The workbook has: {', '.join(names)}.")
    ranks = {}
    for name in names if len(names) > 1 else []:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        top = _rows(sheet.to_python(skip_empty_area=False, nrows=SAMPLE, preserve_errors=True))
        try:
            layout = find_layout(top, column)
            ranks[name] = (layout is not None) + bool(layout and layout.attested) + 0.5 * bool(top)
        except InputError:  # it has structures, in more than one column
            ranks[name] = 2.5
    best = [name for name in ranks if ranks[name] == max(ranks.values())] or names
    if len(best) > 1 and max(ranks.values()) > 1:
        raise InputError(f"The sheets with data are {', '.join(best)}. Choose one with --sheet.")
    if len(names) > 1:
        tell(f"Of the sheets {', '.join(names)}, only {best[0]} is read.")
    return best[0]


def _rows(cells: Iterable[Iterable[object]]) -> Rows:
    def as_seen(cell: object) -> object:
        if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e15:
            return int(cell)
        return cell.value if isinstance(cell, CellError) else cell

    return [list(map(as_seen, row)) for row in cells]


def _mark_unsaved(rows: Rows, cells: list[tuple[int, int]]) -> None:
    for row, column in cells:
        rows += [[] for _ in range(row + 1 - len(rows))]
        rows[row] += [""] * (column + 1 - len(rows[row]))
        rows[row][column] = UNSAVED
    if cells:
        listed = ", ".join(_address(*cell) for cell in cells[:10]) + ", …" * (len(cells) > 10)
        tell(
            f"{len(cells)} formula(s) have no saved value: {listed}. To give them one, open the"
            " workbook in a spreadsheet program and save it."
        )


def _address(row: int, column: int) -> str:
    from xlsxwriter.utility import xl_rowcol_to_cell

    return str(xl_rowcol_to_cell(row, column))
