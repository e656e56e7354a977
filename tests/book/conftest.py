import pytest


@pytest.fixture(scope="session")
def book(published, antiox_command, tmp_path_factory):
    """The whole book, with its default parameters."""
    out = tmp_path_factory.mktemp("book")
    log = antiox_command("build", "--strict", "--out", out).stderr
    assert "not recorded" not in log, "Run `antiox record studies`."
    return out
