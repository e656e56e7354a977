"""The one evaluation routine: repeated cross-validation with every choice inside the fold."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from antiox.datasets.dataset import DataSet
from antiox.experiments import records
from antiox.experiments.methods import METHODS, TUNED, Method
from antiox.models.folds import Plan, split
from antiox.models.measures import scores


def score_fold(
    method: Method,
    data: DataSet,
    trials: int = 0,
    shuffled: bool = False,
    share: float = 1.0,
    **fold: Any,
) -> dict[str, Any]:
    """Train on a fold's training rows, or on a `share` of them, and score its test rows."""
    train, test = split(data, **fold)
    random = np.random.default_rng([fold["seed"], fold["repeat"], fold["fold"]])
    if share < 1:
        train = train.take(random.permutation(len(train.y))[: max(8, int(share * len(train.y)))])
    if shuffled:
        train = replace(train, table=train.table.assign(target=random.permutation(train.y)))
    # The method never receives the test rows' targets.
    predicted, details = method(train, test.blinded(), trials)
    return scores(test.y, predicted, test.classify) | details


def cross_validate(
    sets: Iterable[DataSet], methods: Iterable[str], plan: Plan, **options: Any
) -> pd.DataFrame:
    """One row for each set, method and fold. `options` go to `score_fold` and `split`."""
    scorers = {name: partial(score_fold, METHODS[name]) for name in methods}
    tuning = {name: {"trials": plan.trials} if name in TUNED else {} for name in scorers}
    return records.run(
        [
            records.Job(scorer, data, tuning[name] | options | fold, {"method": name})
            for data in sets
            for name, scorer in scorers.items()
            for fold in plan.each_fold()
        ]
    )
