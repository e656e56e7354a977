"""The paper's own evaluation: one random split, and the scores of Table 3."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split

from antiox.datasets import DataSet
from antiox.experiments.recorded import Experiment
from antiox.models.boosting import TunedXGBoost, loss, scaled
from antiox.selection import wide_features
from antiox.settings import DEFAULTS


def paper_split(data: DataSet, test_size: float, seed: int) -> tuple[DataSet, DataSet]:
    """A plain random split of the file's rows. With 0.1 and 0 it reproduces Table 4."""
    rows = np.arange(len(data.table))
    train, test = train_test_split(rows, test_size=test_size, random_state=seed)
    return data.take(train), data.take(test)


def table_3_scores(data: DataSet, y: np.ndarray, predicted: np.ndarray) -> dict[str, float]:
    """Equations 7 to 10. MAE/STD divides by the standard deviation of the whole set."""
    if data.classify:
        accuracy = float(np.mean((predicted > 0.5) == y))
        return {"cross-entropy": loss(y, predicted, classify=True), "accuracy": accuracy}
    mae, rmse = loss(y, predicted, classify=False), float(np.sqrt(np.mean((y - predicted) ** 2)))
    return {"MAE": mae, "RMSE": rmse, "MAE/STD": mae / float(data.y.std())}


def score_name(data: DataSet) -> str:
    """The one of those scores by which Tables 4 and 5 compare models."""
    return "accuracy" if data.classify else "MAE"


def key_features(model: TunedXGBoost, threshold: float) -> list[str]:
    """The features whose scaled importance is above the threshold, the most important first."""
    importance = scaled(model.gain()).sort_values(ascending=False, kind="stable")
    return list(importance.index[importance > threshold])


def score_split(
    data: DataSet,
    trials: int,
    seed: int,
    test_size: float,
    tuning_seed: int,
    features: list[str] | str,
    importance_threshold: float,
) -> dict[str, Any]:
    """One row of Table 3. `features` is a list of names, `paper` or `wide`."""
    if features == "wide":
        features = wide_features(data, DEFAULTS["correlation_threshold"])
    names = data.paper_features if isinstance(features, str) else features
    train, test = paper_split(data, test_size, seed)
    model = TunedXGBoost(data.classify, trials, tuning_seed).fit(train.columns(names), train.y)
    scores = table_3_scores(data, test.y, model.predict(test.columns(names)))
    return scores | {"key features": ", ".join(key_features(model, importance_threshold))}


SPLIT_SCORES = Experiment(score_split, version=1)


def recorded_splits(sets: Iterable[DataSet], variants: list[dict[str, Any]]) -> pd.DataFrame:
    """Table 3 for each set under each variant of the paper's set-up, with its headline `score`."""
    shared = ("seed", "test_size", "tuning_seed", "features", "importance_threshold")
    paper = {"trials": DEFAULTS["n_trials"]} | {name: DEFAULTS[name] for name in shared}
    rows = SPLIT_SCORES.run((data, paper | variant) for data in sets for variant in variants)
    return rows.assign(score=rows.reindex(columns=["MAE", "accuracy"]).sum(axis=1))
