"""`antiox record`: regenerate what `data/` holds of our own results."""

import os
import tempfile
from pathlib import Path

import pandas as pd

from antiox.build.book import Book
from antiox.build.building import build
from antiox.chemistry.structures import standardize
from antiox.datasets.assays import chapter_set_names, missing_sets
from antiox.datasets.published import EXAMPLE_FILE, book_sets
from antiox.experiments import records
from antiox.paths import BUNDLE, DATA
from antiox.pm7 import batch, shipped
from antiox.support.downloads import EXAMPLE_ONLY
from antiox.support.errors import InputError, MissingDataError

SCORECARD = DATA / "scorecard.csv"
README_FIGURE = BUNDLE / "book" / "comparison.png"


def record(what: str, resume: bool, options: batch.Options) -> None:
    """`what` is `pm7` or `studies`."""
    if not (BUNDLE / "pyproject.toml").is_file():
        raise InputError("`antiox record` rewrites the repository's data. Run it in a checkout.")
    if what == "pm7":
        _record_pm7(options)
    else:
        _record_experiments(resume, options.jobs)


def shipped_structures() -> list[str]:
    """Every standard SMILES whose PM7 results ship with the book, the assays' first."""
    if reason := missing_sets(*chapter_set_names()):
        raise MissingDataError(reason)
    columns = [data.table["smiles"] for data in book_sets()]
    columns += [
        pd.read_csv(p)["smiles"] for p in (EXAMPLE_FILE, DATA / "phenol_thermochemistry.csv")
    ]
    return list(dict.fromkeys(standardize(text).smiles for column in columns for text in column))


def _record_pm7(options: batch.Options) -> None:
    # Shipped records have no geometries, so asking for them bypasses those but not the store.
    found = batch.records(shipped_structures(), options, geometries=True)
    if lost := [record.notes[0] for record in found.values() if not record.final]:
        raise MissingDataError(
            f"Nothing was shipped, as {len(lost)} results are missing: {lost[0]}"
        )
    shipped.ship(found)


def _record_experiments(resume: bool, jobs: int | None) -> None:
    """Build the book in each of its three states, and ship every long result that they used."""
    with tempfile.TemporaryDirectory() as folder:
        out, journal, book = Path(folder, "book"), Path(folder, "journal"), Book(BUNDLE)
        journal.mkdir()
        recording = {records.JOURNAL: str(journal), records.AFRESH: "" if resume else "1"}
        build(book, out, {}, strict=True, jobs=jobs, environment=recording)
        copies = {
            SCORECARD: (out / "tables" / "scorecard.csv").read_bytes(),
            README_FIGURE: (out / "html/notebooks/assets/comparison.png").read_bytes(),
        }
        ours = {"descriptors": "recomputed"}
        build(book, out, ours, strict=True, jobs=jobs, environment=recording)
        os.environ["ANTIOX_OFFLINE"] = EXAMPLE_ONLY
        build(book, out, {}, jobs=jobs, environment=recording)
        records.ship(journal)
    for path, content in copies.items():
        path.write_bytes(content)
