"""Files that version 1.0.0 got wrong, each with its right outcome."""

import gzip
import io
import subprocess
import sys
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from rdkit import Chem

import antiox
from antiox.cli.main import main

FAULTS = Path(__file__).parents[1] / "inputs" / "faults"
PHENOL, CATECHOL = "Oc1ccccc1", "Oc1ccccc1O"
SDF_FIELDS = {"ID": ["A1", "A2", "A3", "A4"], "TEAC": ["0.1", "1.4", "1.1", "0.9"]}


@pytest.fixture
def describe(capfd):
    """The table, or None after a refusal, and what was said."""

    def run(source, *more):
        source = FAULTS / source if len(str(source)) < 99 and (FAULTS / source).exists() else source
        code = main(["describe", str(source), "--no-pm7", *more])
        out, said = capfd.readouterr()
        return None if code == 2 else pd.read_csv(
            io.StringIO(out), dtype=str, na_filter=False
        ), said

    return run


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("smiles_under_compound.csv", {"standard_smiles": ["CCC", "CCN", "NCCN", PHENOL]}),
        ("remark_says_smiles.csv", {"name": ["phenol", "vanillin", "quercetin"]}),
        ("title_says_smiles.xlsx", {"name": ["phenol"], "IC50": ["1"]}),
        ("quoted_unknown_header.csv", {"Molecule ID": ["a"], "standard_smiles": [PHENOL]}),
        ("inchi.csv", {"standard_smiles": [PHENOL]}),
        ("comma_separated.smi", {"name": ["A1", "A2"], "column 3": ["0.1", "1.4"]}),
        ("name_with_space.smi", {"name": ["my phenol"], "IC50": ["12"]}),
        ("no_blank_before_end.sdf", SDF_FIELDS),
        ("space_on_blank_lines.sdf", SDF_FIELDS),
        ("concatenated_mols.sdf", {"status": ["ok", "ok"]}),
        ("excel_cp1252.csv", {"IC50 (µM)": ["12"]}),
        ("unicode_text.txt", {"IC50 (µM)": ["12"]}),
        *(
            (f"merged_replicates.{ending}", {"name": ["phenol"] * 3, "IC50": ["1", "2", "9"]})
            for ending in ("xlsx", "xls", "ods")
        ),
        (
            "thiocyanate_salt.csv",
            {"standard_smiles": [*["C[N+](C)(C)CCc1ccc(O)cc1"] * 2, "NCCc1ccc(O)cc1"]},
        ),
    ],
)
def test_every_row_is_read_as_it_was_meant(describe, name, expected):
    table, said = describe(name)
    assert table[list(expected)].to_dict("list") == expected, said
    assert set(table["status"]) == {"ok"}


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (
            "two_blocks.csv",
            "Row 5 is a second header, with other columns: 'Compound', 'IC50', 'SD'",
        ),
        ("sparse_XFD100000.xlsx", "has 3 filled cells, yet it reaches to XFD100000"),
        ("sparse.ods", "has 3 filled cells, yet it reaches to"),
    ],
)
def test_a_refusal_names_its_cause(describe, name, cause):
    table, said = describe(name)
    assert table is None and cause in said


def test_a_label_is_no_compound_and_an_abbreviation_is_named(describe):
    table = describe("labels_as_names.csv")[0].set_index("Compound")
    assert list(table.index[table["status"] == "ok"]) == ["PG", "CGA"]
    assert "propyl gallate" in table["note"]["PG"] and "chlorogenic acid" in table["note"]["CGA"]


def test_an_abbreviation_among_names_is_no_smiles(describe, tmp_path):
    (tmp_path / "a.csv").write_text("Compound\nquercetin\nphenol\nvanillin\nOPC\nC1CC1\n", "utf-8")
    table = describe(tmp_path / "a.csv")[0]
    assert table["status"].tolist() == ["ok", "ok", "ok", "failed", "ok"]
    assert "could be a SMILES" in table["note"][3]


def test_cxsmiles(describe):
    table = describe("cxsmiles.csv")[0]
    assert table["status"].tolist() == ["ok"] * 3
    assert ["racemate" in note for note in table["note"]] == [False, True, False]
    table = describe("cxsmiles.smi")[0].set_index("name")
    assert "racemate" in table["note"]["racemate"] and "a radical" in table["note"]["radical"]


def test_an_unreadable_record_keeps_its_fields_and_blames_its_block(describe):
    table = describe("unreadable_record.sdf")[0].set_index("ID")
    assert list(table.index[table["status"] == "failed"]) == ["A2"]
    assert "MOL block cannot be read" in table["note"]["A2"]


@pytest.mark.parametrize(
    ("name", "encoding"), [("excel_cp1252.csv", "cp1252"), ("unicode_text.txt", "utf-16")]
)
def test_the_encoding_is_named(describe, name, encoding):
    assert f"is read as {encoding}" in describe(name)[1]


def test_a_formula_with_no_saved_value_is_named_and_an_error_stays_what_it_is(describe):
    table, said = describe("uncached_formulas.xlsx")
    assert "2 formula(s) have no saved value: D2, B3" in said
    assert table["pIC50"].tolist() == ["#FORMULA WITH NO SAVED VALUE", "#DIV/0!"]
    assert "NO SAVED VALUE" in table["note"][1]


def test_a_far_cell_that_calamine_would_allocate_for_is_refused_too(describe, tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["A2"], book.active["XFD5000"] = "smiles", PHENOL, "x"
    book.save(tmp_path / "a.xlsx")
    assert "reaches to XFD5000" in describe(tmp_path / "a.xlsx")[1]


def test_a_long_smiles_is_no_file_name(describe):
    table, _ = describe((FAULTS / "tannic_acid.txt").read_text("utf-8").strip())
    assert table["status"].tolist() == ["ok"]


def test_a_mol_file_and_a_gzipped_file(describe, tmp_path):
    (tmp_path / "a.mol").write_text(Chem.MolToMolBlock(Chem.MolFromSmiles(CATECHOL)), "utf-8")
    assert describe(tmp_path / "a.mol")[0]["standard_smiles"].tolist() == [CATECHOL]
    for name in ("no_blank_before_end.sdf", "inchi.csv", "comma_separated.smi"):
        (packed := tmp_path / f"{name}.gz").write_bytes(gzip.compress((FAULTS / name).read_bytes()))
        assert describe(packed)[0].equals(describe(name)[0])


@pytest.mark.parametrize(
    "name", ["inchi.csv", "name_with_space.smi", "unreadable_record.sdf", "merged_replicates.xls"]
)
def test_standard_input_gives_what_the_file_gives(describe, name):
    command = [sys.executable, "-m", "antiox", "describe", "-", "--no-pm7"]
    done = subprocess.run(command, input=(FAULTS / name).read_bytes(), capture_output=True)
    assert pd.read_csv(io.BytesIO(done.stdout), dtype=str, na_filter=False).equals(
        describe(name)[0]
    )


def test_python_takes_every_notation_and_names(example):
    mol = Chem.MolFromSmiles(PHENOL)
    forms = [PHENOL, mol, Chem.MolToInchi(mol), "Phenol", "108-95-2"]
    assert antiox.describe(forms, pm7=False)["standard_smiles"].tolist() == [PHENOL] * 5
    assert antiox.describe(mol, pm7=False)["status"].tolist() == ["ok"]
    model = antiox.ActivityRegressor(quantum=False)
    model.fit(list(map(Chem.MolFromSmiles, example.table["smiles"])), example.y)
    assert model.predict(forms[:3]).tolist() == pytest.approx([model.predict([PHENOL])[0]] * 3)
