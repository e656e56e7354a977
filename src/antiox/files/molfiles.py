"""SDF and MOL files. RDKit reads each structure; its reader would let a field run on too far."""

import re
from collections.abc import Iterator

import pandas as pd
from rdkit import Chem, rdBase

from antiox.chemistry.notations import as_text
from antiox.files import limits
from antiox.files.sheets import Sheet

STRUCTURE_COLUMN = "sdf_smiles"
END = re.compile(r"^M +END\b", re.MULTILINE)
_COUNTS = re.compile(r"[ \d]{5,}(V[23]000)\s*$")
_FIELD = re.compile(r">[^<]*<(.+?)>[ \w()]*$")
_HEADER_LINES = 3


def molfile_sheet(text: str) -> Sheet:
    """A row for each record, with its title, its fields and its structure."""
    limits.refuse_over(text.count("M  END"), limits.MAX_ROWS, "records")
    rows, structures, problems = [], [], {}
    with rdBase.BlockLogs():
        for number, lines in enumerate(_records(text), 1):
            block, rest = _mol_block(lines)
            rows.append(_fields(rest, {"title": "".join(block[:1]).strip()}))
            structure, problem = _structure("\n".join(block) + "\n")
            structures.append(structure)
            if problem:
                problems[number] = problem
    limits.refuse_over(len({name for row in rows for name in row}), limits.MAX_COLUMNS, "fields")
    table = pd.DataFrame(rows, range(1, len(rows) + 1), dtype=object).fillna("")
    table.insert(table.shape[1], STRUCTURE_COLUMN, structures, allow_duplicates=True)
    return Sheet(table, (table.shape[1] - 1,), problems)


def _records(text: str) -> Iterator[list[str]]:
    """Between the lines of `$$$$`, and between MOL files that were simply joined."""
    for record in re.split(r"^\$\$\$\$.*\n?", text, flags=re.MULTILINE):
        lines, start, end = record.split("\n"), 0, None
        for index, line in enumerate(lines):
            if END.match(line):
                end = index + 1
            elif end is not None and _COUNTS.match(line):
                cut = max(end, index - _HEADER_LINES)
                yield lines[start:cut]
                start, end = cut, None
        if record.strip():
            yield lines[start:]


def _mol_block(lines: list[str]) -> tuple[list[str], list[str]]:
    """The block, with its three lines of header however many it came with, and what follows it."""
    ends = (i + bool(END.match(x)) for i, x in enumerate(lines) if END.match(x) or _FIELD.match(x))
    end = next(ends, len(lines))
    counts = next((i for i in range(end) if _COUNTS.match(lines[i])), _HEADER_LINES)
    header = lines[: min(counts, end)]
    while len(header) > _HEADER_LINES and not header[0].strip():
        header.pop(0)
    if len(header) < _HEADER_LINES:  # an editor has dropped the blank title, or the blank comment
        header = ["", *header] if re.search(r"[23]D", "".join(header[:1])) else header
    return [*[*header, "", "", ""][:_HEADER_LINES], *lines[counts:end]], lines[end:]


def _fields(lines: list[str], found: dict[str, str]) -> dict[str, str]:
    values: dict[str, list[str]] = {name: [value] for name, value in found.items()}
    current: list[str] = []
    for line in lines:
        if match := _FIELD.match(line):
            name = match[1]
            while name in values:
                name += " (again)"
            current = values[name] = []
        else:
            current.append(line.rstrip())
    return {name: "\n".join(each).strip("\n") for name, each in values.items()}


def _structure(block: str) -> tuple[str, str]:
    """A block's SMILES, or else what is wrong with the block."""
    if mol := Chem.MolFromMolBlock(block):
        return as_text(mol), "" if mol.GetNumAtoms() else "its MOL block has no atoms"
    if (mol := Chem.MolFromMolBlock(block, sanitize=False)) is None:
        return "", "its MOL block cannot be read: a line is missing, cut or out of its columns"
    causes = [problem.Message() for problem in Chem.DetectChemistryProblems(mol)]
    return "", f"its MOL block is not a possible structure: {' '.join(causes[:1]).strip()}"
