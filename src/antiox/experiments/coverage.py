"""Whether our model's intervals, probabilities and domain hold for compounds that it never saw."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from antiox.datasets.dataset import DataSet
from antiox.experiments.records import recorded
from antiox.models.assay_model import AssayModel
from antiox.models.folds import Plan, split
from antiox.models.measures import errors

PROBABILITY_BINS = 5


def score_intervals(data: DataSet, **fold: Any) -> dict[str, Any]:
    """Sums over one fold's test rows: coverage or calibration, and errors by domain."""
    train, test = split(replace(data, table=data.table.reset_index(names="row")), **fold)
    model = AssayModel(train, data.quantum)
    found, y = model.predict(test.blinded()), test.y
    value, inside = found["value"].to_numpy(), found["in_domain"].to_numpy()
    wrong = errors(y, value, data.classify)
    result: dict[str, Any] = {
        "n": len(y),
        "inside": int(inside.sum()),
        "error inside": float(wrong[inside].sum()),
        "error outside": float(wrong[~inside].sum()),
    }
    if data.origin != "other":  # for the index; nothing by the row is recorded of unlicensed data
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


def check_intervals(sets: Iterable[DataSet], plan: Plan) -> pd.DataFrame:
    """`score_intervals` for each set and fold."""
    return recorded(score_intervals, ((data, fold) for data in sets for fold in plan.each_fold()))
