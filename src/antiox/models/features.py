"""What our models see of a structure: motif counts, descriptors, PM7 values and fingerprints."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
import pandas as pd
from rdkit import Chem

from antiox.chemistry.descriptor_names import QUANTUM, RDKIT_FAST
from antiox.chemistry.descriptors import rdkit_values
from antiox.chemistry.motifs import MOTIFS, motif_counts
from antiox.chemistry.sites import HYDROXYL_KINDS, site_kinds
from antiox.datasets.dataset import DataSet, with_records
from antiox.models.fingerprints import KINDS, Fingerprints, set_columns
from antiox.pm7.batch import Options
from antiox.pm7.record import Record
from antiox.properties.compounds import Compound, accepted_compounds

SHAPE = ["largest conjugated system", "heavy atoms", "charge"]
SITE_FEATURES = ["O-H below 76", "O-H below 80", "O-H below 85", "second BDE"]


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


def featurize(smiles: Iterable[object], quantum: bool) -> Features:
    """The features of SMILES as users write them. Raises on one that is refused."""
    return features_of(accepted_compounds(smiles, Options() if quantum else None), quantum)


def features_of_set(data: DataSet, quantum: bool) -> Features:
    """The features of a set's rows, from the PM7 records that it holds."""
    smiles, records = data.table["smiles"], with_records(data).records if quantum else {}
    found = zip(smiles, accepted_compounds(smiles, None), strict=True)
    return features_of([replace(c, record=records.get(text)) for text, c in found], quantum)


def features_of(found: list[Compound], quantum: bool) -> Features:
    """The features of compounds that were not refused."""
    rows, *prints = zip(*(_from_structure(compound.smiles) for compound in found), strict=True)
    table = pd.DataFrame(np.array(rows), columns=[*MOTIFS, *SHAPE, *RDKIT_FAST])
    if quantum:
        values = [_from_record(c.smiles, c.record or Record()) for c in found]
        table = table.join(pd.DataFrame(values, columns=QUANTUM + SITE_FEATURES, dtype=float))
    return Features(table, dict(zip(KINDS, map(Fingerprints.of, prints), strict=True)))


@lru_cache(maxsize=20_000)
def _from_structure(smiles: str) -> tuple[np.ndarray, ...]:
    mol = Chem.MolFromSmiles(smiles)
    shape = [_largest_conjugated_system(mol), mol.GetNumHeavyAtoms(), Chem.GetFormalCharge(mol)]
    row = np.concatenate([motif_counts(mol), shape, rdkit_values(mol, RDKIT_FAST)])
    return row, *(set_columns(mol, kind) for kind in KINDS)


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
