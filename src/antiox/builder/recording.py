"""`antiox record`: regenerate what `data/` holds of our own results."""

import os
import shutil
import tempfile
import time
from pathlib import Path

import pandas as pd

from antiox import datasets, downloads
from antiox.builder.build import build
from antiox.display.scorecard import RECORDED_SCORECARD
from antiox.errors import InputError
from antiox.experiments import recorded
from antiox.paths import BUNDLE, DATA
from antiox.pm7 import batch, store
from antiox.structures import standardize

README_FIGURE = BUNDLE / "book" / "comparison.png"


def record(what: str, resume: bool, options: batch.Options) -> None:
    """`what` is `pm7` or `studies`."""
    if not (BUNDLE / "pyproject.toml").is_file():
        raise InputError("`antiox record` rewrites the repository's data. Run it in a checkout.")
    if what == "pm7":
        _record_pm7(options)
    else:
        _record_studies(resume)


def bundled_structures() -> list[str]:
    """Every standard SMILES whose PM7 results ship with the book, the assays' first."""
    columns = [datasets.paper_set(name).table["smiles"] for name in datasets.PAPER_SETS]
    columns += [
        pd.read_csv(DATA / name)["smiles"]
        for name in ("singlet_oxygen.csv", "phenol_thermochemistry.csv")
    ]
    return list(dict.fromkeys(standardize(text).smiles for column in columns for text in column))


def _record_pm7(options: batch.Options) -> None:
    # Shipped records have no geometries, so asking for them bypasses those but not the store.
    store.write_bundled(batch.records(bundled_structures(), options, geometries=True))


def _record_studies(resume: bool) -> None:
    """Build the book in each of its three states, and ship every long result that they used."""
    if not resume:
        shutil.rmtree(recorded.live_folder())
    began = time.time() - 1
    os.environ[recorded.RECORDING] = "1"
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "book")
        # One chapter at a time: each already fills the cores, and several share their runs.
        build(out, {}, strict=True, jobs=1)
        kept = {
            RECORDED_SCORECARD: (out / "tables" / "scorecard.csv").read_bytes(),
            README_FIGURE: (out / "html/notebooks/assets/comparison.png").read_bytes(),
        }
        build(out, {"descriptors": "recomputed"}, strict=True, jobs=1)
        os.environ["ANTIOX_OFFLINE"] = downloads.EXAMPLE_ONLY
        build(out, {}, jobs=1)
    recorded.ship(began)
    for path, content in kept.items():
        path.write_bytes(content)
