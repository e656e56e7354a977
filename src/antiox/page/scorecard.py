"""The papers' printed numbers beside ours, with a verdict by one rule."""

from collections.abc import Sequence
from decimal import Decimal
from functools import cache
from typing import Any

import pandas as pd

from antiox.paths import DATA

COLUMNS = ["source", "item", "published", "ours", "verdict", "note"]
GIVEN = "taken from the paper as an input"


@cache
def printed() -> dict[tuple[str, str], str]:
    """Each printed value by its source and item, as text so that its digits are known."""
    rows = pd.read_csv(DATA / "published_values.csv", dtype=str)
    return dict(rows.set_index(["source", "item"])["published"].items())


def agrees(published: str, ours: object) -> bool:
    """A number to its printed digits; a list of names in any order and letter case."""
    if isinstance(ours, str):
        return _names(published) == _names(ours)
    last_digit = 10.0 ** int(Decimal(published).as_tuple().exponent)
    return abs(float(published) - float(str(ours))) <= last_digit / 2 + 1e-12


def agreement(published: str, ours: object, spread: Sequence[Any], erratum: bool) -> str:
    """The first word that applies. `spread` is our result under other tuning seeds."""
    if agrees(published, ours):
        return "exact"
    if erratum:
        return "erratum"
    if spread and isinstance(ours, str):
        inside = _names(published) <= set().union(*map(_names, spread))
    else:
        inside = bool(spread) and min(spread) <= float(published) <= max(spread)
    return "within spread" if inside else "differs"


def _names(text: str) -> set[str]:
    return {name.strip().casefold() for name in text.split(",")}


class Scorecard:
    """One chapter's rows of the scorecard. `changed` names parameters that are not the paper's."""

    def __init__(self, changed: str = "") -> None:
        self.caveat = changed and f"not the paper's set-up: {changed}"
        self.rows: list[tuple[str, str, str, object, str, str]] = []

    def add(
        self,
        source: str,
        item: str,
        ours: object,
        spread: Sequence[Any] = (),
        erratum: str = "",
        note: str = "",
    ) -> None:
        """`erratum` states a slip that the chapter has shown by computation."""
        if (published := printed().get((source, item))) is None:
            return  # an assay that someone has added
        notes = [self.caveat, erratum, note]
        if spread and not erratum and isinstance(ours, str):
            every = sorted({name.strip() for names in spread for name in names.split(",")})
            notes.append(f"key under some tuning seed: {', '.join(every)}")
        elif spread and not erratum:
            notes.append(f"{len(spread)} tuning seeds give {min(spread):.4f} to {max(spread):.4f}")
        judged = agreement(published, ours, spread, bool(erratum))
        self.rows.append((source, item, published, ours, judged, "; ".join(filter(None, notes))))

    def table(self) -> pd.DataFrame:
        """The rows so far."""
        return pd.DataFrame(self.rows, columns=COLUMNS, dtype=object)
