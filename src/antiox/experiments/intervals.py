"""The recorded experiments on our own model that need more than a fold's mean error."""

from dataclasses import replace
from typing import Any

import numpy as np

from antiox.datasets import DataSet
from antiox.experiments.evaluation import scores, split
from antiox.experiments.recorded import Experiment
from antiox.models.assay import AssayModel
from antiox.models.ensemble import Ensemble
from antiox.models.features import featurize

PROBABILITY_BINS = 5


def score_intervals(data: DataSet, **fold: Any) -> dict[str, Any]:
    """Sums over one fold's test rows: coverage or calibration, and errors by domain."""
    train, test = split(replace(data, table=data.table.reset_index(names="row")), **fold)
    model = AssayModel(train, data.quantum)
    found, y = model.predict(featurize(test.table["smiles"], data.quantum)), test.y
    value, inside = found["value"].to_numpy(), found["in_domain"].to_numpy()
    errors = (value > 0.5) != y if data.classify else np.abs(value - y)
    result: dict[str, Any] = {
        "n": len(y),
        "inside": int(inside.sum()),
        "error inside": float(errors[inside].sum()),
        "error outside": float(errors[~inside].sum()),
    }
    if data.origin != "other":  # for the index; nothing by the row is kept of unlicensed data
        result |= {
            "rows": test.table["row"].tolist(),
            "percentile": model.percentile(value).tolist(),
        }
    if data.classify:
        bins = np.minimum(value * PROBABILITY_BINS, PROBABILITY_BINS - 1).astype(int)
        sums = (np.bincount(bins, w, PROBABILITY_BINS).tolist() for w in (None, value, y))
        return result | dict(zip(("count", "predicted", "observed"), sums, strict=True))
    covered = (found["low"] <= y) & (y <= found["high"])
    return result | {
        "covered": int(covered.sum()),
        "width": float((found["high"] - found["low"]).sum()),
    }


def score_held_out(data: DataSet) -> dict[str, Any]:
    """Train on the rows that the set's authors trained on, and score those that they held out."""
    held = data.table["held_out"].to_numpy()
    train, test = data.take(np.flatnonzero(~held)), data.take(np.flatnonzero(held))
    known, new = (featurize(part.table["smiles"], quantum=False) for part in (train, test))
    predicted = Ensemble().fit(known, train.y).predict(new)
    draws = np.random.default_rng(0).integers(len(predicted), size=(2000, len(predicted)))
    resampled = 1 - ((predicted - test.y)[draws] ** 2).mean(axis=1) / test.y[draws].var(axis=1)
    low, high = np.percentile(resampled, [2.5, 97.5])
    result = scores(test, predicted)
    return result | {"R²": 1 - result["mse"] / test.y.var(), "low": low, "high": high}


INTERVAL_SCORES = Experiment(score_intervals, version=1)
HELD_OUT_SCORES = Experiment(score_held_out, version=1)
