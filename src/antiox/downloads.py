"""Other people's files: found in `ANTIOX_DATA` or the cache, else downloaded; always checked."""

import csv
import os
from functools import cache
from pathlib import Path

from antiox.digests import file_digest
from antiox.errors import InputError, MissingDataError
from antiox.paths import DATA, cache_folder

PAPER_FILES = (
    *(f"{name}.csv" for name in ("ORAC", "SOAC", "MTT", "ABTS", "DPPH", "H_ORAC")),
    "phytochemicals.csv",
    "standard_ingredients.csv",
)
GHIRONI_FILES = (
    "DPPH_30min_Dataset.xlsx",
    "holdout_test_set_Antioxidant_DPPH30MIN_desriptors.xlsx",
)
EXAMPLE_ONLY = "example"  # as ANTIOX_OFFLINE: act as if no published file were at hand
TIMEOUT = 5  # seconds of silence from the server
HOW_TO_GET = (
    "To get the published data, run again with a network connection, or set ANTIOX_DATA to a "
    "folder that holds the files of data/sources.csv."
)


@cache
def sources() -> dict[str, dict[str, str]]:
    """Each file's `url`, `sha256` and `licence`, by its name."""
    rows = csv.DictReader((DATA / "sources.csv").read_text("utf-8").splitlines())
    return {row["file"]: row for row in rows}


def fetch(name: str, download: bool = True) -> Path:
    """The path of a checked copy. `MissingDataError` if there is none to be had."""
    source = sources()[name]
    if os.environ.get("ANTIOX_OFFLINE") == EXAMPLE_ONLY:
        raise MissingDataError(f"ANTIOX_OFFLINE is {EXAMPLE_ONLY}, so {name} is not used.")
    if folder := os.environ.get("ANTIOX_DATA"):
        if not Path(folder).is_dir():
            raise InputError(f"ANTIOX_DATA is {folder}, which is not a folder.")
        if (path := Path(folder, name)).is_file():
            if file_digest(path) != source["sha256"]:
                raise InputError(f"{path} is not the published file: its SHA-256 differs.")
            return path
    path = cache_folder() / "downloads" / name
    if path.is_file() and file_digest(path) == source["sha256"]:
        return path
    if not download or os.environ.get("ANTIOX_OFFLINE"):
        raise MissingDataError(f"{name} is not at hand, and downloads are off. {HOW_TO_GET}")
    return retrieve(source["url"], source["sha256"], path)


def retrieve(url: str, sha256: str, path: Path) -> Path:
    """Fetch one file. A cut or wrong one is not kept."""
    import pooch

    pooch.get_logger().setLevel("WARNING")
    downloader = pooch.HTTPDownloader(timeout=TIMEOUT)
    try:
        return Path(pooch.retrieve(url, sha256, path.name, path.parent, downloader=downloader))
    except OSError as error:
        reason = f"could not be downloaded ({type(error).__name__})"
        raise MissingDataError(f"{path.name} {reason}. {HOW_TO_GET}") from error
    except ValueError as error:
        reason = "was downloaded, but its SHA-256 is not the published file's"
        raise MissingDataError(f"{path.name} {reason}. {HOW_TO_GET}") from error


def missing(*names: str) -> str:
    """Why one of these files cannot be had, or nothing if all can. Stops at the first."""
    try:
        for name in names:
            fetch(name)
    except MissingDataError as error:
        return str(error)
    return ""
