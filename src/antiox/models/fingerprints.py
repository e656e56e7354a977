"""Count fingerprints, and the Tanimoto similarity between many of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np
from rdkit import Chem
from rdkit.Chem import rdFingerprintGenerator
from scipy import sparse

COLUMNS = 2**24
KINDS = ("fragments", "paths")
COMMON = 0.04  # share of compounds from which a dense product beats a sparse one


@cache
def generator(kind: str) -> Any:
    """RDKit's maker of one of the `KINDS` of fingerprint."""
    if kind == "fragments":
        return rdFingerprintGenerator.GetMorganGenerator(radius=2)
    return rdFingerprintGenerator.GetRDKitFPGenerator(maxPath=6, numBitsPerFeature=1)


def set_columns(mol: Chem.Mol, kind: str) -> np.ndarray:
    """One molecule's columns. Each means "has this piece at least k times"."""
    found = generator(kind).GetSparseCountFingerprint(mol).GetNonzeroElements()
    keys, counts = (np.fromiter(part, np.int64) for part in (found, found.values()))
    k = np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts, counts)
    columns = np.unique((np.repeat(keys, counts) + 7919 * k) % COLUMNS).astype(np.int32)
    return columns if found else np.zeros(1, np.int32)  # methane has no paths


@dataclass(frozen=True)
class Fingerprints:
    """A sparse row for each molecule."""

    matrix: sparse.csr_array

    @classmethod
    def of(cls, rows: Sequence[np.ndarray]) -> "Fingerprints":
        """From each molecule's `set_columns`."""
        starts, columns = np.cumsum([0, *map(len, rows)]), np.concatenate(rows)
        ones = np.ones(len(columns), np.int8)
        return cls(sparse.csr_array((ones, columns, starts), (len(rows), COLUMNS)))

    def similarity(self, other: "Fingerprints") -> np.ndarray:
        """Tanimoto similarity: a row for each of ours, and a column for each of the other's."""
        columns, common, dense, rare = other._index
        mine = _narrowed(self.matrix, columns)
        shared = mine[:, common].toarray() @ dense + (mine[:, ~common] @ rare).toarray()
        sizes = np.diff(self.matrix.indptr)[:, None] + np.diff(other.matrix.indptr)
        return np.asarray(shared / (sizes - shared))

    @cached_property
    def _index(self) -> tuple[np.ndarray, np.ndarray, np.ndarray, Any]:
        columns, counts = np.unique(self.matrix.indices, return_counts=True)
        common, narrow = counts > COMMON * self.matrix.shape[0], _narrowed(self.matrix, columns)
        return columns, common, narrow[:, common].toarray().T, narrow[:, ~common].T.tocsr()


def _narrowed(matrix: sparse.csr_array, columns: np.ndarray) -> sparse.csr_array:
    places = np.searchsorted(columns, matrix.indices).clip(max=len(columns) - 1)
    present = (columns[places] == matrix.indices).astype(np.float32)
    return sparse.csr_array((present, places, matrix.indptr), (matrix.shape[0], len(columns)))
