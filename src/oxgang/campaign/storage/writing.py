"""What players write. It lies beside the log, so that it moves no revision, state or entry number, and so no dice."""

import os
import sqlite3

import msgspec
from msgspec.structs import replace

from oxgang import limits
from oxgang.campaign.storage import soundness
from oxgang.campaign.storage.database import Damaged
from oxgang.world.writing import Desk, Writing


def desk(db: sqlite3.Connection) -> Desk:
    match db.execute("SELECT CAST(value AS BLOB) FROM writing_desk LIMIT 2").fetchall():
        case []:
            return Desk()
        case [(value,)]:
            return soundness.decoded(value, Desk, "the switch for the players' writing")
    raise Damaged("the switch for the players' writing is there twice")


def changed(db: sqlite3.Connection, **changes: object) -> None:
    """Every change ends with this."""
    new = replace(desk(db), mark=os.urandom(8).hex(), **changes)
    db.execute("DELETE FROM writing_desk")
    db.execute("INSERT INTO writing_desk VALUES (?)", (msgspec.json.encode(new),))


def read(db: sqlite3.Connection, first: int = 0, last: int = limits.AMOUNT) -> list[Writing]:
    """Oldest first."""
    query = "SELECT id, CAST(value AS BLOB) FROM writing WHERE id BETWEEN ? AND ? ORDER BY id"
    rows = db.execute(query, (first, last)).fetchall()
    return [soundness.decoded(value, Writing, f"the players' note {id}") for id, value in rows]


def one(db: sqlite3.Connection, id: int) -> Writing | None:
    return next(iter(read(db, id, id)), None) if 0 <= id <= limits.AMOUNT else None


def count(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT count(*) FROM writing").fetchone()[0])


def put(db: sqlite3.Connection, *written: Writing) -> None:
    db.executemany("INSERT OR REPLACE INTO writing VALUES (?, ?)", ((it.id, msgspec.json.encode(it)) for it in written))
    changed(db, last_id=max([desk(db).last_id, *(it.id for it in written)]))


def remove(db: sqlite3.Connection, *ids: int) -> None:
    db.executemany("DELETE FROM writing WHERE id = ?", ((id,) for id in ids))
    changed(db)
