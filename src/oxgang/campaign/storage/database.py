"""The campaign file as a SQLite database: its schema, connecting to it, and its failures in words."""

import os
import re
import sqlite3
from functools import cache
from pathlib import Path

from oxgang import words
from oxgang.errors import Refusal

APPLICATION_ID = int.from_bytes(b"Oxga")
VERSION = 2
"""Raising it takes a step in migrations.py."""
WAIT_SECONDS = 30
# Without fullfsync, a Mac may keep a commit in the drive's own cache.
_CAREFUL = "PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON; PRAGMA fullfsync = ON"

# `records` and `changes` keep their rowids. Without, SQLite would read a whole picture to compare a key with its key.
_FORMAT_1 = """
CREATE TABLE campaign (seed TEXT NOT NULL, head INTEGER NOT NULL, revision INTEGER NOT NULL, players_key TEXT NOT NULL);
CREATE TABLE records (key TEXT NOT NULL PRIMARY KEY, revision INTEGER NOT NULL, value BLOB);
CREATE INDEX records_by_revision ON records (revision);
CREATE TABLE entries (
    number INTEGER PRIMARY KEY, public INTEGER NOT NULL, replaces INTEGER, entry BLOB NOT NULL, command BLOB, rolls BLOB
);
CREATE INDEX public_entries ON entries (number) WHERE public;
CREATE TABLE changes (entry INTEGER NOT NULL, key TEXT NOT NULL, value BLOB, PRIMARY KEY (entry, key));
CREATE TABLE mentions (entry INTEGER NOT NULL, hex TEXT NOT NULL, PRIMARY KEY (entry, hex)) WITHOUT ROWID;
CREATE INDEX mentions_by_hex ON mentions (hex, entry);
"""
# Until format 2 is released, a table is added by a statement here, which new and upgraded files both run.
ADDED_IN_2 = """
CREATE TABLE identity (
    id TEXT NOT NULL, title TEXT NOT NULL, trail TEXT NOT NULL, changed REAL NOT NULL, seal TEXT NOT NULL
);
CREATE TABLE retired_keys (key TEXT NOT NULL PRIMARY KEY) WITHOUT ROWID;
CREATE VIRTUAL TABLE words USING fts5 (text, tokenize = 'trigram case_sensitive 1', detail = none, columnsize = 0);
CREATE TABLE unindexed (hex TEXT NOT NULL PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE writing (id INTEGER PRIMARY KEY, value BLOB NOT NULL);
CREATE TABLE writing_desk (value BLOB NOT NULL);
"""
SCHEMA = _FORMAT_1 + ADDED_IN_2


class Damaged(Exception):
    """The file holds what Oxgang would never have written. The message is a clause that says what."""


def new_key() -> str:
    import secrets

    return secrets.token_urlsafe(16)


def backups_folder(path: Path) -> Path:
    return path.parent / f"{path.name}.backups"


def journal(path: Path) -> Path:
    return path.parent / f"{path.name}-journal"


def is_writable(path: Path) -> bool:
    return os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)


def connect(path: Path, mode: str) -> sqlite3.Connection:
    """Only SQLite may open a campaign's file: closing it in any other way drops this process's locks on it."""
    # SQLite takes no host in a URI, so that of a Windows network share goes into the path.
    uri = re.sub("^file://(?!/)", "file:////", path.absolute().as_uri())
    connection = sqlite3.connect(
        f"{uri}?mode={mode}",
        uri=True,
        timeout=WAIT_SECONDS,
        isolation_level=None,
        check_same_thread=False,
    )
    connection.executescript(_CAREFUL)
    return connection


def temporary() -> sqlite3.Connection:
    """A database with no name, which is gone once it is closed."""
    connection = sqlite3.connect("", isolation_level=None, check_same_thread=False)
    connection.executescript(_CAREFUL)
    return connection


def statements(script: str) -> list[str]:
    return [statement for statement in script.split(";") if statement.strip()]


def version_of(connection: sqlite3.Connection, path: Path) -> int:
    """The format of a file that this Oxgang can use. Any other is refused."""
    application, version, pages = (
        connection.execute(f"PRAGMA {mark}").fetchone()[0] for mark in ("application_id", "user_version", "page_count")
    )
    if not pages:
        raise Refusal(f"{path.name} is empty, as when a copy or a sync has not finished.{see_backups(path)}")
    if application != APPLICATION_ID or version < 1:
        raise _foreign(path)
    if version > VERSION:
        raise Refusal(f"{path.name} was saved by a newer Oxgang. Upgrade Oxgang to open it.{see_backups(path)}")
    return int(version)


def refuse_strange_schema(connection: sqlite3.Connection, *, exact: bool = True) -> None:
    """A trigger or a view would be someone else's code. An older format is held only to having neither."""
    rows = connection.execute("SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL").fetchall()
    found = {name: _bare(str(sql)) for name, sql in rows}
    ours, their_own = _expected(SCHEMA)
    if exact and {sql for name, sql in found.items() if name not in their_own} != ours:
        raise Damaged("its tables are not the ones that Oxgang makes")
    if not all(sql in ours or sql.startswith(("CREATETABLE", "CREATEINDEX")) for sql in found.values()):
        raise Damaged("it holds more than tables")


@cache
def _expected(schema: str) -> tuple[set[str], set[str]]:
    """Its statements, and the names of the tables that SQLite's full-text search makes for itself."""
    searched = re.findall(r"CREATE VIRTUAL TABLE (\w+)", schema)
    parts = "data", "idx", "content", "docsize", "config"
    return set(map(_bare, statements(schema))), {f"{table}_{part}" for table in searched for part in parts}


def explained(path: Path, error: Exception) -> Refusal:
    name, code = path.name, error_code(error)
    if code == sqlite3.SQLITE_NOTADB:
        return _foreign(path)
    if lacks_search(error):
        return Refusal(
            f"This Python's SQLite ({sqlite3.sqlite_version}) lacks the full-text search that Oxgang needs: FTS5, in "
            "3.34 or later. Install Python from python.org or your system's packages, and start Oxgang with that. "
            "Nothing was changed."
        )
    cause = words.printable(str(error))[:300]
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        text = f"{name} is being kept busy by another program. Wait for that to finish, or close it, and try again."
    elif code == sqlite3.SQLITE_FULL:
        text = f"The disk that holds {name} is full. Free some space, and try again."
    elif getattr(error, "sqlite_errorname", "") == "SQLITE_READONLY_DBMOVED":
        text = f"{name} has been moved, renamed or deleted since it was opened. Open it again where it is now."
    elif code == sqlite3.SQLITE_READONLY and is_writable(path):
        return Refusal(
            f"{name} or its folder is read-only or, if both allow writing, its beginning is damaged. "
            f"Nothing was changed.{see_backups(path)}"
        )
    elif code == sqlite3.SQLITE_READONLY:
        text = f"{name} or its folder is read-only. Allow writing to both, or copy it to a folder of your own."
    elif code in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM):
        text = f"{name} cannot be opened. Check that you may read and write it and its folder, and that there is room."
    elif code == sqlite3.SQLITE_IOERR:
        text = f"The disk that holds {name} gave an error. Check that it is connected and not full, and try again."
    elif code in (sqlite3.SQLITE_TOOBIG, sqlite3.SQLITE_NOMEM):
        text = f"That is more than {name} can take at once. Do it in smaller parts."
    else:
        cause = "it is cut short, or part of it is garbled" if code == sqlite3.SQLITE_CORRUPT else cause
        return Refusal(f"{name} is damaged: {cause.removesuffix('.')}. Nothing was changed.{see_backups(path)}")
    return Refusal(f"{text} Nothing was changed.")


def lacks_search(error: Exception) -> bool:
    return isinstance(error, sqlite3.OperationalError) and str(error).startswith(
        ("no such module", "no such tokenizer")
    )


def error_code(error: Exception) -> int:
    """SQLite's primary result code, or 0 for another kind of error."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def _bare(sql: str) -> str:
    return re.sub(r'[\s"]', "", sql)


def _foreign(path: Path) -> Refusal:
    return Refusal(f"{path.name} is not an Oxgang campaign, or its beginning is damaged.{see_backups(path)}")


def see_backups(path: Path) -> str:
    folder = backups_folder(path)
    if os.path.isdir(folder):  # noqa: PTH112
        return f"\nIts backups are in {folder.name}. Restore one from the start page, or list them with: oxgang backups"
    return f"\nIt has no backups beside it (in {folder.name}), so look for another copy."
