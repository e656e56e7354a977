"""Putting a finished folder in place of the last one, without harm to anyone else's files."""

import json
import shutil
from pathlib import Path
from typing import Any

from antiox.errors import InputError

MANIFEST = ".antiox-files.json"  # what the build made, and so may replace or delete


def _files(folder: Path) -> set[str]:
    paths = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return {path.relative_to(folder).as_posix() for path in paths} - {MANIFEST}


def made(folder: Path) -> Any:
    """The `key` of the build that made a folder, and its `files`."""
    manifest = folder / MANIFEST
    return (
        json.loads(manifest.read_text("utf-8")) if manifest.is_file() else {"key": "", "files": []}
    )


def is_current(folder: Path, key: str) -> bool:
    """Whether the build with this key made the folder, and all its files are still there."""
    record = made(folder)
    return record["key"] == key and set(record["files"]) <= _files(folder)


def publish(folders: dict[Path, Path], key: str) -> None:
    """Swap each new folder for its destination, carrying over files that are not the build's."""
    for new, destination in folders.items():
        ours = _files(new)
        foreign = _files(destination) - set(made(destination)["files"])
        if destination.is_file() or destination.is_symlink() or (clash := sorted(foreign & ours)):
            path = (
                destination / clash[0]
                if destination.is_dir() and not destination.is_symlink()
                else destination
            )
            raise InputError(f"{path} was not made by antiox. Move it, or choose another --out.")
        (new / MANIFEST).write_text(json.dumps({"key": key, "files": sorted(ours)}), "utf-8")
        for name in foreign:
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(destination / name, new / name, follow_symlinks=False)
    for new, destination in folders.items():
        old = new.with_name(f"{new.name}-replaced")
        try:
            if destination.exists():
                destination.rename(old)
            new.rename(destination)
        finally:
            if old.exists() and not destination.exists():  # interrupted between the two
                old.rename(destination)
