import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from antiox.models.intervals import conformal_margin
from antiox.models.measures import cross_entropy, scores


@given(st.integers(0, 1000))
def test_the_measures_are_scikit_learns(seed):
    y, predicted = np.random.default_rng(seed).uniform(0.01, 0.99, (2, 30))
    found, classes = scores(y, predicted), (y > np.median(y)).astype(int)
    assert found["error"] == pytest.approx(metrics.mean_absolute_error(y, predicted))
    assert found["mse"] == pytest.approx(metrics.mean_squared_error(y, predicted))
    wrong = metrics.zero_one_loss(classes, predicted > 0.5)
    assert scores(classes, predicted, classify=True)["error"] == pytest.approx(wrong)
    assert cross_entropy(classes, predicted) == pytest.approx(metrics.log_loss(classes, predicted))


@given(st.integers(9, 120))
def test_a_margin_is_the_smallest_that_covers_nine_in_ten(count):
    errors = np.arange(count + 1.0)
    covered = sum(e <= conformal_margin(np.delete(errors, i)) for i, e in enumerate(errors))
    assert 10 * (covered - 1) < 9 * len(errors) <= 10 * covered
