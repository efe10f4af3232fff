"""Where chance ends up when it moves between states that may loop."""

from collections.abc import Hashable, Mapping
from typing import TypeVar

S = TypeVar("S", bound=Hashable)

# A way out rarer than this is none at all: the mean wait for it would not fit in a float.
_RAREST = 1e-290


def settle(
    chances: Mapping[S, float], moves: Mapping[S, Mapping[S, float]], never: S
) -> tuple[dict[S, float], dict[S, float]]:
    """The mean visits to each state of `moves`, and the chance of leaving them for each state beyond.

    What goes round for ever leaves for `never`, and the visits of the states that it goes round mean nothing.
    States are eliminated one by one, after Grassmann, Taksar and Heyman: with no subtraction, a loop that is
    left once in 10^80 times is as exact as any other.
    """
    flow, waiting = dict(chances), {state: dict(onward) for state, onward in moves.items()}
    eliminated = []
    for state in moves:
        onward = waiting.pop(state)
        onward.pop(state, None)
        leaving = sum(onward.values())
        if leaving < _RAREST:
            onward, leaving = {never: 1.0}, 1.0
        arriving = flow.pop(state, 0.0)
        feeders = {other: theirs.pop(state) for other, theirs in waiting.items() if state in theirs}
        for target, chance in onward.items():
            flow[target] = flow.get(target, 0.0) + arriving * chance / leaving
            for other, fed in feeders.items():
                waiting[other][target] = waiting[other].get(target, 0.0) + fed * chance / leaving
        eliminated.append((state, arriving, feeders, leaving))
    visits: dict[S, float] = {}
    for state, arriving, feeders, leaving in reversed(eliminated):
        visits[state] = (arriving + sum(visits[other] * fed for other, fed in feeders.items())) / leaving
    return visits, flow
