import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from statsmodels.stats.outliers_influence import variance_inflation_factor

from antiox import datasets, selection
from antiox.experiments import rankers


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


def test_partial_correlation_and_inflation_match_their_definitions():
    table = correlated(0)
    others = table.iloc[:, 2:].assign(one=1)
    residuals = table[[0, 1]] - others.to_numpy() @ np.linalg.lstsq(others, table[[0, 1]])[0]
    assert selection.partial_correlations(table)[0][1] == pytest.approx(residuals.corr()[0][1])
    expected = variance_inflation_factor(table.assign(one=1).to_numpy(), 0)
    assert selection.precision(table)[0, 0] == pytest.approx(expected, rel=1e-5)


def test_the_funnel_starts_from_the_papers_113(published):
    steps = selection.funnel(datasets.paper_set("ORAC"), 0.95, 0.9)
    assert [len(steps[step]) for step in ("candidates", "not correlated")] == [113, 68]


@pytest.mark.parametrize("name", list(rankers.RANKERS)[1:])
def test_each_ranker_finds_a_planted_signal(name):
    X = np.random.default_rng(0).normal(size=(120, 20))
    assert set(rankers.RANKERS[name](X, X[:, 7] - X[:, 13])[:2]) == {7, 13}
