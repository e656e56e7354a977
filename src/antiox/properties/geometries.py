"""The relaxed structures behind a row."""

from antiox.pm7.record import Record
from antiox.properties.compounds import Compound


def geometry_file(found: list[Compound]) -> str:
    """The relaxed parent, cation, radical and anion of each compound, as the text of an SDF."""
    entries = []
    for row, compound in enumerate(found, 1):
        for species, block in (compound.record or Record()).geometries.items():
            fields = {"row": row, "standard_smiles": compound.smiles, "species": species}
            data = "".join(f">  <{name}>\n{value}\n\n" for name, value in fields.items())
            entries.append(f"row {row} {species}{block}{data}$$$$\n")
    return "".join(entries)
