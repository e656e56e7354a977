"""The public scikit-learn estimators, whose `X` is SMILES, InChI or RDKit molecules."""

import warnings
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import (
    check_array,
    check_consistent_length,
    check_is_fitted,
    column_or_1d,
)

from antiox.models.ensemble import Ensemble
from antiox.models.features import Features, featurize
from antiox.support.errors import InputError


class _FromSmiles(BaseEstimator):
    def __init__(self, quantum: bool = True) -> None:
        self.quantum = quantum

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = tags.input_tags.one_d_array = True
        return tags

    def _fit(self, X: ArrayLike, y: np.ndarray, classify: bool) -> Self:
        check_consistent_length(X, y)
        self.ensemble_ = Ensemble(classify).fit(self._features(X), y)
        return self

    def _predict(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        return self.ensemble_.predict(self._features(X))

    def _features(self, X: ArrayLike) -> Features:
        smiles = np.atleast_1d(np.asarray(X, dtype=object))
        if smiles.size != len(smiles) or not len(smiles):
            raise InputError(
                f"X must be a list or one column of SMILES, not of shape {smiles.shape}."
            )
        features = featurize(smiles.ravel(), self.quantum)
        if gaps := np.flatnonzero(features.table.isna().any(axis=1)).tolist():
            message = f"Rows {gaps[:20]} lack some descriptors; the training medians stand in."
            warnings.warn(message, stacklevel=4)
        return features


class ActivityRegressor(RegressorMixin, _FromSmiles):
    """Extra Trees averaged with a Gaussian process, on descriptors, motifs and fingerprints.

    `quantum=False` skips PM7. A refused structure raises a `ValueError` that names its row.
    """

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from these SMILES and targets, and from nothing else."""
        return self._fit(X, column_or_1d(check_array(y, ensure_2d=False, dtype=float)), False)

    def predict(self, X: ArrayLike) -> np.ndarray:
        """One value for each SMILES."""
        return self._predict(X)


class ActivityClassifier(ClassifierMixin, _FromSmiles):
    """The recipe of `ActivityRegressor`, for two classes with any labels."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from these SMILES and labels, and from nothing else."""
        check_classification_targets(y)
        classes, coded = np.unique(column_or_1d(y), return_inverse=True)
        if len(classes) != 2:
            raise InputError(f"Two classes are needed, and y has {len(classes)}.")
        self._fit(X, coded, True).classes_ = classes
        return self

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """The probability of each of `classes_`."""
        second = self._predict(X)
        return np.column_stack([1 - second, second])

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The likelier class of each SMILES."""
        second = self._predict(X) > 0.5
        return np.asarray(self.classes_[second.astype(int)])
