"""The ways to look at a campaign, which the referee's view and the players' share."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Generic, Protocol, TypeVar

from msgspec.structs import replace

from oxgang.campaign.storage.store import Store
from oxgang.campaign.views import status
from oxgang.campaign.views.almanac import Almanac, Meeting, almanac, meetings
from oxgang.campaign.views.memory.queries import MemoryQueries
from oxgang.campaign.views.memory.results import Match as Match
from oxgang.campaign.views.status import Route, Status
from oxgang.campaign.views.tiles import Chart, Swatch, Tile
from oxgang.campaign.views.writing import WritingQueries
from oxgang.progress import counted
from oxgang.rules.audience import Audience
from oxgang.rules.house import HouseRule, explain
from oxgang.rules.scene import World
from oxgang.world.hex import Hex
from oxgang.world.things import Clue

_ENTRIES_BACK = 200


class _Readable(Protocol):
    def lines(self) -> Iterator[str]: ...


HexT = TypeVar("HexT", bound=_Readable)


class View(MemoryQueries, WritingQueries, Generic[HexT]):
    """Every query reads the world as its audience knows it, and passes each hex through `_view` or `_tile`.

    Any query raises Refusal if the file cannot be read.
    """

    def __init__(self, store: Store) -> None:
        self._store = store

    @abstractmethod
    def _view(self, hex: Hex) -> HexT: ...

    @abstractmethod
    def _tile(self, hex: Hex) -> Tile: ...

    @abstractmethod
    def _swatches(self, world: World, tiles: Iterable[Tile]) -> list[Swatch]: ...

    def _lines(self, hex: Hex) -> Iterator[str]:
        return self._view(hex).lines()

    def _written(self) -> list[Match]:
        return [Match(one.hex or "", one.text, "journal", name=one.author, day=one.day) for one in self.writing()]

    @contextmanager
    def _reading(self) -> Iterator[World]:
        with self._store.reading() as world:
            yield self._audience(world).world(world)

    def _unlocked(self) -> World:
        """For a long count, which no action should wait for."""
        world = self._store.unlocked()
        return self._audience(world).world(world)

    @property
    def audience(self) -> Audience:
        """Whose view this is. Its `name` is "referee" or "players"."""
        with self._store.reading() as world:
            return self._audience(world)

    def status(self, *, offers: bool = True) -> Status[HexT]:
        """Every group, oldest first, with its hex, its neighbours and its day.

        Each has the `offers` of what it could do now, unless they are turned off to save counting their odds.
        """
        with self._store.transaction():
            world = self._unlocked()
            groups = [status.group_status(world, group, self._view) for group in world.party.groups]
        if offers:
            groups = [status.with_offers(one, world, self._audience(world), self._clue_dice_behind) for one in groups]
        return Status(groups, world.book.house.solo)

    def hex(self, label: str) -> HexT:
        """All that the hex `label` holds. Raises Refusal if it is not on the map."""
        with self._reading() as world:
            return self._view(world.hex(label))

    def hexes(self) -> list[HexT]:
        """Every hex, by column and then row."""
        with self._reading() as world:
            return [self._view(hex) for hex in counted(_in_order(world, world.hexes()))]

    def chart(self) -> Chart:
        """The map, to draw: its grid, its terrains, a tile for each hex, and its regions."""
        with self._reading() as world:
            tiles = [self._tile(hex) for hex in world.hexes()]
            return Chart(world.grid, self._swatches(world, tiles), tiles, self.regions())

    def terrains(self) -> list[Swatch]:
        """How each terrain is drawn. Players have only those that they have seen."""
        with self._reading() as world:
            return self._swatches(world, _lazily(self._tile, world))

    def route(self, to: str, *, group: str | None = None, force: bool = False, camp: bool = False) -> Route:
        """The way that `group` would take `to` a direction or a hex, and its price. `force` crosses open water.

        With `camp` it camps each dusk, and the price has the chances of getting lost and of an encounter.
        Nothing is rolled or changed. Raises Refusal where the move itself would be refused.
        """
        world = self._unlocked()
        way = status.route(world, group, to, force=force, camp=camp)
        if not camp:
            return way
        ahead = status.outlook(world, group, way.hexes, force=force, camp=True)
        return replace(way, lost=ahead.lost, encounter=ahead.encounter)

    def almanac(self, day: int | None = None) -> Almanac:
        """Today's date, the month that has `day` or today in it, and every dated event, in order."""
        with self._reading() as world:
            return almanac(world, day)

    def meetings(self, group: str | None = None) -> list[Meeting]:
        """Who `group` might meet if it had an encounter now. Raises Refusal if there is no such group."""
        with self._reading() as world:
            return meetings(world, world.group(group), complete=self._audience(world).secret(True, False))

    def house_rules(self) -> list[HouseRule]:
        """Every house rule, with its value, its default and its meaning."""
        with self._reading() as world:
            return explain(world.book.house)

    def _clue_dice_behind(self, label: str) -> dict[str, int]:
        """How many clue dice helped the roll for where each clue leads. Those clues may have been spent since."""
        with self._store.transaction():
            entries = self._store.entries(_ENTRIES_BACK, None, label, public=True, brief=True)
        return {
            clue.id: roll.extra
            for entry in entries
            for clue, roll in zip(
                (thing for thing in entry.found if isinstance(thing, Clue)),
                (roll for roll in entry.rolls if roll.table == "clue-leads-to"),
                strict=False,
            )
        }


def tiles_since(view: View[HexT], revision: int) -> tuple[list[Tile], list[str]]:
    """The tiles written after `revision`, and the hexes removed. Which they are is itself the referee's secret."""
    with view._reading() as world:
        hexes = {key: world.get(key) for key in view._store.changed_since(revision) if not key.startswith("@")}
        return [view._tile(hex) for hex in hexes.values() if hex], [key for key, hex in hexes.items() if not hex]


def swatches(view: View[HexT], tiles: Iterable[Tile]) -> list[Swatch]:
    with view._reading() as world:
        return view._swatches(world, tiles)


def _lazily(tile: Callable[[Hex], Tile], world: World) -> Iterator[Tile]:
    """The map is read only if its tiles are asked for."""
    yield from map(tile, world.hexes())


def _in_order(world: World, hexes: Iterable[Hex]) -> list[Hex]:
    return sorted(hexes, key=lambda hex: world.grid.cell(hex.label))
