import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from antiox import datasets
from antiox.models import selection


def correlated(seed):
    random = np.random.default_rng(seed)
    return pd.DataFrame(random.normal(size=(60, 3)) @ random.normal(size=(3, 8))).add(
        0.2 * random.normal(size=(60, 8))
    )


@given(st.integers(0, 1000), st.floats(0.5, 1))
def test_nothing_above_a_threshold_is_left(seed, threshold):
    kept = selection.drop_correlated(correlated(seed), threshold)
    assert np.triu(kept.corr().abs(), 1).max() <= threshold
    kept = selection.drop_partially_correlated(correlated(seed), threshold)
    assert np.triu(selection.partial_correlations(kept).abs(), 1).max() <= threshold + 1e-6


def test_partial_correlation_matches_its_definition():
    table = correlated(0)
    others = table.iloc[:, 2:].assign(one=1)
    residuals = table[[0, 1]] - others.to_numpy() @ np.linalg.lstsq(others, table[[0, 1]])[0]
    assert selection.partial_correlations(table)[0][1] == pytest.approx(residuals.corr()[0][1])


def test_the_funnel_starts_from_the_papers_113(published):
    steps = selection.funnel(datasets.load("ORAC").candidates, 0.95, 0.9)
    assert [len(steps[step]) for step in ("candidates", "not correlated")] == [113, 68]
