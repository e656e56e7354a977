"""The recipe: a weighted mean of Extra Trees and a Gaussian process."""

from dataclasses import replace
from typing import Self

import numpy as np
import pandas as pd
from scipy.stats import skew
from sklearn.ensemble import ExtraTreesRegressor

from antiox.chemistry.descriptor_names import OTHER_RDKIT, PAPER_18
from antiox.chemistry.motifs import MOTIFS
from antiox.models.features import SHAPE, SITE_FEATURES, Features
from antiox.models.gaussian_process import GaussianProcess

TREES = 200
# The Gaussian process's share of the vote by the number of rows: it gains most from analogues.
ROWS, SHARES = (200, 1000), (0.5, 0.8)


class Ensemble:
    """Predicts a value or, with `classify`, the probability of class 1.

    `without` leaves one ingredient out, for the ablation in the book.
    """

    def __init__(self, classify: bool = False, without: str = "") -> None:
        self.classify, self.without = classify, without

    def fit(self, features: Features, y: np.ndarray) -> Self:
        """Everything, from the scaling to the kernel's weights, is learnt from these rows alone."""
        y = np.asarray(y, float)
        self.bounds_ = 0 if y.min() >= 0 else -np.inf, 1 if self.classify else np.inf
        self.root_ = False
        if not self.classify and self.without != "transform" and y.min() >= 0 and np.ptp(y) > 0:
            self.root_ = bool(skew(y) > 0.5)
        table = features.table.drop(columns=[*MOTIFS] if self.without == "motifs" else [])
        varying = table.max() - table.min() > 1e-9
        self.medians_ = (table.loc[:, varying] if varying.any() else table).median().fillna(0)
        table = table[self.medians_.index].fillna(self.medians_)
        self.scales_ = table.std(ddof=0).replace(0, 1)
        self.centres_ = table.mean()
        # Trees do not split a target that is tiny, such as nanomolar values given in M.
        self.unit_ = 2.0 ** np.frexp(self.forward(y).std())[1]
        features, y = self._scaled(features), self.forward(y) / self.unit_

        def present(*groups: list[str]) -> list[list[str]]:
            narrowed = ([name for name in group if name in table] for group in groups)
            return [group for group in narrowed if group]

        chemistry, core = [*MOTIFS, *SITE_FEATURES], [*PAPER_18, "HOMO", "ETE", *SHAPE]
        self.trees_, self.process_, self.share_ = [], None, np.interp(len(y), ROWS, SHARES)
        if self.without != "trees":
            for columns in present(chemistry + core, list(table)):
                trees = ExtraTreesRegressor(TREES // 2, max_features=0.33, random_state=0)
                self.trees_.append((columns, trees.fit(features.table[columns].to_numpy(), y)))
        if self.without != "Gaussian process":
            smooth = present(chemistry, core, OTHER_RDKIT)
            linear = present(chemistry, ["HOMO", "IP", "BDE", "gap", "ETE", *SHAPE])
            self.process_ = GaussianProcess(smooth, linear, self.without != "fingerprints")
            self.process_.fit(features, y)
        return self

    def predict(self, features: Features) -> np.ndarray:
        """On the target's own scale. Never negative if no target was."""
        return self.backward(self.latent(features))

    def latent(self, features: Features) -> np.ndarray:
        """The prediction on the scale that the learners work on."""
        features, opinions = self._scaled(features), []
        if self.trees_:
            each = [trees.predict(features.table[c].to_numpy()) for c, trees in self.trees_]
            opinions.append(np.mean(each, axis=0))
        if self.process_:
            opinions.append(self.process_.predict(features))
        blend = (1 - self.share_) * opinions[0] + self.share_ * opinions[-1]
        return np.asarray(blend * self.unit_)

    def forward(self, y: np.ndarray) -> np.ndarray:
        """From the target's scale to the learners'."""
        return np.sqrt(y) if self.root_ else y

    def backward(self, latent: np.ndarray) -> np.ndarray:
        """From the learners' scale to the target's."""
        return np.asarray(latent.clip(*self.bounds_) ** (2 if self.root_ else 1))

    def _scaled(self, features: Features) -> Features:
        table = features.table[self.medians_.index].to_numpy()
        table = np.where(np.isnan(table), self.medians_, table)
        # Clipped, so that one wild descriptor cannot throw a linear kernel far out.
        table = ((table - self.centres_.to_numpy()) / self.scales_.to_numpy()).clip(-6, 6)
        return replace(features, table=pd.DataFrame(table, columns=self.medians_.index))
