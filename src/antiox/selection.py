"""The paper's filter (Scheme 1). Each step takes a table and returns it with fewer columns."""

from collections import Counter

import numpy as np
import pandas as pd

from antiox.datasets import DataSet, filled, labelled
from antiox.descriptors import LOCAL_SURFACE


def drop_constant(table: pd.DataFrame) -> pd.DataFrame:
    """Drop the columns that hold one value."""
    return table.loc[:, table.round(9).nunique() > 1]


def drop_correlated(table: pd.DataFrame, threshold: float) -> pd.DataFrame:
    """Drop the later of each pair of columns whose |r| is above the threshold."""
    correlation = np.atleast_2d(np.corrcoef(table, rowvar=False)).round(9)
    return table.loc[:, ~(np.triu(np.abs(correlation), 1) > threshold).any(axis=0)]


def drop_local(table: pd.DataFrame) -> pd.DataFrame:
    """Drop the descriptors that sum surface area over one kind of atom."""
    return table.drop(columns=LOCAL_SURFACE, errors="ignore")


def precision(table: pd.DataFrame) -> np.ndarray:
    """The inverse of the correlation matrix. Its diagonal is each column's variance inflation."""
    correlation = np.atleast_2d(np.corrcoef(table, rowvar=False))
    # The ridge lets exactly dependent columns show as |r| = 1 instead of failing.
    return np.linalg.inv(correlation + 1e-9 * np.eye(len(correlation)))


def partial_correlations(table: pd.DataFrame) -> pd.DataFrame:
    """The correlation of each pair of columns once all the others are regressed out."""
    inverse = precision(table)
    scale = np.sqrt(np.diag(inverse))
    partial = 2 * np.eye(len(scale)) - inverse / np.outer(scale, scale)
    return pd.DataFrame(partial, table.columns, table.columns)


def drop_partially_correlated(table: pd.DataFrame, threshold: float) -> pd.DataFrame:
    """Drop the later of the most partially correlated pair, until none is above the threshold."""
    while True:
        strength = np.triu(partial_correlations(table).abs().round(6), 1).max(axis=0)
        if strength.max() <= threshold:
            return table
        table = table.drop(columns=table.columns[strength.argmax()])


def funnel(data: DataSet, correlation: float, partial: float) -> dict[str, list[str]]:
    """The features that are left after each step."""
    steps = {"candidates": (table := filled(data.candidates))}
    steps["not constant"] = table = drop_constant(table)
    steps["not correlated"] = table = drop_correlated(table, correlation)
    steps["not local"] = table = drop_local(table)
    steps["not partially correlated"] = drop_partially_correlated(table, partial)
    return {step: list(kept) for step, kept in steps.items()}


def wide_features(data: DataSet, correlation: float) -> list[str]:
    """Table 5's larger list: all that pass the first two steps, and the paper's own."""
    kept = drop_correlated(drop_constant(filled(data.candidates)), correlation)
    return [name for name in data.candidates if name in kept or name in data.paper_features]


def common_features(
    sets: list[DataSet], features: str, correlation: float, partial: float
) -> list[str]:
    """The `paper`'s list, or the features that pass the `rules` in most of the labelled sets."""
    assays = labelled(sets)
    if features == "paper":
        return assays[0].paper_features
    votes = Counter(
        name for data in assays for name in funnel(data, correlation, partial).popitem()[1]
    )
    return [name for name in assays[0].candidates if votes[name] > len(assays) / 2]
