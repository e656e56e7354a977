"""A process that runs MOPAC, so that a crash or a hang costs one structure and nothing else.

It is a fresh interpreter that reads one JSON request a line, which needs neither `fork` nor a
`__main__` guard in the caller's script. It exits as soon as its input closes, so it cannot
outlive its owner.
"""

import json
import os
import queue
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

from antiox.errors import AntioxError
from antiox.pm7.record import Record

ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "MKL", "OPENBLAS")}
NO_MOPAC = (
    "MOPAC could not be loaded ({}). Where mopactools has no wheel, as on Linux on Arm, run "
    "`conda install -c conda-forge mopac mopactools`. Or leave PM7 out with --no-pm7."
)


class WorkerLostError(Exception):
    """The engine crashed or ran out of time. Another try may succeed, so this is never stored."""


class Worker:
    """One engine process, started at first use and again after a loss. For one thread."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[str] | None = None
        self._folder = ""

    def compute(self, smiles: str, every_site: bool, seconds: float) -> Record:
        """Run the protocol on a standard SMILES, for at most `seconds`."""
        if self._process is None:
            self._folder = tempfile.mkdtemp(prefix="antiox-")
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, self._folder],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | ONE_THREAD,
                encoding="utf-8",
            )
        process, answer = self._process, ""
        deadline = time.monotonic() + seconds
        timer = threading.Timer(seconds, process.kill)
        timer.daemon = True
        timer.start()
        with suppress(OSError, ValueError):  # a pipe closed by a crash, or by `close`
            assert process.stdin and process.stdout
            print(json.dumps([smiles, every_site]), file=process.stdin, flush=True)
            answer = process.stdout.readline()
        timer.cancel()
        if answer.startswith("{") and answer.endswith("\n"):
            return Record.from_json(answer)
        self.close()
        if answer.startswith('"'):
            raise AntioxError(NO_MOPAC.format(json.loads(answer)))
        if time.monotonic() >= deadline:
            raise WorkerLostError(f"PM7 was stopped after {seconds:.0f} s")
        raise WorkerLostError(f"the PM7 engine crashed (exit code {process.returncode})")

    def close(self) -> None:
        """Stop the process, if there is one. Any thread may call this."""
        process, self._process = self._process, None
        if process is not None:
            process.kill()
            with suppress(OSError), process:
                pass
            shutil.rmtree(self._folder, ignore_errors=True)


def _serve(folder: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the owner decides
    os.chdir(folder)
    answers = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)  # MOPAC prints
    requests: queue.SimpleQueue[str] = queue.SimpleQueue()

    def listen() -> None:
        for line in sys.stdin:
            requests.put(line)
        shutil.rmtree(folder, ignore_errors=True)
        os._exit(0)

    try:
        from antiox.pm7.protocol import compute
    except (ImportError, OSError) as error:
        print(json.dumps(str(error)), file=answers, flush=True)
        return
    threading.Thread(target=listen, daemon=True).start()
    while True:
        print(compute(*json.loads(requests.get())).to_json(), file=answers, flush=True)
        for leftover in Path().iterdir():
            with suppress(OSError):
                leftover.unlink()


if __name__ == "__main__":
    _serve(sys.argv[1])
