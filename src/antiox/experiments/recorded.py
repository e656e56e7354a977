"""Computations too long for a build: shipped in `data/recorded/`, else run live and cached.

A result is filed under a hash of its function, that function's version, its data and every
option, so it can only ever be found by the settings that made it.
"""

import json
import os
import time
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

import pandas as pd
from joblib import Parallel, cpu_count, delayed
from threadpoolctl import threadpool_limits

from antiox.datasets import DataSet
from antiox.digests import digest
from antiox.files.writing import write_text
from antiox.paths import DATA, cache_folder
from antiox.progress import tell, track

SHIPPED = DATA / "recorded"
RECORDING = "ANTIOX_RECORDING"  # while set, nothing shipped is used
Entry = dict[str, Any]


class Experiment(NamedTuple):
    """A function of a data set and plain options. Raise `version` when its method changes."""

    function: Callable[..., dict[str, Any]]
    version: int

    @property
    def name(self) -> str:
        """The name of its file of records."""
        return self.function.__name__

    def key(self, data: DataSet, options: dict[str, Any]) -> str:
        """The hash under which one job's result is filed."""
        return digest(self.name, self.version, data.digest, options)

    def run(self, jobs: Iterable[tuple[DataSet, dict[str, Any]]]) -> pd.DataFrame:
        """One row for each job: its `set`, `descriptors`, options, results and if `recorded`."""
        jobs = list(jobs)
        keys = [self.key(*job) for job in jobs]
        shipped = {} if os.environ.get(RECORDING) else shipped_entries(self.name)
        found = {key: shipped.get(key) or self._cached(key) for key in keys}
        missing = {key: job for key, job in zip(keys, jobs, strict=True) if not found[key]}
        if missing:
            tell(f"{len(missing)} runs of {self.name} are not recorded: {self._estimate(missing)}")
            pool = Parallel(-1, return_as="generator_unordered")
            done = pool(delayed(self.compute)(key, *job) for key, job in missing.items())
            for entry in track(done, len(missing), self.name):
                found[entry["key"]] = entry
                write_text(live_folder() / f"{self.name}-{entry['key']}.json", json.dumps(entry))
        return pd.DataFrame(
            {"set": data.name, "descriptors": data.descriptors, "recorded": key in shipped}
            | options
            | found[key]["result"]
            for key, (data, options) in zip(keys, jobs, strict=True)
        )

    def compute(self, key: str, data: DataSet, options: dict[str, Any]) -> Entry:
        """Run one job now."""
        began = time.process_time()
        with threadpool_limits(1):
            result = self.function(data, **options)
        return {
            "key": key,
            "set": data.name,
            "descriptors": data.descriptors,
            "options": options,
            "seconds": round(time.process_time() - began, 2),
            "result": json.loads(json.dumps(result), parse_float=_rounded),
        }

    def _cached(self, key: str) -> Entry:
        path = live_folder() / f"{self.name}-{key}.json"
        if not path.is_file():
            return {}
        path.touch()  # so that `ship` can tell it from entries that nothing uses
        return dict(json.loads(path.read_text("utf-8")))

    def _estimate(self, jobs: dict[str, tuple[DataSet, dict[str, Any]]]) -> str:
        past = shipped_entries(self.name).values()

        @cache
        def seconds(method: str | None, trials: int | None) -> float:
            alike = [entry for entry in past if entry["options"].get("method") == method]
            each = [e["seconds"] * (trials or 1) / e["options"].get("trials", 1) for e in alike]
            return float(mean(each or [1]))

        total = sum(
            seconds(options.get("method"), options.get("trials")) * max(1, len(data.table) / 200)
            for data, options in jobs.values()
        )
        total /= cpu_count()
        return f"about {total / 60:.0f} min" if total > 90 else f"about {total + 3:.0f} s"


def _rounded(text: str) -> float:
    value = float(text)
    return round(value, 4) if abs(value) >= 0.01 else float(f"{value:.3g}")


def live_folder() -> Path:
    """Where the results of live runs are cached."""
    (folder := cache_folder() / "experiments").mkdir(exist_ok=True)
    return folder


@cache
def shipped_entries(name: str) -> dict[str, Entry]:
    """The shipped records of one experiment, by key."""
    path = SHIPPED / f"{name}.jsonl"
    lines = path.read_text("utf-8").splitlines() if path.is_file() else []
    return {entry["key"]: entry for entry in map(json.loads, lines)}


def ship(used_since: float) -> None:
    """Replace the shipped records by the cached results that have been used since that time."""
    lines: dict[str, list[str]] = {}
    for path in sorted(live_folder().glob("*.json")):
        if path.stat().st_mtime >= used_since:
            line = json.dumps(json.loads(path.read_text("utf-8")), separators=(",", ":"))
            lines.setdefault(path.name.partition("-")[0], []).append(line + "\n")
    SHIPPED.mkdir(exist_ok=True)
    for name, entries in lines.items():
        write_text(SHIPPED / f"{name}.jsonl", "".join(entries))
