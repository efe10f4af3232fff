"""The queries about what players wrote, which are the same for everyone."""

from abc import abstractmethod
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

from oxgang.campaign.storage.store import Store
from oxgang.rules.scene import World

if TYPE_CHECKING:
    from oxgang.world.writing import Writing


class WritingQueries:
    _store: Store

    @abstractmethod
    def _reading(self) -> AbstractContextManager[World]: ...

    def writing(self, hex: str | None = None) -> "list[Writing]":
        """All that players wrote, oldest first, or what is pinned to `hex`. Raises Refusal if that is off the map."""
        from oxgang.campaign.storage import writing

        with self._reading() as world:
            label = None if hex is None else world.hex(hex).label
            return [one for one in writing.read(self._store.db) if label in (None, one.hex)]

    @property
    def writing_allowed(self) -> bool:
        """Whether players may write and point."""
        from oxgang.campaign.storage import writing

        with self._store.transaction():
            return writing.desk(self._store.db).allowed
