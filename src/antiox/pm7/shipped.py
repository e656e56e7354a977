"""The PM7 results that ship with the book. They hold hashes, never structures or geometries.

Keys and atom numbers are InChI's, so the results are found under any release of RDKit.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from antiox.chemistry.identity import portable_key, portable_order
from antiox.paths import DATA
from antiox.pm7.record import PROTOCOL, Record
from antiox.support.atomic import write_text

SHIPPED = DATA / f"pm7_protocol_{PROTOCOL}.tsv"


def shipped_record(smiles: str) -> Record | None:
    """The shipped record of a standard SMILES."""
    line = _lines().get(portable_key(smiles))
    if line is None:
        return None
    return _renumbered(Record.from_json(line), dict(enumerate(portable_order(smiles))))


def portable_line(smiles: str, record: Record) -> str:
    """A record as text that does not depend on how its structure is spelt."""
    numbers = {atom: number for number, atom in enumerate(portable_order(smiles))}
    return f"{portable_key(smiles)}\t{_renumbered(record, numbers).to_json()}\n"


def ship(records: Mapping[str, Record]) -> None:
    """Replace the shipped results."""
    write_text(SHIPPED, "".join(sorted(portable_line(*item) for item in records.items())))
    _lines.cache_clear()


def _renumbered(record: Record, numbers: dict[int, int]) -> Record:
    sites = sorted(site._replace(atom=numbers[site.atom]) for site in record.sites)
    return replace(record, sites=sites, geometries={})


@cache
def _lines() -> dict[str, str]:
    return dict(line.split("\t") for line in SHIPPED.read_text("utf-8").splitlines())
