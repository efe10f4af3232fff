"""Committing changes, and taking them back.

The world is a set of JSON records: one for each hex, and others by kind (see keys.py).
Beside each entry, `changes` holds the other version of every record that it touched: the old one while the
entry stands, the new one once it is undone. Undo and redo are therefore the same swap. A long record's
other version is kept as a patch (see patches.py).
"""

from collections.abc import Iterable, Iterator, Mapping, Set
from contextlib import contextmanager, suppress
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from oxgang.campaign.entry import Entry, WouldDiscard, faces
from oxgang.campaign.storage import index, keys, patches, soundness, undone
from oxgang.campaign.storage.database import Damaged
from oxgang.campaign.storage.file import File
from oxgang.campaign.storage.keys import PARTY as PARTY
from oxgang.campaign.storage.keys import RULES as RULES
from oxgang.campaign.storage.keys import SHEET as SHEET
from oxgang.dice.source import Roll
from oxgang.errors import Refusal
from oxgang.progress import counted
from oxgang.rules.records import Kind, R, Which, is_among
from oxgang.rules.rulebook import Rulebook, Ruleset
from oxgang.rules.scene import World
from oxgang.world.hex import Hex

Records = Mapping[str, bytes | None]
"""Encoded records by key. None is one that does not exist."""

_IS_HEX = "key < '@'"
# SQLite lets any column hold any type, and the file may be anyone's.
_KEY, _VALUE = "CAST(key AS TEXT)", "CAST(value AS BLOB)"
_IMPORTS = ("import", "add-tables")
_BRIEF_ROLLS = 50_000
_PAGE = 2_000
_encode = msgspec.json.encode


class Store(File):
    """The records and the log in one open campaign file."""

    @contextmanager
    def reading(self) -> Iterator[World]:
        with self.transaction():
            yield self.world()

    def unlocked(self) -> World:
        """A world that holds the file only while it reads a hex, so that no action waits for a long preview."""
        with self.reading() as held:
            pass

        near: dict[str, bytes | None] = {}

        def read(label: str) -> Hex | None:
            # A route reads hexes by the hundred, so each visit to the file brings back those numbered alike.
            if value := near.get(label):
                with suppress(Damaged):
                    return soundness.hex(label, value, held.book)
            with self.transaction():
                near.update(self.starting(label[:-1]) if keys.is_hex(label) and label[1:] else {})
                return held.get(label)

        def read_all() -> Iterator[Hex]:
            with self.transaction():
                return iter(list(held.hexes()))

        return World(held.sheet, held.book, held.party, read, read_all, _Stored(self, {}))

    @property
    def can_redo(self) -> bool:
        return self._one("SELECT 1 FROM entries WHERE number = ?", self.head + 1) is not None

    def record(self, key: str) -> bytes | None:
        value: bytes | None = self._one(f"SELECT {_VALUE} FROM records WHERE key = ?", key)
        return value

    def world(self, rewound: Records | None = None) -> World:
        """The world as it stands or, given the old versions of some records, as it stood."""
        old = rewound or {}

        def record(key: str) -> bytes | None:
            return old[key] if key in old else self.record(key)

        def read(label: str) -> Hex | None:
            return None if label >= "@" or (value := record(label)) is None else soundness.hex(label, value, book)

        def read_all() -> Iterator[Hex]:
            for key, value in self._hex_records():
                if (value := old.get(key, value)) is not None:
                    yield soundness.hex(key, value, book)

        book = _rulebook(record(RULES))
        party = soundness.party(record(PARTY), lambda label: record(label) is not None)
        return World(soundness.sheet(record(SHEET)), book, party, read, read_all, _Stored(self, old))

    def _hex_records(self) -> Iterator[tuple[str, bytes | None]]:
        """A page at a time, since the rows of a large map take more memory than what is made of them."""
        query = f"SELECT {_KEY}, {_VALUE} FROM records WHERE {_IS_HEX} ORDER BY key LIMIT {_PAGE}"
        onward = query.replace("WHERE", "WHERE key > ? AND")
        rows = self.db.execute(query).fetchall()
        while rows:
            yield from rows
            rows = self.db.execute(onward, (rows[-1][0],)).fetchall() if len(rows) == _PAGE else []

    def labels(self) -> list[str]:
        return [key for (key,) in self.db.execute(f"SELECT {_KEY} FROM records WHERE {_IS_HEX} AND value IS NOT NULL")]

    def starting(self, first: str, containing: bytes = b"") -> dict[str, bytes | None]:
        """The records whose keys begin with `first`, and which have `containing` in them."""
        query = f"""SELECT {_KEY}, {_VALUE} FROM records
            WHERE key >= :first AND key < :first || CAST(x'ff' AS TEXT) AND instr({_VALUE}, :containing)"""
        return dict(self.db.execute(query, {"first": first, "containing": containing or b"{"}))

    def among(self, named: Set[str], containing: bytes) -> dict[str, bytes | None]:
        """The records with these keys, which have `containing` in them."""
        marks = ",".join("?" * len(named))
        query = f"SELECT {_KEY}, {_VALUE} FROM records WHERE key IN ({marks}) AND instr({_VALUE}, ?)"
        return dict(self.db.execute(query, (*named, containing or b"{")))

    def other_keys(self) -> list[str]:
        """Those of the records that are neither hexes nor the single ones."""
        query = f"SELECT {_KEY} FROM records WHERE NOT {_IS_HEX} AND value IS NOT NULL ORDER BY key"
        return [key for (key,) in self.db.execute(query) if key not in keys.SINGLE]

    def changed_since(self, revision: int) -> list[str]:
        """The keys of the records written after `revision`."""
        return [key for (key,) in self.db.execute(f"SELECT {_KEY} FROM records WHERE revision > ?", (revision,))]

    def write(self, records: Records) -> None:
        """Set records with no entry, as when a campaign is founded."""
        self._write(counted(records.items()))
        index.pass_over(self.db, records)

    def _write(self, records: Iterable[tuple[str, bytes | None]]) -> None:
        self.db.execute("UPDATE campaign SET revision = revision + 1")
        revision = self.revision
        rows = ((key, revision, value) for key, value in records)
        self.db.executemany(
            """INSERT INTO records VALUES (?, ?, ?)
                ON CONFLICT (key) DO UPDATE SET revision = excluded.revision, value = excluded.value""",
            rows,
        )

    def commit(self, entry: Entry, records: Records, command: bytes | None, mentions: Iterable[str]) -> None:
        """Add `entry` after the head, in place of whatever could have been redone."""
        number = entry.number
        self._mind_undone(number)
        for table, column in (("entries", "number"), ("changes", "entry"), ("mentions", "entry")):
            self.db.execute(f"DELETE FROM {table} WHERE {column} >= ?", (number,))
        body = _encode(replace(entry, rolls=(), dice=()))
        row = (number, entry.public, entry.replaces, body, command, _encode(entry.rolls))
        self.db.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)", row)
        self.db.executemany("INSERT OR IGNORE INTO mentions VALUES (?, ?)", ((number, hex) for hex in mentions))
        if entry.action in _IMPORTS:
            self._backups_due.add("import")
        try:
            differing = self._swap(number, records, head=number)
        except Damaged as fault:
            raise Refusal(f"That was not done, since it would spoil the campaign: {fault}.") from fault
        index.add(self.db, entry, differing)

    def undo(self) -> None:
        self._swap(self.head, self.changes(self.head), head=self.head - 1)

    def redo(self) -> None:
        self._swap(self.head + 1, self.changes(self.head + 1), head=self.head + 1)

    def changes(self, number: int, nearer: Records | None = None) -> dict[str, bytes | None]:
        """The other version of each record that an entry touched.

        Whoever walks away from the head gives as `nearer` the changes of the entries between, and saves a second walk.
        """
        kept = dict(self.db.execute(f"SELECT {_KEY}, {_VALUE} FROM changes WHERE entry = ?", (number,)).fetchall())
        patched = [key for key, value in kept.items() if patches.is_patch(value)]
        if patched and nearer is None:
            head, nearer = self.head, {}
            for between in range(head, number, -1) if number <= head else range(head + 1, number):
                nearer |= self.changes(between, nearer)
        for key in patched:
            kept[key] = patches.applied(
                kept[key], nearer[key] if nearer and key in nearer else self.record(key), number
            )
        return kept

    def command(self, number: int) -> bytes | None:
        """The command of an entry that rolled dice, to play it again."""
        value: bytes | None = self._one("SELECT CAST(command AS BLOB) FROM entries WHERE number = ?", number)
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
            f"""SELECT e.number, CAST(e.entry AS BLOB),
                    CAST(CASE WHEN :brief AND length(e.rolls) > {_BRIEF_ROLLS} THEN '[]' ELSE e.rolls END AS BLOB),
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
        return [_entry(*row) for row in rows.fetchall()]

    def entry(self, number: int) -> Entry:
        """One that the log has, whether it stands or has been undone."""
        query = "SELECT number, CAST(entry AS BLOB), CAST(rolls AS BLOB) FROM entries WHERE number = ?"
        return _entry(*self.db.execute(query, (number,)).fetchone())

    def _mind_undone(self, number: int) -> None:
        if count := self._one("SELECT count(*) FROM entries WHERE number >= ?", number):
            query = "SELECT number, CAST(entry AS BLOB) FROM entries WHERE number >= ? ORDER BY number LIMIT 8"
            first = [soundness.entry(*row) for row in self.db.execute(query, (number,)).fetchall()]
            if lost := undone.worth_keeping(first, count):
                if self.keep_undone:
                    raise WouldDiscard(lost)
                self._backups_due.add("discard")

    def _swap(self, number: int, records: Records, head: int) -> dict[str, tuple[bytes | None, bytes | None]]:
        differing = {
            key: (old, new) for key, new in counted(records.items(), 0, 0.3) if (old := self.record(key)) != new
        }
        rows = ((number, key, patches.shortest(old, new)) for key, (old, new) in counted(differing.items(), 0.3, 0.6))
        self._swapped.append(number)
        self.db.executemany("INSERT OR REPLACE INTO changes VALUES (?, ?, ?)", rows)
        # Not counted: a listener that read the campaign would find it half changed.
        self._write((key, new) for key, (_, new) in differing.items())
        self.db.execute("UPDATE campaign SET head = ?", (head,))
        self._verify(differing)
        return differing

    def _verify(self, differing: Mapping[str, tuple[bytes | None, bytes | None]]) -> None:
        """Never commit what could not be read back."""
        self._verify_head()
        world = self.world()
        for key, (old, new) in counted(differing.items(), 0.75, 1):
            if key == RULES and not _rulebook(old).terrains.keys() <= world.book.terrains.keys():
                for _ in world.hexes():
                    pass
            elif new is not None and key not in keys.SINGLE:
                soundness.filed(key, new, world.book)


class _Stored:
    """The records of the declared kinds, as they stand or as they stood. Each read holds the file for itself."""

    def __init__(self, store: Store, old: Records) -> None:
        self._store, self._old = store, old

    def read_record(self, kind: Kind[R], id: str) -> R | None:
        key = keys.of(kind, id)
        with self._store.transaction():
            value = self._old[key] if key in self._old else self._store.record(key)
            return None if value is None else soundness.record(kind, id, value)

    def read_records(self, kind: Kind[R], which: Which, containing: str) -> Iterator[R]:
        text, lead = containing.encode(), len(keys.of(kind, ""))
        named = keys.of(kind, which) if isinstance(which, str) else {keys.of(kind, id) for id in which}
        with self._store.transaction():
            found = self._store.starting(named, text) if isinstance(named, str) else self._store.among(named, text)
            found |= {key: value for key, value in self._old.items() if is_among(key, named)}
            wanted = ((key[lead:], value) for key, value in sorted(found.items()) if value and text in value)
            return iter([soundness.record(kind, id, value) for id, value in wanted])


def records_of(world: World) -> dict[str, bytes | None]:
    """Every record that an action may have changed."""
    records = {label: None if hex is None else _encode(hex) for label, hex in world.changed.items()}
    records |= {SHEET: _encode(world.sheet), RULES: _encode(world.book.own), PARTY: _encode(world.party)}
    for kind, held in world.kinds.items():
        records |= {keys.of(kind, id): None if one is None else _encode(one) for id, one in held.changed.items()}
    records |= {f"@{name}": data for name, data in world.new_pictures.items()}
    return records


def _entry(number: int, body: bytes | None, encoded: bytes | None, gone: int = 0) -> Entry:
    rolls = soundness.decoded(encoded, tuple[Roll, ...], f"the list of entry {number}'s rolls")
    return replace(soundness.entry(number, body), rolls=rolls, dice=faces(rolls), replaced=bool(gone))


@lru_cache(maxsize=8)
def _rulebook(record: bytes | None) -> Rulebook:
    return Rulebook(soundness.decoded(record, Ruleset, "the rulebook"))
