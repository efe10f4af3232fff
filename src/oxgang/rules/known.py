"""The known world: a World that holds only what the party knows. Whatever runs on it has no secret to let slip."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, assert_never, cast

import msgspec
from msgspec.structs import replace

from oxgang.rules.kinds import CALENDARS, EVENTS, LISTINGS, SUBJECTS
from oxgang.rules.lore.known import known_listing, known_subject
from oxgang.rules.records import Kind, R, Which
from oxgang.rules.rulebook import Rulebook
from oxgang.rules.state import Sheet, World
from oxgang.world.hex import Hex
from oxgang.world.terrain import Terrain
from oxgang.world.things import Clue, Encounter, Find, Lead, Note, Road, Secret, Site, Thing, Trail, Water

UNSEEN = Terrain("")
"""The terrain of every hex that the party has not seen. It is hoped to be easy ground."""

_KNOWN_FORMS: dict[Kind[Any], tuple[Callable[[World, Any], Any], str]] = {
    SUBJECTS: (known_subject, '"public":true'),
    LISTINGS: (known_listing, ""),
    CALENDARS: (lambda world, calendar: calendar, ""),
    EVENTS: (lambda world, event: event if event.public else None, '"public":true'),
}
"""What the party knows of a record of each kind, or None; and text that is in the JSON of any that it knows at all.

It knows nothing of a kind that is not listed.
"""


def known_world(world: World) -> World:
    def read(label: str) -> Hex | None:
        return None if (hex := world.get(label)) is None else known_hex(hex)

    def read_all() -> Iterator[Hex]:
        return map(known_hex, world.hexes())

    return World(_known_sheet(world.sheet), _known_book(world.book), world.party, read, read_all, _KnownRecords(world))


def _known_sheet(sheet: Sheet) -> Sheet:
    """It never has the whole `picture`. The other is only ever cut, by formats/maps/fog.py."""
    if not (sheet.picture and sheet.picture.players_see):
        return Sheet(sheet.grid)
    return Sheet(sheet.grid, players_picture=replace(sheet.players_picture or sheet.picture, opacity=1))


class _KnownRecords:
    def __init__(self, world: World) -> None:
        self._world = world

    def read_record(self, kind: Kind[R], id: str) -> R | None:
        record = self._world.read_record(kind, id) if kind in _KNOWN_FORMS else None
        return None if record is None else cast("R | None", _KNOWN_FORMS[kind][0](self._world, record))

    def read_records(self, kind: Kind[R], which: Which, containing: str) -> Iterator[R]:
        if kind in _KNOWN_FORMS:
            known_form, marked = _KNOWN_FORMS[kind]
            for record in self._world.read_records(kind, which, marked):
                if (known := known_form(self._world, record)) and containing.encode() in msgspec.json.encode(known):
                    yield known


def known_hex(hex: Hex) -> Hex:
    """Built by listing what is known, so a new field of Hex stays at its default until it is added here."""
    been = hex.seen and not hex.hidden_again
    return Hex(
        hex.label,
        hex.terrain if hex.seen else UNSEEN.name,
        hex.name if hex.charted else "",
        seen=hex.seen,
        charted=hex.charted,
        visited=been and hex.visited,
        surveyed=been and hex.surveyed,
        things=tuple(map(_known_thing, hex.known)) if hex.things else (),
        clues=hex.known_clues if been and hex.visited else (),
    )


def _known_thing(thing: Thing) -> Thing:
    # Letters would count the hidden things beside it.
    thing = replace(thing, id=thing.id if isinstance(thing, Lead) else "", reveal="", keyed=False)
    match thing:
        case Water():
            return replace(thing, oxgangs=None if thing.flows else thing.oxgangs, course=(), source="")
        case Secret():
            return replace(thing, guard=thing.guard * thing.guard_known, trap=thing.trap * thing.trap_known)
        case Clue():
            return replace(thing, leads_to="")
        case Encounter():
            return replace(thing, name="")
        case Site():
            return thing.as_last_seen
        case Road() | Trail() | Find() | Note():
            return thing
    assert_never(thing)


@lru_cache(maxsize=8)
def _known_book(book: Rulebook) -> Rulebook:
    """Players do not know which tables roll themselves."""
    tables = tuple(replace(table, moments=()) for table in book.own.tables)
    return Rulebook(replace(book.own, tables=tables, terrains=(*book.own.terrains, UNSEEN)))
