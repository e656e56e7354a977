"""Other people's files: found in `ANTIOX_DATA` or the cache, else downloaded; always checked."""

import csv
import os
from functools import cache, partial
from pathlib import Path

from antiox.paths import DATA, cache_folder
from antiox.support.errors import DownloadsDownError, InputError, MissingDataError
from antiox.support.keys import sha256
from antiox.support.network import cause_of, may_pass, patiently

EXAMPLE_ONLY = "example"  # as ANTIOX_OFFLINE: act as if no published file were at hand
TIMEOUT = 5  # seconds of silence from the server
HOW_TO_GET = (
    "To get the published data, run again with a network connection, or set ANTIOX_DATA to a "
    "folder that holds the files of data/sources.csv."
)


@cache
def sources() -> dict[str, dict[str, str]]:
    """The rows of `data/sources.csv` by file name, each with its `url`, `sha256` and `licence`."""
    rows = csv.DictReader((DATA / "sources.csv").read_text("utf-8-sig").splitlines(), restval="")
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
            if sha256(path) != source["sha256"]:
                raise InputError(f"{path} is not the published file: its SHA-256 differs.")
            return path
    path = cache_folder() / "downloads" / name
    if path.is_file() and sha256(path) == source["sha256"]:
        return path
    if not download or os.environ.get("ANTIOX_OFFLINE"):
        raise MissingDataError(f"{name} is not at hand, and downloads are off. {HOW_TO_GET}")
    return _download(source["url"], source["sha256"], path)


def _download(url: str, expected: str, path: Path) -> Path:
    """Fetch one file, trying again after a passing fault. A cut or wrong one is discarded."""
    import pooch
    import requests

    pooch.get_logger().setLevel("WARNING")
    downloader = pooch.HTTPDownloader(timeout=TIMEOUT)
    retrieve = partial(pooch.retrieve, url, expected, path.name, path.parent, downloader=downloader)
    try:
        patiently(retrieve, f"The download of {path.name}")
    except requests.RequestException as error:
        answered = error.response is not None
        kind = MissingDataError if answered and not may_pass(error) else DownloadsDownError
        cause = cause_of(error)
        raise kind(f"{path.name} could not be downloaded ({cause}). {HOW_TO_GET}") from error
    except OSError as error:
        reason = f"could not be saved in {path.parent} ({error.strerror})"
        raise DownloadsDownError(f"{path.name} {reason}. Set ANTIOX_CACHE elsewhere.") from error
    except ValueError as error:
        reason = "was downloaded, but its SHA-256 is not the published file's"
        raise MissingDataError(f"{path.name} {reason}. {HOW_TO_GET}") from error
    return path


def missing(*names: str) -> str:
    """Why one of these files cannot be had, or nothing if all can. Stops at the first."""
    try:
        for name in names:
            fetch(name)
    except MissingDataError as error:
        return str(error)
    return ""
