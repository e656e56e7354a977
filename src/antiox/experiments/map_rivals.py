"""The other descriptions of a compound, against whose maps the paper sets its own."""

import numpy as np

from antiox.chemistry.descriptor_names import RDKIT_12, RDKIT_ALL
from antiox.chemistry.descriptors import rdkit_table
from antiox.datasets.dataset import DataSet
from antiox.models import maps

MAP_RIVALS = ("all RDKit descriptors", "ECFP", "without BDE, IP and PA", "without PM7")


def distances_by(data: DataSet, description: str) -> np.ndarray:
    """Between all compounds, under one of `MAP_RIVALS` or in the paper's `features`."""
    if description == "ECFP":
        return maps.fingerprint_distances(data.table["smiles"])
    if description == "all RDKit descriptors":
        return maps.distances(rdkit_table(data.table["smiles"], RDKIT_ALL))
    columns = {
        "features": data.paper_features,
        "without BDE, IP and PA": [n for n in data.paper_features if n not in ("BDE", "IP", "PA")],
        "without PM7": RDKIT_12,
    }
    return maps.distances(data.table[columns[description]])
