"""Laying out the executed chapters and the prose for Jupyter Book, and rendering them."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

import nbformat
import yaml

from antiox.builder import dressing
from antiox.builder.chapters import EXECUTED, Chapter
from antiox.errors import AntioxError, InputError

COLAB = "https://colab.research.google.com/github"


@dataclass(frozen=True)
class Source:
    """A book's folder, and which of its tables of contents to follow."""

    folder: Path
    for_study: bool = False

    def _yaml(self, name: str) -> Any:
        try:
            return yaml.safe_load((self.folder / name).read_text("utf-8"))
        except yaml.YAMLError as error:
            raise InputError(f"{name} is not valid YAML: {error}") from error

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
        return [
            Chapter.read(self.folder / f"{name}.ipynb", without)
            for name in names
            if name.startswith("notebooks/")
        ]


def _pages(node: Any) -> Iterator[str]:
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        if key in ("root", "file"):
            yield value
        elif isinstance(value, dict | list):
            yield from _pages(value)


def render(
    source: Source,
    chapters: list[Chapter],
    results: dict[str, Path],
    parameters: dict[str, Any],
    notices: list[str],
    scratch: Path,
) -> tuple[Path, Path]:
    """The new `html` and `tables` folders, inside `scratch`."""
    stage, extra, tables = scratch / "stage", scratch / "extra", scratch / "tables"
    shutil.copytree(source.folder / "book", stage / "book")
    for folder in (stage / "notebooks", stage / "assets", extra / "notebooks", tables):
        folder.mkdir(parents=True)
    (stage / "assets" / "headline.md").touch()  # the scorecard writes it for the front page
    config, toc = source.config, source.toc
    configured = (config.pop("repository", None) or {}).get("url")
    repository = os.environ.get("ANTIOX_REPOSITORY") or configured or ""
    terms = dressing.glossary_terms((stage / "book" / "glossary.md").read_text("utf-8"))
    for chapter in chapters:
        page = dressing.not_run(chapter.notebook, chapter.name)
        if result := results.get(chapter.name):
            is_front = toc["root"] == f"notebooks/{chapter.name}"
            beside = extra if is_front else extra / "notebooks"
            for name, other in (("tables", tables), ("assets", stage / "assets")):
                for copy in (beside / name, other) if (result / name).is_dir() else ():
                    shutil.copytree(result / name, copy, dirs_exist_ok=True)
            shown = dict(parameters)
            if source.for_study:  # the study's folder, as seen from the downloadable notebook
                shown["study"] = ".." if is_front else "../.."
            launch = "" if source.for_study else repository
            links = offer_downloads(chapter, shown, launch, beside)
            executed = dressing.with_parameters(nbformat.read(result / EXECUTED, 4), shown)
            page = dressing.as_page(executed, chapter.name, terms, links)
        nbformat.write(page, stage / "notebooks" / f"{chapter.name}.ipynb")

    # Anywhere else, the front page would leave index.html a mere redirect.
    for front in list(stage.glob(f"{toc['root']}.*")):
        front.rename(stage / f"index{front.suffix}")
    toc["root"] = "index"
    config["exclude_patterns"] = ["_build", "assets"]
    sphinx = config["sphinx"]["config"]
    sphinx["html_extra_path"] = [str(extra)]
    if notices:
        config["html"]["announcement"] = escape(" ".join(notices))
    if source.for_study:
        config["title"] = "Your study"
        sphinx["suppress_warnings"] += ["myst.xref_missing"]  # links to the chapters it lacks
    for name, content in (("_config.yml", config), ("_toc.yml", toc)):
        (stage / name).write_text(yaml.safe_dump(content), "utf-8")
    _jupyter_book(stage)
    html = stage / "_build" / "html"
    shutil.rmtree(html / "_sources", ignore_errors=True)
    return html, tables


def offer_downloads(
    chapter: Chapter, parameters: dict[str, Any], repository: str, folder: Path
) -> str:
    """Write the chapter's notebooks for download, and return the line that links to them."""
    solved = dressing.with_installer(
        dressing.with_parameters(chapter.notebook, parameters), repository
    )
    nbformat.write(solved, folder / f"{chapter.name}.ipynb")
    links = {"Download the notebook": f"{chapter.name}.ipynb"}
    student = dressing.for_students(solved)
    if student != solved:
        nbformat.write(student, folder / f"{chapter.name}_student.ipynb")
        links["without solutions"] = f"{chapter.name}_student.ipynb"
    anchors = [f'<a href="{target}" download>{text}</a>' for text, target in links.items()]
    if github := re.fullmatch(r"https://github\.com/([\w.-]+/[\w.-]+?)(?:\.git)?/?", repository):
        path = f"notebooks/{chapter.name}.ipynb"
        anchors += [
            f'<a href="https://mybinder.org/v2/gh/{github[1]}/HEAD?labpath={path}">Binder</a>',
            f'<a href="{COLAB}/{github[1]}/blob/gh-pages/{path}">Colab</a>',
        ]
    return f'<p class="antiox-downloads">{" · ".join(anchors)}</p>'


def _jupyter_book(stage: Path) -> None:
    # Without -W, Jupyter Book exits 0 on a broken page.
    command = [sys.executable, "-P", "-c", "from jupyter_book.cli.main import main; main()"]
    done = subprocess.run(
        [*command, "build", str(stage), "-W", "--keep-going", "-q"],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONUTF8": "1"},
        check=False,
    )
    if done.returncode:
        problems = done.stderr.partition("Traceback")[0].strip() or done.stderr
        problems = re.sub(r"\x1b\[[\d;]*m", "", problems).replace(str(stage), "")
        raise AntioxError(f"The book could not be rendered:\n{problems}")
