"""The one reader behind `describe`, `predict` and `study`. Cells come back as they were saved."""

import codecs
import gzip
import io
import sys
import zlib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO

import pandas as pd

from antiox.files import limits, molfiles
from antiox.files.cells import HEADING_FORMS
from antiox.files.delimited import delimited_rows
from antiox.files.layout import find_layout, no_layout
from antiox.files.sheets import Sheet, sheet_of
from antiox.files.smiles_lists import is_smiles_list, smiles_sheet
from antiox.support.errors import InputError
from antiox.support.progress import tell

STANDARD_INPUT = "-"
WORKBOOKS, MOLFILES, UNSTATED = (".xlsx", ".xls", ".ods"), (".sdf", ".mol"), ("", ".txt")
ENDINGS = (".csv", ".tsv", ".txt", ".smi", *MOLFILES, *WORKBOOKS)
ENCODINGS = ("utf-8", "utf-16le", "utf-16be", "cp1252")
_GZIP, _WORKBOOK_STARTS = b"\x1f\x8b", (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class Format:
    """What settles an ambiguous file; each field is an option of the command line."""

    column: str | None = None
    sheet: str | None = None
    encoding: str | None = None


def find_column(table: pd.DataFrame, wanted: str) -> int:
    """The position of the column that a user means, whatever its letter case and padding."""
    for form in HEADING_FORMS:
        found = [i for i, name in enumerate(table.columns) if form(name) == form(wanted)]
        if len(found) > 1:
            raise InputError(f"{len(found)} columns are named {wanted!r}. Rename all but one.")
        if found:
            return found[0]
    raise InputError(f"There is no column {wanted!r}. The file has: {', '.join(table.columns)}.")


def read_bytes(name: str) -> bytes:
    """A file's contents, or those of standard input."""
    if name == STANDARD_INPUT:
        return _up_to_the_limit(sys.stdin.buffer)
    if _ending(name) not in (*ENDINGS, ""):
        raise InputError(f"{name} must end in one of {', '.join(ENDINGS)}. Save it as one.")
    limits.refuse_over(Path(name).stat().st_size, limits.MAX_BYTES, "bytes")
    with Path(name).open("rb") as file:
        return _up_to_the_limit(file)


def read_sheet(content: bytes, name: str, given: Format) -> Sheet:
    """A file's rows. Where its name has no ending that says its format, its contents do."""
    ending = _ending(name)
    if content.startswith(_GZIP):
        try:
            content = _up_to_the_limit(gzip.GzipFile(fileobj=io.BytesIO(content)))
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"{name} is a damaged gzip file ({error}).") from error
    if not content.removeprefix(codecs.BOM_UTF8).strip():
        raise InputError(f"{name} is empty, so it has no rows of data.")
    if ending in WORKBOOKS or content.startswith(_WORKBOOK_STARTS):
        from antiox.files.workbooks import workbook_sheet

        sheet = workbook_sheet(content, name, given.column, given.sheet)
    else:
        sheet = _from_text(_text(content, name, given.encoding), ending, given.column)
    if sheet.table.empty:
        raise InputError(f"{name} has no rows of data.")
    return sheet


def _ending(name: str) -> str:
    return Path(name.lower().removesuffix(".gz")).suffix


def _up_to_the_limit(stream: BinaryIO | gzip.GzipFile) -> bytes:
    content = bytearray()
    while part := stream.read(2**24):
        content += part
        limits.refuse_over(len(content), limits.MAX_BYTES, "bytes")
    return bytes(content)


def _text(content: bytes, name: str, encoding: str | None) -> str:
    from bs4.dammit import UnicodeDammit

    advice = "Save it as UTF-8, or name its encoding with --encoding."
    if encoding:
        try:
            text = content.decode(encoding).removeprefix("\ufeff")
        except (UnicodeError, LookupError) as error:
            raise InputError(f"{name} is not {encoding} text ({error}). {advice}") from error
    else:
        # A byte-order mark decides; failing that, the first of these that fits.
        decoded = UnicodeDammit(content, user_encodings=["utf-8", "cp1252"])
        text, encoding = decoded.unicode_markup or "", decoded.original_encoding or "utf-8"
        if encoding not in ENCODINGS or decoded.contains_replacement_characters:
            raise InputError(f"{name} is not UTF-8, UTF-16 or cp1252 text. {advice}")
        if encoding != "utf-8":
            tell(f"{name} is read as {encoding}. If that is wrong, say so with --encoding.")
    if "\0" in text:
        raise InputError(f"{name} is not {encoding} text: it holds zero bytes. {advice}")
    return io.StringIO(text, newline=None).getvalue()


def _from_text(text: str, ending: str, column: str | None) -> Sheet:
    if ending in MOLFILES or (ending in UNSTATED and molfiles.END.search(text)):
        sheet = molfiles.molfile_sheet(text)
    elif ending == ".smi" or (ending in UNSTATED and is_smiles_list(text)):
        sheet = smiles_sheet(text)
    elif layout := find_layout(rows := delimited_rows(text, column), column):
        return sheet_of(rows, layout)
    else:
        raise no_layout(rows, column)
    if column and (chosen := (find_column(sheet.table, column),)) != sheet.columns:
        return replace(sheet, columns=chosen, problems={})
    return sheet
