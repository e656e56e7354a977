"""A damaged cache or a full disk costs time, and never a row."""

import io
import os
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

STUDY = Path(__file__).parents[1] / "inputs" / "study_format_1"


def test_a_cut_model_is_trained_again(antiox_command, tmp_path):
    def predict():
        return antiox_command("predict", "CCCN", "--model", STUDY, ANTIOX_CACHE=tmp_path)

    first = predict()
    (model,) = (tmp_path / "results").iterdir()
    model.write_bytes(model.read_bytes()[:5000])
    second = predict()
    assert second.stdout == first.stdout
    assert "cannot be read" in second.stderr
    assert "Training" not in predict().stderr


@pytest.mark.skipif(os.name == "nt", reason="limits the size of files as POSIX does")
@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_on_a_full_disk_the_rows_go_to_standard_output(tmp_path, name):
    import resource

    (tmp_path / "in.csv").write_text("smiles\n" + "CO\n" * 600, "utf-8")
    done = subprocess.run(
        [sys.executable, "-m", "antiox", "describe", "in.csv", "-o", name],
        capture_output=True,
        encoding="utf-8",
        cwd=tmp_path,
        env=os.environ | {"ANTIOX_CACHE": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000)),
    )
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert "delivered but not stored" in done.stderr and "went to standard output" in done.stderr
    assert pd.read_csv(io.StringIO(done.stdout))["Hf"].tolist() == pytest.approx(
        [-48.9] * 600, 0.01
    )
    assert not (tmp_path / name).exists() and not list(tmp_path.glob("*.part"))


def test_no_cache_stores_nothing_for_a_report_or_a_studys_training(antiox_command, tmp_path):
    text = (STUDY / "study.json").read_text("utf-8").replace('"pm7": false', '"pm7": true')
    (tmp_path / "study.json").write_text(text, "utf-8")
    arguments = ["--model", tmp_path, "--no-cache", "--report", tmp_path / "report.html"]
    antiox_command("predict", "Oc1ccc(F)cc1", *arguments, ANTIOX_CACHE=tmp_path)
    assert "Weakest site, marked: phenolic O-H" in (tmp_path / "report.html").read_text("utf-8")
    assert not (tmp_path / "pm7.sqlite").exists()
