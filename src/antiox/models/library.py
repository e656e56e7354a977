"""The trained models behind `predict`: made at first use, then kept in the user's cache."""

import pickle
from collections.abc import Callable
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from joblib import Parallel, cpu_count, delayed
from threadpoolctl import threadpool_limits

from antiox import datasets, downloads, user_study
from antiox.digests import digest, file_digest, folder_digest
from antiox.files.writing import replacing
from antiox.models.assay import AssayModel
from antiox.paths import DATA, cache_folder
from antiox.pm7.store import BUNDLED
from antiox.progress import tell, track

ASSAYS = ("ORAC", "SOAC", "MTT", "ABTS", "DPPH")


@cache
def _recipe() -> str:
    libraries = [version(name) for name in ("scikit-learn", "rdkit", "numpy", "pandas", "scipy")]
    package = folder_digest(Path(__file__).parents[1])
    return digest(
        package, libraries, [file_digest(p) for p in (BUNDLED, DATA / "singlet_oxygen.csv")]
    )


def cache_path(*what: object) -> Path:
    """Where to keep something trained by this very code. Only our own pickles are ever read."""
    (folder := cache_folder() / "models").mkdir(exist_ok=True)
    return folder / f"{digest(_recipe(), *what)}.pickle"


def keep(path: Path, make: Callable[[], object]) -> None:
    """Make something and write it to the cache."""
    with threadpool_limits(1), replacing(path) as scratch:
        scratch.write_bytes(pickle.dumps(make(), protocol=5))


@cache
def kept(path: Path) -> Any:
    """What `keep` wrote."""
    with path.open("rb") as file:
        return pickle.load(file)


def _train(load: Callable[[], datasets.DataSet], quantum: bool, log10: bool = False) -> AssayModel:
    data = load()
    return AssayModel(data, quantum and data.quantum, log10)


def model_files(quantum: bool, study: Path | None = None, jobs: int | None = None) -> list[Path]:
    """The cached model of a study, or of each assay whose data are at hand."""
    wanted: dict[Path, Callable[[], AssayModel]] = {}
    if study:
        saved = user_study.load(study)
        quantum = quantum and saved.pm7
        wanted[cache_path(saved.digest, quantum)] = partial(
            _train, partial(saved.data, quantum), quantum, saved.log10
        )
    elif reason := downloads.missing(*downloads.PAPER_FILES):
        tell(
            f"No {', '.join(ASSAYS)} or DPPH_pIC50, only the bundled singlet-oxygen assay: {reason}"
        )
        wanted[cache_path(datasets.EXAMPLE, quantum)] = partial(
            _train, datasets.example_set, quantum
        )
    else:
        for name in ASSAYS:
            load = partial(datasets.paper_set, name, "recomputed")
            wanted[cache_path(name, quantum)] = partial(_train, load, quantum)
        if reason := downloads.missing(*downloads.GHIRONI_FILES):
            tell(f"No DPPH_pIC50: {reason}")
        else:
            wanted[cache_path("DPPH_pIC50")] = partial(_train, datasets.ghironi_set, False)
    if untrained := [path for path in reversed(wanted) if not path.is_file()]:  # largest first
        tell(f"Training {len(untrained)} model(s). This is done once.")
        pool = Parallel(min(len(untrained), jobs or cpu_count()), return_as="generator_unordered")
        list(
            track(pool(delayed(keep)(p, wanted[p]) for p in untrained), len(untrained), "training")
        )
    return list(wanted)
