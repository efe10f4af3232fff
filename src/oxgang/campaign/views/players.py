"""What the players know, as types of its own, built by listing what is known.

The players' page, solo play, --players and the players' exports are given nothing else.
"""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from oxgang.campaign import wording
from oxgang.campaign.entry import Entry, Learned, faces
from oxgang.campaign.sighting import Sighting
from oxgang.campaign.views import tiles
from oxgang.campaign.views.memory.results import Recap
from oxgang.campaign.views.tiles import swatch
from oxgang.campaign.views.view import View
from oxgang.dice.source import Roll
from oxgang.rules import travel
from oxgang.rules.audience import Audience, audience_of
from oxgang.rules.known import known_world
from oxgang.rules.lore import subjects
from oxgang.rules.scene import Happened, Sighted, World
from oxgang.world.clock import Hours
from oxgang.world.hex import Hex
from oxgang.world.subject import Outcome
from oxgang.world.things import Find, Lead, Site, Thing


class KnownHex(Struct, frozen=True):
    """A hex as the players know it."""

    hex: str
    terrain: str | None
    name: str
    seen: bool
    visited: bool
    surveyed: bool
    clues: int
    leads: list[Sighting]
    found: list[Sighting]
    notes: list[Sighting]

    def lines(self) -> Iterator[str]:
        """Its name, and each thing with its text."""
        if self.name:
            yield self.name
        yield from map(wording.in_full, (*self.found, *self.leads, *self.notes))


class KnownSighted(Struct, frozen=True):
    hex: str
    thing: Sighting


class JournalEntry(Struct, frozen=True, kw_only=True):
    """A log entry as the party lived it. It has no number, which would count the referee's own entries."""

    action: str
    text: str
    group: str | None = None
    hex: str | None = None
    day: int
    hour: int
    minute: int = 0
    hours: Hours = 0
    minutes: int = 0
    dice: tuple[int, ...] = ()
    found: tuple[Sighting, ...] = ()
    lost: bool | None = None
    route: tuple[str, ...] = ()
    clues: int | None = None
    outcome: Outcome | None = None
    toward: str | None = None
    learned: tuple[Learned, ...] = ()
    answer: str | None = None
    events: tuple[Happened, ...] = ()
    noticed: tuple[KnownSighted, ...] = ()
    encounters: tuple[KnownSighted, ...] = ()
    warnings: tuple[str, ...] = ()
    rolls: tuple[Roll, ...] = ()
    rerolled: str = ""
    """Only in solo play: a referee's second thoughts are the referee's own."""


class PlayersView(View[KnownHex]):
    """The same queries as a Campaign has, holding only what the party knows. It cannot change anything."""

    def _audience(self, world: World) -> Audience:
        return audience_of(world, players=True)

    def log(self, limit: int | None = None, *, hex: str | None = None) -> list[JournalEntry]:
        """The latest `limit` things that happened to the party, oldest first; with `hex`, those that happened there.

        Raises Refusal if `hex` is not on the map.
        """
        with self._store.reading() as world:
            label = None if hex is None else world.hex(hex).label
            if label and world.hex(label).hidden_again:
                return []
            return [_told(world, entry) for entry in self._store.entries(limit, None, label, public=True)[::-1]]

    def recap(self, session: int | None = None) -> Recap:
        """The session of that number, or the latest. 0 is all before the first. Raises Refusal if there is no such."""
        from oxgang.campaign.views.memory.recap import recap

        def lived(first: int, end: int | None) -> list[JournalEntry]:
            end = end or self._store.head + 1
            entries = self._store.entries(end - first, end, public=True, brief=True)[::-1]
            return [_told(world, entry) for entry in entries if entry.number >= first]

        with self._store.reading() as world:
            return recap(world, session, lived, self.writing())

    def told(self, entry: Entry) -> JournalEntry:
        """What the players learn from one entry. Of the referee's own work, that is only that it was done."""
        with self._store.reading() as world:
            if entry.public:
                return _told(world, entry)
            return JournalEntry(action=entry.action, text="Done.", day=entry.day, hour=entry.hour, minute=entry.minute)

    def _logged(self, world: World, entry: Entry) -> JournalEntry:
        return _told(world, entry)

    def _swatches(self, world: World, tiles: Iterable[tiles.Tile]) -> list[tiles.Swatch]:
        """The name of a terrain that nobody has seen is a secret too."""
        return [swatch(world.book.terrains[name]) for name in sorted({tile.terrain for tile in tiles if tile.terrain})]

    def _view(self, hex: Hex) -> KnownHex:
        known = wording.told_apart([wording.worded_sighting(thing) for thing in hex.things])
        secrets = [index for index, seen in enumerate(known) if seen.kind == "secret"]
        for number, index in enumerate(secrets, 1):
            known[index] = replace(known[index], id=str(number))
        return KnownHex(
            hex.label,
            hex.terrain or None,
            hex.name,
            hex.seen,
            hex.visited,
            hex.surveyed,
            len(hex.clues),
            [seen for seen in known if seen.kind in ("trail", "clue")],
            [seen for seen in known if seen.kind not in ("trail", "clue", "note")],
            [seen for seen in known if seen.kind == "note"],
        )

    def _tile(self, hex: Hex) -> tiles.Tile:
        if not hex.seen and not hex.things:
            return tiles.Tile(hex.label, None, tiles.UNSEEN, "", ())
        known = self._view(hex)
        marks = tuple(map(tiles.mark, (*known.found, *known.leads, *known.notes)))
        sight = tiles.sight(seen=known.seen, visited=known.visited, surveyed=known.surveyed)
        return tiles.Tile(known.hex, known.terrain, sight, known.name, marks)


def _told(world: World, entry: Entry) -> JournalEntry:
    """Read against the world as it is now, so that what the referee hides again leaves the journal too."""
    here = world.get(entry.hex or "")
    found = [_still_known(here, thing) for thing in entry.found]
    seen = [wording.worded_sighting(thing) if thing else None for thing in found]
    known = known_world(world)
    text = subjects.up_to_date(known, entry.text)
    if entry.findings:
        parts = entry.findings if all(found) else [replace(part, lead="", way="") for part in entry.findings]
        text = wording.findings(parts, [(part.kind, wording.phrase(part)) if part else None for part in seen])
    # Dice would spell out a result that has since been hidden or rewritten.
    hidden_again = any(_forgotten(hex) for hex in (here, *map(world.get, entry.route)))
    intact = not hidden_again and all(
        now and _face_value(now) == _face_value(then) for now, then in zip(found, entry.found, strict=True)
    )
    encounters = _sighted(world, entry.encounters)
    met = all(not sighted.thing.known or len(encounters) == len(entry.encounters) for sighted in entry.encounters)
    rolls = tuple(roll for roll in entry.rolls if intact and met and not roll.hidden)
    streams = travel.stream_warnings([label for label in entry.unforded if travel.is_unforded(world.get(label))])
    others = [warning for warning in entry.warnings if warning not in travel.stream_warnings(entry.unforded)]
    return JournalEntry(
        action=entry.action,
        text=text,
        group=entry.group,
        hex=entry.hex,
        day=entry.day,
        hour=entry.hour,
        minute=entry.minute,
        hours=entry.hours,
        minutes=entry.minutes,
        dice=faces(rolls),
        found=tuple(filter(None, seen)),
        lost=entry.lost,
        route=entry.route,
        clues=entry.clues if here and not hidden_again and _counts_truly(here) else None,
        outcome=entry.outcome,
        toward=entry.toward,
        answer=entry.answer,
        events=tuple(event for event in entry.events if event.public),
        learned=wording.learned(known, entry.learned),
        noticed=_sighted(world, entry.noticed),
        encounters=encounters,
        warnings=(*streams, *others),
        rolls=rolls,
        rerolled="a roll was changed" if entry.rerolled and world.book.house.solo else "",
    )


def _forgotten(hex: Hex | None) -> bool:
    """Whether the party's time in a hex has been taken back. Showing one thing there does not restore the rest."""
    return hex is None or hex.hidden_again or not hex.visited


def _counts_truly(hex: Hex) -> bool:
    """Whether an earlier count of its clues still stands. A lead that was hidden or removed may be among them."""
    return not hex.struck and all(lead.known for lead in hex.leads)


def _still_known(hex: Hex | None, thing: Thing) -> Thing | None:
    """`thing` as it is now, if the party still knows of it. Finds, and leads that were followed, have left the hex."""
    if hex is None or hex.hidden_again:
        return None
    now = next((other for other in hex.things if other.id == thing.id), None)
    if now is None:
        return thing if isinstance(thing, Find | Lead) and hex.visited and thing.id not in hex.struck else None
    return (now.as_last_seen if isinstance(now, Site) else now) if now.known else None


def _face_value(thing: Thing) -> Sighting:
    return replace(wording.worded_sighting(thing), guard=None, trap=None, title="", text="", sentence="", subject="")


def _sighted(world: World, sighted: tuple[Sighted, ...]) -> tuple[KnownSighted, ...]:
    known = ((one.hex, _still_known(world.get(one.hex), one.thing)) for one in sighted)
    return tuple(KnownSighted(label, wording.worded_sighting(thing)) for label, thing in known if thing)
