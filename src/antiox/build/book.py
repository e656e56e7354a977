"""The book's source: the bundled one, or a reader's own copy."""

import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from antiox.build.chapters import BY_PRODUCTS, Chapter
from antiox.paths import BUNDLE
from antiox.support.errors import InputError

PARTS = ("_config.yml", "_toc.yml", "notebooks", "book")
# Every notebook of 1.0.0 has this import, and it no longer works.
_IMPORT_OF_1_0_0 = re.compile(r"^ *(from|import) antiox\.display\b", re.MULTILINE)
_UPGRADE = (
    "To upgrade, run `antiox init NEW_FOLDER` and carry your own edits over to it. In a notebook"
    " that you wrote, replace `from antiox.display import page` with `from antiox import page`."
    ' The changelog\'s "Upgrading a copy of the book" lists the other imports.'
)


@dataclass(frozen=True)
class Book:
    """A book's folder, and which of its tables of contents to follow."""

    folder: Path
    for_study: bool = False

    @property
    def config(self) -> Any:
        """`_config.yml`."""
        return self._yaml("_config.yml")

    @property
    def toc(self) -> Any:
        """The table of contents."""
        return self._yaml("book/study_toc.yml" if self.for_study else "_toc.yml")

    def chapters(self) -> list[Chapter]:
        """The notebooks that the table of contents names, in its order."""
        names = (name.removesuffix(".ipynb") for name in _pages(self.toc))
        without = {"paper", "exercise", "quiz", "solution"} if self.for_study else set()
        chapters = [
            Chapter.read(self.folder / f"{name}.ipynb", without)
            for name in names
            if name.startswith("notebooks/")
        ]
        if outdated := [each.name for each in chapters if _IMPORT_OF_1_0_0.search(each.code)]:
            raise InputError(
                f"The book in {self.folder} has notebooks that were written for antiox 1.0.0, whose"
                f" helper modules have moved: {', '.join(outdated)}. {_UPGRADE}"
            )
        return chapters

    def _yaml(self, name: str) -> Any:
        try:
            return yaml.safe_load((self.folder / name).read_text("utf-8"))
        except yaml.YAMLError as error:
            raise InputError(f"{name} is not valid YAML: {error}") from error


def enclosing_copy() -> Path | None:
    """The copy of the book that the current folder is, or lies in."""
    for folder in (Path.cwd(), *Path.cwd().parents):
        lacking = [part for part in PARTS if not (folder / part).exists()]
        if not lacking:
            return folder
        if len(lacking) == 1 and (folder / "book" / "study_toc.yml").exists():
            raise InputError(f"{folder} is a copy of the book, but it lacks {lacking[0]}.")
    return None


def current_book(for_study: bool = False) -> Book:
    """The enclosing copy if there is one; else the bundled book."""
    return Book(enclosing_copy() or BUNDLE, for_study)


def copy_book(destination: Path) -> None:
    """`antiox init`: an editable copy, which overwrites nothing."""
    if taken := [part for part in PARTS if (destination / part).exists()]:
        raise InputError(f"{destination} already has {', '.join(taken)}. Choose another folder.")
    destination.mkdir(parents=True, exist_ok=True)
    for part in PARTS:
        if (BUNDLE / part).is_dir():
            shutil.copytree(
                BUNDLE / part, destination / part, ignore=shutil.ignore_patterns(*BY_PRODUCTS)
            )
        else:
            shutil.copyfile(BUNDLE / part, destination / part)


def _pages(node: Any) -> Iterator[str]:
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        if key in ("root", "file"):
            yield value
        elif isinstance(value, dict | list):
            yield from _pages(value)
