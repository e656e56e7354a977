"""The builder, on a book of two tiny chapters."""

import os
import subprocess
import sys
import time

import nbformat
import pytest
import yaml
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from antiox.builder import publishing
from antiox.builder.build import copy_book
from antiox.builder.chapters import EXECUTED, Chapter, Runner
from antiox.errors import AntioxError, InputError

pytestmark = pytest.mark.xdist_group("builder")
WRITES = """import pathlib, time
pathlib.Path("tables").mkdir()
pathlib.Path("tables/{0}.csv").write_text(str({0}))
assert {0} != 13, "unlucky"
time.sleep(300 * ({0} == 99))"""


@pytest.fixture
def folder(tmp_path):
    copy_book(tmp_path)
    for name in ("seed", "n_trials"):
        parameters = new_code_cell(f"{name} = 1", metadata={"tags": ["parameters"]})
        cells = [new_markdown_cell(f"# {name}"), parameters, new_code_cell(WRITES.format(name))]
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        notebook = new_notebook(cells=cells, metadata={"kernelspec": kernel})
        nbformat.write(notebook, tmp_path / "notebooks" / f"{name}.ipynb")
    toc = {
        "format": "jb-book",
        "root": "notebooks/seed",
        "chapters": [{"file": "notebooks/n_trials"}],
    }
    (tmp_path / "_toc.yml").write_text(yaml.safe_dump(toc, sort_keys=False), "utf-8")
    return tmp_path


def contents(out):
    paths = [path for part in ("html", "tables") for path in (out / part).rglob("*")]
    return {path: path.read_bytes() for path in paths if path.is_file()}


def test_only_what_changed_reruns_and_the_last_good_book_survives(folder, antiox_command):
    def build(*arguments, code=0):
        return antiox_command("build", *arguments, cwd=folder, code=code).stderr

    out = folder / "_build"
    assert "running seed, n_trials" in build()
    assert "running" not in (log := build()) and "rendering" not in log

    (out / "tables" / "mine.txt").write_text("keep", "utf-8")
    (folder / "set.yml").write_text("seed: 5\n", "utf-8")
    assert "running seed\n" in build("-f", "set.yml")
    assert (out / "tables" / "seed.csv").read_text("utf-8") == "5"
    assert (out / "tables" / "mine.txt").read_text("utf-8") == "keep"
    assert "no longer the paper" in (out / "html" / "index.html").read_text("utf-8")

    good = contents(out)
    log = build("-p", "seed", "13", code=1)
    assert "Chapter seed failed in cell 3" in log and "unlucky" in log
    command = [sys.executable, "-m", "antiox", "build", "-p", "seed", "99"]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as process:
        while not list(out.glob(".antiox/chapters/*/work/tables/seed.csv")):
            assert process.poll() is None
            time.sleep(0.05)
        process.terminate()
    assert process.returncode == 130 or os.name == "nt"
    assert contents(out) == good

    build("seed", "-p", "n_trials", "2")
    assert not (out / "tables" / "n_trials.csv").exists()  # its last result is stale
    assert "Not run" in (out / "html" / "notebooks" / "n_trials.html").read_text("utf-8")


def run_cell(source, folder, **environment):
    chapter = Chapter("tiny", new_notebook(cells=[new_code_cell(source)]))
    Runner(environment).run(chapter, {}, [], folder / "result")


def test_a_kernels_own_streams_stay_off_the_terminal(tmp_path, capfd):
    source = """import atexit, os
for stream in (1, 2):
    os.write(stream, b"noise from a library")
    atexit.register(os.write, stream, b"noise from the shutdown")"""
    run_cell(source, tmp_path)
    assert (tmp_path / "result" / EXECUTED).is_file()
    assert "noise" not in "".join(capfd.readouterr())


def test_a_kernel_that_dies_says_why(tmp_path):
    source = "import os, time; os.write(2, b'last' + b' words'); time.sleep(1); os._exit(1)"
    with pytest.raises(AntioxError, match=r"(?s)failed in cell 1.*last words"):
        run_cell(source, tmp_path)
    with pytest.raises(AntioxError, match=r"(?s)could not start.*Fatal Python error"):
        run_cell("", tmp_path, PYTHONHOME=str(tmp_path))


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["-p", "n_trails", "5"], 2, "n_trials"),
        (["umpa"], 2, "Did you mean umap"),
        (["--strict"], 1, "ORAC.csv"),
    ],
)
def test_a_refusal_comes_before_any_work(antiox_command, tmp_path, arguments, code, message):
    out = tmp_path / "out"
    done = antiox_command("build", "--out", out, *arguments, code=code, ANTIOX_OFFLINE="example")
    assert message in done.stderr
    assert not out.exists()


def test_a_file_of_the_users_is_never_replaced(tmp_path):
    for name in ("new", "old"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "index.html").write_text(name, "utf-8")
    with pytest.raises(InputError, match="not made by antiox"):
        publishing.publish({tmp_path / "new": tmp_path / "old"}, "key")
    assert (tmp_path / "old" / "index.html").read_text("utf-8") == "old"


def test_init_overwrites_nothing(folder):
    with pytest.raises(InputError, match="already has"):
        copy_book(folder)
