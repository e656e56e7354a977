"""What to call a set's compounds on a page."""

from functools import cache

import pandas as pd

from antiox.chemistry.names import names_by_key
from antiox.chemistry.structures import inchikey
from antiox.datasets.dataset import DataSet
from antiox.datasets.published import published_file


def names(data: DataSet) -> pd.DataFrame:
    """Each compound's `name` and how it was `matched`. Without a name, its SMILES stands in."""
    given = data.table.reindex(columns=["name"])["name"].fillna("")
    rows = [
        (name, "as given") if name else name_of(smiles)
        for name, smiles in zip(given, data.table["smiles"], strict=True)
    ]
    return pd.DataFrame(rows, columns=["name", "matched"])


@cache
def _orac_names() -> dict[str, str]:
    if not (path := published_file("H_ORAC.csv")):
        return {}
    rows = pd.read_csv(path)
    # The file writes commas, spaces, primes and hyphens all as underscores.
    marks = {r"(?<=\d)_(?=\d)": ",", r"_(?=acid|alcohol|ether|ester)|(?<=yl)_(?=[a-z]+ate$)": " "}
    spelt = rows["Name"].str.strip().replace(marks, regex=True)
    spelt = spelt.str.replace("__", "'-").str.replace("_", "-")
    return dict(zip(rows["SMILES"].map(inchikey), spelt, strict=True))


def name_of(smiles: str) -> tuple[str, str]:
    """A compound's name and how it was matched. An asterisk marks ignored stereochemistry."""
    key = inchikey(smiles)
    if name := _orac_names().get(key) or names_by_key().get(key):
        return name, "exactly"
    if name := names_by_key().get(key[:14]):
        return f"{name}*", "without stereochemistry"
    return smiles, "not at all"
