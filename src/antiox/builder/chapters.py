"""Running one chapter in a folder of its own, and knowing when that is not needed."""

import ast
import atexit
import os
import shutil
import tempfile
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from antiox.errors import AntioxError, InputError
from antiox.pm7.worker import ONE_THREAD
from antiox.progress import PREFIX, tell

EXECUTED = "executed.ipynb"
LOG_LINES = 20


def tags(cell: NotebookNode) -> list[str]:
    """A cell's tags, which may be changed in place."""
    return cell.metadata.setdefault("tags", [])  # type: ignore[no-any-return]


@dataclass(frozen=True)
class Chapter:
    """A notebook under `notebooks/`. One that `gathers` reads the others' tables and runs last."""

    name: str
    notebook: NotebookNode

    @classmethod
    def read(cls, path: Path, without: set[str]) -> "Chapter":
        """Load a notebook, less the cells that have any of the tags `without`."""
        try:
            notebook = nbformat.read(path, as_version=4)
        except ValueError as error:
            raise InputError(f"{path.name} is not a valid notebook: {error}") from error
        notebook.cells = [cell for cell in notebook.cells if without.isdisjoint(tags(cell))]
        return cls(path.stem, notebook)

    @property
    def gathers(self) -> bool:
        """Whether it needs the other chapters' results."""
        return bool(self.notebook.metadata.get("antiox", {}).get("gathers"))

    @property
    def defaults(self) -> dict[str, Any]:
        """The values that its `parameters` cell assigns."""
        source = "\n".join(c.source for c in self.notebook.cells if "parameters" in tags(c))
        try:
            return {
                ast.unparse(line.targets[0]): ast.literal_eval(line.value)
                for line in ast.parse(source).body
                if isinstance(line, ast.Assign)
            }
        except (SyntaxError, ValueError) as error:
            raise InputError(
                f"The parameters cell of {self.name} may only assign plain values."
            ) from error


class Runner:
    """Executes chapters, from any number of threads, with this interpreter as their kernel."""

    def __init__(self, environment: Mapping[str, str]) -> None:
        self._environment = {**os.environ, **ONE_THREAD, "PYTHONHASHSEED": "0", **environment}
        self._environment.pop("MPLBACKEND", None)
        self._managers: list[Any] = []

    def run(
        self, chapter: Chapter, parameters: dict[str, Any], given: list[Path], result: Path
    ) -> None:
        """Leave the executed notebook and its files in `result`. It can read `given`."""
        from jupyter_client.kernelspec import KernelSpecManager
        from jupyter_client.manager import AsyncKernelManager
        from nbclient import NotebookClient
        from nbclient.exceptions import CellExecutionError
        from papermill.parameterize import parameterize_notebook

        class Client(NotebookClient):
            def output(self, outs: Any, msg: Any, display_id: Any, cell_index: int) -> Any:
                for line in msg["content"].get("text", "").splitlines():
                    if line.startswith(PREFIX):
                        tell(f"{chapter.name}: {line.removeprefix(PREFIX)}")
                return super().output(outs, msg, display_id, cell_index)

        notebook = nbformat.from_dict(chapter.notebook)
        notebook.metadata.papermill = {}
        if parameters:
            notebook = parameterize_notebook(
                notebook, parameters, kernel_name="python3", language="python"
            )
        # With no folders to search, `python3` means this interpreter and not a registered one.
        manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        self._managers.append(manager)
        started: list[NotebookNode] = []
        client = Client(notebook, manager, timeout=None, record_timing=False)
        client.extra_arguments = ["--log-level=ERROR"]
        client.on_cell_start = lambda cell, cell_index: started.append(cell)
        # Cells' output arrives as messages. The kernel's own streams echo it, and now and then
        # add a traceback from its shutdown, so they matter only if the kernel dies.
        with (
            tempfile.TemporaryDirectory(dir=result.parent) as scratch,
            tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as log,
        ):
            folder = Path(scratch, "work")
            folder.mkdir()
            for other in given:
                shutil.copytree(
                    other,
                    folder / "given",
                    dirs_exist_ok=True,
                    ignore=shutil.ignore_patterns(EXECUTED),
                )
            try:
                client.execute(
                    cwd=str(folder), env=self._environment, stdout=log, stderr=log, cleanup_kc=True
                )
            except (CellExecutionError, RuntimeError) as error:
                if isinstance(error, CellExecutionError):
                    what = f"{error.ename}: {error.evalue}"
                else:
                    log.seek(0)
                    what = f"{error}\n{''.join(deque(log, LOG_LINES))}".rstrip()
                if not started:
                    atexit.unregister(client._cleanup_kernel)  # nbclient leaves it, and it fails
                    raise AntioxError(f"Chapter {chapter.name} could not start: {what}") from error
                number = sum("injected-parameters" not in tags(cell) for cell in started)
                where = f"Chapter {chapter.name} failed in cell {number}"
                raise AntioxError(f"{where}:\n\n{started[-1].source}\n\n{what}") from error
            shutil.rmtree(folder / "given", ignore_errors=True)
            nbformat.write(notebook, folder / EXECUTED)
            folder.replace(result)

    def stop(self) -> None:
        """Kill the kernels that are still running, and whatever they started."""
        import psutil

        for manager in self._managers:
            with suppress(psutil.Error, AttributeError):
                if manager.provisioner.process:
                    kernel = psutil.Process(manager.provisioner.pid)
                    for process in [*kernel.children(recursive=True), kernel]:
                        process.kill()
