import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from antiox import datasets
from antiox.support import downloads
from antiox.support.processes import ONE_THREAD

ROOT = Path(__file__).parents[1]
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    """One empty cache for the run. Only the downloads are taken from the user's."""
    base = tmp_path_factory.getbasetemp()
    cache = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "cache"
    if not downloads.missing(*downloads.sources()):
        os.environ["ANTIOX_DATA"] = str(downloads.fetch("ORAC.csv").parent)
    os.environ.setdefault("ANTIOX_OFFLINE", "1")
    os.environ.update(ONE_THREAD, ANTIOX_CACHE=str(cache))


@pytest.fixture(scope="session")
def published(_own_cache):
    if downloads.missing(*downloads.sources()):
        pytest.skip("needs the published data: connect, or set ANTIOX_DATA")


@pytest.fixture(scope="session")
def example(_own_cache):
    return datasets.load("singlet_oxygen")


@pytest.fixture(scope="session")
def antiox_command():
    """Runs the command line in a process of its own. Keywords in capitals set its environment."""

    def run(*arguments, code=0, cwd=ROOT, python=sys.executable, **environment):
        done = subprocess.run(
            [python, "-m", "antiox", *map(str, arguments)],
            capture_output=True,
            encoding="utf-8",
            cwd=cwd,
            env=os.environ | {name: str(value) for name, value in environment.items()},
        )
        assert done.returncode == code, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    found = [shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome")]
    if not (path := next(filter(None, found), None)):
        pytest.skip("needs Chromium or Chrome on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser):
    """Opens a file or address. Any console error or outside request fails the test."""
    context, problems = browser.new_context(), []

    def guard(route):
        if route.request.url.startswith(("file:", "http://127.0.0.1:")):
            route.continue_()
        else:
            problems.append(route.request.url)
            route.abort()

    context.route("**/*", guard)
    page = context.new_page()
    page.on("pageerror", lambda error: problems.append(f"{page.url}: {error}"))
    page.on("console", lambda m: m.type == "error" and problems.append(f"{page.url}: {m.text}"))

    def open_page(target):
        page.goto(target.as_uri() if isinstance(target, Path) else target)
        return page

    yield open_page
    context.close()
    assert not problems
