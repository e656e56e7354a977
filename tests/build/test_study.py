import io
import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import antiox
from antiox.datasets.study import FILE, open_study
from antiox.support.errors import InputError

QUICK = ["-p", "n_trials", 2, "-p", "study_trials", 2, "-p", "study_repeats", 1]
HOSTILE = "<b>x</b> {{ x }} $x$ *y*"
FORMAT_1 = Path(__file__).parents[1] / "inputs" / "study_format_1"


def test_a_study_of_two_classes_keeps_text_as_text(antiox_command, example, tmp_path, visit):
    table = pd.DataFrame({"Name": HOSTILE, "SMILES": example.table["smiles"]})
    table[HOSTILE] = ["active" if value > 7.5 else "inactive" for value in example.y]
    table.loc[len(table)] = ["=1+1", "CCO", "n.d."]
    table.to_csv(tmp_path / "in.csv", sep=";", index=False)
    out = tmp_path / "out"
    antiox_command(
        "study", tmp_path / "in.csv", "--target", HOSTILE.upper(), "--out", out, "--no-pm7", *QUICK
    )
    front = visit(out / "html" / "index.html").inner_text("article")
    for words in (
        "the baseline",
        "error rate",
        "Rows left out: 1",
        "'n.d.' is not a class",
        "=1+1",
    ):
        assert words in front
    for name in ("../index", "data", "feature_selection", "supervised_learning", "validation"):
        page = visit((out / "html" / "notebooks" / f"{name}.html").resolve())
        assert HOSTILE in page.inner_text("article")
        assert page.locator("article b, .cell_output .katex").count() == 0
    visit(out / "html" / "notebooks" / "umap.html")
    assert "'=1+1" in (out / "tables" / "remarks.csv").read_text("utf-8")
    methods = pd.read_csv(out / "tables" / "headline.csv")["method"].tolist()
    assert methods == ["baseline", "linear", "XGBoost", "antiox"]

    done = antiox_command("predict", "Oc1ccccc1", "--model", out)
    assert 0 <= pd.read_csv(io.StringIO(done.stdout))[HOSTILE][0] < 0.5


@pytest.mark.xdist_group("prediction")
def test_a_study_is_set_beside_an_assay(published, antiox_command, example, tmp_path):
    example.table[["smiles", "target"]].to_excel(source := tmp_path / "in.xlsx", index=False)
    antiox_command(
        "study", source, "--target", "target", "--out", tmp_path, "--assay", "SOAC", *QUICK
    )
    points = pd.read_csv(tmp_path / "tables" / "against_assay.csv")
    assert 0 < points["trained_on"].sum() < len(points)
    assert points["target"].corr(points["predicted"]) > 0.5


def test_two_nanomolar_targets_get_their_own_scores(antiox_command, tmp_path):
    def study(target):
        source, out = FORMAT_1.parent / "faults" / "molar_two_targets.csv", tmp_path / target
        arguments = ["--target", target, "--out", out, "--no-pm7", *QUICK]
        antiox_command("study", source, *arguments, ANTIOX_CACHE=tmp_path, ANTIOX_OFFLINE="example")
        front = (out / "html" / "index.html").read_text("utf-8")
        errors = pd.read_csv(out / "tables" / "headline.csv", index_col="method")["MAE"]
        return "<strong>The model beats the baseline" in front, errors["antiox"] / errors[
            "baseline"
        ]

    signal, noise = study("Ki_A_M"), study("Ki_B_M")
    assert signal[0] and signal[1] < 0.6
    assert not noise[0] and noise[1] > 0.9


def test_no_cache_stores_nothing_in_a_study(antiox_command, tmp_path):
    tails = ["O", "N", "S", "F", "Cl", "C#N", "C=O", "OC"]
    smiles = [chain + tail for chain in ("C", "CC", "FC") for tail in tails]
    table = pd.DataFrame(
        {"smiles": smiles, "y": [len(text) + i / 9 for i, text in enumerate(smiles)]}
    )
    table.to_csv(tmp_path / "in.csv", index=False)
    arguments = ["--target", "y", "--out", tmp_path / "out", "--no-cache", *QUICK]
    antiox_command(
        "study", tmp_path / "in.csv", *arguments, ANTIOX_CACHE=tmp_path, ANTIOX_OFFLINE="example"
    )
    assert "BDE" in pd.read_csv(tmp_path / "out" / "tables" / "importance.csv")["feature"].tolist()
    assert not (tmp_path / "pm7.sqlite").exists()


def test_a_study_of_format_1_opens_and_predicts_as_the_estimator_does():
    saved = open_study(FORMAT_1)
    data = saved.data(None)
    estimator = antiox.ActivityRegressor(saved.pm7).fit(data.table["smiles"], data.y)
    found = antiox.predict(["CCCCCCCN"], model=FORMAT_1)[saved.target]
    assert found.tolist() == pytest.approx(estimator.predict(["CCCCCCCN"]), abs=1e-3)


@pytest.mark.parametrize("log10", [True, False])
def test_predictions_come_back_in_the_users_unit_however_small(tmp_path, log10):
    saved = open_study(FORMAT_1).model_copy(update={"log10": log10, "target": "status"})
    for compound in saved.compounds:
        molar = 1e-9 * len(compound.smiles)
        compound.target = np.log10(molar) if log10 else molar
    (tmp_path / FILE).write_text(saved.model_dump_json(), "utf-8")
    row = antiox.predict("CCCCCCO", model=tmp_path).iloc[0].filter(like="status_predicted")
    assert row["status_predicted_measured"] == 7e-9
    assert row["status_predicted"] / 7e-9 == pytest.approx(1, abs=0.05)
    assert row["status_predicted_low"] < 7e-9 < row["status_predicted_high"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "later antiox"),
        ({"task": "os.system"}, "damaged"),
        ({"compounds": []}, "damaged"),
    ],
)
def test_a_strange_study_is_refused(tmp_path, change, message):
    shutil.copytree(FORMAT_1, tmp_path, dirs_exist_ok=True)
    path = tmp_path / FILE
    path.write_text(json.dumps(json.loads(path.read_bytes()) | change), "utf-8")
    with pytest.raises(InputError, match=message):
        antiox.predict("CCO", model=tmp_path)
