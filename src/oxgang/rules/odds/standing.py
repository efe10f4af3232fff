"""The odds of surveying and exploring where a group stands."""

from collections.abc import Callable, Mapping
from functools import lru_cache

from msgspec import Struct

from oxgang.rules import explore, time
from oxgang.rules.odds import charts
from oxgang.rules.odds.exploring import FRESH, TRAIL, exploring
from oxgang.rules.rulebook import Rulebook
from oxgang.rules.state import World
from oxgang.world import clock
from oxgang.world.party import Group
from oxgang.world.things import Clue, Lead

# A clue that another group gathers further ahead than this is left out, to keep the count short.
_TURNS_AHEAD = 200


class ExploreOdds(Struct, frozen=True):
    """Following every lead to its end. `turns` is the mean, or None if there is a chance that it `never` ends."""

    text: str
    secret: float
    find: float
    never: float
    turns: float | None


class SurveyOdds(Struct, frozen=True):
    text: str


class OddsHere(Struct, frozen=True):
    hex: str
    follows: str | None
    """The lead with which `explore` starts."""
    explore: ExploreOdds
    fresh: ExploreOdds
    leads: dict[str, ExploreOdds]
    survey: SurveyOdds


def odds_here(world: World, actor: Group, clue_dice_behind: Callable[[str], Mapping[str, int]]) -> OddsHere:
    """Where a clue leads, and what the referee has keyed or stocked, count for nothing, whoever asks."""
    book, hex = world.book, world.hex(actor.hex)
    chain, clues = exploring(book), explore.clues_in_hand(hex, actor)
    waits = (-((actor.now - clock.minutes(hour)) // time.turn(book)) for hour in hex.clues if hour > actor.time)
    coming = tuple(turns for turns in waits if turns <= _TURNS_AHEAD)
    open_leads = explore.open_leads(hex, actor)
    helped = book.house.clue_dice_on_leads and any(isinstance(lead, Clue) for lead in open_leads)
    found_with = clue_dice_behind(hex.label) if helped else {}

    def following(lead: Lead | None) -> ExploreOdds:
        if isinstance(lead, Clue):
            return _starting(book, clues, coming, *chain.open_clue(found_with.get(lead.id, 0)).items())
        return _starting(book, clues, coming, (TRAIL if lead else FRESH, 1.0))

    fresh, leads = following(None), {lead.id: following(lead) for lead in open_leads}
    own = explore.own_lead(hex, actor)
    survey = "already surveyed" if hex.surveyed else _surveying(book)
    return OddsHere(
        hex.label, own.id if own else None, leads[own.id] if own else fresh, fresh, leads, SurveyOdds(survey)
    )


@lru_cache(maxsize=64)
def _starting(book: Rulebook, clues: int, coming: tuple[int, ...], *chances: tuple[str, float]) -> ExploreOdds:
    """Every action's reply has these, and most Turns begin alike."""
    prospect = exploring(book).prospect(dict(chances), clues, coming)
    ends, text = charts.ends(prospect), charts.prospect_text(prospect)
    return ExploreOdds(text, ends.get("a secret", 0.0), ends.get("a find", 0.0), prospect.never, prospect.turns)


@lru_cache(maxsize=16)
def _surveying(book: Rulebook) -> str:
    return charts.in_brief(charts.survey_kinds(book).bars)
