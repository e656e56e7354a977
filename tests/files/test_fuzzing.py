"""Every input row comes out, or the file is refused with a cause."""

import csv
import io
from pathlib import Path

import pytest
import xlsxwriter
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from rdkit import Chem

from antiox.files.reading import Format, read_sheet
from antiox.support.errors import InputError

FAULTS = Path(__file__).parents[1] / "inputs" / "faults"
STRUCTURES = st.sampled_from(
    ["Oc1ccccc1", "C[C@H](N)C(=O)O", "C1CC1 |c:0|", "InChI=1S/C2H6O/c1-2-3/h3H,2H2,1H3"]
)
WORDS = ["check SMILES", "name", "Compound", "smiles", "µM", "1,5", "a;b", '5"', "12", "n.d.", ""]
CELLS = st.sampled_from(WORDS) | st.text("ab ,;|\t\"'#1\n", max_size=5)
ROWS = st.lists(st.tuples(STRUCTURES | st.sampled_from(["", "c1cc"]), CELLS, CELLS), max_size=5)
TITLES = st.lists(
    st.lists(st.sampled_from(["Table 1. SMILES", "Compounds", "May", ""]), max_size=2), max_size=2
)
HEADERS = st.sampled_from([["id", "smiles", "a", "b"], ["id", "Mol", "remark", "IC50"]])
many = settings(max_examples=150)


def numbered(first, rows):
    return [[f"r{n}", *row] for n, row in enumerate([(first, "1", "x"), *rows])]


@many
@given(
    TITLES,
    HEADERS,
    STRUCTURES,
    ROWS,
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8-sig", "utf-16", "cp1252"]),
)
def test_a_csv_file(titles, header, first, rows, separator, encoding):
    body = numbered(first, rows)
    csv.writer(text := io.StringIO(), delimiter=separator).writerows([*titles, header, *body])
    try:
        sheet = read_sheet(text.getvalue().encode(encoding), "a.csv", Format())
    except InputError as error:
        assert "'" in str(error) and rows  # it shows a cell, and a plain file is never refused
    else:
        assert sheet.table.to_numpy().tolist() == body
        assert sheet.columns == (1,)


@given(TITLES, HEADERS, STRUCTURES, ROWS)
def test_a_workbook(titles, header, first, rows):
    body = numbered(first, [[cell.strip() for cell in row] for row in rows])
    with xlsxwriter.Workbook(content := io.BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([*titles, header, *body]):
            sheet.write_row(number, 0, row)
    try:
        assert read_sheet(content.getvalue(), "a.xlsx", Format()).table.to_numpy().tolist() == body
    except InputError as error:
        assert "'" in str(error) and rows


@many
@given(
    st.lists(
        st.tuples(STRUCTURES, st.sampled_from(["A1", "my phenol", "a b c", "C1"])), min_size=1
    ),
    st.sampled_from([" ", "\t", ",", "  ", ", "]),
    st.booleans(),
)
def test_a_smiles_list(rows, separator, headed):
    rows = [[s, name, "1.5"] for s, name in rows if "," not in s or "," not in separator]
    lines = [["SMILES", "Name", "y"]] * headed + [row if headed else row[:2] for row in rows]
    assume(rows)
    text = "\n".join(separator.join(line) for line in lines)
    assert read_sheet(text.encode(), "a.smi", Format()).table.to_numpy().tolist() == lines[headed:]


@many
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["", "title", "> odd"]),
            st.sampled_from(["1", ">100", "two\nlines", "M END?", "$$"]),
            st.sampled_from(["\n", " \n", ""]),
            st.sampled_from(["$$$$\n", "$$$$ \n", "$$$$\n\n", ""]),
            st.booleans(),
        ),
        min_size=1,
        max_size=4,
    ),
    st.sampled_from(["\n", "\r\n"]),
)
def test_an_sdf(records, newline):
    block, text = Chem.MolToMolBlock(Chem.MolFromSmiles("CCO")), ""
    for number, (title, value, blank, end, broken) in enumerate(records):
        drawn = block.replace("  1  2  1  0\n", "") if broken else block
        text += f"{title}{drawn}> <id>\nr{number}\n{blank}>  <y> (1)\n{value}\n{blank}{end}"
    sheet = read_sheet(text.replace("\n", newline).encode(), "a.sdf", Format())
    expected = [[r[0], f"r{n}", r[1], "" if r[4] else "CCO"] for n, r in enumerate(records)]
    assert sheet.table.to_numpy().tolist() == expected
    assert set(sheet.problems) == {n for n, record in enumerate(records, 1) if record[4]}


@pytest.mark.parametrize("path", sorted(FAULTS.iterdir()), ids=lambda path: path.name)
@settings(max_examples=15)
@given(place=st.floats(0, 1), length=st.integers(0, 40), junk=st.binary(max_size=3))
def test_a_damaged_file_is_read_or_refused_and_never_crashes(path, place, length, junk):
    content = path.read_bytes()
    start = int(place * len(content))
    try:
        sheet = read_sheet(content[:start] + junk + content[start + length :], path.name, Format())
    except InputError as error:
        assert len(str(error)) > 20
    else:
        assert len(sheet.table) and max(sheet.columns) < sheet.table.shape[1]
