"""The odds of a survey."""

from fractions import Fraction
from functools import lru_cache, partial

from oxgang.dice.every_way import EveryWay
from oxgang.rules.rulebook import Rulebook
from oxgang.rules.survey import roll_survey
from oxgang.world.things import Road, Site, Water


@lru_cache(maxsize=16)
def surveying(
    book: Rulebook, wording: tuple[str, ...] | None = None, *, amounts: bool = True
) -> dict[Site | Water | Road | None, Fraction]:
    """Everything that a survey can find, but for a stream's course. See EveryWay for `wording` and `amounts`."""
    return EveryWay(wording, amounts=amounts).chances(partial(roll_survey, book))
