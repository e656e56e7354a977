import io
import multiprocessing
import os
import signal
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing, suppress

import pandas as pd
import psutil
import pytest

import antiox
from antiox.pm7 import batch

pytestmark = pytest.mark.xdist_group("batch")
NEW = [f"Oc1c({a})cc({b})cc1" for a in ("F", "Cl") for b in ("F", "Cl", "Br", "C#N", "C")]


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


def stored(folder):
    with suppress(sqlite3.Error), closing(sqlite3.connect(folder / "pm7.sqlite")) as database:
        return database.execute("SELECT rowid, key FROM records").fetchall()
    return []


def running(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def finished(process):
    table = pd.read_csv(io.BytesIO(process.communicate(timeout=300)[0]))
    assert process.returncode == 0
    return table["BDE"].tolist()


@pytest.fixture(scope="module")
def expected():
    return antiox.describe(NEW, cache=False, jobs=1)["BDE"].tolist()


@pytest.fixture
def start(tmp_path):
    (tmp_path / "in.smi").write_text("\n".join(NEW), "utf-8")
    command = [sys.executable, "-m", "antiox", "describe", tmp_path / "in.smi"]
    environment = os.environ | {"ANTIOX_CACHE": str(tmp_path)}
    return lambda *more: subprocess.Popen(
        [*command, *more], stdout=subprocess.PIPE, env=environment
    )


@pytest.mark.skipif(os.name == "nt", reason="sends POSIX signals")
@pytest.mark.parametrize("name", ["SIGKILL", "SIGINT"])
def test_a_stopped_run_leaves_no_worker_and_resumes(start, tmp_path, expected, name):
    with start("--jobs", "2") as process:
        wait_for(lambda: stored(tmp_path))
        workers = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(getattr(signal, name))
    assert len(workers) == 2
    wait_for(lambda: not any(map(running, workers)), 20)
    before = stored(tmp_path)
    assert len(before) < len(NEW)
    assert finished(start()) == expected
    assert set(before) < set(stored(tmp_path))  # a recomputed row would have a new rowid


def test_two_runs_share_a_store(start, tmp_path, expected):
    assert [finished(run) for run in [start("--jobs", "1"), start("--jobs", "1")]] == [expected] * 2
    assert len(stored(tmp_path)) == len(NEW)


def test_a_crash_costs_one_row_and_is_not_stored(tmp_path, monkeypatch):
    monkeypatch.setenv("ANTIOX_CACHE", str(tmp_path))

    def engines():
        with suppress(psutil.Error):
            return [p for p in psutil.Process().children() if "antiox.pm7.worker" in p.cmdline()]

    with ThreadPoolExecutor() as threads:
        result = threads.submit(antiox.describe, ["CO", NEW[0]], jobs=1)
        wait_for(engines)[0].kill()
    assert result.result()["status"].tolist() == ["ok", "partial"]
    assert "crashed" in result.result()["note"][1]
    assert len(stored(tmp_path)) == 1


@pytest.mark.parametrize(
    ("fault", "note"),
    [
        ("{}['lost']", "PM7 failed with KeyError: 'lost' (sitecustomize.py:"),
        ("os._exit(7)", "the PM7 engine crashed (exit code 7)"),
    ],
)
def test_a_fault_in_the_worker_is_reported_as_what_it_was(tmp_path, monkeypatch, fault, note):
    patch = f"""import os
from antiox.pm7 import protocol
search = protocol.Search
protocol.Search = lambda smiles: {fault} if smiles == "CCO" else search(smiles)"""
    (tmp_path / "sitecustomize.py").write_text(patch, "utf-8")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("ANTIOX_CACHE", str(tmp_path))
    table = antiox.describe(["CCO", "CO"], jobs=1)
    assert table["status"].tolist() == ["partial", "ok"]
    assert table["note"][0].startswith(note)
    assert len(stored(tmp_path)) == 1


def test_a_hang_costs_one_row(monkeypatch):
    monkeypatch.setattr(batch, "time_limit", lambda atoms: 0.05 if atoms > 10 else 300)
    table = antiox.describe(["CO", NEW[0]], jobs=1, cache=False)
    assert table["status"].tolist() == ["ok", "partial"]
    assert "was stopped" in table["note"][1]


def test_workers_run_under_spawn(expected):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        table = pool.submit(antiox.describe, NEW[:2], cache=False).result()
    assert table["BDE"].tolist() == expected[:2]


def test_a_cluster_gives_the_same_results_though_a_worker_dies(start, tmp_path, expected):
    from distributed import LocalCluster

    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address]
        command += ["--nthreads", "1", "--no-nanny", "--no-dashboard", "--host", "127.0.0.1"]
        workers = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            cluster.wait_for_workers(2, timeout=120)
            process = start("--scheduler", cluster.scheduler_address)
            wait_for(lambda: stored(tmp_path))
            workers[0].kill()
            assert len(stored(tmp_path)) < len(NEW)
            assert finished(process) == expected
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
    assert len(stored(tmp_path)) == len(NEW)
