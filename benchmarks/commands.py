"""Wall time and peak memory of whole commands, from an empty cache. Needs the published data.

python benchmarks/commands.py [build] [describe] [predict] [fit] [study] [huge]
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import chdir, suppress
from pathlib import Path

import numpy as np
import pandas as pd
import psutil

from antiox import datasets
from antiox.support import downloads

ANTIOX = [sys.executable, "-m", "antiox"]
PLAIN = [sys.executable, str(Path(__file__).resolve().with_name("plain_model.py"))]
CORES = [
    "Oc1c({})c({})c({})c({})c1",
    "O=c1c({})c(-c2cc({})c(O)c({})c2)oc2cc({})cc(O)c12",
    "Oc1cc({})c(/C=C/c2c({})cc({})cc2{})cc1",
    "O=c1cc({})c2c({})c({})c(O)c({})c2o1",
]
GROUPS = [
    "[H]",
    "O",
    "OC",
    "C",
    "CC",
    "CCC",
    "C(C)(C)C",
    "F",
    "Cl",
    "Br",
    "N",
    "C#N",
    "C(=O)O",
    "C(=O)OC",
    "C=O",
    "CO",
    "SC",
    "C=CC(=O)O",
]
NEW = {
    "a new flavonoid": "COc1cc(-c2oc3cc(O)c(C)c(O)c3c(=O)c2O)ccc1O",
    "a fatty acid": "CCCCCCCCCCCCCCCCCCC(=O)O",
    "a glycoside": "OC[C@H]1O[C@@H](Oc2cc(O)cc(/C=C/c3ccc(O)c(O)c3)c2)[C@H](O)[C@@H](O)[C@@H]1O",
    "a carotenoid": "CC1=C(/C=C/C(C)=C/C=C/C(C)=C/C=C/C=C(C)/C=C/C=C(C)/C=O)C(C)(C)CCC1",
}
FIT = """import sys, antiox, pandas
table = pandas.read_csv(sys.argv[1])
antiox.ActivityRegressor(quantum=False).fit(table["smiles"], table["target"])"""


def measure(label, *command):
    """Memory is summed over the process and its children, with shared pages counted once."""
    began, peak, sampled = time.monotonic(), 0, 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            time.sleep(0.005)
            if time.monotonic() > sampled + min(1, (time.monotonic() - began) / 4):
                with suppress(psutil.Error):
                    family = [p.memory_full_info() for p in [process, *process.children(True)]]
                    peak = max(peak, sum(getattr(each, "pss", each.rss) for each in family))
                sampled = time.monotonic()
    assert process.returncode == 0, command
    print(f"{label:48}{time.monotonic() - began:8.2f} s{peak / 2**20:7.0f} MiB", flush=True)


def library(count, cores=CORES):
    """A file of distinct made-up phenols. Their target is noise, as only the time counts."""
    random, smiles = np.random.default_rng(count), {}
    while len(smiles) < count:
        smiles[random.choice(cores).format(*random.choice(GROUPS, 4))] = random.normal()
    pd.DataFrame(smiles.items(), columns=["smiles", "target"]).to_csv(f"{count}.csv", index=False)
    return f"{count}.csv"


def build():
    four = ["data", "feature_selection", "supervised_learning", "umap"]
    measure("build, the paper's four sections", *ANTIOX, "build", *four, "--out", "four")
    shutil.rmtree("results")  # or those four would be found in the cache
    measure("build, the whole book", *ANTIOX, "build")
    measure("build, no change", *ANTIOX, "build")


def describe():
    measure("--help", *ANTIOX, "--help")
    measure("describe, one stored compound", *ANTIOX, "describe", "Oc1ccccc1")
    for name, smiles in NEW.items():
        measure(f"describe, {name}", *ANTIOX, "describe", smiles, "--no-cache")
    for count in (10, 100):
        measure(f"describe, {count} new phenols", *ANTIOX, "describe", library(count, CORES[:1]))
    for count in (1000, 10_000):
        measure(f"describe, {count} without PM7", *ANTIOX, "describe", library(count), "--no-pm7")


def predict():
    measure("predict, first use", *ANTIOX, "predict", "Oc1ccccc1")
    measure("predict, one stored compound", *ANTIOX, "predict", "Oc1ccccc1")
    measure("predict, a new flavonoid", *ANTIOX, "predict", NEW["a new flavonoid"])
    measure("predict, first use without PM7", *ANTIOX, "predict", "CO", "--no-pm7")
    measure("predict, 10,000 without PM7", *ANTIOX, "predict", library(10_000), "--no-pm7")
    measure("  plain script, one assay", *PLAIN, "orac.csv", library(10_000))


def fit():
    measure("fit, 1,911 without PM7", sys.executable, "-c", FIT, "large.csv")
    measure("  plain script", *PLAIN, "large.csv")
    for count in (5000, 20_000):
        measure(f"fit, {count} without PM7", sys.executable, "-c", FIT, library(count))


def study():
    command = [*ANTIOX, "study", "--target", "target", "--out"]
    measure("study, 70 with stored descriptors", *command, "small", "orac.csv")
    measure("study, 2,000 without PM7", *command, "large", library(2000), "--no-pm7")


def huge():
    measure("predict, warming up", *ANTIOX, "predict", "CO", "--no-pm7")
    measure("predict, 100,000 without PM7", *ANTIOX, "predict", library(100_000), "--no-pm7")


def main():
    tables = {"orac": datasets.load("ORAC").table, "large": datasets.load("DPPH_pIC50").table}
    os.environ["ANTIOX_DATA"] = str(downloads.fetch("ORAC.csv").parent.resolve())
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ["ANTIOX_CACHE"] = folder
        for name, table in tables.items():
            table[["smiles", "target"]].to_csv(f"{name}.csv", index=False)
        for group in (build, describe, predict, fit, study, huge):
            if group.__name__ in sys.argv or len(sys.argv) == 1:
                group()


if __name__ == "__main__":
    main()
