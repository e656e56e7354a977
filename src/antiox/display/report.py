"""`antiox predict --report`: one self-contained page about each predicted structure."""

from pathlib import Path
from typing import Any

import jinja2
import numpy as np
import pandas as pd
from rdkit import Chem
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from antiox.description import Compound, compounds
from antiox.descriptors import PAPER_18, RDKIT_12, rdkit_table
from antiox.display.drawing import structure_image
from antiox.errors import InputError
from antiox.files.writing import write_text
from antiox.models.assay import AssayModel
from antiox.models.features import MOTIFS, SHAPE, SITE_FEATURES, features_of
from antiox.models.library import cache_path, keep, kept, model_files
from antiox.pm7.batch import Options
from antiox.pm7.sites import site_kinds

MAX_ROWS = 200
DRIVERS = 3
READABLE = [*MOTIFS, *SHAPE, *SITE_FEATURES, *PAPER_18, "HOMO", "ETE"]


def refuse_too_many(rows: int) -> None:
    """A report is for reading, so it has a limit."""
    if rows > MAX_ROWS:
        raise InputError(f"A report holds at most {MAX_ROWS} structures, and there are {rows:,}.")


def write(
    path: Path, results: pd.DataFrame, names: list[str], pm7: bool, model: Path | None
) -> None:
    """`results` is what `predict` gave with the same `pm7` and `model`."""
    files = model_files(pm7, model)
    models: list[AssayModel] = [kept(file) for file in files]
    quantum = any(each.quantum for each in models)
    if not (atlas := cache_path("map", model and files[0].name, len(files) > 1)).is_file():
        keep(atlas, lambda: _atlas(models[0].smiles if len(files) == 1 else None))
    background, placer = kept(atlas)
    found = compounds(results["standard_smiles"], Options() if quantum else None)
    entries = []
    for name, compound, (_, result) in zip(names, found, results.iterrows(), strict=True):
        entry = {"name": name, "result": result}
        if compound.smiles:
            place = placer.predict(rdkit_table([compound.smiles]).fillna(0))[0]
            entry |= {"place": place, **_weakest_site(compound)}
            entry["assays"] = [_assay(each, compound, result, quantum) for each in models]
        entries.append(entry)
    template = Path(__file__).with_name("report.html").read_text("utf-8")
    page = jinja2.Environment(autoescape=True, trim_blocks=True).from_string(template)
    write_text(path, page.render(entries=entries, background=background))


def _atlas(smiles: np.ndarray | None) -> tuple[np.ndarray, Any]:
    """The book's map, or one of a model's own compounds, and a way to place a new one on it.

    UMAP's `transform` depends on the other rows in the batch; nearest neighbours do not.
    """
    from antiox import datasets, maps

    if smiles is None:
        data = datasets.pooled(datasets.book_sets("recomputed"))
    else:
        data = datasets.from_structures(
            "", "unlabelled", "", pd.DataFrame({"smiles": smiles[:2000]}), "user", pm7=False
        )
    xy = maps.embed(maps.distances_by(data, "features"), seed=0)
    xy = 5 + 190 * (xy - xy.min(axis=0)) / np.ptp(xy, axis=0)
    placer = make_pipeline(StandardScaler(), KNeighborsRegressor(3, weights="distance"))
    return xy, placer.fit(data.table[RDKIT_12].fillna(0), xy)


def _weakest_site(compound: Compound) -> dict[str, str]:
    record = compound.record
    if not (record and (site := record.best_site("radical"))):
        return {"image": structure_image(compound.smiles, (340, 220))}
    kind = site_kinds(Chem.MolFromSmiles(compound.smiles))[site.atom]
    return {
        "image": structure_image(
            compound.smiles, (340, 220), {site.atom: f"{record.bde(site):.1f}"}
        ),
        "site": f"{kind}, BDE {record.bde(site):.1f} kcal/mol",
    }


def _assay(
    model: AssayModel, compound: Compound, result: pd.Series, quantum: bool
) -> dict[str, Any]:
    prefix = f"{model.name}_"
    cells = {
        str(k).removeprefix(prefix): v
        for k, v in result.dropna().items()
        if str(k).startswith(prefix)
    }
    drivers = model.drivers(features_of([compound], quantum), READABLE).head(DRIVERS)
    return cells | {
        "name": model.name,
        "value": result[model.name],
        "rank": model.percentile(np.array([result[model.name]], float))[0],
        "drivers": drivers[drivers != 0].to_dict(),
    }
