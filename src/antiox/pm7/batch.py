"""Records for many structures: looked up where known, else computed on this machine or Dask."""

import queue
import threading
from collections.abc import Generator, Iterable
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from dataclasses import dataclass, replace

from joblib import cpu_count
from rdkit import Chem

from antiox.errors import AntioxError
from antiox.pm7.record import MAX_ATOMS, Record
from antiox.pm7.store import Store, bundled
from antiox.pm7.worker import Worker, WorkerLostError
from antiox.progress import track

# A record, and whether it is final and may be stored.
Outcome = tuple[Record, bool]
_dask_thread = threading.local()


@dataclass(frozen=True)
class Options:
    """Where and how to compute. None of it changes a result."""

    jobs: int | None = None
    cache: bool = True
    scheduler: str | None = None


def time_limit(atoms: int) -> float:
    """Seconds allowed for one structure: many times what any of the paper's needs."""
    return 300 + 7200 * (atoms / MAX_ATOMS) ** 2


def atom_count(smiles: str) -> int:
    """Atoms, hydrogens included."""
    return int(Chem.MolFromSmiles(smiles).GetNumAtoms(onlyExplicit=False))


def records(
    structures: Iterable[str],
    options: Options = Options(),
    *,
    every_site: bool = False,
    geometries: bool = False,
) -> dict[str, Record]:
    """The record of each standard SMILES. New ones are stored as they arrive."""
    found: dict[str, Record] = {}
    sizes = {}
    with closing(Store(None if options.cache else ":memory:")) as store:
        for smiles in dict.fromkeys(structures):
            shipped = options.cache and not (every_site or geometries) and bundled(smiles)
            if known := shipped or store.get(smiles, every_site):
                found[smiles] = known if geometries else replace(known, geometries={})
            elif (atoms := atom_count(smiles)) > MAX_ATOMS:
                note = f"too large for PM7: {atoms} atoms, and the limit is {MAX_ATOMS}"
                found[smiles] = Record(notes=[note], refused=True)
            else:
                sizes[smiles] = atoms
        if not sizes:
            return found
        largest_first = sorted(sizes, key=lambda smiles: -sizes[smiles])
        if options.scheduler:
            outcomes = _on_cluster(largest_first, every_site, options.scheduler)
        else:
            outcomes = _on_this_machine(largest_first, every_site, options.jobs)
        with closing(outcomes):
            for smiles, (record, final) in track(outcomes, len(sizes), "PM7"):
                if final:
                    store.put(smiles, record, every_site)
                found[smiles] = record if geometries else replace(record, geometries={})
    return found


def _attempt(worker: Worker, smiles: str, every_site: bool) -> Outcome:
    try:
        return worker.compute(smiles, every_site, time_limit(atom_count(smiles))), True
    except WorkerLostError as error:
        return Record(notes=[str(error)]), False


def _on_this_machine(
    structures: list[str], every_site: bool, jobs: int | None
) -> Generator[tuple[str, Outcome], None, None]:
    workers = [Worker() for _ in range(min(jobs or cpu_count(), len(structures)))]
    idle: queue.SimpleQueue[Worker] = queue.SimpleQueue()
    for worker in workers:
        idle.put(worker)

    def run(smiles: str) -> tuple[str, Outcome]:
        worker = idle.get()
        try:
            return smiles, _attempt(worker, smiles, every_site)
        finally:
            idle.put(worker)

    threads = ThreadPoolExecutor(len(workers))
    try:
        for future in as_completed([threads.submit(run, smiles) for smiles in structures]):
            yield future.result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.close()


def _on_dask_worker(smiles: str, every_site: bool) -> tuple[str, Outcome]:
    if not hasattr(_dask_thread, "worker"):
        _dask_thread.worker = Worker()
    return smiles, _attempt(_dask_thread.worker, smiles, every_site)


def _on_cluster(
    structures: list[str], every_site: bool, address: str
) -> Generator[tuple[str, Outcome], None, None]:
    try:
        import distributed
    except ImportError as error:
        raise AntioxError("--scheduler needs Dask: install the `cluster` extra.") from error
    try:
        client = distributed.Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise AntioxError(f"No Dask scheduler answers at {address}: {error}") from error
    with client:
        futures = distributed.as_completed(
            [
                client.submit(_on_dask_worker, smiles, every_site, priority=-rank, pure=False)
                for rank, smiles in enumerate(structures)
            ],
            loop=client.loop,
        )
        for future in futures:
            yield future.result()
