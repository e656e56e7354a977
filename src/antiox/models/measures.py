"""How wrong predictions are. Every error in the book, in tuning or in a table, comes from here.

For two classes, a prediction is the probability of class 1.
"""

import numpy as np


def errors(y: np.ndarray, predicted: np.ndarray, classify: bool) -> np.ndarray:
    """Each row's absolute error or, for classes, 1 where the likelier class is the wrong one."""
    return np.asarray(np.abs((predicted > 0.5 if classify else predicted) - y))


def cross_entropy(y: np.ndarray, predicted: np.ndarray) -> float:
    """Equation 9: the mean of -ln p, where p is the probability given to the true class."""
    return float(-np.log(np.where(y == 1, predicted, 1 - predicted).clip(1e-15)).mean())


def scores(y: np.ndarray, predicted: np.ndarray, classify: bool = False) -> dict[str, float]:
    """`error` is the MAE, or the error rate for classes; `mse` is then the Brier score."""
    varies = np.ptp(predicted) > 0 and np.ptp(y) > 0
    return {
        "n": len(y),
        "error": float(errors(y, predicted, classify).mean()),
        "mse": float(np.mean((predicted - y) ** 2)),
        "r": float(np.corrcoef(predicted, y)[0, 1]) if varies else 0.0,
    }
