"""The one cache, for all that can be made again: chapters, trained models and experiments.

A result is filed under its key and the installed packages. A cache that is damaged, read-only or
full costs time and nothing else. Only pickles from the user's own cache folder are ever read.
"""

import os
import pickle
import platform
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from antiox.paths import cache_folder
from antiox.support.atomic import replacing
from antiox.support.keys import key_of
from antiox.support.progress import tell, tell_once

MAX_BYTES = 2 * 2**30
Result = TypeVar("Result")


def holds(key: str) -> bool:
    """Whether something is saved under a key, though it may yet prove damaged."""
    return os.path.isfile(_path(key))  # noqa: PTH113 (never raises)


def load(key: str) -> Any:
    """What was saved under a key, or None."""
    path = _path(key)
    try:
        with path.open("rb") as file:
            result = pickle.load(file)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except Exception as error:  # a damaged pickle can raise anything
        tell(f"The cached result {path} cannot be read ({error}), so it is made again.")
        with suppress(OSError):
            path.unlink()
        return None
    with suppress(OSError):
        path.touch()  # so that `trim` spares it
    return result


def save(key: str, result: object) -> None:
    """File a result, whole or not at all."""
    path = _path(key)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as scratch, scratch.open("wb") as file:
            pickle.dump(result, file, protocol=5)
    except OSError as error:
        tell_once(
            f"Results cannot be cached in {path.parent} ({error.strerror}). They are unaffected,"
            " but will be made again next time."
        )


def load_or_make(key: str, make: Callable[[], Result]) -> Result:
    """The result under a key, which is made and saved if it is not there."""
    result: Result | None = load(key)
    if result is None:
        save(key, result := make())
    return result


def trim() -> None:
    """Delete the results that were used longest ago, down to `MAX_BYTES`."""
    with suppress(OSError):
        files, total = {path: path.stat() for path in _folder().iterdir()}, 0
        for path in sorted(files, key=lambda path: -files[path].st_mtime):
            total += files[path].st_size
            if total > MAX_BYTES:
                path.unlink()


def _folder() -> Path:
    return cache_folder() / "results"


def _path(key: str) -> Path:
    return _folder() / f"{key_of(key, _installation())}.pickle"


@cache
def _installation() -> str:
    packages = {path.name for folder in sys.path for path in Path(folder).glob("*.dist-info")}
    return key_of(sorted(packages), sys.version, platform.machine())
