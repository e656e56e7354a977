"""A stored result is filed under `PROTOCOL`, so that number must change whenever a result can."""

import ast

from antiox.paths import PACKAGE
from antiox.pm7.record import PROTOCOL
from antiox.support.code_keys import syntax
from antiox.support.keys import key_of

# The code of each protocol. Comments, docstrings and layout do not count.
CODE = {1: "5c96d5b8ff81f9489fb3"}
# These move records about, and have no say in what a record holds.
CARRIERS = {"__init__", "batch", "record", "shipped", "store", "worker"}
ADVICE = """The code behind PM7 results has changed.
If any result can differ, raise PROTOCOL, add its key to CODE and run `antiox record pm7`.
Replace the present protocol's key only for a change that can alter none, such as a new name."""


def test_the_protocols_number_stands_for_its_code():
    files = [path for path in sorted(PACKAGE.glob("pm7/*.py")) if path.stem not in CARRIERS]
    files += [PACKAGE / "chemistry" / f"{name}.py" for name in ("sites", "patterns", "enthalpies")]
    key = key_of([syntax(ast.parse(path.read_text("utf-8"))) for path in files])
    assert CODE.get(PROTOCOL) == key, ADVICE
