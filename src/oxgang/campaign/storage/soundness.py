"""What the types cannot say of a record. The store holds each one to this as it is read, and as it is written."""

import re
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import msgspec

from oxgang import limits, words
from oxgang.campaign.entry import Entry
from oxgang.campaign.storage import keys
from oxgang.campaign.storage.database import Damaged
from oxgang.grid.grid import COMPASS
from oxgang.rules.records import Kind, R
from oxgang.rules.rulebook import Rulebook
from oxgang.rules.scene import Sheet
from oxgang.world.hex import Hex
from oxgang.world.party import Party
from oxgang.world.things import Clue, Find, Lead, Road, Thing, Water

T = TypeVar("T")

LARGEST = 2**50
"""No count gets near this in play, and a page's JavaScript still reads it exactly."""
_LAST_HOUR = 2 * 24 * limits.DAYS
_FARTHEST = 1e9
_PART = rf"(?:0|-?[1-9][0-9]{{0,{len(str(limits.COORDINATE)) - 1}}})"
_is_label = re.compile(rf"[0-9]{{4}}|(?![0-9]{{1,2}}\.[0-9]{{1,2}}\Z){_PART}\.{_PART}").fullmatch
_is_lead_id = re.compile("[0-9]{1,16}").fullmatch
_is_seed = re.compile("-?[0-9]{1,4300}").fullmatch
_is_key = re.compile("[0-9A-Za-z_-]{16,100}").fullmatch
_read_hex = msgspec.json.Decoder(Hex).decode
_UNREADABLE = msgspec.DecodeError, UnicodeDecodeError, RecursionError


def decoded(value: bytes | None, type: type[T], what: str) -> T:
    if value is None:
        raise Damaged(f"{what} is missing")
    try:
        return msgspec.json.decode(value, type=type)
    except _UNREADABLE as error:
        raise Damaged(f"{what} cannot be read ({error})") from error


def head(rows: list[tuple[object, ...]]) -> None:
    """The one row of the table `campaign`, followed by whether the log has the entry that it calls the latest."""
    match rows:
        case [(str(seed), int(latest), int(revision), str(key), logged)] if (
            _is_seed(seed) and _is_key(key) and _within((latest, revision), LARGEST)
        ):
            if latest and not logged:
                raise Damaged(f"entry {latest} of the log is missing")
        case _:
            raise Damaged("its seed, its players' key or its place in the log is missing or wrong")


def filed(key: str, value: bytes, book: Rulebook) -> None:
    """A hex, or a record of a declared kind."""
    if keys.is_hex(key):
        hex(key, value, book)
    else:
        record(*kind_of(key), value)


def kind_of(key: str) -> tuple[Kind[Any], str]:
    if (parts := keys.parts(key)) is None:
        raise Damaged(f"a record is filed under no hex and no kind, but under {words.quoted(key)}")
    return parts


def record(kind: Kind[R], id: str, value: bytes) -> R:
    try:
        read = msgspec.json.decode(value, type=kind.type)
    except _UNREADABLE as error:
        raise Damaged(f"the {kind.name} {words.quoted(id)} cannot be read ({error})") from error
    if read.id != id:
        raise Damaged(f"the {kind.name} filed under {words.quoted(id)} has the id {words.quoted(read.id)}")
    return read


def hex(key: str, value: bytes, book: Rulebook) -> Hex:
    try:
        read = _read_hex(value)
    except _UNREADABLE as error:
        raise Damaged(f"hex {words.quoted(key)} cannot be read ({error})") from error
    if read.label != key or not _is_label(key):
        raise Damaged(f"the hex filed under {words.quoted(key)} is numbered {words.quoted(read.label)}")
    if read.terrain not in book.terrains:
        raise Damaged(f"hex {key} is {words.quoted(read.terrain)}, which is not among the terrains")
    if read.serial or read.things or read.clues:
        if not 0 <= read.serial <= LARGEST or not _within(read.clues, _LAST_HOUR):
            raise Damaged(f"hex {key} holds an impossible number")
        if len(read.things) > 1 and len({thing.id for thing in read.things}) < len(read.things):
            raise Damaged(f"two things in hex {key} have the same id")
        for thing in read.things:
            if fault := _fault(thing):
                raise Damaged(f"a {thing.kind} in hex {key} {fault}")
    return read


def sheet(value: bytes | None) -> Sheet:
    read = decoded(value, Sheet, "the map's sheet")
    land, pictures = read.land, [picture for picture in (read.picture, read.players_picture) if picture]
    sizes = [*(land.reach if land else ()), *(size for one in pictures for size in (one.scale, one.stretch))]
    places = [*(land.centre if land else ()), *(at for one in pictures for at in (one.x, one.y, one.opacity))]
    if not all(1 / _FARTHEST < size < _FARTHEST for size in sizes) or any(abs(place) > _FARTHEST for place in places):
        raise Damaged("the map's sheet holds an impossible number")
    return read


def picture(value: bytes | None) -> bytes:
    if not (value and value.startswith((b"\x89PNG", b"\xff\xd8\xff", b"RIFF"))):
        raise Damaged("the map's picture cannot be read")
    return value


def party(value: bytes | None, on_map: Callable[[str], bool]) -> Party:
    read = decoded(value, Party, "the party")
    groups = read.groups
    if not 1 <= len(groups) <= limits.GROUPS:
        raise Damaged(f"the party has {len(groups):,} groups")
    if not len({group.id for group in groups}) == len({group.name for group in groups}) == len(groups):
        raise Damaged("two groups have the same name or number")
    if not read.weather:
        raise Damaged("there is no weather")
    hours = [read.last_dawn, *(since for since, _ in read.weather)]
    counts: list[float] = [read.last_group, read.last_lead]
    for group in groups:
        if not _is_label(group.hex) or not on_map(group.hex):
            raise Damaged(f"the group {words.quoted(group.name)} is in {words.quoted(group.hex)}, off the map")
        hours.append(group.time)
        counts += (group.id, read.last_group - group.id, group.marched, *group.goods.values())
    if not _within(hours, _LAST_HOUR) or not _within(counts, LARGEST):
        raise Damaged("the party's clocks or packs hold an impossible number")
    return read


def entry(number: int, value: bytes | None) -> Entry:
    read = decoded(value, Entry, f"entry {number} of the log")
    if read.number != number or read.replaces not in (None, number - 1):
        raise Damaged(f"entry {number} of the log is out of order")
    if not _within((read.day, read.hour, read.roll_count, *(part.count for part in read.findings)), LARGEST):
        raise Damaged(f"entry {number} of the log holds an impossible number")
    return read


def _fault(thing: Thing) -> str | None:
    if isinstance(thing, Road | Water) and not all(way in COMPASS for way in thing.joins):
        return "leaves by a side that no hex has"
    if isinstance(thing, Water) and not 0 <= (thing.oxgangs or 0) <= LARGEST:
        return "has an impossible size"
    if isinstance(thing, Lead) and not (_is_lead_id(thing.id) and 0 <= thing.time <= _LAST_HOUR):
        return "has an impossible id or hour"
    if isinstance(thing, Clue) and thing.leads_to not in ("clue", "find", "secret"):
        return "leads to neither a clue, a find nor a secret"
    return "belongs in a pack" if isinstance(thing, Find) else None


def _within(numbers: Iterable[float], most: int) -> bool:
    return all(0 <= number <= most for number in numbers)
