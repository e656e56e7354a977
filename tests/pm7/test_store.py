import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import antiox
from antiox.pm7.store import Store
from antiox.support.errors import AntioxError

RELEASED = Path(__file__).parents[1] / "inputs" / "release_1_0_0" / "pm7.sqlite"
STORED, NEW = "Oc1ccc(F)cc1Cl", "CO"


def test_a_store_of_format_1_opens(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "pm7.sqlite")) as database:
        script = Path(__file__).parents[1] / "inputs" / "store_format_1.sql"
        database.executescript(script.read_text("utf-8"))
    with closing(Store(path)) as store:
        record = store.get("CO")
    assert record.descriptors()["Hf"] == pytest.approx(-48.9, abs=0.1)
    assert set(record.geometries) == {"parent", "cation", "radical", "anion"}


def test_a_later_store_is_refused(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "pm7.sqlite")) as database:
        database.execute("PRAGMA user_version = 2")
    with pytest.raises(AntioxError, match="later antiox"):
        Store(path).get(NEW)


@pytest.mark.parametrize(
    "damaged",
    [
        lambda content: b"not a database" * 100,
        lambda content: content[: len(content) // 2],
        lambda content: content[:4096] + b"\xff" * (len(content) - 4096),
        lambda content: content.replace(b'{"parent"', b'{"parent '),
        lambda content: content[:18] + b"\x03" + content[19:],  # SQLite may then only read it
    ],
    ids=["text", "cut", "pages", "rows", "read-only"],
)
def test_a_faulty_store_is_left_as_it_is_and_every_row_arrives(
    tmp_path, monkeypatch, capfd, damaged
):
    monkeypatch.setenv("ANTIOX_CACHE", str(tmp_path))
    (path := tmp_path / "pm7.sqlite").write_bytes(content := damaged(RELEASED.read_bytes()))
    assert antiox.describe([STORED, NEW])["status"].tolist() == ["ok", "ok"]
    assert capfd.readouterr().err.count(f"The PM7 store {path} cannot be") == 1
    assert path.read_bytes() == content


def test_another_spelling_misses_because_its_atoms_have_other_numbers(tmp_path):
    (path := tmp_path / "pm7.sqlite").write_bytes(RELEASED.read_bytes())
    with closing(Store(path)) as store:
        assert store.get(STORED) and not store.get("Clc1cc(F)ccc1O")
