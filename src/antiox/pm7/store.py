"""The user's store of PM7 records: one SQLite file, which may stand for hours of computing."""

import hashlib
import os
import sqlite3
from functools import cached_property
from pathlib import Path

from antiox.paths import cache_folder
from antiox.pm7.record import PROTOCOL, Record
from antiox.support.errors import AntioxError
from antiox.support.progress import tell_once

FORMAT = 1


class Store:
    """Records by structure and protocol. Each is its own transaction, so runs can share it.

    The file is opened at first use. After any fault it is only read, so a damaged store is left
    as it was found, and the run goes on without it.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or cache_folder() / "pm7.sqlite"
        self._writable = True

    def get(self, smiles: str, every_site: bool = False) -> Record | None:
        """The record of a standard SMILES, if it has been computed."""
        if not os.path.exists(self.path) or self._database is None:  # noqa: PTH110 (never raises)
            return None
        try:
            row = self._database.execute(
                "SELECT record FROM records WHERE key = ? AND protocol = ? AND every_site = ?",
                (_key(smiles), PROTOCOL, every_site),
            ).fetchone()
            return Record.from_json(row[0]) if row else None
        except (sqlite3.Error, ValueError, TypeError) as error:
            self._stop_writing("read", error)
            return None

    def put(self, smiles: str, record: Record, every_site: bool = False) -> None:
        """Add a record."""
        if self._database is None or not self._writable:
            return
        try:
            self._database.execute(
                "INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, ?)",
                (_key(smiles), PROTOCOL, every_site, smiles, record.to_json()),
            )
        except sqlite3.Error as error:
            self._stop_writing("written", error)

    def close(self) -> None:
        """Release the file."""
        if database := vars(self).get("_database"):
            database.close()

    @cached_property
    def _database(self) -> sqlite3.Connection | None:
        database = None
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            database = sqlite3.connect(self.path, timeout=120, isolation_level=None)
            (found,) = database.execute("PRAGMA user_version").fetchone()
            if not found:
                database.execute(
                    "CREATE TABLE IF NOT EXISTS records (key TEXT, protocol INT, every_site INT,"
                    " smiles TEXT, record TEXT, PRIMARY KEY (key, protocol, every_site))"
                )
                database.execute(f"PRAGMA user_version = {FORMAT}")
        except (sqlite3.Error, OSError) as error:
            if database:
                database.close()
            self._stop_writing("opened", error)
            return None
        if found > FORMAT:
            database.close()
            raise AntioxError(f"{self.path} has format {found}, from a later antiox. Upgrade.")
        return database

    def _stop_writing(self, verb: str, error: Exception) -> None:
        if self._writable:
            tell_once(
                f"The PM7 store {self.path} cannot be {verb} ({error}). It is left as it is, and"
                " new results are delivered but not stored. If it is damaged, move it away."
            )
        self._writable = False


def _key(standard_smiles: str) -> str:
    # A record numbers its atoms as this very spelling does, so another spelling must miss.
    return hashlib.sha256(standard_smiles.encode()).hexdigest()[:20]
