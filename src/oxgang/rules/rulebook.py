"""The rules in force: the built-in tables and terrain, with a campaign's own laid over them."""

import re
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from oxgang import limits, words
from oxgang.dice.notation import parse
from oxgang.dice.source import Dice
from oxgang.dice.table import Row, Table
from oxgang.errors import Refusal
from oxgang.rules.house import HouseRules
from oxgang.world.terrain import Terrain

INLINE = re.compile(
    r"\[\[(?P<call>[^\[\]]+)\]\]"
    r"|(?<![\w/])(?P<dice>[0-9]*[dD](?:[0-9]+|%)(?: ?[-+x×*] ?[0-9]+(?:[dD][0-9]+)?(?![\w,.]\d|\w))*)(?!\w)"
)
"""In a row's text: [[another table]], or dice such as 2d6+1."""


class Ruleset(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a referee has changed. A table or terrain with a built-in one's key or name takes its place."""

    house: HouseRules = HouseRules()
    tables: tuple[Table, ...] = field(default=(), name="table")
    terrains: tuple[Terrain, ...] = field(default=(), name="terrain")


@cache
def built_in() -> Ruleset:
    folder = Path(__file__).with_name("tables")
    text = "\n".join(
        (folder / f"{name}.toml").read_text(encoding="utf-8")
        for name in ("survey", "explore", "paths", "travel", "terrain")
    )
    return msgspec.toml.decode(text, type=Ruleset)


class Rulebook:
    def __init__(self, own: Ruleset | None = None) -> None:
        self.own = own or Ruleset()
        self.house = self.own.house
        self.tables = {table.key: table for table in (*built_in().tables, *self.own.tables)}
        self.terrains = {terrain.name: terrain for terrain in (*built_in().terrains, *self.own.terrains)}
        self.attached = [(moment, table) for table in self.own.tables for moment in table.moments]
        self._sound: set[str] = set()

    def table(self, name: str) -> Table:
        """By its key or its name, as someone typed it."""
        names = {words.fold(table.name): key for key, table in self.tables.items()}
        return self.tables[words.match(name, self.tables, "table", names)]

    def terrain(self, name: str, *, blind: bool = False) -> Terrain:
        """As someone typed it. A refusal tells a `blind` asker none of the referee's own names."""
        aliases = {"plain": "plains", "hill": "hills", "mountain": "mountains", "woods": "forest", "sea": "water"}
        own = self.terrains.keys() - {terrain.name for terrain in built_in().terrains} if blind else set()
        return self.terrains[words.match(name, self.terrains, "terrain", aliases, unspoken=own)]

    def sound(self, key: str) -> Table:
        """The table, checked for gaps and overlaps the first time that it is wanted."""
        table = self.tables[key]
        if key not in self._sound:
            if faults := table.faults():
                raise Refusal(f"{faults[0]} Edit or reset that table.")
            self._sound.add(key)
        return table

    def roll(self, dice: Dice, key: str, extra: int = 0, *, hidden: bool = False) -> Row:
        """A row of a table, with the dice and tables in its text rolled too."""
        row = dice.row(self.sound(key), extra, hidden=hidden)
        if dice.reads_text and _has_inline(row.text):
            return replace(row, text=_Reading(self, dice, hidden).text(row.text, [self.tables[key].name]))
        return row


@cache
def _has_inline(text: str) -> bool:
    return INLINE.search(text) is not None


class _Reading:
    """One row's text being rolled out, within the limits on dice and depth."""

    def __init__(self, book: Rulebook, dice: Dice, hidden: bool) -> None:
        self._book, self._dice, self._hidden = book, dice, hidden
        self._thrown = 0

    def text(self, text: str, callers: list[str]) -> str:
        read = INLINE.sub(lambda found: self._part(found, callers), text)
        if len(read) > limits.TEXT_LENGTH:
            raise Refusal(f"{callers[0]} gives over {limits.TEXT_LENGTH:,} characters. Shorten its rows.")
        return read

    def _part(self, found: re.Match[str], callers: list[str]) -> str:
        if found["dice"]:
            self._throw(len(parse(found["dice"]).sides), callers)
            return str(self._dice.amount(f"{callers[-1]} number", found["dice"], hidden=self._hidden))
        table = self._book.sound(self._book.table(found["call"]).key)
        if len(callers) >= limits.TABLE_DEPTH:
            circle = words.listing(list(dict.fromkeys(callers)))
            raise Refusal(
                f"Stopped after {limits.TABLE_DEPTH} levels of tables calling tables ({circle}). "
                "Give one of them more rows that call nothing."
            )
        self._throw(max(1, len(table.notation.sides)), callers)
        return self.text(self._dice.row(table, hidden=self._hidden).text, [*callers, table.name])

    def _throw(self, count: int, callers: list[str]) -> None:
        self._thrown += count
        if self._thrown > limits.DICE:
            raise Refusal(f"Stopped: {callers[0]} took over {limits.DICE:,} dice. Give its rows fewer rolls and calls.")
