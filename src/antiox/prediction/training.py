"""The trained models behind `predict`: made at first use, then found in the cache."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path

from joblib import Parallel, cpu_count, delayed
from threadpoolctl import threadpool_limits

from antiox.datasets import published
from antiox.datasets.assays import BENCHMARK, assay_names, chapter_set_names, missing_sets
from antiox.datasets.dataset import DataSet
from antiox.datasets.study import open_study
from antiox.models.assay_model import AssayModel
from antiox.paths import DATA, PACKAGE
from antiox.pm7 import batch
from antiox.pm7.shipped import SHIPPED
from antiox.support import cache as results_cache
from antiox.support.keys import key_of
from antiox.support.progress import tell, track

_in_memory: dict[str, AssayModel] = {}


@dataclass(frozen=True)
class Recipe:
    """How to train one model. It is small, so other processes get this and not the model."""

    key: str
    load: Callable[[], DataSet] = field(compare=False)
    quantum: bool
    log10: bool = False


@cache
def package_key() -> str:
    """Stands for our code, the checksums of the published files and the data that we ship."""
    code = sorted(PACKAGE.rglob("*.py"))
    return key_of(code, DATA / "sources.csv", published.EXAMPLE_FILE, SHIPPED)


def recipes(study: Path | None, pm7: batch.Options | None, jobs: int | None) -> list[Recipe]:
    """That of a study's model, or of each assay whose data are at hand. Each is then trained."""
    # Recomputing the training compounds could take hours, so only the storing follows the user.
    pm7 = pm7 and replace(pm7, reuse=True)
    wanted = [_of_study(study, pm7)] if study else [_of_assay(name, pm7) for name in _at_hand()]
    untrained = [
        recipe
        for recipe in reversed(wanted)  # the largest first
        if recipe.key not in _in_memory and not results_cache.holds(recipe.key)
    ]
    if untrained:
        tell(f"Training {len(untrained)} model(s). This is done once.")
        pool = Parallel(min(len(untrained), jobs or cpu_count()), return_as="generator")
        done = track(pool(map(delayed(_train), untrained)), len(untrained), "training")
        for recipe, model in zip(untrained, done, strict=True):
            if not results_cache.holds(recipe.key):  # else it is loaded only where it is needed
                _in_memory[recipe.key] = model
        results_cache.trim()
    return wanted


def trained(recipe: Recipe) -> AssayModel:
    """The model, from this process's memory, from the cache or from training."""
    if recipe.key not in _in_memory:
        _in_memory[recipe.key] = results_cache.load(recipe.key) or _train(recipe)
    return _in_memory[recipe.key]


def _train(recipe: Recipe) -> AssayModel:
    data = recipe.load()
    with threadpool_limits(1):
        model = AssayModel(data, recipe.quantum, recipe.log10)
    if all(record.final for record in data.records.values()):
        results_cache.save(recipe.key, model)
    return model


def _at_hand() -> list[str]:
    if reason := missing_sets(*chapter_set_names()):
        tell(f"No {', '.join(assay_names())}, only the bundled singlet-oxygen assay: {reason}")
        return [published.EXAMPLE]
    reasons = {name: missing_sets(name) for name in assay_names()}
    for name in filter(reasons.get, reasons):
        tell(f"No {name}: {reasons[name]}")
    return [name for name, reason in reasons.items() if not reason]


def _of_assay(name: str, pm7: batch.Options | None) -> Recipe:
    pm7 = None if name == BENCHMARK else pm7
    key = key_of("model", package_key(), name, pm7 is not None)
    return Recipe(key, partial(published.with_our_descriptors, name, pm7), pm7 is not None)


def _of_study(folder: Path, pm7: batch.Options | None) -> Recipe:
    study = open_study(folder)
    if pm7 := pm7 if study.pm7 else None:
        pm7 = replace(pm7, known=batch.records(study.standard_smiles(), pm7))
    records = [record.to_json() for record in pm7.known.values()] if pm7 else None
    training = study.model_dump(include={"target", "task", "log10", "compounds"})
    key = key_of("model", package_key(), training, records)
    return Recipe(key, partial(study.data, pm7), pm7 is not None, study.log10)
