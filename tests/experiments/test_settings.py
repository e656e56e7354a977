import pytest

from antiox.build.book import Book
from antiox.experiments import settings
from antiox.paths import BUNDLE
from antiox.support.errors import InputError


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("n_trails", "5", "Did you mean n_trials"),
        ("test_size", "7", "from 0.05 to 0.5"),
        ("test_size", "nan", "from 0.05 to 0.5"),
        ("seed", "1.5", "whole number"),
        ("seed", True, "whole number"),
        ("descriptors", "ours", "published or recomputed"),
        ("compound", "c1cc", "a SMILES"),
    ],
)
def test_a_bad_parameter_is_refused_with_advice(name, value, message):
    with pytest.raises(InputError, match=message):
        settings.check({name: value})


def test_values_are_typed():
    found = settings.check({"seed": "3", "test_size": "0.2", "mine": "false"}, {"mine": True})
    assert found == {"seed": 3, "test_size": 0.2, "mine": False}


def test_the_notebooks_use_every_parameter_with_its_default():
    used = [item for chapter in Book(BUNDLE).chapters() for item in chapter.defaults.items()]
    assert set(used) == set(settings.DEFAULTS.items())
