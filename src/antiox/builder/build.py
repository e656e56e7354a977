"""`antiox build`: decide what must run, run it side by side, render and publish."""

import difflib
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from joblib import cpu_count

import antiox
from antiox import downloads, settings
from antiox.builder import publishing, site
from antiox.builder.chapters import Chapter, Runner
from antiox.digests import digest, folder_digest
from antiox.errors import AntioxError, InputError, MissingDataError
from antiox.notices import notices
from antiox.paths import BUNDLE, DATA, cache_folder
from antiox.progress import tell

WORK = ".antiox"  # inside the output folder: finished chapters, and scratch space
BOOK_PARTS = ("_config.yml", "_toc.yml", "notebooks", "book")


def book_folder() -> Path:
    """The current folder if it is a copy of the book; else the bundled one."""
    return Path.cwd() if all(Path(part).exists() for part in BOOK_PARTS) else BUNDLE


def copy_book(destination: Path) -> None:
    """`antiox init`: an editable copy, which overwrites nothing."""
    if taken := [part for part in BOOK_PARTS if (destination / part).exists()]:
        raise InputError(f"{destination} already has {', '.join(taken)}. Choose another folder.")
    destination.mkdir(parents=True, exist_ok=True)
    leftovers = shutil.ignore_patterns("tables", "assets", ".ipynb_checkpoints")
    for part in BOOK_PARTS:
        if (BUNDLE / part).is_dir():
            shutil.copytree(BUNDLE / part, destination / part, ignore=leftovers)
        else:
            shutil.copyfile(BUNDLE / part, destination / part)


def build(
    out: Path,
    given: Mapping[str, object],
    only: Sequence[str] = (),
    *,
    strict: bool = False,
    jobs: int | None = None,
    study: Path | None = None,
) -> None:
    """Write `out/html` and `out/tables`. `study` is a folder whose data replace the paper's."""
    if given.get("study"):
        raise InputError("`study` is for running a notebook by hand. Use `antiox study`.")
    source = site.Source(book_folder(), for_study=study is not None)
    chapters = source.chapters()
    parameters = settings.check(given, {k: v for c in chapters for k, v in c.defaults.items()})
    wanted = _selected(chapters, only)
    at_hand = _fetch_data(strict)
    offline = not set(downloads.PAPER_FILES) <= set(at_hand)
    banner = [] if study else notices(parameters, offline)
    for notice in banner:
        tell(notice)
    if study:
        parameters["study"] = "given"
    versions = sorted(path.name for folder in sys.path for path in Path(folder).glob("*.dist-info"))
    context = [folder_digest(Path(antiox.__file__).parent), folder_digest(DATA), at_hand, versions]
    context += [folder_digest(study)] if study else []

    (work := out.resolve() / WORK).mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(work / "lock").acquire(timeout=0)
    except Timeout as error:
        raise AntioxError(f"Another build is writing to {out}.") from error
    with lock, tempfile.TemporaryDirectory(dir=work) as scratch:
        results = _results(chapters, wanted, parameters, context, work / "chapters", jobs, study)
        prose = folder_digest(source.folder / "book"), source.config, source.toc
        key = digest(
            [path.name for path in results.values()],
            prose,
            banner,
            os.environ.get("ANTIOX_REPOSITORY"),
        )
        if not all(publishing.is_current(out / name, key) for name in ("html", "tables")):
            tell("rendering")
            html, tables = site.render(source, chapters, results, parameters, banner, Path(scratch))
            publishing.publish({html: out / "html", tables: out / "tables"}, key)
        _prune(work / "chapters", results)
    reminder = "This book ran on the bundled example. " if offline and not study else ""
    tell(f"{reminder}Open {out / 'html' / 'index.html'}")


def _selected(chapters: list[Chapter], only: Sequence[str]) -> set[str]:
    names = [chapter.name for chapter in chapters]
    for name in (wanted := {Path(name).stem for name in only}) - set(names):
        hint = "".join(f" Did you mean {n}?" for n in difflib.get_close_matches(name, names, n=1))
        raise InputError(f"There is no chapter {name}.{hint} The chapters: {', '.join(names)}.")
    return wanted or set(names)


def _fetch_data(strict: bool) -> list[str]:
    """The published files that are at hand. After one failure no other download is tried."""
    at_hand, download = [], True
    for name in downloads.sources():
        try:
            downloads.fetch(name, download=download)
            at_hand.append(name)
        except MissingDataError as error:
            if strict:
                raise
            if download:
                tell(str(error).partition(downloads.HOW_TO_GET)[0])
            download = False
    return at_hand


def _results(
    chapters: list[Chapter],
    wanted: set[str],
    parameters: dict[str, Any],
    context: list[Any],
    store: Path,
    jobs: int | None,
    study: Path | None,
) -> dict[str, Path]:
    """The folder of each chapter that is wanted, or whose last run is still valid."""
    store.mkdir(exist_ok=True)
    environment = {"ANTIOX_CACHE": str(cache_folder())}
    # The downloads have been tried, so no chapter need wait for them again.
    environment["ANTIOX_OFFLINE"] = os.environ.get("ANTIOX_OFFLINE") or "1"
    if folder := os.environ.get("ANTIOX_DATA"):
        environment["ANTIOX_DATA"] = str(Path(folder).resolve())
    runner = Runner(environment)
    results: dict[str, Path] = {}

    def run(chapter: Chapter, used: dict[str, Any], given: list[Path]) -> None:
        began = time.monotonic()
        runner.run(chapter, used, given + ([study] if study else []), results[chapter.name])
        tell(f"{chapter.name}: done in {time.monotonic() - began:.0f} s")

    for gathering in (False, True):
        earlier, pending = list(results.values()), []
        for chapter in (chapter for chapter in chapters if chapter.gathers == gathering):
            used = {name: value for name, value in parameters.items() if name in chapter.defaults}
            code = [(cell.cell_type, cell.source, cell.metadata) for cell in chapter.notebook.cells]
            key = digest(code, chapter.defaults | used, context, [path.name for path in earlier])
            path = store / f"{chapter.name}-{key}"
            if path.is_dir() or gathering or chapter.name in wanted:
                results[chapter.name] = path
                pending += [] if path.is_dir() else [(chapter, used, earlier)]
        if pending:
            tell(f"running {', '.join(chapter.name for chapter, _, _ in pending)}")
        pending.sort(key=lambda job: -job[0].notebook.metadata.get("antiox", {}).get("weight", 0))
        threads = ThreadPoolExecutor(jobs or cpu_count())
        try:
            for future in as_completed([threads.submit(run, *job) for job in pending]):
                future.result()
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
            runner.stop()
            threads.shutdown()
    return results


def _prune(store: Path, results: dict[str, Path]) -> None:
    """Forget the runs that newer runs of the same chapters have replaced."""
    for path in store.iterdir():
        if results.get(path.name.rpartition("-")[0], path) != path:
            shutil.rmtree(path)
