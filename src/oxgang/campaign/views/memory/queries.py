"""The queries about the past, which every view has. Each one's work is imported only when it is asked for."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from oxgang.campaign.entry import Entry
from oxgang.campaign.views.lore import LoreQueries
from oxgang.campaign.views.memory.results import GameSession, Heading, Logged, Match, Reading
from oxgang.rules.kinds import SESSIONS
from oxgang.rules.lore import subjects
from oxgang.rules.scene import World
from oxgang.world.hex import Hex


class MemoryQueries(LoreQueries):
    @abstractmethod
    def _lines(self, hex: Hex) -> Iterable[str]: ...

    @abstractmethod
    def _logged(self, world: World, entry: Entry) -> Logged:
        """An entry that its audience may read, as it now reads. `world` is the whole one."""

    @abstractmethod
    def _written(self) -> list[Match]: ...

    @contextmanager
    def _looking_back(self) -> Iterator[Reading]:
        with self._lore() as reader:
            whole = self._store.world()

            def logged(entry: Entry) -> Logged:
                return self._logged(whole, entry)

            audience = self._audience(whole)
            yield Reading(self._store, reader.world, audience, self._lines, logged, reader.lore, self._written())

    def search(self, text: str) -> list[Match]:
        """The best 50 lines of the map, the lore, the journal and the log that hold all the words of `text`.

        Case and accents do not matter, and part of a word is enough.
        """
        from oxgang.campaign.views.memory.finding import search

        with self._looking_back() as reading:
            return search(reading, text)

    def mentions(self, named: str) -> list[Match]:
        """The latest 100 times that a subject came up in play, oldest first. Raises Refusal as `subject` does."""
        from oxgang.campaign.views.memory.mentions import mentions

        with self._looking_back() as reading:
            return mentions(reading, subjects.meant(reading.world, named))

    def index(self) -> list[Heading]:
        """Places, people, creatures, factions, regions, and open rumours and leads. An empty heading is left out."""
        from oxgang.campaign.views.memory.contents import index

        with self._lore() as reader:
            return index(reader.world)

    def sessions(self) -> list[GameSession]:
        """The game sessions that have been marked, oldest first."""
        with self._store.reading() as world:
            marked = world.records(SESSIONS)
            return [GameSession(at, one.title, one.who, one.date, one.day) for at, one in enumerate(marked, 1)]
