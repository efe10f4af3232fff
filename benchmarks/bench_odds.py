"""Exact odds from cold caches, beside the same survey in icepool."""

from collections.abc import Iterator

import icepool
from icepool import Die, d6
from measure import Figure, medians

from oxgang.campaign.odds import odds
from oxgang.dice import counting

ROUNDS = 31


def icepool_survey() -> Die:
    """Outcomes are plain tuples. It is spared turning its counts into fractions, which ours does."""

    def site(place: int, age: int, status: int) -> Die | tuple[object, ...]:
        if status < 5:
            return ("site", place, age, status, 0)
        return d6.map(lambda occupiers: ("site", place, age, status, occupiers))

    def water(body: int) -> Die | tuple[object, ...]:
        if body == 6:
            return ("water", body, 0, 0)
        if body in (2, 3):
            return icepool.map(lambda way, length: ("water", body, way, length), d6, d6.explode([5, 6], depth=1))
        return d6.explode(depth=1).map(lambda size: ("water", body, 0, size))

    road = Die([("road", "path"), ("road", "road")])
    return Die([icepool.map(site, 10 * d6 + d6, d6, d6), d6.map(water), road, *[("nothing",)] * 3])


def cold(what: str, clues: int = 0) -> object:
    """With no campaign, each call makes a new rulebook, which nothing is cached for."""
    counting.ways_by_total.cache_clear()
    return odds(what, clues=clues)


def run() -> Iterator[Figure]:
    assert sorted(outcome.chance for outcome in odds("survey").outcomes) == sorted(icepool_survey().probabilities())
    tasks = [lambda clues=clues: cold("explore", clues) for clues in range(11)]
    theirs, survey, *explore = medians(icepool_survey, lambda: cold("survey"), *tasks, rounds=ROUNDS)
    detail = f"{survey * 1000:.1f} ms against {theirs * 1000:.1f} ms"
    yield Figure("whole survey distribution", survey / theirs, "x icepool", at_most=1, detail=detail)
    detail = f"{max(explore) * 1000:.1f} ms at the slowest"
    yield Figure("exploring odds, 0 to 10 clues", max(explore) / survey, "x the survey's", at_most=1, detail=detail)
    (dice,) = medians(lambda: cold("1000d6"), rounds=5)
    yield Figure("every total of 1000d6", dice / survey, "x the survey's", detail=f"{dice * 1000:.0f} ms")
