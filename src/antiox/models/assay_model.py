"""One assay's model as `predict` uses it: with an interval or calibration, and a domain."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

from antiox.datasets.dataset import DataSet
from antiox.models.ensemble import Ensemble
from antiox.models.features import Features, features_of_set
from antiox.models.intervals import conformal_margin
from antiox.models.measures import errors

INNER_FOLDS = 5
DOMAIN_QUANTILE = 0.05  # of the training compounds' similarity to their nearest other skeleton
MIN_SIMILARITY = 0.2
MIN_OF_A_KIND = 3


def _kind(features: Features) -> np.ndarray:
    """Compounds act by different chemistry with and without a phenolic or enolic OH."""
    return np.asarray(features.table[["phenolic OH", "enol"]].sum(axis=1) > 0, int)


class AssayModel:
    """Trains on creation. It predicts every row alone.

    `log10` says that the targets are logarithms. Results are then on the scale before that.
    """

    def __init__(self, data: DataSet, quantum: bool, log10: bool = False) -> None:
        self.name, self.classify, self.quantum = data.name, data.classify, quantum
        self.log10, self.unit = log10, data.unit.removeprefix("log10 of " * log10)
        self.smiles, self.y = data.table["smiles"].to_numpy(), data.y.astype(float)
        self.skeletons = data.skeletons
        self.features = features_of_set(data, quantum)
        self.ensemble = Ensemble(self.classify).fit(self.features, self.y)
        self.measured = self._as_given(pd.Series(self.y, self.smiles).groupby(level=0).median())

        out_of_fold, others = np.empty(len(self.y)), np.empty(len(self.y))
        splitter = GroupKFold(INNER_FOLDS, shuffle=True, random_state=0)
        for train, held in splitter.split(self.y, groups=self.skeletons):
            inner = Ensemble(self.classify).fit(self.features[train], self.y[train])
            out_of_fold[held] = self.ensemble.forward(inner.predict(self.features[held]))
        for rows in np.array_split(np.arange(len(self.y)), len(self.y) // 500 + 1):
            similarity = self.features[rows].similarity(self.features)
            others[rows] = (similarity * (self.skeletons[rows, None] != self.skeletons)).max(axis=1)
        self.threshold = max(MIN_SIMILARITY, float(np.quantile(others, DOMAIN_QUANTILE)))
        self.kinds = np.bincount(_kind(self.features), minlength=2) >= MIN_OF_A_KIND
        if self.classify:
            platt = LogisticRegression(C=100).fit(out_of_fold[:, None], self.y)
            # Never upside down: a model that knows nothing should give the base rate.
            self.platt = platt.coef_[0, 0], platt.intercept_[0]
            if self.platt[0] < 0:
                self.platt = 0.0, np.log(self.y.mean() / (1 - self.y.mean()))
        else:
            self.margin = conformal_margin(
                errors(self.ensemble.forward(self.y), out_of_fold, False)
            )

    def predict(self, data: DataSet) -> pd.DataFrame:
        """`from_features` for each row of a set."""
        return self.from_features(features_of_set(data, self.quantum))

    def from_features(self, features: Features) -> pd.DataFrame:
        """`value`, `low` and `high` unless it classifies, `in_domain` and the nearest compound."""
        features = features if self.quantum else features.without_quantum()
        latent = self.ensemble.latent(features)
        result = {"value": self.ensemble.backward(latent)}
        if self.classify:
            result["value"] = expit(self.platt[0] * result["value"] + self.platt[1])
        else:
            centre = self.ensemble.forward(result["value"])
            result["low"] = self.ensemble.backward(centre - self.margin)
            result["high"] = self.ensemble.backward(centre + self.margin)
        result = {name: self._as_given(values) for name, values in result.items()}
        similarity = features.similarity(self.features)
        nearest, closest = similarity.argmax(axis=1), similarity.max(axis=1)
        result["in_domain"] = (
            (closest >= self.threshold)
            & self.kinds[_kind(features)]
            & (features.table["charge"] == 0).to_numpy()
            & features.table.notna().all(axis=1).to_numpy()
        )
        result |= {"nearest": self.smiles[nearest], "nearest_similarity": closest}
        return pd.DataFrame(result).assign(nearest_value=self._as_given(self.y[nearest]))

    def _as_given(self, values: Any) -> Any:
        return 10**values if self.log10 else values

    def percentile(self, values: np.ndarray) -> np.ndarray:
        """The share, in percent, of the measured compounds that lie below each value."""
        if self.classify:  # the expected rank: the middle of one class or of the other
            return np.asarray(50 * (1 - self.y.mean() + values))
        ranked = self._as_given(np.sort(self.y))
        below = np.searchsorted(ranked, values) + np.searchsorted(ranked, values, "right")
        return np.asarray(50 * below / len(ranked))

    def drivers(self, features: Features, names: list[str]) -> pd.Series:
        """For one compound: how far each feature moves its prediction, against the median's."""
        medians = self.ensemble.medians_
        names = [name for name in names if name in medians]
        copies = features[np.zeros(len(names) + 1, int)]
        for row, name in enumerate(names):
            copies.table.loc[row, name] = medians[name]
        values = self.from_features(copies)["value"].to_numpy()
        return pd.Series(values[-1] - values[:-1], names).sort_values(key=abs, ascending=False)
