"""Names and CAS numbers, from the offline table of the `chemicals` package."""

import pathlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.metadata import distribution

from rdkit import Chem, rdBase

TABLES = ("example user db", "pubchem small", "pubchem large")  # the best curated first
CAS, SMILES, INCHI, INCHIKEY, COMMON_NAME = 1, 4, 5, 6, 8  # columns; synonyms follow
GREEK = str.maketrans({"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "−": "-", "′": "'"})


def _rows(columns: int = -1) -> Iterator[list[str]]:
    for table in TABLES:
        path = f"chemicals/Identifiers/chemical identifiers {table}.tsv"
        with pathlib.Path(str(distribution("chemicals").locate_file(path))).open(
            encoding="utf-8"
        ) as lines:
            yield from (line.rstrip("\n").split("\t", columns) for line in lines)


@cache
def names_by_key() -> dict[str, str]:
    """Common names by InChIKey, and by its first block for a match that ignores stereochemistry."""
    names: dict[str, str] = {}
    for row in _rows(COMMON_NAME + 1):
        names.setdefault(row[INCHIKEY], row[COMMON_NAME])
        block = row[INCHIKEY][:14]
        names[block] = min(names.get(block, row[COMMON_NAME]), row[COMMON_NAME], key=len)
    return {key: name for key, name in names.items() if name}


def look_up(texts: Iterable[str]) -> dict[str, list[str]]:
    """The SMILES of every compound that each name or CAS number may mean.

    A compound's own CAS number or common name outranks another compound's synonym.
    """
    spelling = {text: " ".join(text.lower().translate(GREEK).split()) for text in texts}
    wanted = set(spelling.values()) - {""}
    own: dict[str, dict[str, list[str]]] = defaultdict(dict)
    synonym: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for row in _rows() if wanted else []:
        for name in wanted.intersection((row[CAS], row[COMMON_NAME].lower())):
            own[name].setdefault(row[INCHIKEY][:14], row)
        for name in wanted.intersection(row[INCHIKEY + 1 :]):
            synonym[name].setdefault(row[INCHIKEY][:14], row)
    return {
        text: [_smiles(row) for row in (own[name] or synonym[name]).values()]
        for text, name in spelling.items()
    }


def _smiles(row: list[str]) -> str:
    # The table's SMILES has the usual tautomer, but only its InChI has the stereochemistry.
    with rdBase.BlockLogs():
        mols = Chem.MolFromInchi(f"InChI=1S/{row[INCHI]}"), Chem.MolFromSmiles(row[SMILES])
    if all(mols) and len({Chem.MolToSmiles(mol, isomericSmiles=False) for mol in mols}) == 1:
        return str(Chem.MolToSmiles(mols[0]))
    return row[SMILES]
