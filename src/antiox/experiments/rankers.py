"""Nine ways to rank descriptors, and the experiment that compares them inside the same folds.

A ranker takes scaled training values and targets, and returns column positions, the best first.
"""

import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.cross_decomposition import PLSRegression
from sklearn.ensemble import ExtraTreesRegressor
from sklearn.feature_selection import RFE, chi2, mutual_info_classif, mutual_info_regression
from sklearn.linear_model import Ridge, lasso_path
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVR

from antiox.datasets import DataSet
from antiox.experiments.evaluation import scores, split
from antiox.experiments.recorded import Experiment

SIZES = (2, 4, 8, 18, 32)
NEIGHBOURS = 3
FEW = 3  # a descriptor is near-constant if no more compounds than this differ from the rest


def near_constant(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Filter, blind to the target: the fewer compounds share the commonest value, the better."""
    return np.argsort(_commonest(X), kind="stable")


def pair_correlation(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Filter: by |r| with the target, skipping any that correlate above 0.9 with a better one."""
    correlation = np.abs(np.corrcoef(X, y, rowvar=False))
    order = np.argsort(-correlation[-1, :-1].round(9), kind="stable")
    redundant = (np.triu(correlation[np.ix_(order, order)], 1) > 0.9).any(axis=0)
    return np.concatenate([order[~redundant], order[redundant]])


def mutual_information(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Filter: any dependence on the target, straight or not."""
    measure = mutual_info_classif if set(y) <= {0, 1} else mutual_info_regression
    return np.argsort(-measure(X, y, random_state=0), kind="stable")


def chi_square(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Filter: a test on counts, so descriptor and target are each cut at their middle."""
    return np.argsort(
        -np.nan_to_num(chi2(np.median(X, axis=0) < X, y > y.mean())[0]), kind="stable"
    )


def stepwise(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Wrapper: again and again, add the descriptor that most lowers the least-squares residual."""
    rest, residual = X.copy(), y - y.mean()
    chosen: list[int] = []
    for _ in range(min(max(SIZES), X.shape[1])):
        gains = ((rest.T @ residual) ** 2 / ((rest**2).sum(axis=0) + 1e-6)).round(9)
        gains[chosen] = -1
        chosen.append(best := int(gains.argmax()))
        direction = rest[:, best] / (np.linalg.norm(rest[:, best]) + 1e-9)
        residual = residual - direction * (direction @ residual)
        rest = rest - np.outer(direction, direction @ rest)
    return np.array(chosen)


def recursive_elimination(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Wrapper: fit a ridge model, drop the two weakest descriptors, and repeat."""
    return np.argsort(
        RFE(Ridge(10), n_features_to_select=2, step=2).fit(X, y).ranking_, kind="stable"
    )


def trees(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Embedded: by how much each descriptor's splits lower the error in a forest."""
    forest = ExtraTreesRegressor(60, max_features=0.33, random_state=0).fit(X, y)
    return np.argsort(-forest.feature_importances_, kind="stable")


def lasso(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Embedded: in the order in which descriptors enter as the L1 penalty weakens."""
    with warnings.catch_warnings(action="ignore"):  # the path's far end need not converge
        active = lasso_path(X, y - y.mean(), alphas=60, max_iter=300)[1] != 0
    return np.argsort(np.where(active.any(axis=1), active.argmax(axis=1), np.inf), kind="stable")


def two_phase_pls(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Drop the near-constant; then refit PLS, each time dropping its smallest coefficients."""
    varied = np.flatnonzero(_commonest(X) < len(X) - FEW)
    search = RFE(PLSRegression(2), n_features_to_select=2, step=4).fit(X[:, varied], y)
    return np.asarray(varied[np.argsort(search.ranking_, kind="stable")])


def _commonest(X: np.ndarray) -> np.ndarray:
    return np.array([np.unique(column.round(9), return_counts=True)[1].max() for column in X.T])


RANKERS = {
    ranker.__name__.replace("_", " "): ranker
    for ranker in (
        near_constant,
        pair_correlation,
        mutual_information,
        chi_square,
        stepwise,
        recursive_elimination,
        trees,
        lasso,
        two_phase_pls,
    )
}


def _neighbours(known: np.ndarray, y: np.ndarray, new: np.ndarray, tanimoto: bool) -> np.ndarray:
    if tanimoto:  # defined for values that are not negative
        scaler = MinMaxScaler(clip=True).fit(known)
        known, new = scaler.transform(known), scaler.transform(new)
    distance = cdist(new, known, "sqeuclidean")
    if tanimoto:
        distance /= distance + new @ known.T + 1e-12
    return np.asarray(y[np.argsort(distance.round(9), kind="stable")[:, :NEIGHBOURS]].mean(axis=1))


# Classes are modelled as 0 and 1, and the prediction is cut at one half.
MODELS: dict[str, Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]] = {
    "linear": lambda known, y, new: Ridge().fit(known, y).predict(new),
    "neighbours, Euclidean": partial(_neighbours, tanimoto=False),
    "neighbours, Tanimoto": partial(_neighbours, tanimoto=True),
    "SVM": lambda known, y, new: (
        SVR(C=3 * y.std(), epsilon=y.std() / 10).fit(known, y).predict(new)
    ),
}


def score_rankers(data: DataSet, **fold: Any) -> dict[str, Any]:
    """For one fold: `errors[ranker][size][model]`, and each ranker's best 18 by position."""
    train, test = split(data, **fold)
    varying = np.flatnonzero(train.candidates.round(9).nunique() > 1)
    known, new = (
        d.candidates.fillna(train.candidates.median()).iloc[:, varying] for d in (train, test)
    )
    scaler, y = StandardScaler().fit(known), train.y.astype(float)
    X, X_new = scaler.transform(known), scaler.transform(new).clip(-6, 6)

    def errors(columns: np.ndarray) -> list[float]:
        return [
            scores(test, model(X[:, columns], y, X_new[:, columns]))["error"]
            for model in MODELS.values()
        ]

    orders = [ranker(X, y) for ranker in RANKERS.values()]
    return {
        "errors": [[errors(order[:size]) for size in SIZES] for order in orders],
        "chosen": [varying[order[:18]].tolist() for order in orders],
        "paper": errors(np.flatnonzero(known.columns.isin(data.paper_features))),
    }


RANKER_SCORES = Experiment(score_rankers, version=1)
