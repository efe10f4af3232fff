"""Committing changes, and taking them back.

The world is a set of JSON records: one for each hex, under its label, and a few whose keys begin with "@".
Beside each entry, `changes` holds the other version of every record that it touched: the old one while the
entry stands, the new one once it is undone. Undo and redo are therefore the same swap.
"""

import sqlite3
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from oxgang.campaign import database
from oxgang.campaign.entry import Entry, faces
from oxgang.dice.source import Roll
from oxgang.rules.rulebook import Rulebook, Ruleset
from oxgang.rules.scene import Sheet, World
from oxgang.world.hex import Hex
from oxgang.world.party import Party

Records = Mapping[str, bytes | None]
"""Encoded records by key. None is one that does not exist."""

SHEET, RULES, PARTY, PICTURE = "@sheet", "@rules", "@party", "@picture"
_IS_HEX = "key < '@'"
_BRIEF_ROLLS = 50_000
_encode = msgspec.json.encode
_decode_hex = msgspec.json.Decoder(Hex).decode


class Store:
    """One open campaign file. Everything but `close` needs a `transaction`, which one thread holds at a time."""

    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self.path = path
        self.db = connection
        self._lock = threading.RLock()

    def close(self) -> None:
        with self._lock:
            self.db.close()

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[None]:
        """All or nothing. One begun inside another is part of it."""
        with self._lock:
            if self.db.in_transaction:
                yield
                return
            try:
                self.db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                try:
                    yield
                    self.db.execute("COMMIT")
                finally:
                    self.db.rollback()
            except (sqlite3.Error, msgspec.DecodeError) as error:
                raise database.explained(self.path, error) from error

    @contextmanager
    def reading(self) -> Iterator[World]:
        with self.transaction():
            yield self.world()

    @property
    def seed(self) -> int:
        return int(self._one("SELECT seed FROM campaign"))

    @property
    def head(self) -> int:
        """The number of the latest entry that stands."""
        return int(self._one("SELECT head FROM campaign"))

    @property
    def revision(self) -> int:
        """Goes up with every commit, undo and redo."""
        return int(self._one("SELECT revision FROM campaign"))

    @property
    def players_key(self) -> str:
        """The key in the players' link. It is outside the log, so that undo cannot bring back a renewed one."""
        return str(self._one("SELECT players_key FROM campaign"))

    def renew_players_key(self) -> None:
        self.db.execute("UPDATE campaign SET players_key = ?", (database.new_key(),))

    @property
    def can_redo(self) -> bool:
        return self._one("SELECT 1 FROM entries WHERE number = ?", self.head + 1) is not None

    def record(self, key: str) -> bytes | None:
        value: bytes | None = self._one("SELECT value FROM records WHERE key = ?", key)
        return value

    def world(self, rewound: Records | None = None) -> World:
        """The world as it stands or, given the old versions of some records, as it stood."""
        old = rewound or {}

        def record(key: str) -> bytes | None:
            return old[key] if key in old else self.record(key)

        def read(label: str) -> Hex | None:
            return None if (value := record(label)) is None else _decode_hex(value)

        def read_all() -> Iterator[Hex]:
            for key, value in self.db.execute(f"SELECT key, value FROM records WHERE {_IS_HEX}"):
                if (value := old.get(key, value)) is not None:
                    yield _decode_hex(value)

        sheet = msgspec.json.decode(record(SHEET) or b"", type=Sheet)
        party = msgspec.json.decode(record(PARTY) or b"", type=Party)
        return World(sheet, _rulebook(record(RULES) or b""), party, read, read_all)

    def changed_since(self, revision: int) -> list[str]:
        """The keys of the records written after `revision`."""
        return [key for (key,) in self.db.execute("SELECT key FROM records WHERE revision > ?", (revision,))]

    def write(self, records: Records) -> None:
        """Set records with no entry, as when a campaign is founded."""
        self.db.execute("UPDATE campaign SET revision = revision + 1")
        revision = self.revision
        rows = ((key, revision, value) for key, value in records.items())
        self.db.executemany("INSERT OR REPLACE INTO records VALUES (?, ?, ?)", rows)

    def commit(self, entry: Entry, records: Records, command: bytes | None, mentions: Iterable[str]) -> None:
        """Add `entry` after the head, in place of whatever could have been redone."""
        number = entry.number
        for table, column in (("entries", "number"), ("changes", "entry"), ("mentions", "entry")):
            self.db.execute(f"DELETE FROM {table} WHERE {column} >= ?", (number,))
        body = _encode(replace(entry, rolls=(), dice=()))
        row = (number, entry.public, entry.replaces, body, command, _encode(entry.rolls))
        self.db.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)", row)
        self.db.executemany("INSERT OR IGNORE INTO mentions VALUES (?, ?)", ((number, hex) for hex in mentions))
        self._swap(number, records, head=number)

    def undo(self) -> None:
        self._swap(self.head, self.changes(self.head), head=self.head - 1)

    def redo(self) -> None:
        self._swap(self.head + 1, self.changes(self.head + 1), head=self.head + 1)

    def changes(self, number: int) -> dict[str, bytes | None]:
        return dict(self.db.execute("SELECT key, value FROM changes WHERE entry = ?", (number,)))

    def command(self, number: int) -> bytes | None:
        """The command of an entry that rolled dice, to play it again."""
        value: bytes | None = self._one("SELECT command FROM entries WHERE number = ?", number)
        return value

    def entries(
        self,
        limit: int | None = None,
        before: int | None = None,
        hex: str | None = None,
        *,
        public: bool = False,
        brief: bool = False,
    ) -> list[Entry]:
        """The latest entries that stand, newest first. `public` leaves out those that a reroll replaced."""
        head = self.head
        order = "m.entry" if hex else "e.number"
        rows = self.db.execute(
            f"""SELECT e.entry, CASE WHEN :brief AND length(e.rolls) > {_BRIEF_ROLLS} THEN '[]' ELSE e.rolls END,
                    EXISTS (SELECT 1 FROM entries WHERE number = e.number + 1 AND number <= :head AND replaces) AS gone
                FROM entries e {"JOIN mentions m ON m.entry = e.number AND m.hex = :hex" if hex else ""}
                WHERE {order} <= :last {"AND e.public AND NOT gone" if public else ""}
                ORDER BY {order} DESC LIMIT :limit""",
            {
                "brief": brief,
                "head": head,
                "hex": hex,
                "last": head if before is None else max(0, min(head, before - 1)),
                "limit": -1 if limit is None else max(0, min(limit, head)),
            },
        )
        entries = []
        for body, encoded, gone in rows:
            rolls = msgspec.json.decode(encoded, type=tuple[Roll, ...])
            entry = msgspec.json.decode(body, type=Entry)
            entries.append(replace(entry, rolls=rolls, dice=faces(rolls), replaced=bool(gone)))
        return entries

    def _swap(self, number: int, records: Records, head: int) -> None:
        differing = {key: (old, new) for key, new in records.items() if (old := self.record(key)) != new}
        rows = ((number, key, old) for key, (old, _) in differing.items())
        self.db.executemany("INSERT OR REPLACE INTO changes VALUES (?, ?, ?)", rows)
        self.write({key: new for key, (_, new) in differing.items()})
        self.db.execute("UPDATE campaign SET head = ?", (head,))

    def _one(self, query: str, *parameters: object) -> Any:
        row = self.db.execute(query, parameters).fetchone()
        return None if row is None else row[0]


def records_of(world: World) -> dict[str, bytes | None]:
    """Every record that an action may have changed."""
    records = {label: None if hex is None else _encode(hex) for label, hex in world.changed.items()}
    records |= {SHEET: _encode(world.sheet), RULES: _encode(world.book.own), PARTY: _encode(world.party)}
    if world.new_picture is not None:
        records[PICTURE] = _encode(world.new_picture) if world.new_picture else None
    return records


@lru_cache(maxsize=8)
def _rulebook(record: bytes) -> Rulebook:
    return Rulebook(msgspec.json.decode(record, type=Ruleset))
