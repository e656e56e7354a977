"""What one cell is: a column's heading, a number, a structure, or something else."""

import re
from collections.abc import Callable, Iterable

from antiox.chemistry.notations import is_notation

Rows = list[list[object]]
# What a column holds, by its heading in lower case and without spaces or punctuation.
_ROLES = {
    "smiles": r"(canonical|isomeric|standard|cx|input|compound|mol)?smiles(string|code)?"
    r"|smile|smi|structure",
    "inchi": r"(standard|std)?inchi(string|code)?",
    "cas": r"cas(no|nr|rn|number|registrynumber)?",
    "name": r"(compound|chemical|common|molecule|substance)?names?|compounds?|substance",
}
_ANY_ROLE = re.compile("|".join(f"(?P<{name}>{words})" for name, words in _ROLES.items()))
_NUMBER = re.compile(r"[<>≤≥~]? ?[+-−]?[.,]?\d[\d.,' ]*([eE][+-]?\d+)? ?%?(±.*)?")
SHOWN = 40  # characters of a cell in a message


def simplified(heading: object) -> str:
    """A heading as it is compared."""
    return re.sub(r"[\W_]", "", str(heading).casefold())


def _caseless(heading: str) -> str:
    return " ".join(heading.casefold().split())


# The ways in which a heading may match what a user typed, the strictest first.
HEADING_FORMS: tuple[Callable[[str], str], ...] = (str, _caseless, simplified)


def strict_role(heading: object) -> str:
    """`smiles`, `inchi`, `cas` or `name` if the heading is just such a word; else nothing."""
    match = _ANY_ROLE.fullmatch(simplified(heading))
    return str(match.lastgroup) if match else ""


def role(heading: object) -> str:
    """As `strict_role`, and `smiles` for any heading that mentions them."""
    return strict_role(heading) or "smiles" * ("smiles" in simplified(heading))


def is_blank(cell: object) -> bool:
    """Whether a cell holds nothing to see."""
    return not str(cell).strip()


def is_number(cell: object) -> bool:
    """Whether a cell is a measurement, however it is typed."""
    return bool(_NUMBER.fullmatch(str(cell).strip()))


def is_structure(cell: object) -> bool:
    """Whether a cell is a structure and can be nothing else. `CCC` could be an abbreviation."""
    text = str(cell).strip()
    return not text.isalpha() and bool(re.search("[Cc]", text)) and is_notation(text)


def shown(cells: Iterable[object]) -> str:
    """The first few cells that hold something, for a message."""
    texts = [text for cell in cells if (text := str(cell).strip())]
    short = (text if len(text) <= SHOWN else f"{text[:SHOWN]}…" for text in texts[:6])
    return ", ".join(map(repr, short)) + ", …" * (len(texts) > 6)
