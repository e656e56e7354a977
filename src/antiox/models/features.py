"""What our models see of a structure: motif counts, descriptors, PM7 values and fingerprints."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
import pandas as pd
from rdkit import Chem

from antiox.description import Compound, compounds
from antiox.descriptors import QUANTUM, RDKIT_12, RDKIT_ALL, rdkit_values
from antiox.errors import RefusedStructureError
from antiox.models.fingerprints import GENERATORS, Fingerprints, set_columns
from antiox.pm7.batch import Options
from antiox.pm7.record import Record
from antiox.pm7.sites import HYDROXYL_KINDS, site_kinds

_DONOR = "[$([OX2]),$([NX3;!$(N[C,S]=O);!$([N+])])]"
MOTIFS = {
    "phenolic OH": "[OX2H]c",
    "catechol": "[OX2H]cc[OX2H]",
    "pyrogallol": "[OX2H]cc([OX2H])c[OX2H]",
    "resorcinol": "[OX2H]cac[OX2H]",
    "hydroquinone": "[OX2H]c1aac([OX2H])aa1",
    "guaiacol": "[OX2H]cc[OX2][CX4]",
    "syringol": "[$([OX2H]c(c[OX2][CX4])c[OX2][CX4])]",
    "para-alkoxy phenol": "[$([OX2H]c1aac([OX2H0])aa1)]",
    "aminophenol": "[$([OX2H]cc[NX3;!$([N+])]),$([OX2H]c1aac([NX3;!$([N+])])aa1)]",
    "activated OH": f"[$([OX2H]cc{_DONOR}),$([OX2H]c1aac({_DONOR})aa1)]",
    "OH with an OH partner": "[$([OX2H]cc[OX2H]),$([OX2H]c1aac([OX2H])aa1)]",
    "ortho-alkyl phenol": "[OX2H]cc[CX4]",
    "hindered phenol": "[$([OX2H]c(c[CX4])c[CX4])]",
    "para-alkyl phenol": "[$([OX2H]c1aac([CX4])aa1)]",
    "vinyl phenol": "[$([OX2H]ccC=C),$([OX2H]c1aac(C=C)aa1)]",
    "chelated OH": "[$([OX2H]cc[#6]=O)]",
    "para-acyl phenol": "[$([OX2H]c1aac([#6]=O)aa1)]",
    "free phenol": "[$([OX2H]c);!$([OX2H]cc[#6]=O);!$([OX2H]c1aac([#6]=O)aa1)]",
    "phenolic ring": "[$(c[OX2H])]1aaaaa1",
    "flavonol 3-OH": "[$([OX2H]c(c=O)c(o)-c)]",
    "enol": "[OX2H][CX3]=[CX3]",
    "aryl ether": "[$([OX2H0;!a](c)[CX4])]",
    "alcohol": "[OX2H][CX4]",
    "sugar ring": "[$([OX2;R]([CX4;R][OX2])[CX4;R])]",
    "carboxylic acid": "[CX3](=O)[OX2H]",
    "ketone or aldehyde": "[$([#6X3](=O)([#6])[#6]),$([CX3H]=O)]",
    "alkene": "C=C",
    "diene": "C=CC=C",
    "thiol or thione": "[$([SX2H]),$([SX1]=[#6])]",
    "sulfide or selenide": "[SX2H0,SeX2]",
    "aryl amine": "[$([NX3;!H0]c);!$(NC=O)]",
    "alkyl amine": "[NX3;!$(N[!C]);!$(NC=*)]",
    "hydrazine NH": "[NX3;!H0][#7]",
}
SHAPE = ["largest conjugated system", "heavy atoms", "charge"]
SITE_FEATURES = ["O-H below 76", "O-H below 80", "O-H below 85", "second BDE"]
# The slow, the huge and the ones that other releases of RDKit lack are left out.
_SKIPPED = ("BCUT2D", "qed", "Ipc", "AvgIpc", "SPS", "Chi3", "Chi4", "MaxAbs", "MinAbs")
OTHER_RDKIT = [n for n in RDKIT_ALL if n not in RDKIT_12 and not n.startswith(_SKIPPED)]
_PATTERNS = [Chem.MolFromSmarts(smarts) for smarts in MOTIFS.values()]


@dataclass(frozen=True)
class Features:
    """A row for each structure."""

    table: pd.DataFrame
    fingerprints: dict[str, Fingerprints]

    def __len__(self) -> int:
        return len(self.table)

    def __getitem__(self, rows: np.ndarray | slice) -> "Features":
        prints = {kind: Fingerprints(each.matrix[rows]) for kind, each in self.fingerprints.items()}
        return Features(self.table.iloc[rows].reset_index(drop=True), prints)

    def without_quantum(self) -> "Features":
        """The same rows as `quantum=False` gives them."""
        table = self.table.drop(columns=QUANTUM + SITE_FEATURES, errors="ignore")
        return replace(self, table=table)

    def with_quantum(self, values: pd.DataFrame) -> "Features":
        """The same rows with someone else's PM7 descriptors, and so none for single sites."""
        return replace(self, table=self.without_quantum().table.join(values[QUANTUM]))

    def similarity(self, other: "Features", kind: str = "fragments") -> np.ndarray:
        """Tanimoto similarity by one kind of fingerprint: a row for each of ours."""
        return self.fingerprints[kind].similarity(other.fingerprints[kind])


def motif_counts(mol: Chem.Mol) -> list[int]:
    """How often each of `MOTIFS` occurs."""
    return [len(mol.GetSubstructMatches(pattern)) for pattern in _PATTERNS]


def motif_table(smiles: Iterable[str]) -> pd.DataFrame:
    """The motif counts of each SMILES."""
    return pd.DataFrame([motif_counts(Chem.MolFromSmiles(s)) for s in smiles], columns=[*MOTIFS])


def featurize(smiles: Iterable[object], quantum: bool) -> Features:
    """The features of SMILES as users write them. Raises on one that is refused."""
    found = compounds(smiles, Options() if quantum else None)
    for row, compound in enumerate(found):
        if not compound.smiles:
            raise RefusedStructureError(f"Row {row} is {compound.notes[0]}.")
    return features_of(found, quantum)


def features_of(found: list[Compound], quantum: bool) -> Features:
    """The features of compounds that were not refused."""
    rows, *prints = zip(*(_from_structure(compound.smiles) for compound in found), strict=True)
    table = pd.DataFrame(np.array(rows), columns=[*MOTIFS, *SHAPE, *RDKIT_12, *OTHER_RDKIT])
    if quantum:
        values = [_from_record(c.smiles, c.record or Record()) for c in found]
        table = table.join(pd.DataFrame(values, columns=QUANTUM + SITE_FEATURES, dtype=float))
    return Features(table, dict(zip(GENERATORS, map(Fingerprints.of, prints), strict=True)))


@lru_cache(maxsize=20_000)
def _from_structure(smiles: str) -> tuple[np.ndarray, ...]:
    mol = Chem.MolFromSmiles(smiles)
    shape = [_largest_conjugated_system(mol), mol.GetNumHeavyAtoms(), Chem.GetFormalCharge(mol)]
    row = np.concatenate([motif_counts(mol), shape, rdkit_values(mol, RDKIT_12 + OTHER_RDKIT)])
    return row, *(set_columns(mol, kind) for kind in GENERATORS)


def _largest_conjugated_system(mol: Chem.Mol) -> int:
    bonds = [bond.GetIdx() for bond in mol.GetBonds() if bond.GetIsConjugated()]
    return max(map(len, Chem.GetMolFrags(Chem.PathToSubmol(mol, bonds))), default=0)


def _from_record(smiles: str, record: Record) -> list[float]:
    values = record.descriptors()
    kinds = site_kinds(Chem.MolFromSmiles(smiles))
    hydroxyls = [s for s in record.sites if kinds[s.atom] in HYDROXYL_KINDS and s.radical]
    energies = np.sort([record.bde(site) for site in hydroxyls])
    # Soft counts, so that a tenth of a kcal/mol never decides.
    below = [float(np.sum(1 / (1 + np.exp((energies - limit) / 1.5)))) for limit in (76, 80, 85)]
    return [*(values[name] for name in QUANTUM), *below, [*energies, 100, 100][1]]
