"""The campaign file as a SQLite database: its schema, and opening it safely."""

import sqlite3
from pathlib import Path

from oxgang.errors import Refusal

APPLICATION_ID = int.from_bytes(b"Oxga")
VERSION = 1
_WAIT_SECONDS = 30

SCHEMA = """
CREATE TABLE campaign (seed TEXT NOT NULL, head INTEGER NOT NULL, revision INTEGER NOT NULL, players_key TEXT NOT NULL);
CREATE TABLE records (key TEXT PRIMARY KEY, revision INTEGER NOT NULL, value BLOB) WITHOUT ROWID;
CREATE INDEX records_by_revision ON records (revision);
CREATE TABLE entries (
    number INTEGER PRIMARY KEY, public INTEGER NOT NULL, replaces INTEGER, entry BLOB NOT NULL, command BLOB, rolls BLOB
);
CREATE INDEX public_entries ON entries (number) WHERE public;
CREATE TABLE changes (entry INTEGER NOT NULL, key TEXT NOT NULL, value BLOB, PRIMARY KEY (entry, key)) WITHOUT ROWID;
CREATE TABLE mentions (entry INTEGER NOT NULL, hex TEXT NOT NULL, PRIMARY KEY (entry, hex)) WITHOUT ROWID;
CREATE INDEX mentions_by_hex ON mentions (hex, entry);
"""


def new_key() -> str:
    import secrets

    return secrets.token_urlsafe(16)


def create(path: Path, seed: int) -> sqlite3.Connection:
    connection = _connect(path, "rwc")
    connection.executescript(f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION}; {SCHEMA}")
    connection.execute("INSERT INTO campaign VALUES (?, 0, 0, ?)", (str(seed), new_key()))
    return connection


def open_existing(path: Path) -> sqlite3.Connection:
    if not path.is_file():
        raise Refusal(f"There is no campaign at {path}. Check the name, or make one with: oxgang new NAME")
    try:
        connection = _connect(path, "rw")
        marks = [connection.execute(f"PRAGMA {mark}").fetchone()[0] for mark in ("application_id", "user_version")]
    except sqlite3.Error as error:
        raise explained(path, error) from error
    if marks != [APPLICATION_ID, VERSION]:
        connection.close()
        if marks[0] == APPLICATION_ID:
            raise Refusal(f"{path.name} was saved by a newer Oxgang. Upgrade Oxgang to open it.")
        raise Refusal(f"{path.name} is not an Oxgang campaign. Choose a file made by: oxgang new")
    return connection


def explained(path: Path, error: Exception) -> Refusal:
    return Refusal(f"{path.name} cannot be used as a campaign ({error}). Nothing was changed.")


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    return sqlite3.connect(
        f"{path.absolute().as_uri()}?mode={mode}",
        uri=True,
        timeout=_WAIT_SECONDS,
        isolation_level=None,
        check_same_thread=False,
    )
