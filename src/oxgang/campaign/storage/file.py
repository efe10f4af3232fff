"""One open campaign file: its transactions, its identity and its backups."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

import msgspec
from msgspec.structs import replace

from oxgang.campaign.entry import Entry
from oxgang.campaign.storage import backups, crashes, database, identity, names, opening, soundness
from oxgang.campaign.storage.backups import Reason
from oxgang.campaign.storage.database import Damaged
from oxgang.errors import Stale


class File:
    """Everything but `close` needs a `transaction`, which one thread holds at a time.

    Begin it before taking any other lock, and never open a second campaign inside it: one order, so no deadlock.
    Fetch all of a query's rows before doing anything that can fail: a cursor left half read keeps the file locked.
    """

    def __init__(self, path: Path, connection: sqlite3.Connection, *, draft: bool = False) -> None:
        """A `draft` is not yet the file at `path`, so it has no backups."""
        self.path = path
        self.db = connection
        self.keep_undone = False
        """Raise WouldDiscard in place of discarding undone work."""
        self.expected: str | None = None
        """Raise Stale in place of changing any state but this."""
        self.discarded = False
        """Undone work has been discarded, and a backup has it."""
        self._draft = draft
        self._place: Path | None = None
        self._seen: tuple[int, ...] | None = None
        self._backups_due: set[Reason] = set()
        self._swapped: list[int] = []
        self._warning: str | None = None
        self._lock = threading.RLock()

    @classmethod
    def open(cls, path: Path) -> Self:
        """It follows its name: if another file takes that, the next transaction is in that one."""
        seen = signature(path)
        file = cls(path, opening.existing(path))
        file._place, file._seen = path.absolute(), seen
        return file

    def close(self) -> None:
        with self._lock:
            self._place = None
            self.db.close()

    @contextmanager
    def transaction(self, *, write: bool = False, backed_up: bool = True) -> Iterator[None]:
        """All or nothing. One begun inside another is part of it."""
        with self._lock:
            if self.db.in_transaction:
                yield
                return
            try:
                self._follow(write)
                self.db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                try:
                    self._backups_due, self._swapped, unchanged = set(), [], self.db.total_changes
                    began = self._verify_head()
                    if write and self.expected is not None and self.expected != self.state:
                        raise Stale("The campaign was changed or replaced just now, so that was not done. Try again.")
                    yield
                    if changed := self.db.total_changes != unchanged:
                        self._before_commit(began, backed_up)
                    self.db.execute("COMMIT")
                    if changed and self._place:
                        self._seen = signature(self._place)
                    if "discard" in self._backups_due and not self._warning:
                        self.discarded = True
                finally:
                    self.db.rollback()
            except (sqlite3.Error, msgspec.DecodeError, Damaged) as error:
                raise database.explained(self.path, error) from error

    def warned(self, entry: Entry) -> Entry:
        """`entry` for whoever just made it, with word of a backup that failed. The log does not keep that."""
        warning, self._warning = self._warning, None
        return replace(entry, warnings=(*entry.warnings, warning)) if warning else entry

    @property
    def seed(self) -> int:
        return int(self._one("SELECT seed FROM campaign"))

    @property
    def head(self) -> int:
        """The number of the latest entry that stands."""
        return int(self._one("SELECT head FROM campaign"))

    @property
    def revision(self) -> int:
        """Goes up with every commit, undo and redo. Twins can share one, so key a cache by `state`."""
        return int(self._one("SELECT revision FROM campaign"))

    @property
    def identity(self) -> identity.Identity:
        return identity.read(self.db)

    @property
    def state(self) -> str:
        """Two files that share it hold the same world and log."""
        return self.identity.state

    def revision_at(self, state: str) -> int | None:
        """The revision of a recent state of this very history. None for a twin's, or one long past."""
        return int(state.partition(".")[0]) if state in self.identity.trail.split() else None

    @property
    def title(self) -> str:
        """Its name as it was typed, unless the file has been given another since."""
        return names.shown(self.path, self.identity.title)

    def retitle(self, title: str) -> None:
        self.db.execute("UPDATE identity SET title = ?", (title,))

    @property
    def players_key(self) -> str:
        """The key in the players' link. It is outside the log, so that undo cannot bring back a renewed one."""
        return str(self._one("SELECT players_key FROM campaign"))

    @property
    def retired_keys(self) -> frozenset[str]:
        """Those that were renewed, which copies of this file may still hold."""
        return frozenset(key for (key,) in self.db.execute("SELECT key FROM retired_keys").fetchall())

    def renew_players_key(self) -> None:
        self.db.execute("INSERT OR IGNORE INTO retired_keys SELECT players_key FROM campaign")
        self.db.execute("UPDATE campaign SET players_key = ?", (database.new_key(),))

    def _follow(self, write: bool) -> None:
        if self._place is None:
            return
        if (now := signature(self._place)) and now != self._seen:
            fresh = opening.existing(self._place)
            self.db.close()
            self.db, self._seen = fresh, now
        crashes.recover(self._place)
        if write:
            # SQLite trusts its cache while the count of changes is the same, as a twin's can be.
            self.db.execute("PRAGMA shrink_memory")

    def _before_commit(self, began: int, backed_up: bool) -> None:
        if self.revision != began:
            identity.advance(self.db, began, min(self._swapped, default=0), max(self._swapped, default=0))
        if backed_up and not self._draft:
            self._warning = backups.before_change(
                self._place or self.path,
                importing="import" in self._backups_due,
                discarding="discard" in self._backups_due,
                owner=self.identity.id,
            )

    def _verify_head(self) -> int:
        """Returns the revision."""
        query = "SELECT *, EXISTS (SELECT 1 FROM entries WHERE number = head) FROM campaign LIMIT 2"
        soundness.head(rows := self.db.execute(query).fetchall())
        return int(rows[0][2])

    def _one(self, query: str, *parameters: object) -> Any:
        row = self.db.execute(query, parameters).fetchone()
        return None if row is None else row[0]


def signature(path: Path) -> tuple[int, ...] | None:
    """Differs once the file has been written or replaced. None if there is none."""
    try:
        status = os.stat(path)  # noqa: PTH116 (this runs before every transaction)
    except (OSError, ValueError):
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
