"""`antiox study`: curate a user's table, run the book's notebooks on it and save the model."""

from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path

from antiox.build.book import current_book
from antiox.build.building import build
from antiox.datasets.assays import missing_sets
from antiox.datasets.curation import curate
from antiox.datasets.study import FILE, Study, files_for_chapters, open_study
from antiox.datasets.targets import parse_targets
from antiox.experiments import settings
from antiox.files.inputs import read_input
from antiox.files.reading import Format, find_column
from antiox.pm7.batch import Options
from antiox.support.atomic import write_text
from antiox.support.errors import InputError, MissingDataError

LARGE = 300  # structures


def build_study(
    text: str,
    target: str,
    out: Path,
    given: Format,
    parameters: Mapping[str, object],
    *,
    task: str | None,
    log: str,
    decimal: str | None,
    assay: str | None,
    pm7: Options | None,
    jobs: int | None,
    online: bool,
) -> None:
    """Write `out/html`, `out/tables` and `out/study.json`."""
    checked = settings.check(parameters)
    book = current_book(for_study=True)
    book.chapters()  # an outdated copy is refused before any PM7 is spent
    source = read_input(text, given, online)
    if source.path is None:
        raise InputError(f"There is no file {text}.")
    if (out / FILE).exists():
        open_study(out)  # refuses to replace a file that is not ours
    if source.path.resolve().is_relative_to((out / "tables").resolve()):
        raise InputError(f"{text} is among the tables that this study would replace. Copy it.")
    if assay and (reason := missing_sets(assay)):
        raise MissingDataError(f"--assay needs the published data. {reason}")
    column = find_column(source.table, target)
    mark = {"point": ".", "comma": ",", None: None}[decimal]
    targets = parse_targets(list(source.table.iloc[:, column]), task, mark)
    curated = curate(source, targets, log, pm7)
    options = asdict(given) | {"task": task, "log": log, "decimal": decimal}
    saved = Study(
        input=source.path.name,
        input_sha256=source.sha256,
        input_rows=len(source.table),
        options={name: value for name, value in options.items() if value},
        target=" ".join(source.table.columns[column].split()),
        task="classification" if targets.classify else "regression",
        log10=curated.log10,
        pm7=pm7 is not None,
        assay=assay,
        # A large set needs fewer repeats for the same precision, and each costs more.
        parameters={"study_repeats": 1 if len(curated.compounds) > LARGE else 3} | checked,
        remarks=curated.remarks,
        compounds=curated.compounds,
    )
    files = files_for_chapters(saved, curated.records)
    build(book, out, saved.parameters, jobs=jobs, study=files)
    write_text(out / FILE, files[FILE].decode())
