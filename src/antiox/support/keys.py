"""The key under which a result is filed: a hash of everything that it depends on."""

import hashlib
import json
from pathlib import Path


def key_of(*inputs: object) -> str:
    """A short hash of what JSON can hold, with every digit of a float, and of bytes and paths.

    A path counts by its contents. Give no computed float to a key that must hold on another
    platform, whose last bits may differ: give what it was computed from.
    """
    text = json.dumps(inputs, sort_keys=True, default=_contents)
    return hashlib.sha256(text.encode()).hexdigest()[:20]


def sha256(path: Path) -> str:
    """The SHA-256 of a file."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _contents(value: bytes | Path) -> object:
    if isinstance(value, bytes):
        return hashlib.sha256(value).hexdigest()
    if value.is_dir():
        return {path.name: path for path in value.iterdir() if path.name != "__pycache__"}
    return sha256(value) if value.is_file() else None
