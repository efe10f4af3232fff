"""The odds of a survey."""

from fractions import Fraction
from functools import lru_cache, partial

from msgspec.structs import replace

from oxgang.dice.every_way import EveryWay
from oxgang.dice.source import Dice
from oxgang.rules.rulebook import Rulebook
from oxgang.rules.survey import roll_survey
from oxgang.rules.water import heading
from oxgang.world.things import Road, Site, Water


@lru_cache(maxsize=16)
def surveying(
    book: Rulebook, wording: tuple[str, ...] | None = None, *, amounts: bool = True, pointy: bool = False
) -> dict[Site | Water | Road | None, Fraction]:
    """Everything that a survey can find, but for a stream's course. See EveryWay for `wording` and `amounts`."""

    def turned(dice: Dice) -> Site | Water | Road | None:
        thing = roll_survey(book, dice)
        if isinstance(thing, Water) and thing.direction:
            return replace(thing, direction=heading(thing.direction, pointy=True))
        return thing

    return EveryWay(wording, amounts=amounts).chances(turned if pointy else partial(roll_survey, book))
