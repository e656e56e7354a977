import hashlib
import io
import os
import shutil

import pandas as pd

from antiox.datasets import assays
from antiox.paths import BUNDLE


def test_the_table_gives_the_papers_sets_and_the_benchmark():
    assert assays.assay_names() == ["ORAC", "SOAC", "MTT", "ABTS", "DPPH", "DPPH_pIC50"]
    assert assays.chapter_set_names()[-2:] == ["Phytochemicals", "MEXT"]
    assert assays.published_sets()["ABTS"].linear_inputs == ("BDE", "IP")


def test_adding_an_assay_is_one_row(published, antiox_command, example, tmp_path):
    for name in ("src", "data", "notebooks", "book"):
        shutil.copytree(BUNDLE / name, tmp_path / name)
    for name in ("_config.yml", "_toc.yml"):
        shutil.copy(BUNDLE / name, tmp_path)
    shutil.copytree(os.environ["ANTIOX_DATA"], tmp_path / "files", copy_function=shutil.copyfile)
    (tmp_path / "files").chmod(0o755)
    rows = example.table[["smiles", "target"]].rename(columns={"smiles": "SMILES"})
    rows.to_csv(file := tmp_path / "files" / "FRAP.csv", index=False)
    sources = pd.read_csv(tmp_path / "data" / "sources.csv", dtype=str, na_filter=False)
    checksum = hashlib.sha256(file.read_bytes()).hexdigest()
    sources.loc[len(sources)] = ["FRAP.csv", "FRAP", "regression", "mM", "", "MIT", checksum, ""]
    # Less the large benchmark, whose model takes long to train.
    sources[sources["set"] != assays.BENCHMARK].to_csv(tmp_path / "data/sources.csv", index=False)

    def antiox(*arguments):
        places = {"PYTHONPATH": tmp_path / "src", "ANTIOX_DATA": tmp_path / "files"}
        return antiox_command(*arguments, cwd=tmp_path, **places).stdout

    assert "FRAP" in antiox("study", "--help")
    row = pd.read_csv(io.StringIO(antiox("predict", "Oc1ccccc1", "--no-pm7"))).iloc[0]
    assert row["FRAP_low"] < row["FRAP"] < row["FRAP_high"] and row["FRAP_unit"] == "mM"
    antiox("build", "feature_selection", "discriminants", "-p", "forest_trees", 10)
    assert "FRAP" in pd.read_csv(tmp_path / "_build" / "tables" / "funnel.csv")
    page = (tmp_path / "_build" / "html" / "notebooks" / "discriminants.html").read_text("utf-8")
    assert "Rules for DPPH" in page
