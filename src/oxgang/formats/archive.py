"""The whole campaign as JSON, and a campaign made again from it. docs/export.md describes the keys."""

import codecs
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType, field
from msgspec.structs import asdict, replace

from oxgang import limits, words
from oxgang.campaign import commands, founding
from oxgang.campaign.campaign import Campaign, store_of
from oxgang.campaign.entry import Entry, faces
from oxgang.campaign.referee import HexView
from oxgang.campaign.store import PARTY, PICTURE, RULES, SHEET, Store
from oxgang.dice.source import Roll
from oxgang.errors import Refusal
from oxgang.rules.rulebook import Rulebook, Ruleset
from oxgang.rules.scene import Sheet
from oxgang.world.hex import Hex
from oxgang.world.party import Party
from oxgang.world.things import Clue, Road, Thing, Water

VERSION = 1
_SHARED = {"sheet": SHEET, "rules": RULES, "party": PARTY, "picture": PICTURE}
_encode = msgspec.json.encode

State = dict[str, Any]
"""Decoded records, by their keys in the store."""


class _Header(Struct, frozen=True):
    oxgang: int
    edition: Literal["referee", "players"]


class _Bookkeeping(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a hex remembers that a look at it does not show."""

    charted: bool = False
    clue_hours: tuple[int, ...] = ()
    serial: Annotated[int, Meta(ge=0, le=limits.AMOUNT)] = 0
    order: tuple[str, ...] = ()
    struck: tuple[str, ...] = ()


class _Changes(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The other version of all that an entry touched: the old one while it stands, the new one once it is undone."""

    hexes: dict[str, Hex | None] = field(default_factory=dict)
    sheet: Sheet | UnsetType = UNSET
    rules: Ruleset | UnsetType = UNSET
    party: Party | UnsetType = UNSET
    picture: bytes | UnsetType | None = UNSET

    def records(self) -> State:
        shared = {key: getattr(self, name) for name, key in _SHARED.items()}
        return self.hexes | {key: value for key, value in shared.items() if value is not UNSET}


class _Step(Struct, frozen=True, forbid_unknown_fields=True):
    entry: Entry
    command: commands.Playing | commands.Preparing | None
    changes: _Changes


class _Archive(_Header, frozen=True, forbid_unknown_fields=True):
    seed: int
    sheet: Sheet
    rules: Ruleset
    party: Party
    hexes: Annotated[list[HexView], Meta(max_length=limits.HEXES)]
    bookkeeping: dict[str, _Bookkeeping]
    log: list[_Step]
    undone: list[_Step]
    picture: bytes | None


def dump(campaign: Campaign) -> bytes:
    """The referee's edition. It leaves out the key of the players' link, so a restored campaign has a new one."""
    store = store_of(campaign)
    with store.reading() as world:
        steps, head, picture = list(_steps(store)), store.head, store.record(PICTURE)
        kept = {hex.label: _bookkeeping(hex) for hex in world.hexes()}
        archive = _Archive(
            oxgang=VERSION,
            edition="referee",
            seed=store.seed,
            sheet=world.sheet,
            rules=world.book.own,
            party=world.party,
            hexes=campaign.hexes(),
            bookkeeping={label: kept[label] for label in sorted(kept) if kept[label] != _Bookkeeping()},
            log=steps[:head],
            undone=steps[head:],
            picture=None if picture is None else msgspec.json.decode(picture, type=bytes),
        )
    return by_line(asdict(archive))


def by_line(members: dict[str, Any]) -> bytes:
    """A JSON object with each hex and entry on a line of its own, so that two exports can be compared."""

    def written(value: object) -> bytes:
        if isinstance(value, list) and value:
            return b"[\n" + b",\n".join(map(_encode, value)) + b"\n]"
        if isinstance(value, dict) and value:
            return b"{\n" + b",\n".join(_encode(key) + b": " + written(item) for key, item in value.items()) + b"\n}"
        return _encode(value)

    return written(members) + b"\n"


def is_archive(data: bytes) -> bool:
    """Whether `data` is, or begins like, the JSON that Oxgang exports."""
    return bool(re.match(rb"(\xef\xbb\xbf)?\s*\{", data) and re.search(rb'"oxgang"\s*:\s*[0-9]', data))


def restore(data: bytes, path: Path) -> Campaign:
    """Make the campaign that `data` describes, never over an existing file."""
    founding.refuse_existing(path)
    archive = _read(data.removeprefix(codecs.BOM_UTF8))
    with founding.new_file(path, archive.seed) as store:
        try:
            _replay(archive, store)
        except Refusal as refusal:
            raise _damaged(str(refusal)) from refusal
    return Campaign.open(path)


def _steps(store: Store) -> Iterator[_Step]:
    rows = store.db.execute("SELECT number, entry, command, rolls FROM entries ORDER BY number")
    for number, entry, command, encoded in rows:
        records = {key: msgspec.Raw(value or b"null") for key, value in sorted(store.changes(number).items())}
        shared = {name: records.pop(key) for name, key in _SHARED.items() if key in records}
        raw = {
            "entry": msgspec.Raw(entry),
            "command": msgspec.Raw(command or b"null"),
            "changes": {"hexes": records, **shared},
        }
        step = msgspec.json.decode(_encode(raw), type=_Step)
        rolls = msgspec.json.decode(encoded, type=tuple[Roll, ...])
        yield replace(step, entry=replace(step.entry, rolls=rolls, dice=faces(rolls)))


def _things(view: HexView) -> list[Thing]:
    return [*view.found, *view.leads, *view.notes]


def _bookkeeping(hex: Hex) -> _Bookkeeping:
    order = tuple(thing.id for thing in hex.things) if len(hex.things) > 1 else ()
    return _Bookkeeping(hex.charted, hex.clues, hex.serial, order, hex.struck)


def _stored(view: HexView, kept: _Bookkeeping) -> Hex:
    if view.clues != len(kept.clue_hours):
        raise Refusal(f"The clues of hex {words.quoted(view.hex)} do not match their hours in the bookkeeping.")
    places = {id: place for place, id in enumerate(kept.order)}
    things = sorted(_things(view), key=lambda thing: places.get(thing.id, len(places)))
    return Hex(
        label=view.hex,
        terrain=view.terrain,
        name=view.name,
        seen=view.seen,
        charted=kept.charted,
        visited=view.visited,
        surveyed=view.surveyed,
        stocked=view.stocked,
        veiled=view.veiled,
        things=tuple(replace(thing, sentence="") for thing in things),
        clues=kept.clue_hours,
        serial=kept.serial,
        struck=kept.struck,
    )


def _read(data: bytes) -> _Archive:
    try:
        header = msgspec.json.decode(data, type=_Header)
        if header.oxgang > VERSION:
            raise Refusal("That file was exported by a newer Oxgang. Upgrade Oxgang to restore it.")
        if header.edition == "players":
            raise Refusal(
                "That is a players' edition, which holds only what the party knows, so no campaign can be restored "
                "from it. Export the referee's edition with: oxgang export json FILE --referee"
            )
        return msgspec.json.decode(data, type=_Archive)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise _damaged(words.sentence(words.printable(str(error))[:300])) from error


def _damaged(cause: str) -> Refusal:
    return Refusal(f"That export cannot be restored. {cause} Put that right, or export the campaign again.")


def _replay(archive: _Archive, store: Store) -> None:
    """Wind the world back to its founding, then commit each entry in turn, checking every state on the way."""
    state: State = {key: getattr(archive, name) for name, key in _SHARED.items()}
    for view in archive.hexes:
        if view.hex in state:
            raise Refusal(f"Hex {words.quoted(view.hex)} is listed twice.")
        state[view.hex] = _stored(view, archive.bookkeeping.get(view.hex, _Bookkeeping()))
    _check(state, state)
    steps = [*archive.log, *archive.undone]
    for number, step in enumerate(steps, 1):
        if step.entry.number != number or step.entry.replaces not in (None, number - 1):
            raise Refusal(f"Entry {number} of the log is missing or out of order.")
        if any(label.startswith("@") for label in step.changes.hexes):
            raise Refusal(f"Entry {number} changes something that is not a hex.")
    past, forward = dict(state), list[State]()
    for step in reversed(archive.log):
        forward.append(_swap(past, step))
    forward.reverse()
    for step in archive.undone:
        _swap(state, step)
        forward.append(step.changes.records())
    store.write({key: _encode(value) for key, value in past.items() if value is not None})
    for step, records in zip(steps, forward, strict=True):
        encoded = {key: None if value is None else _encode(value) for key, value in records.items()}
        command = None if step.command is None else _encode(step.command)
        store.commit(step.entry, encoded, command, filter(None, (step.entry.hex, *step.entry.route)))
    for _ in archive.undone:
        store.undo()


def _swap(state: State, step: _Step) -> State:
    """Undo or redo `step` in `state`, and return the versions that it displaced."""
    records = step.changes.records()
    displaced = {key: state.get(key) for key in records}
    frame = state[SHEET].grid, state[RULES].terrains
    state |= records
    try:
        _check(state, records if frame == (state[SHEET].grid, state[RULES].terrains) else state)
    except Refusal as refusal:
        raise Refusal(f"In the changes of entry {step.entry.number}: {refusal}") from refusal
    return displaced


def _check(state: State, keys: Iterable[str]) -> None:
    """What the types cannot say: that the records named by `keys` fit the rest of the world."""
    grid, party, book = state[SHEET].grid, state[PARTY], Rulebook(state[RULES])
    if not 1 <= len(party.groups) <= limits.GROUPS or not party.weather:
        raise Refusal(f"The party needs its weather, and from 1 to {limits.GROUPS} groups.")
    for group in party.groups:
        if not isinstance(state.get(group.hex), Hex):
            raise Refusal(f"The group {words.quoted(group.name)} is in {words.quoted(group.hex)}, off the map.")
    if (state[SHEET].picture is None) != (state[PICTURE] is None):
        raise Refusal("The picture and its place on the sheet must come together.")
    for key in keys:
        if not isinstance(hex := state[key], Hex):
            continue
        if hex.label != key or grid.parse(key) != key:
            raise Refusal(f"Hex {words.quoted(key)} should be numbered {grid.parse(hex.label)}.")
        if hex.terrain not in book.terrains:
            raise Refusal(f"Hex {key} is {words.quoted(hex.terrain)}, which is not among the terrains.")
        if len({thing.id for thing in hex.things}) < len(hex.things):
            raise Refusal(f"Two things in hex {key} have the same id.")
        _check_text(key, hex.name, limits.NAME_LENGTH)
        for thing in hex.things:
            _check_text(key, thing.title, limits.NAME_LENGTH)
            _check_text(key, thing.text, limits.TEXT_LENGTH)
            if isinstance(thing, Road | Water) and not set(thing.joins) <= set(grid.directions):
                raise Refusal(f"A {thing.kind} in hex {key} leaves by a side that the hex does not have.")
            if isinstance(thing, Clue) and thing.leads_to not in ("clue", "find", "secret"):
                raise Refusal(f"A clue in hex {key} must lead to a clue, a find or a secret.")


def _check_text(label: str, text: str, longest: int) -> None:
    if len(text) > longest:
        raise Refusal(f"Hex {label} has text of over {longest:,} characters: {words.quoted(text)}.")
