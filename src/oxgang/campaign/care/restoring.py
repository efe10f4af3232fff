"""Listing a campaign's backups, and putting one in its place."""

import os
import shutil
import sqlite3
import textwrap
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from oxgang import words
from oxgang.campaign.care.check import check
from oxgang.campaign.storage import backups, crashes, database, identity, migrations, writing
from oxgang.campaign.storage.backups import Kept, Reason
from oxgang.campaign.storage.database import Damaged
from oxgang.campaign.storage.store import Store
from oxgang.errors import Refusal
from oxgang.rules.audience import audience_of
from oxgang.world import clock

_LEAP = 1000
"""A page that finds itself this many revisions behind reads the log afresh."""

_LATEST_LENGTH = 80
_BEFORE: dict[Reason, str] = {
    "daily": "that day's first change",
    "import": "an import",
    "upgrade": "an upgrade",
    "restore": "a restore",
    "hourly": "that hour's first change",
    "discard": "undone work was discarded",
    "asked": "going on, as you asked",
}


class Backup(Struct, frozen=True):
    """`taken` is by this machine's clock. `before` is its reason in words, and `holds` is the game's time.

    `summary` tells how far its log had got. One that was asked for may have a `label`.
    """

    name: str
    taken: datetime
    reason: Reason
    before: str
    holds: str
    summary: str = ""
    label: str = ""


class Restored(Struct, frozen=True):
    """`replaced` is the backup that holds what was there, if anything was."""

    restored: Backup
    replaced: Backup | None
    text: str


def folder(path: Path) -> Path:
    """Where the backups of the campaign at `path` are kept."""
    return database.backups_folder(path)


def listed(path: Path) -> list[Backup]:
    """Newest first. The campaign itself may be damaged, or gone."""
    _disown_namesake(path)
    return [_described(kept) for kept in backups.kept(path)]


def back_up(path: str | os.PathLike[str], label: str = "") -> Backup:
    """Back up the campaign at `path` now, under any `label`, and return the backup, which is never thinned out.

    Raises Refusal if the campaign cannot be read or the backup cannot be written.
    """
    with closing(Store.open(Path(path))) as store, store.transaction(write=True):
        try:
            kept = backups.take(store.path, "asked", label)
        except backups.NotKept as failure:
            raise Refusal(f"No backup was made: {failure}.") from failure
    return _described(kept)


def restore(path: Path, name: str) -> Restored:
    """Put the backup called `name` in the campaign's place, in one transaction that open programs see as a change."""
    _disown_namesake(path)
    chosen = next((kept for kept in backups.kept(path) if kept.path.name == name), None)
    if chosen is None:
        raise Refusal(
            f"{path.name} has no backup called {words.quoted(name)}.",
            terminal="List them with: oxgang backups",
            page="Open the list again.",
        )
    restored = _described(chosen)
    # In an older format it is upgraded first, so that the players' link can be read from it.
    with suppress(Refusal):
        Store.open(path).close()
    try:
        with _sound_copy(chosen.path) as draft, _held(path) as (live, replaced):
            new_link = not _follow_on(draft, live, backups.owner_of(path))
            backups.copy(draft, live)
    except sqlite3.Error as error:
        raise database.explained(path, error) from error
    except (OSError, backups.NotKept) as error:
        cause = backups.unwritable(path, error) if isinstance(error, OSError) else error
        raise Refusal(f"Nothing was restored, since what is there now could not be kept first: {cause}.") from error
    text = f"{path.name} is as it was on {spelt(restored.taken)}."
    text += " What it held until now is kept as the newest backup." if replaced else ""
    text += " The players will need a new link." if new_link else ""
    return Restored(restored, replaced and _described(replaced), text)


def _disown_namesake(path: Path) -> None:
    """Another campaign may have been copied or synced into this one's place."""
    with suppress(Refusal, OSError, sqlite3.Error, UnicodeDecodeError, Damaged):
        with closing(database.connect(path, "ro")) as db:
            database.version_of(db, path)
            id = identity.id_of(db)
        if backups.owner_of(path) not in (None, id):
            # A wrong byte in the id must not part a damaged campaign from its backups.
            with closing(Store.open(path)) as store, store.transaction(write=True):
                if identity.is_whole(store.db):
                    backups.claim(path, id)


def _described(kept: Kept) -> Backup:
    holds = "damaged, or from a newer Oxgang"
    backup = Backup(kept.path.name, kept.taken, kept.reason, _BEFORE[kept.reason], holds, label=kept.label)
    # Read as it is, since opening it as a campaign could upgrade it.
    with (
        suppress(Refusal, sqlite3.Error, UnicodeDecodeError, Damaged),
        closing(database.connect(kept.path, "ro")) as db,
    ):
        if older := database.version_of(db, kept.path) < database.VERSION:
            backup = replace(backup, holds="from an older Oxgang")
        database.refuse_strange_schema(db, exact=not older)
        with (store := Store(kept.path, db)).reading() as world:
            holds = clock.written(max(group.now for group in world.party.groups)) + ", from an older Oxgang" * older
            (count,) = db.execute("SELECT ifnull(max(number), 0) FROM entries").fetchone()
            # An entry's own words could tell a solo player a secret.
            latest = [audience_of(world).secret(entry.text, entry.action) for entry in store.entries(1, brief=True)]
            said = textwrap.shorten(words.printable("".join(latest)), _LATEST_LENGTH, placeholder="…")
            summary = f"{words.counted(store.head, 'step')} done" + f", {count - store.head:,} undone" * (
                count > store.head
            )
            backup = replace(backup, holds=holds, summary=f"{summary}. The latest: {said}" if said else f"{summary}.")
    return backup


def spelt(moment: datetime) -> str:
    return f"{moment.day} {moment:%B %Y at %H:%M}"


@contextmanager
def _sound_copy(backup: Path) -> Iterator[sqlite3.Connection]:
    """The backup in today's format, in a temporary database."""
    with closing(database.temporary()) as draft:
        try:
            with closing(database.connect(backup, "ro")) as source:
                version = database.version_of(source, backup)
                backups.copy(source, draft)
            migrations.upgrade(draft, version)
            faults = check(Store(backup, draft, draft=True)).faults
        except (Refusal, sqlite3.Error, UnicodeDecodeError, Damaged) as error:
            faults = [str(error if isinstance(error, Refusal) else database.explained(backup, error)).splitlines()[0]]
        if faults:
            raise Refusal(f"That backup cannot be restored. {faults[0]} Choose another.")
        yield draft


@contextmanager
def _held(path: Path) -> Iterator[tuple[sqlite3.Connection, Kept | None]]:
    """The campaign's file, locked from when it is kept until it is replaced, so that no action falls between."""
    replaced = None
    crashes.recover(path)
    try:
        live = _locked(path)
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if not _is_damage(path, error):
            raise
        replaced = _set_aside(path)
        live = _locked(path)
    with closing(live):
        if replaced is None and live.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
            draft = backups.new_draft(path)
            with closing(database.connect(draft, "rw")) as target:
                backups.copy(live, target)
            replaced = backups.keep(path, draft, "restore")
        yield live, replaced


def _is_damage(path: Path, error: Exception) -> bool:
    """A wrong byte in the header can pass for a newer SQLite's file, or for one that is read-only."""
    code = database.error_code(error)
    garbled = 0, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_READONLY
    return code in garbled and database.is_writable(path)


def _locked(path: Path) -> sqlite3.Connection:
    live = database.connect(path, "rwc")
    try:
        # The mode comes after the lock is won: set before, it would hold on to a part of it and stall other writers.
        live.execute("PRAGMA synchronous = EXTRA")
        live.execute("BEGIN EXCLUSIVE")
        live.execute("SELECT * FROM sqlite_master").fetchall()
        # A header that forbids writing shows only when a write is tried.
        live.execute("PRAGMA user_version = 0")
        live.execute("PRAGMA locking_mode = EXCLUSIVE")
        live.execute("ROLLBACK")
    except BaseException:
        live.close()
        raise
    return live


def _set_aside(path: Path) -> Kept:
    """Keep a file that SQLite cannot read, byte for byte, and empty it. Renaming would strand whoever has it open."""
    draft = backups.new_draft(path)
    with path.open("r+b") as damaged:
        with draft.open("wb") as target:
            shutil.copyfileobj(damaged, target)
            target.flush()
            os.fsync(target.fileno())
        kept = backups.keep(path, draft, "restore")
        damaged.truncate(0)
    return kept


def _follow_on(draft: sqlite3.Connection, live: sqlite3.Connection, owner: str | None) -> bool:
    """Make `draft` the next revision of `live`, with every record changed. False if `live` was too damaged to say."""
    store = Store(Path(), draft, draft=True)
    try:
        database.refuse_strange_schema(live)
        with (before := Store(Path(), live, draft=True)).transaction():
            revision, key, filed, readable = before.revision, before.players_key, before.changed_since(-1), True
            title, retired = before.identity.title, before.retired_keys
            desk = writing.desk(live)
    except (Refusal, sqlite3.Error, UnicodeDecodeError, Damaged):
        # The clock is ahead of any revision that a page has seen, and the backup's key may have been renewed since.
        revision, key, filed, readable = int(time.time()), database.new_key(), [], False
        title, retired = store.identity.title, frozenset()
        desk = writing.desk(draft)
    with store.transaction(write=True):
        revision = max(revision, store.revision) + _LEAP
        draft.execute("UPDATE campaign SET revision = ?, players_key = ?", (revision, key))
        draft.execute("UPDATE identity SET id = ifnull(?, id), title = ?", (owner, title))
        draft.executemany("INSERT OR IGNORE INTO retired_keys VALUES (?)", ((old,) for old in retired))
        draft.execute("DELETE FROM retired_keys WHERE key = ?", (key,))
        draft.executemany("INSERT OR IGNORE INTO records VALUES (?, 0, NULL)", ((one,) for one in filed))
        draft.execute("UPDATE records SET revision = ?", (revision,))
        # Like a renewed link, writing that was turned off must not come back with a backup.
        last_id = max(desk.last_id, writing.desk(draft).last_id)
        writing.changed(draft, allowed=desk.allowed, pointing=desk.pointing, last_id=last_id)
    return readable
