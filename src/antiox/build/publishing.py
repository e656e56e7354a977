"""The output folder: putting a finished book in place of the last, without harm to other files."""

import json
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from antiox.support.errors import AntioxError, InputError
from antiox.support.keys import key_of

OUTPUTS = ("html", "tables")
WORK = ".antiox"  # inside the output folder: the lock, and scratch space while a build runs
MANIFEST = ".antiox-files.json"  # what the build made, and so may replace or delete


@contextmanager
def workspace(out: Path) -> Iterator[Path]:
    """An empty scratch folder, for one build at a time. What a killed build left goes first."""
    (work := out.resolve() / WORK).mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(work / "lock").acquire(timeout=0)
    except Timeout as error:
        raise AntioxError(f"Another build is writing to {out}.") from error

    def clear() -> None:
        for name in OUTPUTS:  # stopped between the two renames of `publish`
            if (old := work / "scratch" / f"{name}-replaced").exists() and not (
                out / name
            ).exists():
                old.rename(out / name)
        for folder in filter(Path.is_dir, work.iterdir()):
            shutil.rmtree(folder, ignore_errors=True)

    with lock:
        clear()
        (work / "scratch").mkdir(exist_ok=True)
        try:
            yield work / "scratch"
        finally:
            clear()


def is_current(out: Path, key: str) -> bool:
    """Whether the build with this key made the outputs, and all its files are as it left them."""
    return all(
        (manifest := _manifest(out / name))["key"] == _seal(out / name, key, manifest["files"])
        for name in OUTPUTS
    )


def publish(folders: Mapping[str, Path], out: Path, scratch: Path, key: str) -> None:
    """Swap each of the `OUTPUTS` for its new folder, carrying over files that are not ours."""
    for name, new in folders.items():
        destination, ours = out / name, _files(new)
        if destination.is_file() or destination.is_symlink():
            raise _not_ours(destination)
        foreign = _files(destination) - set(_manifest(destination)["files"])
        if clash := sorted(foreign & ours):
            raise _not_ours(destination / clash[0])
        manifest = {"key": _seal(new, key, sorted(ours)), "files": sorted(ours)}
        (new / MANIFEST).write_text(json.dumps(manifest), "utf-8")
        for file in foreign:
            (new / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(destination / file, new / file, follow_symlinks=False)
    for name, new in folders.items():
        if (out / name).exists():
            (out / name).rename(scratch / f"{name}-replaced")
        new.rename(out / name)


def _not_ours(path: Path) -> InputError:
    return InputError(f"{path} was not made by antiox. Move it, or choose another --out.")


def _seal(folder: Path, key: str, files: list[str]) -> str:
    return key_of(key, {name: folder / name for name in files})


def _files(folder: Path) -> set[str]:
    paths = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return {path.relative_to(folder).as_posix() for path in paths} - {MANIFEST}


def _manifest(folder: Path) -> Any:
    try:
        return json.loads((folder / MANIFEST).read_bytes())
    except (OSError, ValueError):
        return {"key": "", "files": []}
