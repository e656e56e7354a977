"""UMAP of the compounds, its rivals, and numbers for how good a map is."""

import warnings

import numpy as np
import pandas as pd
from rdkit import Chem
from rdkit.Chem import rdFingerprintGenerator
from scipy.stats import spearmanr
from sklearn.manifold import trustworthiness
from sklearn.metrics import pairwise_distances
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import StandardScaler

from antiox.datasets import DataSet, filled
from antiox.descriptors import RDKIT_12, RDKIT_ALL, rdkit_table

NEIGHBOURS = 10  # for judging a map, whatever UMAP's own n_neighbors
RIVALS = ("all RDKit descriptors", "ECFP", "without BDE, IP and PA", "without PM7")


def standardised(table: pd.DataFrame) -> np.ndarray:
    """Equation 12, on every column."""
    return np.asarray(StandardScaler().fit_transform(filled(table)))


def embed(
    distances: np.ndarray, seed: int, n_neighbors: int = 15, min_dist: float = 0.1
) -> np.ndarray:
    """Two coordinates for each compound, from the distances between them."""
    # UMAP warns about the seed and the precomputed distances.
    with warnings.catch_warnings(action="ignore"):
        import umap  # slow to import, so only here

        reducer = umap.UMAP(
            n_neighbors=min(n_neighbors, len(distances) - 1),
            min_dist=min_dist,
            metric="precomputed",
            init="spectral",
            compatibility_layout=True,  # the default is about to change
            random_state=seed,
        )
        return np.asarray(reducer.fit_transform(distances), float)


def distances_by(data: DataSet, description: str, features: list[str] | None = None) -> np.ndarray:
    """Between all compounds, under one of `RIVALS`, or else in the standardised `features`."""
    smiles, features = data.table["smiles"], features or data.paper_features
    if description == "ECFP":
        generator = rdFingerprintGenerator.GetMorganGenerator(radius=2, fpSize=2048)
        bits = np.array(
            [generator.GetFingerprintAsNumPy(Chem.MolFromSmiles(s)) for s in smiles], float
        )
        shared, sizes = bits @ bits.T, bits.sum(axis=1)
        # Jaccard distance, kept below 1, at which UMAP would cut a compound off.
        return np.asarray(0.999 * (1 - shared / (sizes[:, None] + sizes - shared)))
    if description == "all RDKit descriptors":
        table = rdkit_table(smiles, RDKIT_ALL)
    elif description == "without PM7":
        table = data.table[RDKIT_12]
    elif description == "without BDE, IP and PA":
        table = data.table[
            [name for name in data.paper_features if name not in ("BDE", "IP", "PA")]
        ]
    else:
        table = data.columns(features)
    return np.asarray(pairwise_distances(standardised(table)))


def quality(data: DataSet, distances: np.ndarray, xy: np.ndarray) -> dict[str, float]:
    """Trustworthiness: are a point's neighbours on the map near it in the full description?

    Class agreement: what share of a phytochemical's neighbours are of its class? Unlike the
    first, that is the same yardstick for every map.
    """
    count = min(NEIGHBOURS, len(xy) // 2 - 1)
    result = {
        "trustworthiness": trustworthiness(distances, xy, n_neighbors=count, metric="precomputed")
    }
    if "label" in data.table:
        known = (data.table["label"].notna() & (data.table["label"] != "others")).to_numpy()
        labels = data.table["label"].to_numpy()[known]
        near = NearestNeighbors(n_neighbors=count).fit(xy[known]).kneighbors(return_distance=False)
        result["class agreement"] = (labels[near] == labels[:, None]).mean()
    return {name: float(value) for name, value in result.items()}


def plane(xy: np.ndarray, values: pd.Series) -> tuple[float, float]:
    """The direction (degrees) in which a property's rank rises, and the correlation along it."""
    centred = xy - xy.mean(axis=0)
    slope = np.linalg.lstsq(centred, values.rank() - values.rank().mean())[0]
    return float(np.degrees(np.arctan2(slope[1], slope[0]))), float(
        spearmanr(centred @ slope, values)[0]
    )
