"""What version 1.0.0 (907d6ae) wrote opens whole. `book/test_manual.py` runs its examples."""

import io
import shutil
from pathlib import Path

import pandas as pd
import pytest

from antiox.build.book import copy_book
from antiox.datasets.study import open_study

RELEASE = Path(__file__).parent / "inputs" / "release_1_0_0"


@pytest.fixture
def run(antiox_command, tmp_path):
    """Runs a command on a copy of that release's store."""
    shutil.copy(RELEASE / "pm7.sqlite", tmp_path)

    def output(*arguments):
        done = antiox_command(*arguments, ANTIOX_CACHE=tmp_path, ANTIOX_OFFLINE="example")
        return pd.read_csv(io.StringIO(done.stdout))

    pd.read_csv(RELEASE / "described.csv")[["smiles"]].to_csv(tmp_path / "in.csv", index=False)
    yield output
    assert (tmp_path / "pm7.sqlite").read_bytes() == (RELEASE / "pm7.sqlite").read_bytes()


def test_its_store_gives_its_rows_with_nothing_recomputed(run, tmp_path):
    rows = run("describe", tmp_path / "in.csv", "--geometries", tmp_path / "out.sdf")
    pd.testing.assert_frame_equal(rows, pd.read_csv(RELEASE / "described.csv"))
    assert (tmp_path / "out.sdf").read_text("utf-8").count("$$$$") == 4 * len(rows)
    sites = run("describe", rows["smiles"][0], "--all-sites")
    pd.testing.assert_frame_equal(sites, pd.read_csv(RELEASE / "sites.csv"))


def test_its_study_opens_whole_and_gives_its_predictions(run, tmp_path):
    study = RELEASE / "study"
    assert open_study(study).model_dump_json(indent=1) == (study / "study.json").read_text("utf-8")
    rows = run("predict", tmp_path / "in.csv", "--model", study)
    # Trees magnify the last bits of another RDKit, and the value is 10 to their power.
    pd.testing.assert_frame_equal(rows, pd.read_csv(RELEASE / "predicted.csv"), rtol=0.1)


def test_its_copy_of_the_book_is_told_how_to_upgrade(antiox_command, tmp_path):
    copy_book(tmp_path)
    shutil.copy(RELEASE / "sources.ipynb.json", tmp_path / "notebooks" / "sources.ipynb")
    message = antiox_command("build", cwd=tmp_path, code=2).stderr
    for words in ("antiox 1.0.0", "moved: sources.", "antiox init", "from antiox import page"):
        assert words in message
    assert not (tmp_path / "_build").exists()
    assert "Upgrading a copy of the book" in message
    assert "## Upgrading a copy of the book" in (RELEASE.parents[2] / "CHANGELOG.md").read_text(
        "utf-8"
    )
