"""A Gaussian process whose kernel is a weighted sum of several views of a compound."""

from collections.abc import Iterator
from typing import Self

import numpy as np
from scipy import linalg, optimize
from sklearn.metrics.pairwise import euclidean_distances

from antiox.models.features import Features

MAX_EXACT = 3000  # rows; beyond, this many stand for all, and the cost grows linearly
MAX_FOR_WEIGHTS = 700  # rows on which the kernels' weights are chosen
PRIOR_WIDTH = 1.5  # of a weight's logarithm
BATCH = 1000


class GaussianProcess:
    """`smooth` and `linear` name the groups of columns with an exponential or a linear kernel."""

    def __init__(self, smooth: list[list[str]], linear: list[list[str]], fingerprint: bool) -> None:
        self.smooth, self.linear, self.fingerprint = smooth, linear, fingerprint

    def fit(self, features: Features, y: np.ndarray) -> Self:
        """`features` must be scaled and have no gaps."""
        self.mean_, scale = y.mean(), y.std() or 1.0
        order = np.random.default_rng(0).permutation(len(y))
        sample, anchors = order[:MAX_FOR_WEIGHTS], np.sort(order[:MAX_EXACT])
        some = features[sample]
        kernels = list(self._kernels(some, some))
        *self.weights_, noise = _best_weights(kernels, (y[sample] - self.mean_) / scale)
        self.anchors_ = features[anchors]
        system, target = self._kernel(self.anchors_), y - self.mean_
        if len(y) <= MAX_EXACT:
            system += noise * np.eye(len(y))
        else:  # subset of regressors
            system, target = noise * system + 1e-6 * np.eye(MAX_EXACT), np.zeros(MAX_EXACT)
            for rows in _batches(len(y)):
                block = self._kernel(features[rows])
                system += block.T @ block
                target += block.T @ (y[rows] - self.mean_)
        self.coefficients_ = linalg.lu_solve(linalg.lu_factor(system), target)
        return self

    def predict(self, features: Features) -> np.ndarray:
        """The posterior mean."""
        blocks = (self._kernel(features[rows]) for rows in _batches(len(features)))
        return np.asarray(self.mean_ + np.concatenate([k @ self.coefficients_ for k in blocks]))

    def _kernel(self, features: Features) -> np.ndarray:
        kernels = self._kernels(features, self.anchors_)
        return np.asarray(sum(w * k for w, k in zip(self.weights_, kernels, strict=True)))

    def _kernels(self, left: Features, right: Features) -> Iterator[np.ndarray]:
        def pair(columns: list[str]) -> list[np.ndarray]:
            return [side.table[columns].to_numpy() / len(columns) ** 0.5 for side in (left, right)]

        first, *others = (np.exp(-euclidean_distances(*pair(n)) / 2) for n in self.smooth)
        yield from (first, *others)
        for kind in left.fingerprints if self.fingerprint else ():
            tanimoto = left.similarity(right, kind)
            yield from (tanimoto, tanimoto * first)
        yield from (np.inner(*pair(names)) for names in self.linear)


def _batches(count: int) -> list[slice]:
    return [slice(start, start + BATCH) for start in range(0, count, BATCH)]


def _best_weights(kernels: list[np.ndarray], y: np.ndarray) -> np.ndarray:
    """The weights, and last the noise, of highest marginal likelihood under a mild prior."""
    stack = np.array([*kernels, np.eye(len(y))])
    prior = np.log([*[1 / len(kernels)] * len(kernels), 0.1])

    def cost(logs: np.ndarray) -> tuple[float, np.ndarray]:
        factor = linalg.cho_factor(np.tensordot(np.exp(logs), stack, 1))
        inverse = linalg.cho_solve(factor, np.eye(len(y)))
        alpha, away = inverse @ y, (logs - prior) / PRIOR_WIDTH
        value = y @ alpha / 2 + np.log(np.diag(factor[0])).sum() + away @ away / 2
        slope = np.tensordot(stack, inverse - np.outer(alpha, alpha), 2) * np.exp(logs) / 2
        return value, slope + away / PRIOR_WIDTH

    bounds = [(-7, 4)] * len(prior)
    return np.asarray(np.exp(optimize.minimize(cost, prior, jac=True, bounds=bounds, tol=1e-7).x))
