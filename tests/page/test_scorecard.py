import pytest

from antiox.page import scorecard


@pytest.mark.parametrize(
    ("printed", "ours", "spread", "erratum", "word"),
    [
        ("2.0491", 2.04906, [], False, "exact"),
        ("0.9000", 0.904, [], False, "differs"),
        ("1.2720", 1.09, [], True, "erratum"),
        ("0.53", 0.6, [0.5, 0.7], False, "within spread"),
        ("0.53", 0.6, [0.55, 0.7], False, "differs"),
        ("Gap, IP", "IP, gap", [], False, "exact"),
        ("TPSA", "BDE", ["BDE", "TPSA, IP"], False, "within spread"),
    ],
)
def test_the_rule(printed, ours, spread, erratum, word):
    assert scorecard.agreement(printed, ours, spread, erratum) == word
