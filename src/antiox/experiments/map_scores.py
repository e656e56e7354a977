"""The recorded experiment behind the claims about the map."""

from typing import Any

from scipy.stats import spearmanr

from antiox.datasets import DataSet
from antiox.experiments.recorded import Experiment
from antiox.maps import distances_by, embed, plane, quality


def judge_map(data: DataSet, description: str, seed: int) -> dict[str, Any]:
    """One map's quality, and how its axes and its best directions follow polarity and bulk."""
    distances = distances_by(data, description)
    xy = embed(distances, seed)
    polarity, bulk = data.table["TPSA"], data.table["LabuteASA"]
    (polar_angle, polar_fit), (bulk_angle, bulk_fit) = plane(xy, polarity), plane(xy, bulk)
    return quality(data, distances, xy) | {
        "horizontal with TPSA": abs(float(spearmanr(xy[:, 0], polarity)[0])),
        "vertical with LabuteASA": abs(float(spearmanr(xy[:, 1], bulk)[0])),
        "best direction with TPSA": polar_fit,
        "best direction with LabuteASA": bulk_fit,
        "degrees between them": abs((polar_angle - bulk_angle + 90) % 180 - 90),
    }


MAP_SCORES = Experiment(judge_map, version=1)
