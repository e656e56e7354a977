import io
from pathlib import Path

import pandas as pd
import pytest
from pytest import approx
from rdkit import Chem

import antiox
from antiox.chemistry.descriptor_names import QUANTUM, RDKIT_12, RDKIT_104

pytestmark = pytest.mark.xdist_group("description")
HARD = pd.read_csv(Path(__file__).parents[1] / "inputs" / "hard_structures.csv", index_col="name")
NUMBERS = [*RDKIT_12, "Hf", *QUANTUM]


def same(row, other):
    return row[NUMBERS].equals(other[NUMBERS])


def refused(reason):
    return lambda row, _: (
        row.status == "failed" and reason in row.note and row[NUMBERS].isna().all()
    )


EXPECTED = {
    "phenol": lambda r, _: [r.Hf, r.BDE, r.IP, r.PA] == approx([-22.2, 82.4, 200.2, 337], abs=0.3),
    "caffeic acid": lambda r, _: approx(-1, abs=0.2) == r.LUMO,
    "gallic acid": lambda r, _: [r.Hf, r.BDE] == approx([-195.3, 73.4], abs=1),
    "gallic acid hydrate": lambda r, t: same(r, t.loc["gallic acid"]) and "water" in r.note,
    "salicylic acid": lambda r, _: r.status == "ok" and r.PA_site_kind == "phenolic O-H",
    "sodium salicylate": lambda r, t: same(r, t.loc["salicylic acid"]) and "Na" in r.note,
    "glycine zwitterion": lambda r, _: r.standard_smiles == "NCC(=O)O" and r.status == "ok",
    "cyanidin chloride": lambda r, _: "+1" in r.note and r.PA < 280 and r.IP > 230,
    "2-hydroxypyridine": lambda r, t: abs(r.BDE - t.loc["2-pyridone"].BDE) > 0.1,
    "2-pyridone": lambda r, t: r.Hf != t.loc["2-hydroxypyridine"].Hf and r.status == "ok",
    "limonene": lambda r, _: r.BDE_site_kind == "C-H" and "C-H" in r.note,
    "selenomethionine": lambda r, _: "Gasteiger" in r.note and pd.isna(r.MaxPartialCharge),
    "carbon tetrachloride": lambda r, _: (
        r[["BDE", "PDE", "PA", "ETE"]].isna().all() and "no hydrogen" in r.note and r.Hf < 0
    ),
    "TEMPO": refused("already a radical"),
    "space inside": refused("space"),
    "open ring": refused("not a valid SMILES"),
    "table salt": refused("no organic part"),
    "wildcard": refused("undefined atom"),
    "impossible camphor": refused("no 3D shape"),
    "mixture": refused("mixture"),
    "empty": refused("no structure"),
}


@pytest.fixture(scope="module")
def hard():
    return antiox.describe(HARD["smiles"], cache=False)


@pytest.mark.parametrize("name", HARD.index)
def test_hard_structure(hard, name):
    assert EXPECTED[name](hard.loc[name], hard), hard.loc[name].to_string()


def test_hess_law(hard):
    rows = hard[hard["status"] == "ok"]
    for route in (rows.IP + rows.PDE, rows.PA + rows.ETE):
        assert (route - rows.BDE).tolist() == approx([314.35] * len(rows), abs=0.01)


def test_an_oversized_structure_costs_only_its_row():
    table = antiox.describe(["C" * 70, "Oc1ccccc1"])
    assert table["status"].tolist() == ["failed", "ok"]
    assert "212 atoms" in table["note"][0]


def test_all_rdkit_without_pm7():
    table = antiox.describe("CCO", pm7=False, all_rdkit=True)
    assert len(set(RDKIT_104) & set(table)) == 104
    assert "BDE" not in table
    assert table["MolWt"][0] == approx(46.07, abs=0.01)


def test_sites_and_geometries(antiox_command, tmp_path):
    sdf = tmp_path / "relaxed.sdf"
    done = antiox_command("describe", "Cc1ccc(O)cc1", "--all-sites", "--geometries", sdf)
    sites = pd.read_csv(io.StringIO(done.stdout))
    assert sites["site_kind"].value_counts().to_dict() == {"C-H": 5, "phenolic O-H": 1}
    assert sites.groupby("site_kind")["BDE"].min().tolist() == approx([80.1, 80.4], abs=0.5)
    assert sites["site"].str.contains(":1]", regex=False).all()
    mols = list(Chem.SDMolSupplier(str(sdf), removeHs=False))
    assert {mol.GetProp("species"): mol.GetNumAtoms() for mol in mols} == {
        "parent": 16,
        "cation": 16,
        "radical": 15,
        "anion": 15,
    }
