"""`antiox.predict`: each structure's activity in each assay."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd
from joblib import Parallel, delayed

from antiox.description import Compound, as_list, compounds, outcome
from antiox.models.assay import AssayModel
from antiox.models.features import features_of
from antiox.models.library import kept, model_files
from antiox.pm7.batch import Options
from antiox.progress import track

BATCH = 250  # structures; memory stays flat however many there are
DIGITS = "%.5g"  # also hides the last bits, which a matrix product lets depend on the batch


def predict(
    smiles: str | Iterable[object],
    *,
    pm7: bool = True,
    model: str | PathLike[str] | None = None,
    jobs: int | None = None,
    cache: bool = True,
    scheduler: str | None = None,
) -> pd.DataFrame:
    """One row for each SMILES, in order: each assay's value, 90% interval, domain and neighbour.

    `model` is a folder written by `antiox study`, to predict its target instead.
    """
    files = model_files(pm7, Path(model) if model else None, jobs)
    quantum = pm7 and any(kept(path).quantum for path in files)
    # Without PM7, standardising is a good part of the work, so the batches do it side by side.
    inputs = compounds(smiles, Options(jobs, cache, scheduler)) if quantum else as_list(smiles)
    batches = [inputs[start : start + BATCH] for start in range(0, len(inputs) or 1, BATCH)]
    pool = Parallel((jobs or -1) if len(batches) > 4 else 1, return_as="generator")
    parts = pool(delayed(_predict_batch)(batch, files) for batch in batches)
    table = pd.concat(track(parts, len(batches), f"batches of {BATCH}"), ignore_index=True)
    return table.set_axis(smiles.index) if isinstance(smiles, pd.Series) else table


def _predict_batch(inputs: list[Any], files: list[Path]) -> pd.DataFrame:
    models: list[AssayModel] = [kept(path) for path in files]
    quantum = any(model.quantum for model in models)
    found: list[Compound] = inputs if quantum else compounds(inputs, None)
    rows = [row for row, compound in enumerate(found) if compound.smiles]
    # With nothing to predict, a stand-in that is then dropped still gives the columns.
    accepted = [found[row] for row in rows] or [Compound("CO", ())]
    features = features_of(accepted, quantum)
    columns = {}
    for model in models:
        result = model.predict(features).astype({"in_domain": "boolean"})
        result["measured"] = model.measured.reindex([c.smiles for c in accepted]).to_numpy()
        for name in result.select_dtypes(float):
            result[name] = [float(DIGITS % value) for value in result[name].tolist()]
        result["unit"] = f"probability of {model.unit}" if model.classify else model.unit
        for name, column in result.iloc[: len(rows)].set_axis(rows).items():
            columns[model.name if name == "value" else f"{model.name}_{name}"] = column
    table = pd.DataFrame(columns).reindex(range(len(found)))
    notes = [list(compound.notes) for compound in found]
    head = outcome([c.smiles for c in found], table[[model.name for model in models]], notes)
    gaps = features.table.isna()
    for position in gaps.index[gaps.any(axis=1)] if rows else []:
        names = ", ".join(gaps.columns[gaps.loc[position]])
        note = [*notes[rows[position]], f"undefined, so training medians stand in: {names}"]
        head.loc[rows[position], ["status", "note"]] = "partial", "; ".join(note)
    return head.join(table)
