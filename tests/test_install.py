"""The package as users get it, outside a checkout."""

import io
import os
import re
import runpy
import shutil
import subprocess
import sys
import sysconfig
import venv
from importlib import metadata
from pathlib import Path

import pandas as pd
import pytest

from antiox.paths import BUNDLE

QUICK = ["-p", "n_trials", 2, "-p", "study_trials", 2, "-p", "study_repeats", 1]


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, capture_output=True, text=True).stdout


def installed(folder, source):
    """An environment with antiox from `source`, which borrows the test run's other packages."""
    venv.create(folder / "env")
    python = shutil.which("python", path=folder / "env" / ("Scripts" if os.name == "nt" else "bin"))
    run(
        sys.executable,
        "-m",
        "uv",
        "pip",
        "install",
        "--python",
        python,
        "--no-deps",
        source,
        cwd=folder,
    )
    where = "import sysconfig; print(sysconfig.get_path('purelib'))"
    packages = Path(run(python, "-X", "utf8", "-c", where, cwd=folder).strip())
    (packages / "others.pth").write_text(sysconfig.get_path("purelib"), "utf-8")
    return python, packages / "antiox"


@pytest.mark.xdist_group("install")
def test_every_command_works_from_a_wheel_and_a_git_url(antiox_command, tmp_path):
    (copy := tmp_path / "repository").mkdir()
    for name in ("src", "notebooks", "book", "data"):
        shutil.copytree(BUNDLE / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", "_config.yml", "_toc.yml", ".gitignore"):
        shutil.copy(BUNDLE / name, copy)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Copy"]):
        run(*git, *step, cwd=copy)
    run(sys.executable, "-m", "uv", "build", "--wheel", cwd=copy)

    (folder := tmp_path / "mein Büro").mkdir()
    (other := tmp_path / "für git").mkdir()
    python, package = installed(folder, next(copy.glob("dist/*.whl")))
    from_git, twin = installed(other, f"git+{copy.as_uri()}")
    files = [
        {path.relative_to(root): path.read_bytes() for path in root.rglob("*") if path.is_file()}
        for root in (package, twin)
    ]
    assert files[0] == files[1]

    def antiox(*arguments, cwd=folder, python=python):
        settings = {"ANTIOX_OFFLINE": "example", "ANTIOX_CACHE": folder / "Ablage ö"}
        return antiox_command(*arguments, cwd=cwd, python=python, **settings).stdout

    row = pd.read_csv(io.StringIO(antiox("describe", "Oc1ccccc1", "--no-cache", python=from_git)))
    assert row["BDE"][0] == pytest.approx(82.4, abs=0.3)

    antiox("init", "eigenes Buch", python=from_git)
    front = folder / "eigenes Buch" / "book" / "index.md"
    front.write_text(front.read_text("utf-8") + "\nAn edit of mine.\n", "utf-8")
    antiox("build", "data", cwd=front.parents[1])
    assert "An edit of mine" in (front.parents[1] / "_build/html/index.html").read_text("utf-8")

    shutil.copy(package / "bundle" / "data" / "singlet_oxygen.csv", folder / "Maße 1.csv")
    antiox("study", "Maße 1.csv", "--target", "k_per_M_s", "--out", "Stück 1", *QUICK)
    found = antiox("predict", "Oc1ccccc1", "--model", "Stück 1", python=from_git)
    assert 1e3 < pd.read_csv(io.StringIO(found))["k_per_M_s"][0] < 1e8


def test_the_conda_environment_follows_the_one_list():
    expected = runpy.run_path(BUNDLE / "tools" / "pins.py")["environment"]()
    assert (BUNDLE / "environment.yml").read_text("utf-8") == expected


def test_every_dependency_has_a_lower_bound():
    assert [line for line in metadata.requires("antiox") if ">=" not in line] == []


def test_every_import_is_a_declared_dependency():
    code = "".join(path.read_text("utf-8") for path in (BUNDLE / "src").rglob("*.py"))
    modules = set(
        re.findall(r"^ *(?:import (?=[\w.]+(?: as \w+)?$)|from (?=[\w.]+ import))(\w+)", code, re.M)
    )
    declared = {re.match(r"[\w-]+", line)[0].lower() for line in metadata.requires("antiox")}
    providers = metadata.packages_distributions()
    for module in modules - sys.stdlib_module_names - {"antiox"}:
        assert declared & {name.lower().replace("_", "-") for name in providers[module]}, module
