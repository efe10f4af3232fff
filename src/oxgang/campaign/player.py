"""One player, and all that she may change: her own writing, and where she points."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from oxgang import limits, words
from oxgang.campaign.storage import writing
from oxgang.campaign.storage.store import Store
from oxgang.errors import Refusal
from oxgang.rules.audience import PLAYERS
from oxgang.world import clock
from oxgang.world.writing import Pointing, Writing

_SHORTEST_TOKEN = 16


class NotWritten(Refusal):
    """Worded for a player. Any other refusal may name the referee's files."""


class Player:
    """Whoever holds her token owns her writing, under any name. Each call raises Refusal while writing is off."""

    def __init__(self, store: Store, name: str, token: str) -> None:
        self._store = store
        self.name = _within(" ".join(words.printable(name).split()), "name", limits.WRITER_NAME_LENGTH)
        if len(token) < _SHORTEST_TOKEN:
            raise NotWritten(f"A player's token is a secret of her own, of {_SHORTEST_TOKEN} characters or more.")
        self.writer = hashlib.sha256(token.encode(errors="replace")).hexdigest()[:32]

    def write(self, text: str, hex: str | None = None) -> Writing:
        """Pin a note to `hex` or, with none, write in the journal. Raises Refusal past a limit, or off the map."""
        text = _within(text, "note", limits.WRITING_LENGTH)
        with self._allowed():
            label = None if hex is None else self._label(hex)
            if writing.count(self._store.db) >= limits.WRITINGS:
                raise NotWritten(
                    f"The players have written {limits.WRITINGS:,} notes, which is all that a campaign holds. "
                    "Remove some of yours, or ask the referee to."
                )
            now = self._store.world().party.next_up.now
            when = clock.day(now), clock.hour(now), clock.minute(now)
            written = Writing(writing.desk(self._store.db).last_id + 1, self.name, text, label, *when, self.writer)
            writing.put(self._store.db, written)
        return written

    def edit(self, id: int, text: str) -> Writing:
        """Reword a note. Raises Refusal unless it is hers."""
        text = _within(text, "note", limits.WRITING_LENGTH)
        with self._allowed():
            written = replace(self._own(id), author=self.name, text=text, edited=True)
            writing.put(self._store.db, written)
        return written

    def remove(self, id: int) -> Writing:
        """Take a note away, and return it. Raises Refusal unless it is hers."""
        with self._allowed():
            written = self._own(id)
            writing.remove(self._store.db, id)
        return written

    def point(self, hex: str) -> Pointing:
        """Light up `hex` on every open page. Raises Refusal if it is not on the map."""
        with self._allowed():
            before = writing.desk(self._store.db).pointing
            pointing = Pointing(self.name, self._label(hex), (before.count + 1) % limits.AMOUNT if before else 1)
            writing.changed(self._store.db, pointing=pointing)
        return pointing

    @contextmanager
    def _allowed(self) -> Iterator[None]:
        with self._store.transaction(write=True):
            if not writing.desk(self._store.db).allowed:
                raise NotWritten("Writing is turned off. Ask the referee to turn it on, under Players.")
            yield

    def _label(self, hex: str) -> str:
        known = PLAYERS.world(self._store.world())
        try:
            return known.hex(hex).label
        except Refusal:
            raise NotWritten(f"There is no hex {words.quoted(hex)} on the map. Check its number.") from None

    def _own(self, id: int) -> Writing:
        if (written := writing.one(self._store.db, id)) is None:
            raise NotWritten("That note has been removed. Write it afresh.")
        if written.writer != self.writer:
            raise NotWritten("That note is another player's, or was written from another browser. Write your own.")
        return written


def _within(text: str, what: str, most: int) -> str:
    if not (text := words.printable(text).strip()):
        raise NotWritten(f"Your {what} is empty. Type a word or two.")
    if len(text) > most:
        raise NotWritten(f"Your {what} has {len(text):,} characters. Keep it to {most:,}.")
    return text
