"""Everything, as the referee sees it."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from oxgang.campaign.entry import Entry
from oxgang.campaign.sighting import sighting
from oxgang.campaign.views import tiles
from oxgang.campaign.views.tiles import swatch
from oxgang.campaign.views.view import View
from oxgang.campaign.wording import in_full, learned, told_apart, worded
from oxgang.errors import Refusal
from oxgang.rules.audience import REFEREE, Audience
from oxgang.rules.lore import subjects
from oxgang.rules.scene import World
from oxgang.world.hex import Hex
from oxgang.world.things import Lead, Note, Thing


class HexView(Struct, frozen=True):
    """A hex as the referee sees it, hidden things and all."""

    hex: str
    terrain: str
    name: str
    seen: bool
    visited: bool
    surveyed: bool
    stocked: bool
    veiled: bool
    """Hidden again, so that the players know none of its things, whatever their own `known` says."""
    clues: int
    leads: list[Lead]
    found: list[Thing]
    """All else that it holds, keyed and stocked things included."""
    notes: list[Note]
    name_hidden: bool = False
    """It has a name that the party has yet to learn."""

    def lines(self) -> Iterator[str]:
        """Its name, and each thing with its text."""
        if self.name:
            yield self.name
        yield from map(in_full, (*self.found, *self.leads, *self.notes))


class RefereeView(View[HexView]):
    def _audience(self, world: World) -> Audience:
        return REFEREE

    def log(self, limit: int | None = None, *, before: int | None = None, hex: str | None = None) -> list[Entry]:
        """The latest `limit` entries before number `before`, oldest first; with `hex`, those that happened there.

        An entry of many hundreds of rolls comes without them: ask `entry` for it. Raises Refusal if `hex` is not on the
        map.
        """
        with self._store.reading() as world:
            label = None if hex is None else world.hex(hex).label
            return [_renamed(world, entry) for entry in self._store.entries(limit, before, label, brief=True)[::-1]]

    def entry(self, number: int) -> Entry:
        """The entry of that `number`, counted from 1, with every roll. Raises Refusal if the log has none such."""
        with self._store.transaction():
            if not 1 <= number <= self._store.head:
                raise Refusal(f"There is no entry {number}. The log has {self._store.head}.")
            return self._store.entries(1, number + 1)[0]

    def told(self, entry: Entry) -> Entry:
        """What the referee learns from `entry`, which is all of it."""
        return entry

    def _logged(self, world: World, entry: Entry) -> Entry:
        return _renamed(world, entry)

    def _swatches(self, world: World, tiles: Iterable[tiles.Tile]) -> list[tiles.Swatch]:
        return list(map(swatch, world.book.terrains.values()))

    def _view(self, hex: Hex) -> HexView:
        things = told_apart([worded(thing) for thing in hex.things])
        return HexView(
            hex.label,
            hex.terrain,
            hex.name,
            hex.seen,
            hex.visited,
            hex.surveyed,
            hex.stocked,
            hex.hidden_again,
            len(hex.clues),
            [thing for thing in things if isinstance(thing, Lead)],
            [thing for thing in things if not isinstance(thing, Lead | Note)],
            [thing for thing in things if isinstance(thing, Note)],
            bool(hex.name) and not hex.charted,
        )

    def _tile(self, hex: Hex) -> tiles.Tile:
        marks = tuple(tiles.mark(sighting(thing), hidden=hex.hidden_again or not thing.known) for thing in hex.things)
        sight = tiles.sight(seen=hex.seen, visited=hex.visited, surveyed=hex.surveyed)
        return tiles.Tile(hex.label, hex.terrain, sight, hex.name, marks)


def _renamed(world: World, entry: Entry) -> Entry:
    """With subjects called as they now are."""
    if not (entry.learned or "[[" in entry.text or any(thing.subject for thing in entry.found)):
        return entry
    text, found = subjects.up_to_date(world, entry.text), list(entry.found)
    for index, thing in enumerate(found):
        if thing.title and (now := subjects.get(world, thing.subject)):
            text, found[index] = text.replace(thing.title, now.name), worded(replace(thing, title=now.name))
    facts = tuple(next(iter(learned(world, [one])), one) for one in entry.learned)
    return replace(entry, text=text, found=tuple(found), learned=facts)
