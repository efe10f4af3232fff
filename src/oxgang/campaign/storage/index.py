"""The full-text index, which only says where to look. Whoever asks reads those places as their own view has them.

So nothing is ever shown or ranked from here. Each entry is filed once, with the lines that it added to the map, and
every state is some of the entries laid on the founding: undo and redo have nothing to do. Hexes written in bulk are
listed in `unindexed` instead, and are always looked at.
"""

import re
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from enum import IntEnum

import msgspec

from oxgang import words
from oxgang.campaign import wording
from oxgang.campaign.entry import Entry
from oxgang.campaign.storage import keys, soundness
from oxgang.campaign.storage.database import Damaged, lacks_search
from oxgang.rules.lore import subjects
from oxgang.world.hex import Hex
from oxgang.world.things import Road, Site, Thing

_BULK = 40
_PAGE = 200
_MOST_TRIGRAMS = 24
_ROADS = "another running northeast northwest southeast southwest and,"
"""What a road's line may gain from the roads beside it."""


class Part(IntEnum):
    """An entry's rows, each numbered `len(Part) * entry + part`."""

    JOURNAL = 0
    TOLD = 1
    PRIVATE = 2
    MAP = 3


def plain(text: str) -> str:
    """As it is searched."""
    return words.searchable(text).replace("[[", "").replace("]]", "")


def link_to(spelling: str) -> str:
    return f"<{spelling}>"


def add(db: sqlite3.Connection, entry: Entry, changed: Mapping[str, tuple[bytes | None, bytes | None]]) -> None:
    """File `entry`, in place of any from its number on. `changed` has the old and new versions of its records."""
    db.execute("DELETE FROM words WHERE rowid >= ?", (len(Part) * entry.number,))
    hexes = {key: pair for key, pair in changed.items() if keys.is_hex(key) and _has_words(pair[1])}
    if len(hexes) > _BULK:
        pass_over(db, {key: new for key, (_, new) in hexes.items()})
        hexes = {}
    _file(db, entry, [line for old, new in hexes.values() for line in _added(old, new)])
    _flush(db)


def pass_over(db: sqlite3.Connection, records: Mapping[str, bytes | None]) -> None:
    labels = ((key,) for key, value in records.items() if keys.is_hex(key) and _has_words(value))
    db.executemany("INSERT OR IGNORE INTO unindexed VALUES (?)", labels)


def build(db: sqlite3.Connection) -> None:
    """For a campaign that had no index. What is damaged is left for `check` to report."""
    for table in ("records", "changes"):
        for key, value in db.execute(f"SELECT CAST(key AS TEXT), CAST(value AS BLOB) FROM {table} WHERE key < '@'"):
            pass_over(db, {key: value})
    for number, body in db.execute("SELECT number, CAST(entry AS BLOB) FROM entries ORDER BY number"):
        with suppress(Damaged):
            _file(db, soundness.entry(number, body), [])
    _flush(db)


def is_sound(db: sqlite3.Connection) -> bool:
    """SQLite's check counts as writing, so give it a copy."""
    try:
        db.execute("INSERT INTO words (words) VALUES ('integrity-check')")
    except sqlite3.DatabaseError as error:
        if lacks_search(error):
            raise
        return False
    return True


def entries(db: sqlite3.Connection, wanted: Sequence[str], parts: Iterable[Part], head: int) -> Iterator[int]:
    """The numbers of the standing entries that have all that is `wanted` in one of `parts`, newest first."""
    test, values = _holding(wanted, parts)
    query = f"SELECT rowid / {len(Part)} FROM words WHERE {test} AND rowid < ? ORDER BY rowid DESC LIMIT {_PAGE}"
    before = head + 1
    while rows := db.execute(query, (*values, before * len(Part))).fetchall():
        yield from dict.fromkeys(number for (number,) in rows)
        if len(rows) < _PAGE:
            return
        before = rows[-1][0]


def hexes(db: sqlite3.Connection, wanted: Sequence[str]) -> list[str]:
    """The labels of all hexes that may have a line with all that is `wanted`."""
    test, values = _holding(wanted, [Part.MAP])
    query = f"""SELECT CAST(hex AS TEXT) FROM unindexed UNION SELECT CAST(key AS TEXT) FROM changes
        WHERE entry IN (SELECT rowid / {len(Part)} FROM words WHERE {test}) AND key < '@'"""
    return [label for (label,) in db.execute(query, values).fetchall()]


def _holding(wanted: Sequence[str], parts: Iterable[Part]) -> tuple[str, list[str]]:
    """The index knows runs of three letters. Shorter words are looked for in its rows."""
    values = sorted(map(_widened, wanted), key=len, reverse=True)[:_MOST_TRIGRAMS]
    tests = [f"rowid % {len(Part)} IN ({', '.join(str(int(part)) for part in parts)})"]
    tests += ["instr(text, ?)"] * len(values)
    runs = dict.fromkeys(word[at : at + 3].replace('"', '""') for word in values for at in range(len(word) - 2))
    if runs:
        tests.append("words MATCH ?")
        values.append(" ".join(f'"{run}"' for run in list(runs)[:_MOST_TRIGRAMS]))
    return " AND ".join(tests), values


def _widened(text: str) -> str:
    """A Chinese or Japanese word is often two characters, so each is written twice."""
    return text if text.isascii() else re.sub("[\u2e80-\u9fff]", r"\g<0>\g<0>", text)


def _file(db: sqlite3.Connection, entry: Entry, on_map: list[str]) -> None:
    met = [one.thing for one in (*entry.noticed, *entry.encounters)]
    named = [one.subject for one in (*entry.found, *met)] + [one.subject for one in entry.learned]
    named += [link_to(subjects.spelling(name)) for name in subjects.BY_NAME.findall(entry.text)]
    whole = [entry.text, *map(wording.in_full, met), *(event.text for event in entry.events)]
    told = []
    if entry.public:
        found = [(one.kind, wording.phrase(one)) for one in map(wording.worded_sighting, entry.found)]
        told = [wording.findings(entry.findings, found) if entry.findings else entry.text]
        told += [wording.in_full(wording.worded_sighting(thing)) for thing in met]
        told += [event.text for event in entry.events if event.public] + named
    rows = {
        Part.JOURNAL if entry.action == "journal" else Part.TOLD: told,
        Part.PRIVATE: [line for line in (*whole, *named, entry.subject or "") if line not in told],
        Part.MAP: on_map,
    }
    for part, lines in rows.items():
        if text := "\n".join(dict.fromkeys(filter(None, lines))):
            row = len(Part) * entry.number + part, _widened(plain(words.printable(text)))
            db.execute("INSERT INTO words (rowid, text) VALUES (?, ?)", row)


def _flush(db: sqlite3.Connection) -> None:
    """SQLite holds new words in memory until a savepoint, and the seal must cover them."""
    db.execute("SAVEPOINT filed")
    db.execute("RELEASE filed")


def _has_words(hex: bytes | None) -> bool:
    return hex is not None and (b'"things"' in hex or b'"name"' in hex)


def _added(old: bytes | None, new: bytes | None) -> Iterator[str]:
    before, after = (msgspec.json.decode(value, type=Hex) if value else Hex("", "") for value in (old, new))
    if after.name != before.name:
        yield after.name
    if after.things != before.things:
        had = {thing.id: thing for thing in before.things}
        for thing in after.things:
            if had.get(thing.id) != thing:
                yield from _readings(thing)


def _readings(thing: Thing) -> Iterator[str]:
    """Every way in which anyone could be given it."""
    yield wording.in_full(wording.worded(thing))
    yield wording.in_full(wording.worded_sighting(thing.as_last_seen if isinstance(thing, Site) else thing))
    if isinstance(thing, Road):
        yield _ROADS
