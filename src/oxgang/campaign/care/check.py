"""Reading a whole campaign to see that it is sound: SQLite's own check, then every record in every state."""

from collections.abc import Iterable
from contextlib import closing
from typing import Any, Protocol

from msgspec import Struct

from oxgang import words
from oxgang.campaign import commands
from oxgang.campaign.storage import backups, database, identity, index, soundness, writing
from oxgang.campaign.storage.database import Damaged
from oxgang.campaign.storage.keys import PICTURES, RULES, SINGLE
from oxgang.campaign.storage.store import Store
from oxgang.rules.scene import Progress

_MOST_FAULTS = 20
_COMMAND: Any = commands.Playing | commands.Preparing
_INDEX_FAULTS = {
    "the log has a gap": "SELECT 1 FROM entries WHERE number NOT BETWEEN 1 AND (SELECT count(*) FROM entries)",
    "some changes belong to no entry": "SELECT 1 FROM changes WHERE entry NOT IN (SELECT number FROM entries)",
    "a hex's history names a missing entry": "SELECT 1 FROM mentions WHERE entry NOT IN (SELECT number FROM entries)",
    "Find's index names a missing entry": "SELECT 1 FROM words WHERE rowid / 4 NOT IN (SELECT number FROM entries)",
    "a record is newer than the campaign": "SELECT 1 FROM records r, campaign c WHERE r.revision > c.revision",
}


class _Open(Protocol):
    _store: Store


class Report(Struct, frozen=True):
    """`entries` counts those that could be redone too. A sound campaign has no `faults`."""

    hexes: int
    entries: int
    faults: list[str]


def check_campaign(campaign: _Open, progress: Progress = lambda done, total: None) -> Report:
    return check(campaign._store, progress)


def check(store: Store, progress: Progress = lambda done, total: None) -> Report:
    """Changes nothing. The faults stop at 20."""
    with store.transaction():
        found = store.db.execute(f"PRAGMA integrity_check({_MOST_FAULTS})")
        if faults := [line for (text,) in found for line in text.splitlines() if line != "ok" and "***" not in line]:
            return Report(0, 0, [f"SQLite reports: {words.printable(fault)}" for fault in faults[:_MOST_FAULTS]])
        faults = [fault for fault, query in _INDEX_FAULTS.items() if store.db.execute(query).fetchone()]
        with closing(database.temporary()) as copy:
            backups.copy(store.db, copy)
            faults += [] if index.is_sound(copy) else ["Find's index is garbled"]
        try:
            identity.read(store.db)
            writing.desk(store.db)
            writing.read(store.db)
        except Damaged as fault:
            faults.append(str(fault))
        (entries,) = store.db.execute("SELECT count(*) FROM entries").fetchone()
        labels = store.labels()
        faults += _state_faults(store, {}, [*labels, *store.other_keys(), *PICTURES])
        if not faults:
            faults = _log_faults(store, entries, progress)
        return Report(len(labels), entries, [words.sentence(words.printable(fault)) for fault in faults[:_MOST_FAULTS]])


def _log_faults(store: Store, entries: int, progress: Progress) -> list[str]:
    """Go through each state that undo can reach, and then each that redo can, writing nothing."""
    faults, head, done = list[str](), store.head, 0
    for verb, numbers in (("undone", range(head, 0, -1)), ("redone", range(head + 1, entries + 1))):
        state = dict[str, bytes | None]()
        for number in numbers:
            faults += _entry_faults(store, number)
            try:
                changes = store.changes(number, state)
            except Damaged as fault:
                faults.append(str(fault))
                break
            state |= changes
            keys = {*changes, *store.labels(), *state} if _drops_terrain(store, state, changes) else changes
            if spoiled := _state_faults(store, state, keys):
                faults.append(f"if entry {number} is {verb}, {spoiled[0]}")
                break
            if (done := done + 1) % 1000 == 0:
                progress(done, entries)
    return faults


def _drops_terrain(store: Store, state: dict[str, bytes | None], changes: dict[str, bytes | None]) -> bool:
    try:
        return RULES in changes and not store.world().book.terrains.keys() <= store.world(state).book.terrains.keys()
    except Damaged:
        return False


def _state_faults(store: Store, state: dict[str, bytes | None], keys: Iterable[str]) -> list[str]:
    try:
        world = store.world(state)
    except Damaged as fault:
        return [str(fault)]
    faults = []
    for key in keys:
        try:
            if key in PICTURES:
                picture = state[key] if key in state else store.record(key)
                if getattr(world.sheet, key[1:]) or picture:
                    soundness.picture(picture)
            elif key not in SINGLE and (value := state[key] if key in state else store.record(key)) is not None:
                soundness.filed(key, value, world.book)
        except Damaged as fault:
            faults.append(str(fault))
    return faults


def _entry_faults(store: Store, number: int) -> list[str]:
    try:
        entry, command = store.entry(number), store.command(number)
        if command is not None or entry.rolls:
            soundness.decoded(command, _COMMAND, f"the command of entry {number}")
    except Damaged as fault:
        return [str(fault)]
    filed = store.db.execute("SELECT public, replaces FROM entries WHERE number = ?", (number,)).fetchone()
    mentions = {hex for (hex,) in store.db.execute("SELECT hex FROM mentions WHERE entry = ?", (number,))}
    if filed != (entry.public, entry.replaces) or not mentions >= set(filter(None, (entry.hex, *entry.route))):
        return [f"entry {number} of the log is filed wrongly"]
    return [] if entry.roll_count == len(entry.rolls) else [f"entry {number} of the log has lost some of its rolls"]
