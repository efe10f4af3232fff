"""Which campaign a players' key opens. Copies of a file share its key, and players must never be shown a stale one."""

import secrets
import time
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from oxgang.campaign.storage.file import signature
from oxgang.campaign.storage.store import Store
from oxgang.errors import Refusal


class _Card(NamedTuple):
    """What a file held when it was last read."""

    signature: tuple[int, ...] | None
    key: str
    retired: frozenset[str]
    changed: float


class Keys:
    def __init__(self) -> None:
        self._cards: dict[Path, _Card] = {}
        self._played: dict[Path, float] = {}

    def play(self, path: Path) -> None:
        """The referee has this one on her table."""
        self._played[path] = time.perf_counter()

    def forget(self, path: Path) -> None:
        self._cards.pop(path, None)
        self._played.pop(path, None)

    def reread(self, path: Path) -> None:
        if card := self._cards.get(path):
            self._cards[path] = card._replace(signature=None)

    def opened_by(self, key: str, paths: Iterable[Path]) -> Path | None:
        """Of the files with that key, the last that the referee played here or, failing that, the last changed.

        One that she played still counts while it cannot be read, as in the middle of a sync.
        """
        cards = self._read([*paths, *self._played])
        if _retired(key, cards.values()):
            return None
        holders = [path for path, card in cards.items() if same_key(key, card.key)]
        return max(holders, key=lambda path: (self._played.get(path, 0), cards[path].changed), default=None)

    def is_retired(self, key: str, paths: Iterable[Path]) -> bool:
        """Renewing a link in one copy ends it in all."""
        return _retired(key, self._read(paths).values())

    def _read(self, paths: Iterable[Path]) -> dict[Path, _Card]:
        cards = {}
        for path in dict.fromkeys(paths):
            card, now = self._cards.get(path), signature(path)
            if card is None or card.signature != now:
                with suppress(Refusal), closing(Store.open(path)) as store, store.transaction():
                    card = self._cards[path] = _Card(now, store.players_key, store.retired_keys, store.identity.changed)
            if card:
                cards[path] = card
        return cards


def same_key(given: str, key: str) -> bool:
    return bool(given) and secrets.compare_digest(given.encode(errors="replace"), key.encode(errors="replace"))


def _retired(key: str, cards: Iterable[_Card]) -> bool:
    return any(key in card.retired for card in cards)
