"""A name gives the right compound or none."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from antiox.chemistry.names import tables
from antiox.chemistry.names.isomers import covers
from antiox.chemistry.names.spelling import CAS, MIN_LETTERS, plainer, spelling
from antiox.chemistry.notations import INCHI
from antiox.chemistry.structures import standardize
from antiox.support.errors import RefusedStructureError

SUGGESTIONS = 3
SIGNS = ("+", "~")  # (+)- and (-)-, as `spelling` has them


class Candidate(NamedTuple):
    """A structure that one source has under a name, and what that source calls it."""

    structure: str
    name: str
    source: str


def candidates(texts: Iterable[str]) -> dict[str, list[Candidate]]:
    """What each name or CAS number may mean: one compound, none, or several that disagree."""
    spelt = {text: _spellings(text) for text in texts}
    wanted = {sign + each for forms in spelt.values() for each in forms for sign in ("", *SIGNS)}
    entries = tables.by_spelling(wanted) if wanted else {}

    def meant(each: str) -> list[Candidate]:
        if found := _best_attested(each, entries[each]):
            return found
        # Tables call the natural gallocatechin (+)-gallocatechin.
        return [c for sign in SIGNS for c in _best_attested(sign + each, entries[sign + each])]

    return {text: distinct(next(filter(None, map(meant, spelt[text])), [])) for text in spelt}


def _spellings(text: str) -> list[str]:
    forms = [cas[1]] if (cas := CAS.fullmatch(text)) else dict.fromkeys([text, plainer(text)])
    return list(filter(None, map(spelling, forms)))


def _best_attested(spelt: str, entries: list[tables.Entry]) -> list[Candidate]:
    """Our own table settles a name. Otherwise a table's own names outrank mere synonyms."""
    ours = [entry for entry in entries if entry.source == tables.OURS]
    own = [entry for entry in entries if spelt in map(spelling, entry.names)]
    found = [Candidate(tables.notation(e), e.names[0], e.source) for e in ours or own or entries]
    # An anthocyanin's name means its flavylium ion, though some entries draw the neutral base.
    return [each for each in found if len(found) > 1 and _is_flavylium(each.structure)] or found


def _is_flavylium(structure: str) -> bool:
    with suppress(RefusedStructureError):
        return "[o+]" in standardize(structure).smiles
    return False


def distinct(found: list[Candidate]) -> list[Candidate]:
    """Less those that another repeats, or gives with more of its stereochemistry."""
    usable: list[Candidate] = []
    for each in sorted(found, key=lambda each: each.structure.startswith(INCHI)):  # a SMILES first
        with suppress(RefusedStructureError):
            standardize(each.structure)
            if not any(covers(each.structure, other.structure) for other in usable):
                usable = [o for o in usable if not covers(o.structure, each.structure)] + [each]
    return usable or found[:1]  # a refused structure goes on, for its row to say why


def nearest_spellings(text: str) -> list[str]:
    """Known names that a slip of the keys would turn into this one."""
    from rapidfuzz import distance, process

    if sum(map(str.isalpha, text)) < MIN_LETTERS:
        return []
    near = process.extract(
        text.lower(),
        tables.usual_names(),
        scorer=distance.OSA.distance,
        limit=SUGGESTIONS,
        score_cutoff=min(4, 1 + len(text) // 8),
    )
    return [name for name, _, _ in near if name != text.lower()]
