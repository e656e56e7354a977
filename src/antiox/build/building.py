"""`antiox build`: check the request, get the data, run the chapters, render and publish."""

import difflib
import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from joblib import cpu_count

from antiox.build import publishing, site
from antiox.build.book import Book
from antiox.build.chapters import Chapter, Files
from antiox.build.kernels import Runner
from antiox.build.scheduling import Scheduler
from antiox.datasets.assays import chapter_set_names, published_sets
from antiox.experiments import settings
from antiox.page.notices import notices
from antiox.paths import BUNDLE, DATA, PACKAGE, cache_folder
from antiox.support import cache, downloads
from antiox.support.errors import DownloadsDownError, InputError, MissingDataError
from antiox.support.keys import key_of
from antiox.support.processes import sharing_cores
from antiox.support.progress import tell


def build(
    book: Book,
    out: Path,
    given: Mapping[str, object],
    only: Sequence[str] = (),
    *,
    strict: bool = False,
    jobs: int | None = None,
    study: Files | None = None,
    environment: Mapping[str, str] | None = None,
) -> None:
    """Write `out/html` and `out/tables`.

    `study` has the files whose data replace the paper's. `environment` is added to the chapters'.
    """
    if given.get("study"):
        raise InputError("`study` is for running a notebook by hand. Use `antiox study`.")
    chapters = book.chapters()
    parameters = settings.check(given, {k: v for c in chapters for k, v in c.defaults.items()})
    wanted = _selected(chapters, only)
    if book.folder != BUNDLE:
        tell(f"building the copy in {book.folder}")
    at_hand = _fetch_data(strict)
    offline = not {published_sets()[name].file for name in chapter_set_names()} <= set(at_hand)
    banner = [] if study else notices(parameters, offline)
    for notice in banner:
        tell(notice)
    if study:
        parameters["study"] = "given"
    notebooks, jobs = book.folder / "notebooks", jobs or cpu_count()
    context = key_of(PACKAGE, DATA, str(notebooks), at_hand, environment)

    with publishing.workspace(out) as scratch:
        variables = _data_variables() | sharing_cores(jobs, scratch / "pool.lock")
        runner = Runner(notebooks, scratch, {**variables, **(environment or {})})
        scheduler = Scheduler(runner, notebooks, context, jobs)
        runs = scheduler.runs(chapters, wanted, parameters, study or {})
        key = key_of(
            context,
            {name: (run.notebook, run.files) for name, run in runs.items()},
            [chapter.contents for chapter in chapters],
            repr([parameters, book.config, book.toc]),
            [book.folder / "book", banner, os.environ.get("ANTIOX_REPOSITORY")],
        )
        if not publishing.is_current(out, key):
            tell("rendering")
            folders = site.render(book, chapters, runs, parameters, banner, scratch)
            publishing.publish(folders, out, scratch, key)
    cache.trim()
    reminder = "This book ran on the bundled example. " if offline and not study else ""
    tell(f"{reminder}Open {out / 'html' / 'index.html'}")


def _selected(chapters: list[Chapter], only: Sequence[str]) -> set[str]:
    names = [chapter.name for chapter in chapters]
    for name in (wanted := {Path(name).stem for name in only}) - set(names):
        hint = "".join(f" Did you mean {n}?" for n in difflib.get_close_matches(name, names, n=1))
        raise InputError(f"There is no chapter {name}.{hint} The chapters: {', '.join(names)}.")
    return wanted or set(names)


def _fetch_data(strict: bool) -> list[str]:
    """The published files that are at hand. Once downloads are down, no other is tried."""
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
            if isinstance(error, DownloadsDownError) or os.environ.get("ANTIOX_OFFLINE"):
                download = False
    return at_hand


def _data_variables() -> dict[str, str]:
    """Where chapters find the data. The downloads have been tried, so none need wait again."""
    variables = {
        "ANTIOX_CACHE": str(cache_folder()),
        "ANTIOX_OFFLINE": os.environ.get("ANTIOX_OFFLINE") or "1",
    }
    if folder := os.environ.get("ANTIOX_DATA"):
        variables["ANTIOX_DATA"] = str(Path(folder).resolve())
    return variables
