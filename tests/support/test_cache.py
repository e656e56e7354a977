import os

import pytest

from antiox.support import cache


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("ANTIOX_CACHE", str(tmp_path))
    return tmp_path / "results"


@pytest.mark.parametrize("length", [0, 1, 20, -1])
def test_a_cut_result_is_made_again(folder, capfd, length):
    cache.save("key", list(range(100)))
    (path,) = folder.iterdir()
    path.write_bytes(path.read_bytes()[:length])
    assert cache.load_or_make("key", lambda: "new") == cache.load("key") == "new"
    assert "is made again" in capfd.readouterr().err


def test_a_cache_that_cannot_be_written_costs_only_time(folder, capfd):
    folder.write_text("a file in the folder's place", "utf-8")
    assert [cache.load_or_make(key, key.upper) for key in "ab"] == ["A", "B"]
    cache.trim()
    assert capfd.readouterr().err.count("cannot be cached") == 1


def test_other_packages_find_nothing(monkeypatch):
    cache.save("key", 1)
    monkeypatch.setattr(cache, "_installation", lambda: "another")
    assert cache.load("key") is None


def test_what_was_used_longest_ago_goes_first(folder, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 2500)
    for key in "abc":
        cache.save(key, bytes(1000))
    for path in folder.iterdir():
        os.utime(path, (1, 1))
    cache.load("a"), cache.load("c")
    cache.trim()
    assert [key for key in "abc" if cache.load(key)] == ["a", "c"]
