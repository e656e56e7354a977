"""Where the bundled book and the user's cache are."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the book inside the package; a checkout has it at the top.
BUNDLE = _PACKAGE / "bundle" if (_PACKAGE / "bundle").is_dir() else _PACKAGE.parents[1]
DATA = BUNDLE / "data"


def cache_folder() -> Path:
    """The folder for downloads, PM7 results and trained models: `ANTIOX_CACHE` if set."""
    folder = Path(os.environ.get("ANTIOX_CACHE") or platformdirs.user_cache_dir("antiox"))
    folder.mkdir(parents=True, exist_ok=True)
    return folder.resolve()
