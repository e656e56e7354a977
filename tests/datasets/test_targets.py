import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from antiox.datasets.targets import parse_targets
from antiox.support.errors import InputError


@given(st.lists(st.floats(-1e9, 1e9)), st.sampled_from(".,"))
def test_numbers_survive_either_decimal_mark(numbers, mark):
    numbers = [2.5, *numbers]
    assert (
        parse_targets([repr(n).replace(".", mark) for n in numbers], None, None).values == numbers
    )


def test_what_is_not_a_plain_number_gets_a_note():
    found = parse_targets(["2.5", ">100", "n.d.", "1.2 ± 0.1", "", "inf"], None, None)
    assert [value for value in found.values if not math.isnan(value)] == [2.5, 1.2]
    assert [bool(note) for note in found.notes] == [False, *[True] * 5]


def test_a_doubtful_comma_needs_an_option():
    with pytest.raises(InputError, match="'1,234'.*--decimal"):
        parse_targets(["1,234", "17"], None, None)
    assert parse_targets(["1,234"], None, ",").values == [1.234]
    assert parse_targets(["1,234"], None, ".").values == [1234]


@pytest.mark.parametrize(
    "cells", [["1", "0"], ["Yes", "no"], ["active", " Inactive"], [True, False]]
)
def test_classes_are_recognised(cells):
    found = parse_targets(cells, None, None)
    assert found.classify
    assert found.values == [1, 0]
