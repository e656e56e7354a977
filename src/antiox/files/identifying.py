"""From a column's cells to structures. A cell is a structure, or a name that is looked up."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from antiox.chemistry.names import lookup, pubchem, tables
from antiox.chemistry.names.isomers import compatible
from antiox.chemistry.names.lookup import Candidate
from antiox.chemistry.names.spelling import CAS
from antiox.chemistry.notations import is_notation
from antiox.chemistry.structures import standardize
from antiox.files.cells import is_structure, role
from antiox.files.layout import SAMPLE, holds_compounds
from antiox.support.errors import RefusedStructureError
from antiox.support.progress import tell, track

MAX_SUGGESTED = 1000  # unknown names for which near spellings are sought
# A mistyped SMILES, which is neither looked up nor sent anywhere.
_SMILES_LIKE = re.compile(
    r"(?=.*[\d=#(\[])(Cl|Br|\[[^\]]*\]|[BCNOPSFIHbcnops\d=#()@+\-/\\%.*:\s])+"
)


class Identified(NamedTuple):
    """A structure as text, or nothing, and what is to be said of how it was found."""

    structure: str
    note: str = ""


def identify_column(cells: Sequence[str], heading: str | None, online: bool) -> list[Identified]:
    """With no `heading`, as for an argument or a Python list, what can be a SMILES is one.

    In a file, `CCC` is propane only if its column is mostly SMILES.
    """
    sample = [cell for cell in cells if cell][:SAMPLE]
    headed = heading is not None and role(heading) in ("smiles", "inchi")
    if headed and (any(map(is_notation, sample)) or not holds_compounds(sample)):
        return [Identified(cell) for cell in cells]
    drawn = {cell for cell in set(cells) if is_notation(cell)}
    votes = sum(cell in drawn and len(cell) > 1 for cell in cells)  # `B` and `C` are labels
    of_structures = heading is None or 2 * votes > sum(map(bool, cells))
    if not of_structures:
        drawn = set(filter(is_structure, drawn))
    else:
        drawn |= {c for c in cells if _SMILES_LIKE.fullmatch(c) and not CAS.fullmatch(c)}
    names = list(dict.fromkeys(cell for cell in cells if cell not in drawn))
    found = dict(zip(names, identify_names([(name,) for name in names], online), strict=True))
    for name, each in found.items():
        if not each.structure and name and (heading is None or of_structures):
            found[name] = Identified("", f"not a valid SMILES, and {each.note}")
        elif not each.structure and is_notation(name):
            hint = "It could be a SMILES, but its column holds names"
            found[name] = Identified("", f"{each.note}. {hint}")
    return [Identified(cell) if cell in drawn else found[cell] for cell in cells]


def identify_names(rows: Sequence[tuple[str, ...]], online: bool) -> list[Identified]:
    """One structure from each row's name, CAS number or both, if they leave no doubt."""
    distinct = list(dict.fromkeys(rows))
    meanings = lookup.candidates({text for row in distinct for text in row if text})
    unknown = [row for row in distinct if not any(meanings.get(text) for text in row)]
    texts = list(dict.fromkeys(text for row in unknown for text in row if text))
    if texts and (lacking := tables.missing_tables()):
        tell(f"The names of {' and '.join(lacking)} could not be had, so fewer names are known.")
    down = _ask_pubchem(texts, meanings) if online else ""
    unknown = [row for row in unknown if not any(meanings.get(text) for text in row)]
    suggested = set(texts[:MAX_SUGGESTED])

    def why_not(row: tuple[str, ...]) -> str:
        near = [n for text in row if text in suggested for n in lookup.nearest_spellings(text)]
        hint = f" (the nearest: {', '.join(map(repr, near))})" if near else ""
        advice = down or ("give a SMILES" if online else "give a SMILES, or try --online")
        return f"{_quoted(row)} is no known name{hint}: {advice}" if any(row) else ""

    found = {row: Identified("", why_not(row)) for row in unknown}
    found |= {row: _agreed(row, meanings) for row in distinct if row not in found}
    return [found[row] for row in rows]


def _ask_pubchem(texts: list[str], meanings: dict[str, list[Candidate]]) -> str:
    """Adds its answers to `meanings`. Returns why it stopped early, if it did."""
    asked = [
        t for t in texts if CAS.fullmatch(t) or not (is_notation(t) or _SMILES_LIKE.fullmatch(t))
    ]
    try:
        for text in track(asked, len(asked), "PubChem"):
            meanings[text] = pubchem.ask(text)
    except pubchem.PubChemDownError as error:
        tell(f"{error}. The names that are left were not looked up there.")
        return str(error)
    return ""


def _agreed(row: tuple[str, ...], meanings: dict[str, list[Candidate]]) -> Identified:
    known = [text for text in row if meanings.get(text)]
    first, *others = (meanings[text] for text in known)
    try:
        agreed = lookup.distinct(
            [
                each
                for options in (first, *others)
                for each in options
                if all(
                    any(compatible(each.structure, other.structure) for other in rivals)
                    for rivals in (first, *others)
                )
            ]
        )
    except RefusedStructureError:  # its row will say why
        agreed = first
    if len(agreed) == 1:
        # A CAS number says more than a name does, such as that it is the racemate.
        numbered = [meanings[text] for text in known if CAS.fullmatch(text)]
        (taken,) = next((each for each in numbered if len(each) == 1), agreed)
        note = f"{_quoted(known)} was looked up as {taken.name} ({taken.source})"
        return Identified(taken.structure, note)
    every = dict.fromkeys(each for text in known for each in meanings[text])
    listed = " or ".join(f"{_drawn(c)} ({c.name}, {c.source})" for c in every)
    return Identified("", f"{_quoted(known)} may mean different compounds, {listed}: give a SMILES")


def _drawn(candidate: Candidate) -> str:
    try:
        return standardize(candidate.structure).smiles
    except RefusedStructureError:
        return candidate.structure


def _quoted(texts: Sequence[str]) -> str:
    return " with ".join(repr(text) for text in texts if text)
