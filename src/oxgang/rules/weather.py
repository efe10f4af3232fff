"""The weather: set by the referee, and rolled at dawn."""

from msgspec.structs import replace

from oxgang import words
from oxgang.dice.source import Dice
from oxgang.rules.scene import World

KINDS = ("clear", "dewy", "windy", "rainy", "foggy", "snowy")
MURKY = ("rainy", "foggy", "snowy")


def kind(word: str) -> str:
    aliases = {"dew": "dewy", "wind": "windy", "rain": "rainy", "fog": "foggy", "snow": "snowy", "sunny": "clear"}
    return words.match(word, KINDS, "weather", aliases)


def set_from(world: World, time: int, weather: str) -> None:
    """Make `weather` hold from `time` on, and forget what no group's clock can still reach."""
    party = world.party
    spells = [*(spell for spell in party.weather if spell[0] < time), (time, weather)]
    while len(spells) > 1 and spells[1][0] <= party.next_up.time:
        del spells[0]
    world.party = replace(party, weather=tuple(spells))


def reach_dawn(world: World, dice: Dice, dawn: int) -> None:
    """The first group to reach a dawn rolls its weather for everyone."""
    if dawn <= world.party.last_dawn:
        return
    world.party = replace(world.party, last_dawn=dawn)
    book = world.book
    if book.house.daily_weather and dice.row(book.sound("dawn"), aside=True).key == "change":
        weather = dice.row(book.sound("weather"), aside=True).key
        if weather == "seasonal":
            weather = "snowy" if book.house.season == "winter" else "rainy"
        set_from(world, dawn, weather)
