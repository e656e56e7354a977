"""The descriptors by name, and RDKit's values for them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
import pandas as pd
from rdkit import Chem, rdBase
from rdkit.Chem import Descriptors

# Table 2 of the paper.
CLASSES = {
    "Energy": ["LUMO", "gap", "BDE", "IP", "PA"],
    "Polarity": ["TPSA", "MolLogP", "dipole", "MaxPartialCharge", "MinPartialCharge"],
    "Structure and bonds": [
        "FpDensityMorgan2",
        "BertzCT",
        "BalabanJ",
        "HallKierAlpha",
        "MaxEStateIndex",
        "MinEStateIndex",
    ],
    "Steric properties": ["LabuteASA", "FractionCSP3"],
}
PAPER_18 = [name for names in CLASSES.values() for name in names]
QUANTUM = ["HOMO", "LUMO", "gap", "dipole", "BDE", "IP", "PDE", "PA", "ETE"]
RDKIT_12 = [name for name in PAPER_18 if name not in QUANTUM]
UNITS = {
    **dict.fromkeys(["HOMO", "LUMO", "gap"], "eV"),
    **dict.fromkeys(["Hf", "BDE", "IP", "PDE", "PA", "ETE"], "kcal/mol"),
    **dict.fromkeys(["TPSA", "LabuteASA"], "Å²"),
    **dict.fromkeys(["MaxPartialCharge", "MinPartialCharge"], "e"),
    "dipole": "D",
}

_SURFACE_BINS = {"PEOE_VSA": 14, "SMR_VSA": 10, "SlogP_VSA": 12, "EState_VSA": 11, "VSA_EState": 10}
LOCAL_SURFACE = [f"{name}{i}" for name, bins in _SURFACE_BINS.items() for i in range(1, bins + 1)]
# The real-valued descriptors of the paper's RDKit, by name because RDKit's own list grows.
RDKIT_104 = [
    *(f"{end}{form}EStateIndex" for form in ("", "Abs") for end in ("Max", "Min")),
    *("qed", "MolWt", "HeavyAtomMolWt", "ExactMolWt"),
    *(f"{end}{form}PartialCharge" for form in ("", "Abs") for end in ("Max", "Min")),
    *(f"FpDensityMorgan{radius}" for radius in (1, 2, 3)),
    *(f"BCUT2D_{n}" for n in ("MWHI", "MWLOW", "CHGHI", "CHGLO")),
    *(f"BCUT2D_{n}" for n in ("LOGPHI", "LOGPLOW", "MRHI", "MRLOW")),
    *("BalabanJ", "BertzCT", "Chi0", "Chi1"),
    *(f"Chi{order}{form}" for order in range(5) for form in "nv"),
    *("HallKierAlpha", "Ipc", "Kappa1", "Kappa2", "Kappa3", "LabuteASA"),
    *LOCAL_SURFACE,
    *("TPSA", "FractionCSP3", "MolLogP", "MolMR"),
]
RDKIT_ALL = [name for name, _ in Descriptors.descList]


def with_unit(name: str) -> str:
    """An axis label."""
    return f"{name} ({UNITS[name]})" if name in UNITS else name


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
    if any(a.GetPropsAsDict(True, True).get("_GasteigerCharge", 0) * 0 for a in _unusual(mol)):
        values[["PartialCharge" in name for name in names]] = np.nan
    return np.where(np.isfinite(values), values, np.nan)


_UNUSUAL = Chem.MolFromSmarts("[!#6;!#7;!#8]")


def _unusual(mol: Chem.Mol) -> list[Chem.Atom]:
    return [mol.GetAtomWithIdx(atom) for (atom,) in mol.GetSubstructMatches(_UNUSUAL)]


@lru_cache(maxsize=8192)
def _row(smiles: str, names: tuple[str, ...]) -> np.ndarray:
    return rdkit_values(Chem.MolFromSmiles(smiles), names)


def rdkit_table(smiles: Iterable[str], names: Sequence[str] = RDKIT_12) -> pd.DataFrame:
    """A row of descriptors for each SMILES, taken as written."""
    key = tuple(names)
    rows = np.array([_row(text, key) for text in smiles]).reshape(-1, len(key))
    return pd.DataFrame(rows, columns=list(key))
