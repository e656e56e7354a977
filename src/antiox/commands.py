"""What each command does with its options."""

from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from antiox.errors import InputError
from antiox.progress import tell

if TYPE_CHECKING:
    import pandas as pd

    from antiox.files.inputs import Input
    from antiox.files.reading import Format
    from antiox.pm7.batch import Options


def build(options: Namespace) -> None:
    """Run the notebooks and render the book."""
    from antiox.builder.build import build

    build(
        options.out,
        _parameters(options),
        options.chapters,
        strict=options.strict,
        jobs=options.jobs,
    )


def parameters(options: Namespace) -> None:
    """List the parameters."""
    from antiox.settings import Settings, allowed

    for name, field in Settings.model_fields.items():
        print(f"{name} = {field.default!r}\n    {field.description}. Takes {allowed(name)}.")


def describe(options: Namespace) -> int:
    """Descriptors for each row, or for each site."""
    from antiox import description
    from antiox.files.writing import write_text

    by_site = options.sites or options.all_sites
    if options.no_pm7 and (by_site or options.geometries):
        raise InputError("--sites and --geometries need PM7, so they cannot go with --no-pm7.")
    source = _input(options, {options.geometries: (".sdf",)})
    found = description.compounds(
        source.smiles,
        _pm7(options),
        every_site=options.all_sites,
        geometries=bool(options.geometries),
    )
    if options.geometries:
        write_text(options.geometries, description.geometry_file(found))
    if by_site:
        return _finish(source, description.site_table(found), options.out)
    table = description.descriptor_table(found, not options.no_pm7, options.all_rdkit)
    return _finish(source, table, options.out)


def predict(options: Namespace) -> int:
    """Predictions for each row."""
    from antiox.prediction import predict

    source = _input(options, {options.report: (".html",)})
    if options.report:
        from antiox.display import report

        report.refuse_too_many(len(source.smiles))
    shared = {"pm7": not options.no_pm7, "model": options.model}
    table = predict(
        source.smiles,
        jobs=options.jobs,
        cache=not options.no_cache,
        scheduler=options.scheduler,
        **shared,
    )
    code = _finish(source, table, options.out)
    if options.report:
        report.write(options.report, source.annotated(table), source.names, **shared)
    return code


def study(options: Namespace) -> None:
    """The book about the user's data."""
    from antiox.builder.study import study

    choices = {name: getattr(options, name) for name in ("task", "log", "decimal", "assay", "jobs")}
    study(
        options.input,
        options.target,
        options.out,
        _format(options),
        _parameters(options),
        pm7=_pm7(options),
        **choices,
    )


def init(options: Namespace) -> None:
    """An editable copy of the book."""
    from antiox.builder.build import copy_book

    copy_book(options.folder)
    tell(f"Edit the notebooks in {options.folder}, then run `antiox build` there.")


def record(options: Namespace) -> None:
    """Regenerate the shipped results."""
    from antiox.builder.recording import record
    from antiox.pm7.batch import Options

    record(
        options.what, options.resume, Options(options.jobs, not options.no_cache, options.scheduler)
    )


def _parameters(options: Namespace) -> dict[str, Any]:
    import yaml

    given: Any = {}
    if path := options.parameters_file:
        try:
            given = yaml.safe_load(path.read_bytes()) or {}
        except yaml.YAMLError as error:
            raise InputError(f"{path} is not valid YAML: {error}") from error
        if not isinstance(given, dict):
            raise InputError(f"{path} must hold lines of the form `name: value`.")
    return {**given, **dict(options.p)}


def _format(options: Namespace) -> "Format":
    from antiox.files.reading import Format

    return Format(options.column, options.sheet, options.encoding)


def _pm7(options: Namespace) -> "Options | None":
    from antiox.pm7.batch import Options

    return (
        None if options.no_pm7 else Options(options.jobs, not options.no_cache, options.scheduler)
    )


def _input(options: Namespace, other_outputs: dict[Path | None, tuple[str, ...]]) -> "Input":
    from antiox.files.inputs import read_input
    from antiox.files.writing import TABLE_ENDINGS, check_target

    source = read_input(options.input, _format(options))
    for path, endings in [(options.out, TABLE_ENDINGS), *other_outputs.items()]:
        if path:
            check_target(path, endings, source.path)
    return source


def _finish(source: "Input", results: "pd.DataFrame", out: Path | None) -> int:
    from antiox.files.writing import write_table

    write_table(source.joined(results), out)
    if failed := int((results["status"] == "failed").sum()):
        tell(f"{failed} of {len(results)} rows have no values. Their notes say why.")
    return int(failed == len(results))
