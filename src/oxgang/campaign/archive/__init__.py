"""A whole campaign as one value, history and all, and a campaign made again from that."""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType, field
from msgspec.structs import replace

from oxgang import limits, words
from oxgang.campaign import founding
from oxgang.campaign.campaign import Campaign
from oxgang.campaign.entry import Entry
from oxgang.campaign.storage import keys, soundness, writing
from oxgang.campaign.storage.database import Damaged
from oxgang.campaign.storage.store import PARTY, RULES, SHEET, Store
from oxgang.campaign.views.referee import HexView
from oxgang.errors import Cancelled, Refusal
from oxgang.progress import counted, share, tell
from oxgang.rules.rulebook import Ruleset
from oxgang.rules.scene import Sheet
from oxgang.world.clock import Hours
from oxgang.world.hex import Hex
from oxgang.world.party import Party
from oxgang.world.things import Thing
from oxgang.world.writing import Writing

VERSION = 1
_SHARED = {key[1:]: key for key in (SHEET, RULES, PARTY, *keys.PICTURES)}
_STEP_COST = 40
_encode = msgspec.json.encode

State = dict[str, Any]
"""Decoded records, by their keys in the store."""


class Header(Struct, frozen=True):
    oxgang: int
    edition: Literal["referee", "players"]


class _Bookkeeping(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a hex remembers that a look at it does not show."""

    charted: bool = False
    clue_hours: tuple[Hours, ...] = ()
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
    players_picture: bytes | UnsetType | None = UNSET
    records: dict[str, dict[str, Any] | None] = field(default_factory=dict)

    def state(self) -> State:
        shared = {key: getattr(self, name) for name, key in _SHARED.items()}
        return self.hexes | _typed(self.records) | {key: value for key, value in shared.items() if value is not UNSET}


class _Step(Struct, frozen=True, forbid_unknown_fields=True):
    entry: Entry
    command: dict[str, Any] | None
    """Read only by a reroll, which checks it then: a program may have played a command of its own."""
    changes: _Changes


class Archive(Header, frozen=True, forbid_unknown_fields=True):
    seed: int
    sheet: Sheet
    rules: Ruleset
    party: Party
    hexes: Annotated[list[HexView], Meta(max_length=limits.HEXES)]
    bookkeeping: dict[str, _Bookkeeping]
    log: list[_Step]
    undone: list[_Step]
    picture: bytes | None
    records: dict[str, Any] = field(default_factory=dict)
    """Of the declared kinds, each under KIND/ID."""
    players_picture: bytes | None = None
    players_writing: Annotated[list[Writing], Meta(max_length=limits.WRITINGS)] = field(default_factory=list)
    writing_allowed: bool = False


def archive_of(campaign: Campaign) -> Archive:
    """It leaves out the key of the players' link, so a restored campaign has a new one."""
    store = campaign._store
    with store.reading() as world:
        with share(0, 0.3):
            steps, head = _steps(store), store.head
        with share(0.3, 0.7):
            hexes = campaign.hexes()
        kept = {hex.label: _bookkeeping(hex) for hex in world.hexes()}
        return Archive(
            oxgang=VERSION,
            edition="referee",
            seed=store.seed,
            sheet=world.sheet,
            rules=world.book.own,
            party=world.party,
            hexes=hexes,
            bookkeeping={label: kept[label] for label in sorted(kept) if kept[label] != _Bookkeeping()},
            log=steps[:head],
            undone=steps[head:],
            picture=store.record(keys.PICTURE),
            players_picture=store.record(keys.PLAYERS_PICTURE),
            players_writing=campaign.writing(),
            writing_allowed=campaign.writing_allowed,
            records={
                key[1:]: soundness.record(*soundness.kind_of(key), store.record(key) or b"")
                for key in counted(store.other_keys(), 0.8, 0.9)
            },
        )


def found(archive: Archive, path: Path) -> Campaign:
    """Raises Refusal, and leaves no file, if the archive is not sound."""
    with founding.new_file(path, archive.seed) as store:
        try:
            _replay(archive, store)
        except Cancelled:
            raise
        except (Damaged, Refusal) as fault:
            raise unsound(str(fault.__cause__ if isinstance(fault.__cause__, Damaged) else fault)) from fault
    return Campaign.open(path)


def _steps(store: Store) -> list[_Step]:
    """Every entry, whether it stands or has been undone."""
    numbers = [number for (number,) in store.db.execute("SELECT number FROM entries ORDER BY number")]
    standing, undone = numbers[: store.head], numbers[store.head :]
    return [*reversed(list(_away(store, standing[::-1]))), *_away(store, undone)]


def _away(store: Store, numbers: list[int]) -> Iterator[_Step]:
    """Entries further and further from the head."""
    nearer = dict[str, bytes | None]()
    for number in counted(numbers):
        nearer |= (changes := store.changes(number, nearer))
        records = {
            key: msgspec.Raw(_encode(value) if key in keys.PICTURES else value or b"null")
            for key, value in sorted(changes.items())
        }
        shared = {name: records.pop(key) for name, key in _SHARED.items() if key in records}
        shared["records"] = msgspec.Raw(
            _encode({key[1:]: records.pop(key) for key in list(records) if not keys.is_hex(key)})
        )
        command = msgspec.Raw(store.command(number) or b"null")
        step = {"entry": store.entry(number), "command": command, "changes": {"hexes": records, **shared}}
        yield soundness.decoded(_encode(step), _Step, f"entry {number} of the log")


def _typed(records: dict[str, Any]) -> State:
    """Read as their kinds, so that each is stored as Oxgang would write it, whatever has edited the export."""
    filed = ((f"@{name}", soundness.kind_of(f"@{name}"), value) for name, value in records.items())
    return {key: None if value is None else soundness.record(*parts, _encode(value)) for key, parts, value in filed}


def _record(value: object) -> bytes:
    return soundness.picture(value) if isinstance(value, bytes) else _encode(value)


def _things(view: HexView) -> list[Thing]:
    return [*view.found, *view.leads, *view.notes]


def _bookkeeping(hex: Hex) -> _Bookkeeping:
    order = tuple(thing.id for thing in hex.things) if len(hex.things) > 1 else ()
    return _Bookkeeping(hex.charted, hex.clues, hex.serial, order, hex.struck)


def _stored(view: HexView, kept: _Bookkeeping) -> Hex:
    if view.clues != len(kept.clue_hours):
        raise Damaged(f"the clues of hex {words.quoted(view.hex)} do not match their hours in the bookkeeping")
    if len(view.name) > limits.NAME_LENGTH or any(len(thing.text) > limits.TEXT_LENGTH for thing in _things(view)):
        raise Damaged(f"hex {words.quoted(view.hex)} has a name or a text that is too long")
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
        hidden_again=view.veiled,
        things=tuple(replace(thing, sentence="") for thing in things),
        clues=kept.clue_hours,
        serial=kept.serial,
        struck=kept.struck,
    )


def unsound(cause: str) -> Refusal:
    said = words.sentence(words.printable(cause)[:300])
    return Refusal(f"That export cannot be restored. {said} Put that right, or export the campaign again.")


def _replay(archive: Archive, store: Store) -> None:
    """Wind the world back to its founding, then commit each entry in turn, so that the store checks every state."""
    state: State = {key: getattr(archive, name) for name, key in _SHARED.items()} | _typed(archive.records)
    for view in counted(archive.hexes, 0.05, 0.25):
        if view.hex in state:
            raise Damaged(f"hex {words.quoted(view.hex)} is listed twice")
        state[view.hex] = _stored(view, archive.bookkeeping.get(view.hex, _Bookkeeping()))
    steps = [*archive.log, *archive.undone]
    for number, step in enumerate(counted(steps, 0.25, 0.3), 1):
        soundness.entry(number, _encode(replace(step.entry, rolls=())))
    for label in (*(view.hex for view in archive.hexes), *(label for step in steps for label in step.changes.hexes)):
        if label >= "@":
            raise Damaged(f"{words.quoted(label)} is not a hex number")
    if any((getattr(archive.sheet, key[1:]) is None) != (state[key] is None) for key in keys.PICTURES):
        raise Damaged("the picture and its place on the sheet do not come together")
    forward = [step.changes.state() for step in reversed(archive.undone)]
    for step in reversed(archive.log):
        old = step.changes.state()
        forward.append({key: state.get(key) for key in old})
        state |= old
    # What it costs to save each, in records. The founding is written and checked, and a step is compared as well.
    costs = [2 * len(state), *(_STEP_COST + 3 * len(records) for records in reversed(forward))]
    total = sum(costs)
    marks = [0.3 + 0.7 * done / total for done in accumulate(costs)]
    with share(0.3, marks[0]):
        founded = {key: _record(value) for key, value in counted(state.items(), 0, 0.15) if value is not None}
        with share(0.15, 0.75):
            store.write(founded)
        for done, _ in enumerate(store.world().hexes()):
            tell(3 * len(founded) + done, 4 * len(founded))
    for step, records, part in zip(steps, reversed(forward), pairwise(marks), strict=True):
        encoded = {key: None if value is None else _record(value) for key, value in records.items()}
        command = None if step.command is None else _encode(step.command)
        with share(*part):
            store.commit(step.entry, encoded, command, filter(None, (step.entry.hex, *step.entry.route)))
    for _ in archive.undone:
        store.undo()
    if len({one.id for one in archive.players_writing}) < len(archive.players_writing):
        raise Damaged("two of the players' notes have the same id")
    writing.put(store.db, *archive.players_writing)
    writing.changed(store.db, allowed=archive.writing_allowed)
