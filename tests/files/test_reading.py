import csv
import io

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rdkit import Chem

from antiox.chemistry.structures import standardize
from antiox.files import limits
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
        ("a.csv", b"name,smiles\n\x81\x8d,C\n", "--encoding"),
        ("a.csv", "smiles\nC\n".encode("utf-16le"), "--encoding"),
        ("a.csv", "x,y\n1,2\n", "--column"),
        ("a.csv", "name,smiles\n1,2-diol,OCCO\n", "Row 2 has more cells"),
        ("a.csv", 'name,smiles\n"open,C\nb,CC\n', "quotation mark"),
        ("a.csv", "smiles\n", "no rows"),
        ("a.xlsx", "smiles\nC\n", "not a workbook"),
        ("a.csv", "", "is empty"),
        ("a.docx", "", "must end in"),
        ("a.csv.gz", b"\x1f\x8b\x08 cut", "damaged gzip"),
        ("a.csv", "id,solvent\nA1,methanol\nA2,ethanol\n", "Row 1 holds 'id', 'solvent'"),
        ("a.csv", 'smiles,remark\nC1CC1,"\nC1CCC1,"\n', "Line 2 has a stray.*C1CC1"),
        ("a.csv", "Oc1ccccc1,1\nsmiles,y\nC1CC1,2\n", "Row 1 holds the compound 'Oc1ccccc1'"),
        ("a.csv", "smiles,y\nC1CC1,2\ny,smiles\n3,C1CC1\n", "Row 3 is a second header"),
        ("a.csv", "a,b\nC1CC1,C1CCC1\n", "may be under 'a', 'b'"),
        ("a.smi", "smiles id y\nC1CC1 A 1 2\n", "Line 2 has more words"),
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
    assert found.smiles == ["C[C@H](N)O", "", "C[C@H](N)O"]
    assert found.table["id"].tolist() == ["007", "", ""]
    found = read(tmp_path, "a.smi", "CCO ethyl alcohol\r\n\r\nC\r\n")
    assert (found.smiles, found.names) == (["CCO", "C"], ["ethyl alcohol", ""])


def test_names_and_cas_numbers_are_looked_up(tmp_path):
    text = "Name;CAS\nPhenol;\n;108-95-2\nno such thing;\nphenol;64-17-5\n"
    found = read(tmp_path, "a.csv", text)
    assert [s and standardize(s).smiles for s in found.smiles] == ["Oc1ccccc1", "Oc1ccccc1", "", ""]
    assert "is no known name" in found.notes[2]
    assert "different compounds" in found.notes[3]


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_ROWS"])
def test_limits(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 100)
    with pytest.raises(InputError, match="limit of 100"):
        read(tmp_path, "a.csv", "smiles\n" + "C\n" * 200)


@pytest.mark.parametrize(
    ("content", "header", "found"),
    [
        ("Name,Jo Bloggs\nSolvent,methanol\n\nCompound,y\nphenol,2\n3a,5\n", "Compound", [1, 0]),
        ("No.,Antioxidant,Solvent\n1,phenol,methanol\n2,Control,methanol\n", "No.", [1, 0]),
        ("Compound,y\n3a,1\n3b,2\n\nCompound,y\nphenol,2\n", "Compound", [0, 0, 1]),
        ("Compounds\nMol,y\nOc1ccccc1,2\n", "Mol", [1]),
        ("My SMILES,2024,draft\nsmiles,y\nC1CC1,2\n", "smiles", [1]),
        ("Compound,SMILES source,SMILES\nA,PubChem,CCO\n", "Compound", [1]),
        ("Compound,10,20\nphenol,1,2\n", "Compound", [1]),
        ("Name,Drawing\n3a,Oc1ccccc1\n3b,C1CC1\n", "Name", [1, 1]),
        ("c1cc,4\nOc1ccccc1,1.2\nCCO,3\n", "column 1", [1, 1, 1]),
        ("phenol\n1,2-dihydroxybenzene\nvanillin\n", "column 1", [1, 1, 1]),
        ("Compound,y\nA,1\nB,2\nC,3\n", "Compound", [0, 0, 0]),
        ("CCO\nCCN\n", "column 1", [1, 1]),
        ("InChI\nInChI=1S/C2H6O/c1-2-3/h3H,2H2,1H3\n", "InChI", [1]),
    ],
)
def test_a_lab_sheet_loses_no_row(tmp_path, content, header, found):
    source = read(tmp_path, "a.csv", content)
    assert (source.table.columns[0], list(map(bool, source.smiles))) == (header, found)
