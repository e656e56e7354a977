import runpy
import sys
import types

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from antiox.support.code_keys import code_key
from antiox.support.keys import key_of

SCRIPT = '''
import math
from functools import partial

LIMITS = {"low": 1e-9, "high": 2}
unused = 1
x = 5


class Scaler:
    factor = 3

    def scale(self, x):
        return self.factor * x + LIMITS["low"]


def helper(x, power=2):
    """Says what it does."""
    return math.sqrt(x) ** power


def whole(x, shift):
    return Scaler().scale(helper(x)) + shift


method = partial(whole, shift=1)
'''


@pytest.fixture
def key(tmp_path, monkeypatch):
    def of(text):
        path = tmp_path / f"script_{key_of(text)}.py"
        path.write_text(text, "utf-8")
        module = types.ModuleType(path.stem)
        monkeypatch.setitem(sys.modules, path.stem, module)
        vars(module).update(runpy.run_path(str(path), run_name=path.stem))
        return code_key(module.method)

    return of


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("1e-9", "2e-9"),
        ("factor = 3", "factor = 4"),
        ("power=2", "power=3"),
        ("math.sqrt", "math.exp"),
        ("shift=1", "shift=2"),
        ("+ shift", "- shift"),
    ],
)
def test_any_code_or_setting_that_a_method_reaches_is_in_its_key(key, old, new):
    assert key(SCRIPT) != key(SCRIPT.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Says what it does.", "Says it better."),
        ("** power", "** power  # a comment"),
        ("helper(x))", "helper(\n        x,\n    ))"),
        ("unused = 1", "unused = 2"),
        ("x = 5", "x = 6"),  # no function means this x
    ],
)
def test_what_cannot_change_a_result_is_not(key, old, new):
    assert old in SCRIPT
    assert key(SCRIPT) == key(SCRIPT.replace(old, new))


def test_what_a_function_encloses_counts_and_unreadable_code_never_matches():
    def adding(values):
        def add(x):
            return x + values

        return add

    keys = [code_key(adding(np.array([value]))) for value in (1.0, 1.0, 2.0)]
    assert keys[0] == keys[1] != keys[2]
    assert len({code_key(each) for each in (lambda: 1, lambda: 2)}) == 2


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_a_key_holds_the_last_bit_of_a_float(value):
    assert key_of([value]) != key_of([float(np.nextafter(value, 1 if value <= 0 else 0))])


def test_a_path_counts_by_its_contents(tmp_path):
    keys = [key_of(tmp_path)]
    for text in ("a", "b", "a"):
        (tmp_path / "file").write_text(text, "utf-8")
        keys.append(key_of(tmp_path))
    assert len(set(keys)) == 3 and keys[1] == keys[3]
