"""RDKit's values for the descriptors."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
import pandas as pd
from rdkit import Chem, rdBase
from rdkit.Chem import Descriptors

from antiox.chemistry.descriptor_names import RDKIT_12
from antiox.chemistry.patterns import matches


def rdkit_values(mol: Chem.Mol, names: Sequence[str]) -> np.ndarray:
    """RDKit's descriptors of one molecule; NaN where one is undefined."""
    values = np.full(len(names), np.nan)
    with rdBase.BlockLogs():
        for index, name in enumerate(names):
            try:
                values[index] = getattr(Descriptors, name)(mol)
            except (ValueError, RuntimeError):  # BCUT2D, for an atom without Gasteiger parameters
                continue
    # RDKit takes the extremes of a list that holds NaN, which depend on the atoms' order.
    unusual = (mol.GetAtomWithIdx(atom) for (atom,) in matches(mol, "[!#6;!#7;!#8]"))
    if any(atom.GetPropsAsDict(True, True).get("_GasteigerCharge", 0) * 0 for atom in unusual):
        values[["PartialCharge" in name for name in names]] = np.nan
    return np.where(np.isfinite(values), values, np.nan)


@lru_cache(maxsize=8192)
def _row(smiles: str, names: tuple[str, ...]) -> np.ndarray:
    return rdkit_values(Chem.MolFromSmiles(smiles), names)


def rdkit_table(smiles: Iterable[str], names: Sequence[str] = RDKIT_12) -> pd.DataFrame:
    """A row of descriptors for each SMILES, taken as written."""
    key = tuple(names)
    rows = np.array([_row(text, key) for text in smiles]).reshape(-1, len(key))
    return pd.DataFrame(rows, columns=list(key))
