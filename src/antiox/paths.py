"""Where the bundled book and the user's cache are."""

import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the book inside the package; a checkout has it at the top.
BUNDLE = PACKAGE / "bundle" if (PACKAGE / "bundle").is_dir() else PACKAGE.parents[1]
DATA = BUNDLE / "data"


def cache_folder() -> Path:
    """The folder for downloads, the PM7 store and cached results: `ANTIOX_CACHE` if set."""
    return Path(os.environ.get("ANTIOX_CACHE") or platformdirs.user_cache_dir("antiox")).resolve()
