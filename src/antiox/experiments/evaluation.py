"""The one evaluation routine: repeated cross-validation with every choice inside the fold."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.model_selection import GroupKFold, StratifiedGroupKFold

from antiox.datasets import DataSet
from antiox.experiments.methods import METHODS, TUNED
from antiox.experiments.recorded import Experiment
from antiox.structures import scaffold


class Plan(NamedTuple):
    """The settings of a cross-validation, and the tuning trials inside each fold."""

    seed: int = 0
    folds: int = 5
    repeats: int = 5
    trials: int = 20

    def each_fold(self) -> list[dict[str, Any]]:
        """The options that pick out each fold of each repeat."""
        return [
            {"seed": self.seed, "folds": self.folds, "repeat": repeat, "fold": fold}
            for repeat in range(self.repeats)
            for fold in range(self.folds)
        ]


class Interval(NamedTuple):
    """An estimate with its 95% confidence limits."""

    estimate: float
    low: float
    high: float

    def __format__(self, spec: str) -> str:
        return f"{self.estimate:{spec}} (95% interval {self.low:{spec}} to {self.high:{spec}})"


def split(
    data: DataSet, seed: int, folds: int, repeat: int, fold: int, by: str = "skeleton"
) -> tuple[DataSet, DataSet]:
    """The training and test rows of one fold. `by` is `skeleton`, `scaffold` or `source`."""
    groups = pd.Series(data.skeletons)
    if by != "skeleton":
        wider = data.table["source"] if by == "source" else data.table["smiles"].map(scaffold)
        groups = wider.groupby(groups).transform("first")  # a skeleton still stays whole
    kind = StratifiedGroupKFold if data.classify and by == "skeleton" else GroupKFold
    state = int(np.random.SeedSequence([seed, repeat]).generate_state(1)[0])
    splitter = kind(folds, shuffle=True, random_state=state)
    train, test = list(splitter.split(data.table, data.y, groups))[fold]
    return data.take(train), data.take(test)


def scores(test: DataSet, predicted: np.ndarray) -> dict[str, float]:
    """`error` is the MAE, or the error rate for classes; `mse` is then the Brier score."""
    y = test.y
    error = (predicted > 0.5) != y if test.classify else np.abs(predicted - y)
    varies = np.ptp(predicted) > 0 and np.ptp(y) > 0
    return {
        "n": len(y),
        "error": float(error.mean()),
        "mse": float(np.mean((predicted - y) ** 2)),
        "r": float(np.corrcoef(predicted, y)[0, 1]) if varies else 0.0,
    }


def score_fold(
    data: DataSet,
    method: str,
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
    predicted, details = METHODS[method](train, test.blinded(), trials)
    return scores(test, predicted) | details


FOLD_SCORES = Experiment(score_fold, version=1)


def cross_validate(
    sets: Iterable[DataSet], methods: Iterable[str], plan: Plan, **options: Any
) -> pd.DataFrame:
    """One row for each set, method and fold. `options` go to `score_fold` and `split`."""
    return FOLD_SCORES.run(
        (
            data,
            {"method": method}
            | ({"trials": plan.trials} if method in TUNED else {})
            | options
            | fold,
        )
        for data in sets
        for method in methods
        for fold in plan.each_fold()
    )


def summary(rows: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """The `error`, `RMSE` and mean correlation `r` of each group of folds, weighted by size."""
    weighted = rows.assign(**{name: rows[name] * rows["n"] for name in ("error", "mse", "r")})
    sums = weighted.groupby(by, sort=False)[["error", "mse", "r", "n"]].sum()
    means = sums.div(sums["n"], axis=0)
    return means.assign(RMSE=means["mse"] ** 0.5)[["error", "RMSE", "r"]]


def interval(values: Iterable[float], folds: int | None = None) -> Interval:
    """The mean of per-fold values. Folds share training rows, so they are not independent.

    Nadeau and Bengio's correction adds the test-to-training ratio, 1/(folds - 1), to the usual
    1/count. Leave `folds` out for values that are independent.
    """
    array = np.asarray(list(values), float)
    if len(array) < 2:
        return Interval(float(array.mean()), -np.inf, np.inf)
    variance = array.var(ddof=1) * (1 / len(array) + (1 / (folds - 1) if folds else 0))
    margin = stats.t.ppf(0.975, len(array) - 1) * np.sqrt(variance)
    return Interval(float(array.mean()), float(array.mean() - margin), float(array.mean() + margin))


def _fold_errors(rows: pd.DataFrame, method: str) -> pd.DataFrame:
    """A row for each fold and a column for each set, weighted by the fold's size."""
    folds = rows[rows["method"] == method].pivot(index=["repeat", "fold"], columns="set")
    sizes = folds["n"].astype(float)
    return folds["error"].astype(float) * sizes / sizes.mean()


def paired(rows: pd.DataFrame, first: str, second: str) -> Interval:
    """The error of one method less that of another, on the same folds of one set."""
    differences = _fold_errors(rows, first) - _fold_errors(rows, second)
    return interval(differences.squeeze(axis=1), int(rows["folds"].iloc[0]))


def ratio(rows: pd.DataFrame, first: str, second: str) -> Interval:
    """The error of one method over that of another; for several sets, the geometric mean.

    The interval is that of the logarithm, to first order in each fold's errors.
    """
    top, bottom = (_fold_errors(rows, method) + 1e-9 for method in (first, second))
    logs = np.log(top.mean() / bottom.mean()) + top / top.mean() - bottom / bottom.mean()
    return Interval(*np.exp(interval(logs.mean(axis=1), int(rows["folds"].iloc[0]))).tolist())


def verdict(found: Interval, *, below: float | None = None, above: float | None = None) -> str:
    """Whether the whole interval lies where a claim says, wholly elsewhere, or across the line."""
    lowest, highest = -np.inf if above is None else above, np.inf if below is None else below
    if lowest < found.low and found.high < highest:
        return "holds"
    return "fails" if found.high < lowest or found.low > highest else "can't tell"
