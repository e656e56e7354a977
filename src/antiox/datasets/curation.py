"""From a user's rows to one target for each distinct structure, with a remark on every change."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from scipy.stats import skew

from antiox.chemistry.structures import skeletons
from antiox.datasets.study import MAX_STRUCTURES, MIN_STRUCTURES, Action, Remark, TrainingRow
from antiox.datasets.targets import Targets
from antiox.files.inputs import Input
from antiox.pm7.batch import Options
from antiox.pm7.record import Record
from antiox.properties.compounds import compounds
from antiox.support.errors import InputError

MIN_PER_CLASS = 5
LOG_SPAN = 100  # largest over smallest, from which skewed positive values are logged
CONFLICT = 0.5  # replicates disagree if their range is this many standard deviations of the set


@dataclass
class Curated:
    """The training table, and how it came about."""

    log10: bool
    compounds: list[TrainingRow] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    records: dict[str, Record] = field(default_factory=dict)


def curate(source: Input, targets: Targets, log: str, pm7: Options | None) -> Curated:
    """`log` is `auto`, `yes` or `no`. Too few structures are refused before any PM7 is spent."""
    rows = pd.DataFrame({"row": source.table.index, "name": source.names, "value": targets.values})
    rows["typed"] = source.smiles
    for options in (None, pm7) if pm7 else (None,):
        found = compounds(rows["typed"].where(rows["value"].notna() | (options is None)), options)
        rows["smiles"] = [compound.smiles for compound in found]
        if options is None:
            own = pd.DataFrame({"note": ["; ".join(compound.notes) for compound in found]})
            rows["note"] = source.annotated(own)["note"]
        else:
            for row in rows.index[
                rows["value"].notna() & (rows["typed"] != "") & (rows["smiles"] == "")
            ]:
                rows.loc[row, "note"] = found[row].notes[0]
        usable = rows["value"].notna() & (rows["smiles"] != "")
        _refuse_hopeless(rows[usable], len(rows), targets.classify)
    rows["note"] = [
        "; ".join(filter(None, pair)) for pair in zip(rows["note"], targets.notes, strict=True)
    ]

    result = Curated(_takes_log(rows["value"][usable], log, targets.classify))
    result.records = {compound.smiles: compound.record for compound in found if compound.record}
    rows["target"] = np.log10(rows["value"].where(usable)) if result.log10 else rows["value"]

    def remark(some: pd.DataFrame, action: Action, detail: str = "") -> None:
        result.remarks += [
            Remark(
                row=r.row,
                name=r.name,
                structure=r.smiles or r.typed,
                action=action,
                detail=detail or r.note,
            )
            for r in some.itertuples()
        ]

    remark(rows[~usable], "left out")
    remark(rows[usable & (rows["note"] != "")], "changed")
    spread = rows["target"][usable].std()
    for smiles, group in rows[usable].groupby("smiles", sort=False):
        target, values = group["target"].median(), ", ".join(f"{v:g}" for v in group["value"])
        if targets.classify and target == 0.5:
            remark(group, "left out", f"its replicates are evenly split: {values}")
            continue
        if len(group) > 1:
            apart = np.ptp(group["target"]) > CONFLICT * spread
            remark(group, "conflict" if apart else "merged", f"the median of {values} was taken")
        name = next(filter(None, group["name"]), "")
        result.compounds.append(TrainingRow(smiles=smiles, name=name, target=target))
    merged = pd.DataFrame(
        [(c.smiles, c.target) for c in result.compounds], columns=["smiles", "value"]
    )
    _refuse_hopeless(merged, len(rows), targets.classify)
    result.remarks.sort(key=lambda remark: remark.row)
    return result


def _refuse_hopeless(usable: pd.DataFrame, total: int, classify: bool) -> None:
    if usable["smiles"].nunique() > MAX_STRUCTURES:
        raise InputError(f"A study takes at most {MAX_STRUCTURES:,} structures. Take a sample.")
    distinct = pd.Series(skeletons(usable["smiles"]), usable.index)
    if distinct.nunique() < MIN_STRUCTURES:
        raise InputError(
            f"A study needs at least {MIN_STRUCTURES} distinct structures with a value,"
            f" isomers of one skeleton counted once. The {total} rows give {distinct.nunique()}."
            f" {total - len(usable)} rows have no usable structure or value."
        )
    if usable["value"].nunique() < 2:
        raise InputError(
            "The target is constant. A study needs values that differ between compounds."
        )
    if classify and distinct.groupby(usable["value"]).nunique().min() < MIN_PER_CLASS:
        raise InputError(f"A study needs at least {MIN_PER_CLASS} structures in each class.")


def _takes_log(values: pd.Series, log: str, classify: bool) -> bool:
    possible = not classify and values.min() > 0
    if log == "yes" and not possible:
        raise InputError("--log yes needs values that are all above zero, and not classes.")
    if log != "auto" or not possible:
        return log == "yes"
    return bool(
        values.max() >= LOG_SPAN * values.min() and abs(skew(np.log(values))) < skew(values)
    )
