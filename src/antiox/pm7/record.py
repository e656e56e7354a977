"""What is stored of one compound's calculation, and the descriptors that follow from it."""

import json
import math
from dataclasses import asdict, dataclass, field
from typing import NamedTuple

from antiox.chemistry.enthalpies import ELECTRON, HYDROGEN_ATOM, PROTON

PROTOCOL = 1  # raise it when a change can alter a result; tests/pm7/test_protocol.py insists
MAX_ATOMS = 200  # hydrogens included


class Site(NamedTuple):
    """The heats of the radical and anion at one atom of the standard SMILES, in kcal/mol."""

    atom: int
    radical: float | None
    radical_relaxed: bool
    anion: float | None
    anion_relaxed: bool


@dataclass
class Record:
    """Heats in kcal/mol, orbital energies in eV and the dipole in debye; None where missing."""

    parent: float | None = None
    cation: float | None = None
    homo: float | None = None
    lumo: float | None = None
    dipole: float | None = None
    sites: list[Site] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    refused: bool = False
    geometries: dict[str, str] = field(default_factory=dict)  # mol blocks, by species
    final: bool = (
        True  # False after a crash or a hang: another try may succeed, so it is not stored
    )

    def to_json(self) -> str:
        """One line of JSON."""
        fields = {name: value for name, value in asdict(self).items() if name != "final"}
        return json.dumps(fields, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> "Record":
        """The inverse of `to_json`."""
        record = cls(**json.loads(text))
        record.sites = [Site(*site) for site in record.sites]
        return record

    def best_site(self, species: str) -> Site | None:
        """The site of the lowest relaxed `radical` or `anion`."""
        relaxed = [site for site in self.sites if getattr(site, f"{species}_relaxed")]
        return min(relaxed, key=lambda site: getattr(site, species), default=None)

    def bde(self, site: Site | None) -> float:
        """Equation 1 at one site."""
        return _number(site and site.radical) + HYDROGEN_ATOM - _number(self.parent)

    def pa(self, site: Site | None) -> float:
        """Equation 4 at one site."""
        return _number(site and site.anion) + PROTON - _number(self.parent)

    def descriptors(self) -> dict[str, float]:
        """The paper's nine quantum descriptors and `Hf`; NaN where a species is missing."""
        bde, pa = self.bde(self.best_site("radical")), self.pa(self.best_site("anion"))
        ip = _number(self.cation) + ELECTRON - _number(self.parent)
        ionisation = PROTON + ELECTRON - HYDROGEN_ATOM
        values = {
            "Hf": _number(self.parent),
            "HOMO": _number(self.homo),
            "LUMO": _number(self.lumo),
            "gap": _number(self.lumo) - _number(self.homo),
            "dipole": _number(self.dipole),
            "BDE": bde,
            "IP": ip,
            "PDE": bde + ionisation - ip,  # Equation 3, by way of 1 and 2
            "PA": pa,
            "ETE": bde + ionisation - pa,  # Equation 5, by way of 1 and 4
        }
        return {name: round(value, 3) for name, value in values.items()}


def _number(value: float | None) -> float:
    return math.nan if value is None else value
