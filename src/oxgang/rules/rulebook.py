"""The rules in force: the built-in tables and terrain, with a campaign's own laid over them."""

import re
import unicodedata
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from oxgang import limits, words
from oxgang.dice.inline import has_inline, inline, is_dice, is_spoken_of
from oxgang.dice.notation import parse
from oxgang.dice.source import Dice
from oxgang.dice.table import Row, Table
from oxgang.errors import Refusal
from oxgang.rules.house import HouseRules
from oxgang.rules.lore import decks
from oxgang.rules.pack import PREFIX, Activity, TravelPack, built_in_pack
from oxgang.world.terrain import Terrain

_MODIFIED = r"(.*?) *([-+−–]) *([0-9]{1,6})"

_FILES = ("survey", "explore", "paths", "search", "travel")


class Stopped(Refusal):
    """A row's text cannot be rolled out: it calls an unknown table, or goes past a limit."""


class Ruleset(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a referee has changed. A table with a built-in one's key, or a terrain with its name, takes its place."""

    house: HouseRules = HouseRules()
    tables: tuple[Table, ...] = field(default=(), name="table")
    terrains: tuple[Terrain, ...] = field(default=(), name="terrain")
    activities: tuple[Activity, ...] = field(default=(), name="activity")
    pack: TravelPack | None = None
    """The campaign's own copy, which no later edit to a pack's file changes. None is Hexhunt's rules."""


class _Tables(dict[str, Table]):
    """By key. The decks of details are large, so one is read only when its key is asked for, and none is iterated."""

    def __missing__(self, key: str) -> Table:
        if not decks.is_deck(key):
            raise KeyError(key)
        return decks.table(key)

    def __contains__(self, key: object) -> bool:
        return super().__contains__(key) or decks.is_deck(str(key))

    def get(self, key: str, default: Any = None) -> Any:
        return self[key] if key in self else default  # noqa: SIM401


@cache
def _source(name: str) -> str:
    return Path(__file__).with_name("tables").joinpath(f"{name}.toml").read_text(encoding="utf-8")


@cache
def _file(name: str) -> Ruleset:
    return msgspec.toml.decode(_source(name), type=Ruleset)


@cache
def built_in() -> Ruleset:
    tables = tuple(table for name in _FILES for table in _file(name).tables)
    return Ruleset(tables=tables, terrains=_file("terrain").terrains)


@cache
def built_in_table(key: str) -> Table | None:
    """It parses only a file that names the key, since parsing them all is a tenth of a command's time."""
    files = (_file(name) for name in _FILES if f'\nkey = "{key}"' in _source(name))
    return next((table for file in files for table in file.tables if table.key == key), None)


@cache
def built_in_tables() -> dict[str, Table]:
    return _Tables({table.key: table for table in built_in().tables})


@cache
def built_in_terrains() -> dict[str, Terrain]:
    return {terrain.name: terrain for terrain in _file("terrain").terrains}


def spelling(name: str) -> str:
    """The form in which two spellings of a table's name are equal."""
    return words.fold(unicodedata.normalize("NFKC", name)).replace("’", "'").replace(":", "")


class Rulebook:
    def __init__(self, own: Ruleset | None = None) -> None:
        self.own = own or Ruleset()
        self.house = self.own.house
        self.own_decks = {table.key: table for table in self.own.tables if decks.is_deck(table.key)}
        self.terrains = built_in_terrains() | {terrain.name: terrain for terrain in self.own.terrains}
        self.attached = [(moment, table) for table in self.own.tables for moment in table.moments]
        self._sound: dict[str, Table] = {}

    @cached_property
    def tables(self) -> dict[str, Table]:
        return _Tables({table.key: table for table in (*built_in().tables, *self.own.tables)})

    @cached_property
    def pack(self) -> TravelPack:
        return self.own.pack or built_in_pack("hexhunt")

    @cached_property
    def activities(self) -> dict[str, Activity]:
        return {activity.name: activity for activity in (*self.pack.activities, *self.own.activities)}

    @cached_property
    def _called(self) -> dict[str, Table]:
        """Each spelling's table. The referee's own names come before the built-in ones, and aliases last."""
        called = {spelling(alias): table for table in self.tables.values() for alias in table.aliases}
        for key, original in built_in_tables().items():
            names = (original.name, self.tables[key].name, key)
            called |= {spelling(prefix + name): self.tables[key] for name in names for prefix in ("", "built-in ")}
        own = [table for key, table in self.tables.items() if key not in built_in_tables()]
        called |= {spelling(table.name): table for table in self.own_decks.values()}
        return called | {spelling(name): table for table in own for name in (table.key, table.name)}

    def find(self, name: str) -> Table | None:
        spelt = spelling(name)
        if spelt in self._called or not spelt.removeprefix("builtin").startswith("detail"):
            return self._called.get(spelt)
        named = (
            key
            for key in decks.every_key()
            if spelt.removeprefix("builtin") in map(spelling, (key, decks.table(key).name))
        )
        return next((self.tables[key] for key in named), None)

    def table(self, name: str) -> Table:
        """By its key or its name, as someone typed it. Where one of the referee's has it too, "built-in NAME"."""
        if found := self.find(name):
            return found
        labels = {self.label(table): table for table in reversed(self.tables.values())}
        keys = {words.fold(table.key): label for label, table in labels.items()}
        return labels[words.match(name, labels, "table", keys)]

    def called(self, name: str) -> tuple[Table, int] | None:
        """The table that has this name, or else the table and the modifier in such as "Reaction+2"."""
        if found := self.find(name):
            return found, 0
        split = re.fullmatch(_MODIFIED, name.strip()[: 2 * limits.NAME_LENGTH])
        if split and not is_dice(name) and (found := self.find(split[1])):
            return found, int(split[3]) * (1 if split[2] == "+" else -1)
        return None

    def wanted(self, name: str) -> tuple[Table, int]:
        """As `called`, but as someone typed it."""
        return self.called(name) or (self.table(name), 0)

    def label(self, table: Table) -> str:
        """A name that finds this table and no other."""
        found = self.find(table.name)
        return table.name if found and found.key == table.key else f"built-in {table.name}"

    def terrain(self, name: str) -> Terrain:
        """As someone typed it. A refusal tells players none of the referee's own names."""
        aliases = {"plain": "plains", "hill": "hills", "mountain": "mountains", "woods": "forest", "sea": "water"}
        own = self.terrains.keys() - {terrain.name for terrain in built_in().terrains}
        return self.terrains[words.match(name, self.terrains, "terrain", aliases, unspoken=own)]

    def sound(self, key: str) -> Table:
        """The table, checked for gaps and overlaps the first time that it is wanted."""
        if key not in self._sound:
            own = next((table for table in self.own.tables if table.key == key), None)
            packed = self.pack.tables_by_key.get(key) if key.startswith(PREFIX) else None
            table = packed or own or built_in_table(key) or self.tables[key]
            if faults := table.faults():
                raise Refusal(f"{faults[0]} Edit or reset that table.")
            self._sound[key] = table
        return self._sound[key]

    def roll(self, dice: Dice, key: str, extra: int = 0, *, hidden: bool = False, by: int = 0) -> Row:
        """A row of a table, with the dice and tables in its text rolled too. `by` is a modifier."""
        table = self._sound.get(key) or self.sound(key)
        row = dice.row(table.modified(by) if by else table, extra, hidden=hidden)
        if dice.reads_text and has_inline(row.text):
            return replace(row, text=_Reading(self, dice, hidden).text(row.text, [table.name]))
        return row

    def called_in(self, dice: Dice, key: str, text: str) -> str:
        """The `text` of a row of the table `key`, with each [[table]] in it rolled. Bare dice are left as they are."""
        if "[[" not in text:
            return text
        reading, callers = _Reading(self, dice, True), [self.tables[key].name]
        return inline().sub(lambda found: reading.text(found[0], callers) if found["call"] else found[0], text)


def inline_fault(written: str) -> str:
    """What is wrong with a roll in a row's text that names no table, as the end of a sentence about its table."""
    if "|" in written:
        return ""
    if not is_dice(written):
        return f"calls {words.quoted(written)}, and there is no such table. Add or import it, or correct the name."
    try:
        parse(written)
    except Refusal as refusal:
        return f"holds a roll that cannot be made: {refusal}"
    return ""


class _Reading:
    """One row's text being rolled out, within the limits on dice and depth."""

    def __init__(self, book: Rulebook, dice: Dice, hidden: bool) -> None:
        self._book, self._dice, self._hidden = book, dice, hidden
        self._thrown = 0

    def text(self, text: str, callers: list[str]) -> str:
        read = inline().sub(lambda found: self._part(found, callers), text)
        if len(read) > limits.TEXT_LENGTH:
            raise Stopped(f"{callers[0]} gives over {limits.TEXT_LENGTH:,} characters. Shorten its rows.")
        return read

    def _part(self, found: re.Match[str], callers: list[str]) -> str:
        if found["dice"] and is_spoken_of(found):
            return found["dice"]
        table, by = None, 0
        if called := found["call"]:
            table, by = self._book.called(called) or (self._book.pack.tables_by_key.get(PREFIX + called), 0)
        if table is None and "|" in (called or ""):
            options = list(dict.fromkeys(called.split("|")))
            self._throw(1, callers)
            pick = (
                self._dice.choice(f"{callers[-1]} choice", options, hidden=self._hidden) if options[1:] else options[0]
            )
            return self.text(pick, callers)
        if table is None:
            written = found["dice"] or found["call"].strip()
            if fault := inline_fault(written):
                raise Stopped(f"{callers[-1]} {fault}")
            self._throw(len(parse(written).sides), callers)
            return str(self._dice.amount(f"{callers[-1]} number", written, hidden=self._hidden))
        table = self._book.sound(table.key).modified(by)
        if len(callers) >= limits.TABLE_DEPTH:
            circle = words.listing(list(dict.fromkeys(callers)))
            raise Stopped(
                f"Stopped after {limits.TABLE_DEPTH} levels of tables calling tables ({circle}). "
                "Give one of them more rows that call nothing."
            )
        self._throw(max(1, len(table.notation.sides)), callers)
        return self.text(self._dice.row(table, hidden=self._hidden).text, [*callers, table.name])

    def _throw(self, count: int, callers: list[str]) -> None:
        self._thrown += count
        if self._thrown > limits.DICE:
            raise Stopped(f"Stopped: {callers[0]} took over {limits.DICE:,} dice. Give its rows fewer rolls and calls.")
