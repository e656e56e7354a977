"""Every way of predicting that the book scores, by name.

A method takes training rows, test rows without targets and a number of tuning trials. It returns
its predictions (probabilities for classes) and any details worth recording.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.pipeline import make_pipeline

from antiox.datasets import DataSet
from antiox.descriptors import RDKIT_12
from antiox.models.boosting import TunedXGBoost
from antiox.models.ensemble import Ensemble
from antiox.models.features import featurize, motif_table
from antiox.selection import wide_features
from antiox.settings import DEFAULTS

Result = tuple[np.ndarray, dict[str, Any]]
LINEAR_INPUTS = {  # Table 4
    "ORAC": ["BDE", "TPSA"],
    "SOAC": ["IP"],
    "MTT": ["IP"],
    "ABTS": ["BDE", "IP"],
    "DPPH": ["gap", "IP", "TPSA", "BalabanJ"],
}


def linear_inputs(data: DataSet) -> list[str]:
    """The paper's choice for its own sets; for any other, two features of the same kind."""
    if data.origin == "paper":
        return LINEAR_INPUTS[data.name]
    return ["BDE", "IP"] if data.quantum else ["TPSA", "MolLogP"]


def predicted(model: Any, X: Any) -> np.ndarray:
    """A scikit-learn model's values or, for a classifier, its probabilities of class 1."""
    return np.asarray(
        model.predict_proba(X)[:, 1] if hasattr(model, "classes_") else model.predict(X)
    )


def baseline(train: DataSet, test: DataSet, trials: int) -> Result:
    """The training median or, for classes, the share of class 1, which votes for the majority."""
    return np.full(len(test.table), train.y.mean() if train.classify else np.median(train.y)), {}


def _linear(train: DataSet, known: pd.DataFrame, new: pd.DataFrame) -> Result:
    final = LogisticRegression(max_iter=5000) if train.classify else LinearRegression()
    model = make_pipeline(SimpleImputer(strategy="median", keep_empty_features=True), final)
    return predicted(model.fit(known, train.y), new), {}


def linear(train: DataSet, test: DataSet, trials: int) -> Result:
    """Table 4's least-squares or logistic model."""
    return _linear(train, *(data.columns(linear_inputs(train)) for data in (train, test)))


def hydroxyl_count(train: DataSet, test: DataSet, trials: int) -> Result:
    """The same on one input: the number of phenolic OH groups."""
    return _linear(train, *(motif_table(d.table["smiles"])[["phenolic OH"]] for d in (train, test)))


def xgboost(
    train: DataSet, test: DataSet, trials: int, choose: Callable[[DataSet], list[str]]
) -> Result:
    """The paper's method, on the features that `choose` picks from the training rows."""
    features = choose(train)
    known = train.columns(features)
    model = TunedXGBoost(train.classify, trials).fit(known, train.y, train.skeletons)
    top = {"gain": model.gain(), "SHAP": model.shap(known).abs().mean()}
    top["permutation"] = model.permutation(known, train.y)
    details = {measure: str(importance.idxmax()) for measure, importance in top.items()}
    return model.predict(test.columns(features)), details


def ours(train: DataSet, test: DataSet, trials: int, without: str = "") -> Result:
    """The recipe of `ActivityRegressor` and `ActivityClassifier`, or that less one ingredient."""
    known, new = (
        featurize(data.table["smiles"], quantum=train.quantum and without != "PM7")
        for data in (train, test)
    )
    if without == "corrections":  # the authors' nine PM7 values in place of ours
        known, new = known.with_quantum(train.table), new.with_quantum(test.table)
    return Ensemble(train.classify, without).fit(known, train.y).predict(new), {}


INGREDIENTS = ("PM7", "motifs", "fingerprints", "trees", "Gaussian process", "transform")
TUNED: dict[str, Callable[[DataSet], list[str]]] = {
    "XGBoost": lambda data: data.paper_features,
    "XGBoost, wide": partial(wide_features, correlation=DEFAULTS["correlation_threshold"]),
    "XGBoost, no PM7": lambda data: RDKIT_12,
    "XGBoost, HOMO for IP": lambda data: [n if n != "IP" else "HOMO" for n in data.paper_features],
}
METHODS: dict[str, Callable[[DataSet, DataSet, int], Result]] = {
    "baseline": baseline,
    "linear": linear,
    "OH count": hydroxyl_count,
    **{name: partial(xgboost, choose=choose) for name, choose in TUNED.items()},
    "antiox": ours,
    **{f"without {name}": partial(ours, without=name) for name in (*INGREDIENTS, "corrections")},
}
