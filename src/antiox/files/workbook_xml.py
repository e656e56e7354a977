"""What calamine cannot say before it allocates a sheet's whole rectangle, or cannot say at all."""

import posixpath
import re
import zipfile
from dataclasses import dataclass, field
from xml.etree import ElementTree

from antiox.files.sheets import Merge

_XLSX_CELL = re.compile(rb'<(?:\w+:)?c\s(?:[^>]*?\s)?r=["\']([A-Z]+)(\d+)["\'][^>]*(?<!/)>(?!</)')
_XLSX_UNSAVED = re.compile(
    rb"<(?:\w+:)?f\b[^>]*?(?:/>|>[^<]*</(?:\w+:)?f>)\s*(?:<(?:\w+:)?v\s*(?:/>|></(?:\w+:)?v>))?\s*</"
)
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"


@dataclass
class Survey:
    """A sheet's filled cells, their extent, its formulas with no saved value, and ODS merges."""

    cells: int = 0
    rows: int = 0
    columns: int = 0
    unsaved: list[tuple[int, int]] = field(default_factory=list)
    merges: list[Merge] = field(default_factory=list)


def survey(archive: zipfile.ZipFile) -> dict[str, Survey]:
    """By the name of each sheet of an XLSX or ODS file."""
    if "content.xml" in archive.namelist():
        return _ods(archive)
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    parts = {link.attrib["Id"]: posixpath.join("/xl", link.attrib["Target"])[1:] for link in links}
    found = {}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        link = next(value for name, value in sheet.items() if name.endswith("}id"))
        found[sheet.attrib["name"]] = _xlsx(archive.read(parts[link]))
    return found


def _xlsx(xml: bytes) -> Survey:
    """By pattern, because parsing the XML would take ten times as long as calamine does."""
    found, letters = Survey(), set()
    for cell in _XLSX_CELL.finditer(xml):
        found.cells, found.rows = found.cells + 1, max(found.rows, int(cell[2]))
        letters.add(cell[1])
        if b't="str"' not in cell[0] and _XLSX_UNSAVED.match(xml, cell.end()):
            found.unsaved.append((int(cell[2]) - 1, _column_number(cell[1]) - 1))
    found.columns = max(map(_column_number, letters), default=0)
    return found


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**power for power, letter in enumerate(letters[::-1]))


def _ods(archive: zipfile.ZipFile) -> dict[str, Survey]:
    found, sheet, row = {}, Survey(), 0
    for _, element in ElementTree.iterparse(archive.open("content.xml")):
        if element.tag == f"{_TABLE}table":
            found[element.attrib[f"{_TABLE}name"]], sheet, row = sheet, Survey(), 0
        elif element.tag == f"{_TABLE}table-row":
            column, height = 0, _count(element, "rows-repeated")
            for cell in element:
                width = _count(cell, "columns-repeated")
                if (spanned := _count(cell, "rows-spanned")) > 1:
                    sheet.merges.append(((row, column), (row + spanned - 1, column)))
                if (valued := _VALUE_TYPE in cell.attrib) or f"{_TABLE}formula" in cell.attrib:
                    sheet.cells += 1
                    sheet.rows, sheet.columns = row + height, max(sheet.columns, column + width)
                    sheet.unsaved += [] if valued or len(cell) else [(row, column)]
                column += width
            row += height
            element.clear()
    return found


def _count(element: ElementTree.Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))
