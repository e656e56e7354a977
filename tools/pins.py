"""`make pins`: derive constraints.txt and environment.yml from pyproject.toml."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
HEADER = "# Written by `make pins` from pyproject.toml.\n"
CONDA_NAMES = {"jupyter-client": "jupyter_client", "matplotlib": "matplotlib-base"}
# Pure Python, and not found on conda-forge in a version that will do.
FROM_PIP = {"optuna", "python-calamine", "sphinx-exercise", "sphinxcontrib-katex", "umap-learn"}
# conda-forge's mopactools uses its own MOPAC, so the fault of PyPI's early wheels does not apply.
CONDA_LIMITS = {"mopactools": ">=0.1.1", "jupyter-book": ">=1.0.4,<2"}


def environment() -> str:
    """The text of environment.yml."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    conda, pip = [f"python{project['requires-python']}", "py-xgboost=*=cpu*", "pip"], []
    for line in project["dependencies"] + project["optional-dependencies"]["lab"]:
        name, limits = re.match(r"([\w-]+)([^;]*)", line).groups()
        if name != "xgboost-cpu":  # on conda-forge that is a build of xgboost
            limits = CONDA_LIMITS.get(name, limits)
            (pip if name in FROM_PIP else conda).append(CONDA_NAMES.get(name, name) + limits)
    conda.append("mopac>=23.2.2")
    lines = ["name: antiox", "channels: [conda-forge]", "dependencies:"]
    lines += [f"  - {package}" for package in [*conda, "pip:"]]
    lines += [f"      - {package}" for package in pip]
    return HEADER + "\n".join(lines) + "\n"


def main() -> None:
    """Pins that are already there stay. Delete constraints.txt first to upgrade them all."""
    (ROOT / "environment.yml").write_text(environment(), "utf-8")
    options = "--quiet --all-extras --universal --python-version 3.11 --no-header --no-annotate"
    command = ["pip", "compile", "pyproject.toml", *options.split(), "-o", "constraints.txt"]
    subprocess.run([sys.executable, "-m", "uv", *command], cwd=ROOT, check=True)
    pins = ROOT / "constraints.txt"
    pins.write_text(HEADER + pins.read_text("utf-8"), "utf-8")


if __name__ == "__main__":
    main()
