"""Records for many structures: looked up where known, else computed on this machine or Dask."""

import queue
import sys
import threading
from collections.abc import Generator, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from dataclasses import dataclass, field, replace

from joblib import cpu_count
from rdkit import Chem

from antiox.pm7.record import MAX_ATOMS, Record
from antiox.pm7.shipped import shipped_record
from antiox.pm7.store import Store
from antiox.pm7.worker import Worker, WorkerLostError
from antiox.support.errors import AntioxError
from antiox.support.progress import track

LOST_EVENT = "antiox.pm7.lost"  # tells whoever audits this process that its results may not repeat
_dask_thread = threading.local()


@dataclass(frozen=True)
class Options:
    """Where and how to compute. None of it changes a result.

    `reuse` takes shipped and stored results, and `store` adds new ones to the user's store.
    `known` has records that the caller already holds, which come before any others.
    """

    jobs: int | None = None
    reuse: bool = True
    store: bool = True
    scheduler: str | None = None
    known: Mapping[str, Record] = field(default_factory=dict)

    @classmethod
    def of(cls, jobs: int | None, cache: bool, scheduler: str | None) -> "Options":
        """From the options that users give."""
        return cls(jobs, reuse=cache, store=cache, scheduler=scheduler)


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
    with closing(Store()) as store:
        for smiles in dict.fromkeys(structures):
            known = options.known.get(smiles)
            if options.reuse and not known:
                shipped = None if every_site or geometries else shipped_record(smiles)
                known = shipped or store.get(smiles, every_site)
            if known:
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
            for smiles, record in track(outcomes, len(sizes), "PM7"):
                if not record.final:
                    sys.audit(LOST_EVENT)
                elif options.store:
                    store.put(smiles, record, every_site)
                found[smiles] = record if geometries else replace(record, geometries={})
    return found


def _attempt(worker: Worker, smiles: str, every_site: bool) -> Record:
    try:
        return worker.compute(smiles, every_site, time_limit(atom_count(smiles)))
    except WorkerLostError as error:
        return Record(notes=[str(error)], final=False)


def _on_this_machine(
    structures: list[str], every_site: bool, jobs: int | None
) -> Generator[tuple[str, Record], None, None]:
    workers = [Worker() for _ in range(min(jobs or cpu_count(), len(structures)))]
    idle: queue.SimpleQueue[Worker] = queue.SimpleQueue()
    for worker in workers:
        idle.put(worker)

    def run(smiles: str) -> tuple[str, Record]:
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


def _on_dask_worker(smiles: str, every_site: bool) -> tuple[str, Record]:
    if not hasattr(_dask_thread, "worker"):
        _dask_thread.worker = Worker()
    return smiles, _attempt(_dask_thread.worker, smiles, every_site)


def _on_cluster(
    structures: list[str], every_site: bool, address: str
) -> Generator[tuple[str, Record], None, None]:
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
