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
import traceback
from contextlib import suppress
from pathlib import Path

from antiox.pm7.record import Record
from antiox.support.errors import AntioxError
from antiox.support.processes import ONE_THREAD

NO_MOPAC = (
    "MOPAC could not be loaded ({}). Where mopactools has no wheel, as on Linux on Arm, run "
    "`conda install -c conda-forge mopac mopactools`. Or leave PM7 out with --no-pm7."
)


class WorkerLostError(Exception):
    """The engine failed, crashed or ran out of time. Another try may succeed."""


class Worker:
    """One engine process, started at first use and again after a loss. For one thread."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[str] | None = None
        self._folder = ""

    def compute(self, smiles: str, every_site: bool, seconds: float) -> Record:
        """Run the protocol on a standard SMILES, for at most `seconds`."""
        if self._process is None:
            try:
                self._folder = tempfile.mkdtemp(prefix="antiox-")
            except OSError as error:
                raise WorkerLostError(f"PM7 has no folder to work in ({error})") from error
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
        if not answer.endswith("\n"):
            process.wait()  # for its own exit code, and not that of being killed
        timer.cancel()
        if answer.startswith("{") and answer.endswith("\n"):
            return Record.from_json(answer)
        self.close()
        if answer.endswith("\n"):
            stage, problem = json.loads(answer)
            if stage == "loading":
                raise AntioxError(NO_MOPAC.format(problem))
            raise WorkerLostError(f"PM7 failed with {problem}")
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

    stage = "loading"
    try:
        from antiox.pm7.protocol import compute

        stage = "computing"
        threading.Thread(target=listen, daemon=True).start()
        while True:
            print(compute(*json.loads(requests.get())).to_json(), file=answers, flush=True)
            for leftover in Path().iterdir():
                with suppress(OSError):
                    leftover.unlink()
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        problem = f"{type(error).__name__}: {error} ({Path(place.filename).name}:{place.lineno})"
        print(json.dumps([stage, " ".join(problem.split())]), file=answers, flush=True)


if __name__ == "__main__":
    _serve(sys.argv[1])
