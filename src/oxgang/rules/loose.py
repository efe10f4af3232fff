"""Rolls that belong to no hex: a survey, a Turn, a table or plain dice, with nothing saved."""

import re

from msgspec.structs import replace

from oxgang.dice.source import Dice
from oxgang.rules import explore, survey, water
from oxgang.rules.rulebook import Rulebook
from oxgang.world.things import Thing, Water


def is_notation(book: Rulebook, what: str) -> bool:
    return what not in book.tables and re.fullmatch(r"[-+0-9d%x×* ]*[0-9%][-+0-9d%x×* ]*", what.lower()) is not None


def roll_loose(book: Rulebook, dice: Dice, what: str, clues: int = 0) -> list[Thing] | str | int:
    """What a survey or Turn found, the text of a table's row, or a total."""
    if is_notation(book, what):
        return dice.amount("Roll", what.strip())
    key = "explore" if what.strip().lower() == "explore" else book.table(what).key
    if key == "explore":
        return list(explore.roll_turn(book, dice, None, clues, book.terrains["blank"]).found)
    if key != "survey":
        return book.roll(dice, key).text
    thing = survey.roll_survey(book, dice)
    if isinstance(thing, Water) and thing.flows and thing.oxgangs:
        crossings = water.roll_crossings(book, dice, thing.oxgangs)
        thing = replace(thing, crossing=crossings[0])
    return [thing] if thing else []
