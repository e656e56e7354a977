"""`antiox study`: curate a user's table, run the book's notebooks on it and save the model."""

import tempfile
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path

from antiox import downloads, settings, user_study
from antiox.builder.build import build
from antiox.curation import curate
from antiox.digests import file_digest
from antiox.errors import InputError, MissingDataError
from antiox.files.inputs import read_input
from antiox.files.reading import Format, find_column
from antiox.files.targets import parse_targets
from antiox.files.writing import write_text
from antiox.pm7.batch import Options

LARGE = 300  # structures


def study(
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
) -> None:
    """Write `out/html`, `out/tables` and `out/study.json`."""
    checked = settings.check(parameters)
    source = read_input(text, given)
    if source.path is None:
        raise InputError(f"There is no file {text}.")
    if (out / user_study.FILE).exists():
        user_study.load(out)  # refuses to replace a file that is not ours
    if source.path.resolve().is_relative_to((out / "tables").resolve()):
        raise InputError(f"{text} is among the tables that this study would replace. Copy it.")
    if assay and (reason := downloads.missing(*downloads.sources())):
        raise MissingDataError(f"--assay needs the published data. {reason}")
    column = find_column(source.table, target)
    mark = {"point": ".", "comma": ",", None: None}[decimal]
    targets = parse_targets(list(source.table.iloc[:, column]), task, mark)
    curated = curate(source, targets, log, pm7)
    options = asdict(given) | {"task": task, "log": log, "decimal": decimal}
    saved = user_study.Study(
        input=source.path.name,
        input_sha256=file_digest(source.path),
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
    content = saved.model_dump_json(indent=1)
    with tempfile.TemporaryDirectory() as folder:
        write_text(Path(folder, user_study.FILE), content)
        build(out, saved.parameters, jobs=jobs, study=Path(folder))
    write_text(out / user_study.FILE, content)
