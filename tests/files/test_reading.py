import csv
import io

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rdkit import Chem

from antiox.files import reading
from antiox.files.inputs import read_input
from antiox.files.reading import Format
from antiox.support.errors import InputError

CELLS = st.sampled_from(["007", "NA", "1,5", "a;b", 'say "x"', "=1+1", "α-x", "two\nlines", ""])


def read(folder, name, content, **options):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_input(str(folder / name), Format(**options))


@given(
    rows=st.lists(st.tuples(CELLS, st.sampled_from(["CCO", "Oc1ccccc1"]), CELLS), min_size=1),
    header=st.sampled_from(["smiles", " Smiles ", "Canonical SMILES"]),
    delimiter=st.sampled_from(",;\t"),
    ending=st.sampled_from(["\n", "\r\n"]),
    mark=st.sampled_from(["", "\ufeff"]),
    above=st.sampled_from([[], [["Compounds"], []], [["Results of May", "", ""]]]),
    gap=st.sampled_from([[], [[]], [["", "", ""]]]),
)
def test_any_saved_form_gives_the_same_cells(
    tmp_path_factory, rows, header, delimiter, ending, mark, above, gap
):
    writer = csv.writer(text := io.StringIO(), delimiter=delimiter, lineterminator=ending)
    writer.writerows([*above, ["id", header, "remark"], rows[0], *gap, *rows[1:], *gap])
    found = read(tmp_path_factory.getbasetemp(), "any.csv", mark + text.getvalue())
    assert list(found.table.itertuples(index=False, name=None)) == rows
    assert found.smiles == [row[1] for row in rows]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "smiles,Isomeric SMILES\nC,C\n", "--column"),
        ("a.csv", "name,smiles\ncafé,C\n".encode("cp1252"), "--encoding"),
        ("a.csv", "smiles\nC\n".encode("utf-16"), "--encoding"),
        ("a.csv", "x,y\n1,2\n", "--column"),
        ("a.csv", "name,smiles\n1,2-diol,OCCO\n", "Row 2 has more cells"),
        ("a.csv", 'name,smiles\n"open,C\nb,CC\n', "quotation mark"),
        ("a.csv", "smiles\n", "no rows"),
        ("a.xlsx", "smiles\nC\n", "not an XLSX"),
        ("a.xls", "", "must end in"),
    ],
)
def test_a_doubtful_file_names_its_cause(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, name, content)


def test_the_named_options_settle_it(tmp_path):
    content = "name,smiles,Isomeric SMILES\ncafé,C,CC\n".encode("cp1252")
    found = read(tmp_path, "a.csv", content, column="isomeric smiles", encoding="cp1252")
    assert (found.names, found.smiles) == (["café"], ["CC"])


def test_a_workbook_with_two_sheets_needs_a_choice(tmp_path):
    with pd.ExcelWriter(path := tmp_path / "a.xlsx") as writer:
        for sheet in ("May", "June"):
            table = pd.DataFrame({"id": ["007", "NA"], "SMILES": ["C", sheet]})
            table.to_excel(writer, sheet_name=sheet, startrow=2, index=False)
    with pytest.raises(InputError, match="May, June.*--sheet"):
        read_input(str(path), Format())
    found = read_input(str(path), Format(sheet="june"))
    assert found.table.to_numpy().tolist() == [["007", "C"], ["NA", "June"]]


def test_sdf_and_smi_keep_every_row(tmp_path):
    block = Chem.MolToMolBlock(Chem.MolFromSmiles("C[C@H](N)O"))
    records = f"first{block}>  <id>\n007\n\n$$$$\nbroken\n\n\nnonsense\n$$$$\nlast{block}$$$$\n"
    found = read(tmp_path, "a.sdf", records)
    assert found.smiles == ["C[C@H](N)O", "?", "C[C@H](N)O"]
    assert found.table["id"].tolist() == ["007", "", ""]
    found = read(tmp_path, "a.smi", "CCO ethyl alcohol\r\n\r\nC\r\n")
    assert (found.smiles, found.names) == (["CCO", "C"], ["ethyl alcohol", ""])


def test_names_and_cas_numbers_are_looked_up(tmp_path):
    text = "Name;CAS\nPhenol;\n;108-95-2\nno such thing;\nphenol;64-17-5\n"
    found = read(tmp_path, "a.csv", text)
    assert [s and Chem.CanonSmiles(s) for s in found.smiles] == ["Oc1ccccc1", "Oc1ccccc1", "", ""]
    assert "not in the offline table" in found.notes[2]
    assert "different compounds" in found.notes[3]


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_ROWS"])
def test_limits(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(reading, limit, 100)
    with pytest.raises(InputError, match="limit of 100"):
        read(tmp_path, "a.csv", "smiles\n" + "C\n" * 200)
