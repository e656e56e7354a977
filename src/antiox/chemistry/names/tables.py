"""The tables of names: our own, Phenol-Explorer, FooDB, and PubChem's as `chemicals` ships it."""

import csv
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache
from importlib.metadata import distribution
from itertools import chain
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

import numpy as np
from rdkit import Chem, rdBase

from antiox.chemistry.names import spelling as spell
from antiox.chemistry.names.plausibility import fits_its_name
from antiox.chemistry.notations import INCHI
from antiox.chemistry.structures import standardize
from antiox.paths import DATA
from antiox.support import downloads
from antiox.support.errors import RefusedStructureError

OURS, PHENOL_EXPLORER, FOODB, CHEMICALS = "our table", "Phenol-Explorer", "FooDB", "PubChem's table"
FILES = {PHENOL_EXPLORER: "food_pps.csv", FOODB: "FooDB_polyphenol_list_3072.csv"}
_CHEMICALS_FILES = ("example user db", "pubchem small", "pubchem large")  # the best curated first
_CAS, _SMILES, _INCHI, _KEY, _IUPAC, _NAME = 1, 4, 5, 6, 7, 8  # columns; synonyms follow
_COLUMNS = _NAME + 1 + spell.SYSTEMATIC_SYNONYMS
_NAMING = (_CAS, *range(_IUPAC, _COLUMNS))
SPELLINGS_DIFFER_BY = 4  # characters, between two names of one compound in one table


class Entry(NamedTuple):
    """One compound of one table. `names` are the table's own for it, the usual one first."""

    source: str
    structure: str
    names: tuple[str, ...]
    synonyms: tuple[str, ...] = ()


def by_spelling(spellings: Collection[str]) -> dict[str, list[Entry]]:
    """The entries that have each spelling as a name, a trusted synonym or a CAS number."""
    found: dict[str, list[Entry]] = {each: [] for each in spellings}
    wanted = {spell.signatures(each.encode()) for each in spellings}
    hits = np.nonzero(np.isin(_signature_hashes(), list(map(hash, wanted))))
    lines = ((_chemicals_lines()[row], _NAMING[column]) for row, column in zip(*hits, strict=True))
    sifted = dict.fromkeys(
        line
        for line, column in lines
        if spell.spelling(line.split(b"\t", column + 1)[column].decode()) in found
    )
    for entry in [*(entry for _, entry in small_tables()), *map(_chemicals_entry, sifted)]:
        names = (*entry.names, *entry.synonyms)
        likely = (name for name in names if spell.signatures(name.encode()) in wanted)
        for each in found.keys() & map(spell.spelling, likely):
            found[each] += [entry] * _is_plausible(entry)
    return found


def by_skeleton(skeletons: Collection[str]) -> dict[str, list[Entry]]:
    """The entries whose InChIKey starts with each skeleton."""
    found: dict[str, list[Entry]] = {skeleton: [] for skeleton in skeletons}
    for skeleton, entry in small_tables():
        if skeleton in found and _is_plausible(entry):
            found[skeleton].append(entry)
    for skeleton, entries in found.items():
        entries += map(_chemicals_entry, _chemicals_by_skeleton().get(skeleton.encode(), []))
    return found


@cache
def usual_names() -> list[str]:
    """Every table's usual name for each of its compounds, in lower case."""
    names = [name for _, entry in small_tables() for name in entry.names]
    names += [line.split(b"\t", _NAME + 1)[_NAME].decode() for line in _chemicals_lines()]
    return list(dict.fromkeys(name.lower() for name in names))


def missing_tables() -> list[str]:
    """Those of the downloaded tables that cannot be had."""
    return [source for source in FILES if source not in {e.source for _, e in small_tables()}]


@cache
def small_tables() -> list[tuple[str, Entry]]:
    """All entries but PubChem's, each with its skeleton."""
    found = []
    for row in _rows(DATA / "common_names.csv"):
        names = (row["name"], *filter(None, row["also"].split(";")))
        with rdBase.BlockLogs():
            skeleton = Chem.MolToInchiKey(Chem.MolFromSmiles(row["smiles"]))[:14]
        found.append((skeleton, Entry(OURS, row["smiles"], names)))
    columns = {PHENOL_EXPLORER: ("inchi", "inchikey"), FOODB: ("smiles", "inchi_key")}
    for source, (structure, key) in columns.items():
        by_key = defaultdict(list)
        if FILES[source] not in downloads.sources() or downloads.missing(FILES[source]):
            continue
        for row in _rows(downloads.fetch(FILES[source])):
            if row[structure] not in ("", "NA") and spell.is_a_name(row["compound_name"]):
                entry = Entry(source, row[structure], (row["compound_name"].strip(),))
                by_key[row[key].removeprefix("InChIKey=")].append(entry)
        for inchi_key, entries in by_key.items():
            # FooDB gives many derivatives the structure of their parent, whose name is shorter.
            limit = min(len(entry.names[0]) for entry in entries) + SPELLINGS_DIFFER_BY
            found += [(inchi_key[:14], entry) for entry in entries if len(entry.names[0]) <= limit]
    return found


def _is_plausible(entry: Entry) -> bool:
    return entry.source not in FILES or fits_its_name(entry.structure, entry.names[0])


def _rows(path: Path) -> Iterator[dict[str, str]]:
    return csv.DictReader(path.read_text("utf-8").splitlines())


@cache
def _chemicals_lines() -> list[bytes]:
    folder = Path(str(distribution("chemicals").locate_file("chemicals/Identifiers")))
    files = (folder / f"chemical identifiers {name}.tsv" for name in _CHEMICALS_FILES)
    return [line for file in files for line in file.read_bytes().splitlines()]


@cache
def _signature_hashes() -> np.ndarray:
    """A row for each line, with the hash of the signature in each of its `_NAMING` columns."""
    padding, naming = b"\t#" * _COLUMNS, itemgetter(*_NAMING)
    rows = (
        naming((spell.signatures(x) + padding).split(b"\t", _COLUMNS)) for x in _chemicals_lines()
    )
    return np.fromiter(map(hash, chain.from_iterable(rows)), np.int64).reshape(-1, len(_NAMING))


@cache
def _chemicals_by_skeleton() -> dict[bytes, list[bytes]]:
    found = defaultdict(list)
    for line in _chemicals_lines():
        found[line.split(b"\t", _KEY + 1)[_KEY][:14]].append(line)
    return found


def _chemicals_entry(line: bytes) -> Entry:
    row = line.decode().split("\t", _COLUMNS)[:_COLUMNS]
    names = [name for name in (row[_NAME], row[_IUPAC]) if spell.is_a_name(name)]
    listed = enumerate(row[_NAME + 1 :])
    synonyms = [name for position, name in listed if spell.is_trusted_synonym(name, position)]
    if "/b" not in row[_INCHI] and "/t" not in row[_INCHI]:  # then it is no one isomer
        names = [
            spell.without_stereo_prefix(n) if spell.claims_stereochemistry(n) else n for n in names
        ]
        synonyms = [name for name in synonyms if not spell.claims_stereochemistry(name)]
    structure = f"{row[_SMILES]} {INCHI}1S/{row[_INCHI]}"
    return Entry(CHEMICALS, structure, (*names, row[_CAS]), tuple(synonyms))


def notation(entry: Entry) -> str:
    """An entry's structure, as a SMILES or an InChI."""
    if entry.source != CHEMICALS:
        return entry.structure
    # Its SMILES has the usual tautomer, but in many rows only its InChI has the stereochemistry.
    smiles, inchi = entry.structure.split(" ", 1)
    with suppress(RefusedStructureError):
        forms = (standardize(each).smiles for each in (smiles, inchi))
        if len({Chem.CanonSmiles(form, useChiral=0) for form in forms}) == 1:
            return standardize(inchi).smiles if "." not in smiles else inchi
    return smiles
