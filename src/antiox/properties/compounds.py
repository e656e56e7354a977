"""Each input as a compound: standardised or refused, and then with its PM7 record."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from rdkit import Chem

from antiox.chemistry.structures import standardize
from antiox.pm7 import batch
from antiox.pm7.record import Record
from antiox.support.errors import InputError, RefusedStructureError


@dataclass(frozen=True)
class Compound:
    """One input: its standard SMILES (empty if refused), its PM7 record and what to say of it."""

    smiles: str
    notes: tuple[str, ...]
    record: Record | None = None


def as_list(smiles: str | Iterable[object]) -> list[object]:
    """One SMILES or many, as a list."""
    if isinstance(smiles, pd.DataFrame):
        raise InputError("Pass one column of SMILES, not a whole table.")
    return [smiles] if isinstance(smiles, str | Chem.Mol) else list(smiles)


def compounds(
    smiles: str | Iterable[object],
    pm7: batch.Options | None,
    *,
    every_site: bool = False,
    geometries: bool = False,
) -> list[Compound]:
    """Standardise each input and, given options for it, get its PM7 record."""
    found = []
    for text in as_list(smiles):
        try:
            structure = standardize(text)
            found.append(Compound(structure.smiles, structure.notes))
        except RefusedStructureError as error:
            found.append(Compound("", (f"refused: {error}",)))
    if pm7 is None:
        return found
    accepted = (compound.smiles for compound in found if compound.smiles)
    records = batch.records(accepted, pm7, every_site=every_site, geometries=geometries)
    return [_with_record(c, records[c.smiles]) if c.smiles else c for c in found]


def accepted_compounds(smiles: str | Iterable[object], pm7: batch.Options | None) -> list[Compound]:
    """As `compounds`, where no row can be spared: a refusal is raised, and names its row."""
    found = compounds(smiles, pm7)
    for row, compound in enumerate(found):
        if not compound.smiles:
            raise RefusedStructureError(f"Row {row} is {compound.notes[0]}.")
    return found


def _with_record(compound: Compound, record: Record) -> Compound:
    if record.refused:
        return Compound("", (f"refused: {record.notes[0]}",))
    return Compound(compound.smiles, (*compound.notes, *record.notes), record)


def outcome(smiles: list[str], values: pd.DataFrame, notes: list[list[str]]) -> pd.DataFrame:
    """The columns that open every result: the structure that was taken, its status and notes."""
    present = values.notna()
    status = np.select([present.all(axis=1), present.any(axis=1)], ["ok", "partial"], "failed")
    joined = ["; ".join(note) for note in notes]
    return pd.DataFrame({"standard_smiles": smiles, "status": status, "note": joined})
