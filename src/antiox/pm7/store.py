"""PM7 records on disk: the user's SQLite store, and the results that ship with the book."""

import sqlite3
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

from antiox.errors import AntioxError
from antiox.paths import DATA, cache_folder
from antiox.pm7.record import PROTOCOL, Record
from antiox.structures import structure_key

FORMAT = 1
BUNDLED = DATA / f"pm7_protocol_{PROTOCOL}.tsv"


class Store:
    """Records by structure and protocol. Each is its own transaction, so runs can share it."""

    def __init__(self, path: Path | str | None = None) -> None:
        path = path or cache_folder() / "pm7.sqlite"
        self._database = sqlite3.connect(path, timeout=120, isolation_level=None)
        try:
            (found,) = self._database.execute("PRAGMA user_version").fetchone()
        except sqlite3.DatabaseError as error:
            raise AntioxError(f"{path} cannot be read ({error}). Move it away.") from error
        if found > FORMAT:
            raise AntioxError(f"{path} has format {found}, from a later antiox. Upgrade.")
        if not found:
            self._database.execute(
                "CREATE TABLE IF NOT EXISTS records (key TEXT, protocol INT, every_site INT,"
                " smiles TEXT, record TEXT, PRIMARY KEY (key, protocol, every_site))"
            )
            self._database.execute(f"PRAGMA user_version = {FORMAT}")

    def get(self, smiles: str, every_site: bool = False) -> Record | None:
        """The record of a standard SMILES, if it has been computed."""
        row = self._database.execute(
            "SELECT record FROM records WHERE key = ? AND protocol = ? AND every_site = ?",
            (structure_key(smiles), PROTOCOL, every_site),
        ).fetchone()
        return Record.from_json(row[0]) if row else None

    def put(self, smiles: str, record: Record, every_site: bool = False) -> None:
        """Keep a record."""
        self._database.execute(
            "INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, ?)",
            (structure_key(smiles), PROTOCOL, every_site, smiles, record.to_json()),
        )

    def close(self) -> None:
        """Release the file."""
        self._database.close()


@cache
def _bundled_lines() -> dict[str, str]:
    return dict(line.split("\t") for line in BUNDLED.read_text("utf-8").splitlines())


def bundled(smiles: str) -> Record | None:
    """The shipped record of a standard SMILES, which has no geometries."""
    line = _bundled_lines().get(structure_key(smiles))
    return Record.from_json(line) if line else None


def write_bundled(records: Mapping[str, Record]) -> None:
    """Replace the shipped results. They hold hashes, never structures."""
    lines = sorted(
        f"{structure_key(smiles)}\t{replace(record, geometries={}).to_json()}\n"
        for smiles, record in records.items()
    )
    BUNDLED.write_text("".join(lines), "utf-8", newline="\n")
    _bundled_lines.cache_clear()
