"""`antiox.describe`: a row of descriptors for each structure."""

from collections.abc import Iterable

import pandas as pd

from antiox.chemistry.descriptor_names import QUANTUM, RDKIT_12, RDKIT_104
from antiox.chemistry.descriptors import rdkit_table
from antiox.chemistry.sites import HYDROXYL_KINDS
from antiox.files.inputs import of_values
from antiox.pm7 import batch
from antiox.pm7.record import Record
from antiox.properties.compounds import Compound, as_list, compounds, outcome
from antiox.properties.site_table import named_site


def describe(
    smiles: str | Iterable[object],
    *,
    pm7: bool = True,
    all_rdkit: bool = False,
    jobs: int | None = None,
    cache: bool = True,
    scheduler: str | None = None,
    online: bool = False,
) -> pd.DataFrame:
    """A row of descriptors for each structure or name, in order, with `status` and `note`.

    A structure that is refused or fails keeps its row. `all_rdkit` gives RDKit's 104 descriptors
    in place of 12, and `cache=False` ignores the store and the shipped results. `online` lets
    PubChem be asked for a name that no table knows.
    """
    options = batch.Options.of(jobs, cache, scheduler) if pm7 else None
    source = of_values(as_list(smiles), online)
    table = source.annotated(descriptor_table(compounds(source.smiles, options), pm7, all_rdkit))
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


def _best_sites(compound: Compound) -> list[str]:
    best = ((compound.record or Record()).best_site(species) for species in ("radical", "anion"))
    return [text for site in best for text in named_site(compound.smiles, site)]
