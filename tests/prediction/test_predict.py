import io

import numpy as np
import pandas as pd
import pytest

import antiox
from antiox import datasets
from antiox.datasets.assays import assay_names
from antiox.page.report import report_page
from antiox.pm7.batch import Options
from antiox.prediction.explanations import explain
from antiox.prediction.prediction_table import predictions

pytestmark = pytest.mark.xdist_group("prediction")
REGRESSIONS = ["ORAC", "SOAC", "MTT", "ABTS", "DPPH_pIC50"]
COMPOUNDS = pd.Series(
    {
        "ferulic acid": "OC(=O)/C=C/c1ccc(O)c(OC)c1",
        "sucrose": "OC[C@H]1O[C@@](CO)(O[C@H]2O[C@H](CO)[C@@H](O)[C@H](O)[C@H]2O)[C@@H](O)[C@@H]1O",
        "benzene": "c1ccccc1",
        "diazepam": "CN1C(=O)CN=C(c2ccccc2)c2cc(Cl)ccc12",
        "cyanidin": "[Cl-].Oc1cc(O)c2cc(O)c(-c3ccc(O)c(O)c3)[o+]c2c1",
        "selenomethionine": "C[Se]CCC(N)C(=O)O",
        "nonsense": "c1cc",
    }
)


@pytest.fixture(scope="module")
def table(published):
    return antiox.predict(COMPOUNDS)


def test_values_lie_in_their_intervals_and_ranges(table):
    rows = table.drop("nonsense")
    for name in REGRESSIONS:
        assert rows[name].between(rows[f"{name}_low"], rows[f"{name}_high"]).all()
    assert (rows[["ORAC_low", "MTT_low", "ABTS_low"]] >= 0).all(axis=None)
    assert rows["DPPH"].between(0, 1).all()
    assert table["status"]["nonsense"] == "failed"


def test_a_measured_compound_is_shown_as_such(table):
    row = table.loc["ferulic acid"]
    assert row["ORAC_in_domain"] and row["ORAC_nearest_similarity"] == 1
    assert row["ORAC_measured"] == pytest.approx(row["ORAC_nearest_value"], abs=1e-3)
    assert row["ORAC_low"] < row["ORAC_measured"] < row["ORAC_high"]


@pytest.mark.parametrize("name", ["sucrose", "benzene", "diazepam"])
def test_an_inert_compound_is_outside_the_domain_or_weak(table, name):
    for data in map(datasets.load, assay_names()):
        middle = 0.5 if data.classify else np.median(data.y)
        assert not table[f"{data.name}_in_domain"][name] or table[data.name][name] < middle


def test_charges_and_gaps_are_outside_every_domain(table):
    assert not table.filter(like="_in_domain").loc[["cyanidin", "selenomethionine"]].any(axis=None)
    assert "medians stand in" in table["note"]["selenomethionine"]


def test_a_row_does_not_depend_on_the_others(table):
    for name in ("benzene", "ferulic acid"):
        pd.testing.assert_frame_equal(antiox.predict(COMPOUNDS[[name]]), table.loc[[name]])
    assert list(antiox.predict([]).columns) == list(table.columns)


def test_the_report_covers_every_kind_of_row(table, tmp_path, visit):
    explained = explain(predictions(COMPOUNDS, None, Options(), None))
    text = report_page(table, list(COMPOUNDS.index), *explained)
    (tmp_path / "all.html").write_text(text, "utf-8")
    page = visit(tmp_path / "all.html")
    assert page.locator("section").count() == len(COMPOUNDS)
    assert page.locator("tr:has(td)").count() == 6 * (len(COMPOUNDS) - 1)
    assert "nan" not in page.inner_text("body").split()


def test_offline_it_predicts_the_example_and_reports(antiox_command, tmp_path, visit):
    (tmp_path / "in.csv").write_text(
        "name,smiles\n<b>x</b> {{ x }},Oc1ccccc1O\nbad,c1cc\n", "utf-8"
    )
    report = tmp_path / "report.html"
    done = antiox_command(
        "predict", tmp_path / "in.csv", "--report", report, ANTIOX_OFFLINE="example"
    )
    assert "No ORAC" in done.stderr
    assert 4 < pd.read_csv(io.StringIO(done.stdout))["singlet_oxygen"][0] < 9
    text = visit(report).inner_text("body")
    assert "<b>x</b> {{ x }}" in text
    assert "Weakest site, marked: phenolic O-H" in text
