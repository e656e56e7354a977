"""`antiox.describe`: a row of descriptors for each structure, or for each of its sites."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from rdkit import Chem

from antiox.descriptors import QUANTUM, RDKIT_12, RDKIT_104, rdkit_table
from antiox.errors import InputError, RefusedStructureError
from antiox.pm7 import batch
from antiox.pm7.record import Record, Site
from antiox.pm7.sites import HYDROXYL_KINDS, site_kinds
from antiox.structures import standardize

SITE_COLUMNS = ["site", "site_kind", "BDE", "BDE_quality", "PA", "PA_quality"]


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
    return [smiles] if isinstance(smiles, str) else list(smiles)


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


def _with_record(compound: Compound, record: Record) -> Compound:
    if record.refused:
        return Compound("", (f"refused: {record.notes[0]}",))
    return Compound(compound.smiles, (*compound.notes, *record.notes), record)


def describe(
    smiles: str | Iterable[object],
    *,
    pm7: bool = True,
    all_rdkit: bool = False,
    jobs: int | None = None,
    cache: bool = True,
    scheduler: str | None = None,
) -> pd.DataFrame:
    """The descriptors of each SMILES: one row for each, in order, with `status` and `note`.

    A structure that is refused or fails keeps its row. `all_rdkit` gives RDKit's 104 descriptors
    in place of 12, and `cache=False` ignores the store and the bundled results.
    """
    options = batch.Options(jobs, cache, scheduler) if pm7 else None
    table = descriptor_table(compounds(smiles, options), pm7, all_rdkit)
    return table.set_axis(smiles.index) if isinstance(smiles, pd.Series) else table


def descriptor_table(found: list[Compound], pm7: bool, all_rdkit: bool) -> pd.DataFrame:
    """One row for each compound."""
    rows = [index for index, compound in enumerate(found) if compound.smiles]
    rdkit = rdkit_table((found[row].smiles for row in rows), RDKIT_104 if all_rdkit else RDKIT_12)
    values = rdkit.set_axis(rows).reindex(range(len(found)))
    notes = [list(compound.notes) for compound in found]
    for row in rdkit.index[rdkit["MaxPartialCharge"].isna()]:
        notes[rows[row]].append("Gasteiger charges are undefined, and what rests on them is empty")
    sites = pd.DataFrame(index=values.index)
    if pm7:
        quantum = [(compound.record or Record()).descriptors() for compound in found]
        values = values.join(pd.DataFrame(quantum, columns=["Hf", *QUANTUM], dtype=float))
        columns = ["BDE_site", "BDE_site_kind", "PA_site", "PA_site_kind"]
        sites = pd.DataFrame([_best_sites(compound) for compound in found], columns=columns)
        for note, kind in zip(notes, sites["BDE_site_kind"], strict=True):
            if kind and kind not in HYDROXYL_KINDS:
                note.append(
                    f"no phenolic or enolic O-H, so BDE is that of the weakest bond, {kind}"
                )
    return pd.concat([outcome([c.smiles for c in found], values, notes), values, sites], axis=1)


def outcome(smiles: list[str], values: pd.DataFrame, notes: list[list[str]]) -> pd.DataFrame:
    """The columns that open every result: the structure that was taken, its status and notes."""
    present = values.notna()
    status = np.select([present.all(axis=1), present.any(axis=1)], ["ok", "partial"], "failed")
    joined = ["; ".join(note) for note in notes]
    return pd.DataFrame({"standard_smiles": smiles, "status": status, "note": joined})


def site_table(found: list[Compound]) -> pd.DataFrame:
    """One row for each site, indexed by its compound's position. One without sites keeps a row."""
    rows, positions = [], []
    for position, compound in enumerate(found):
        record = compound.record or Record()
        sites: list[Site | None] = [*record.sites] or [None]
        for site in sites:
            values = []
            if site:
                values = [
                    *_named_site(compound.smiles, site),
                    *_with_quality(record.bde(site), site.radical_relaxed),
                    *_with_quality(record.pa(site), site.anion_relaxed),
                ]
            rows.append(dict(zip(SITE_COLUMNS, values, strict=False)))
            positions.append(position)
    table = pd.DataFrame(rows, columns=SITE_COLUMNS)
    owners = [found[position] for position in positions]
    head = outcome(
        [c.smiles for c in owners], table[["BDE", "PA"]], [list(c.notes) for c in owners]
    )
    return head.join(table).set_axis(positions)


def geometry_file(found: list[Compound]) -> str:
    """The relaxed parent, cation, radical and anion of each compound, as the text of an SDF."""
    entries = []
    for row, compound in enumerate(found, 1):
        for species, block in (compound.record or Record()).geometries.items():
            fields = {"row": row, "standard_smiles": compound.smiles, "species": species}
            data = "".join(f">  <{name}>\n{value}\n\n" for name, value in fields.items())
            entries.append(f"row {row} {species}{block}{data}$$$$\n")
    return "".join(entries)


def _with_quality(value: float, relaxed: bool) -> tuple[float, str]:
    return round(value, 3), "" if np.isnan(value) else "relaxed" if relaxed else "estimated"


def _best_sites(compound: Compound) -> list[str]:
    best = ((compound.record or Record()).best_site(species) for species in ("radical", "anion"))
    return [text for site in best for text in _named_site(compound.smiles, site)]


def _named_site(smiles: str, site: Site | None) -> tuple[str, str]:
    if site is None:
        return "", ""
    mol = Chem.MolFromSmiles(smiles)
    mol.GetAtomWithIdx(site.atom).SetAtomMapNum(1)
    return Chem.MolToSmiles(mol, canonical=False), site_kinds(mol)[site.atom]
