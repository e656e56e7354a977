import io
import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import antiox
from antiox import user_study
from antiox.errors import InputError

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


def test_a_study_of_format_1_opens_and_predicts_as_the_estimator_does():
    saved = user_study.load(FORMAT_1)
    data = saved.data()
    estimator = antiox.ActivityRegressor(saved.pm7).fit(data.table["smiles"], data.y)
    found = antiox.predict(["CCCCCCCN"], model=FORMAT_1)[saved.target]
    assert found.tolist() == pytest.approx(estimator.predict(["CCCCCCCN"]), abs=1e-3)


@pytest.mark.parametrize("log10", [True, False])
def test_predictions_come_back_in_the_users_unit_however_small(tmp_path, log10):
    saved = user_study.load(FORMAT_1).model_copy(update={"log10": log10, "target": "status"})
    for compound in saved.compounds:
        molar = 1e-9 * len(compound.smiles)
        compound.target = np.log10(molar) if log10 else molar
    (tmp_path / user_study.FILE).write_text(saved.model_dump_json(), "utf-8")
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
    path = tmp_path / user_study.FILE
    path.write_text(json.dumps(json.loads(path.read_bytes()) | change), "utf-8")
    with pytest.raises(InputError, match=message):
        antiox.predict("CCO", model=tmp_path)
