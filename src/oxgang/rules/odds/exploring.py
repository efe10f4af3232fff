"""The odds of following every lead in a hex until a find or a secret turns up."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from operator import add, mul

from msgspec import Struct

from oxgang.dice.counting import Share
from oxgang.dice.every_way import EveryWay
from oxgang.rules.explore import clue_dice, roll_turn
from oxgang.rules.odds.chain import settle
from oxgang.rules.rulebook import Rulebook
from oxgang.world.things import Clue, Find, Lead, Secret, Trail

WHOLE_SECRET = ("secret", "guard", "trap")
FRESH, TRAIL = "fresh", "trail"
"""What a Turn follows: nothing, a trail, or else a clue, as `_clue` names it."""

_ONWARD = Clue(leads_to="clue")
# By tables on which every clue yields its find at once, one can lie open only from before they were edited.
_LEFT_OPEN = Clue(leads_to="find")
_REWARD, _NEVER = ("reward", False), ("never", False)
_Step = tuple[str, bool]
"""What the next Turn follows, and whether a clue was gathered on the way to it."""


class Prospect(Struct, frozen=True):
    rewards: dict[Find | Secret, float]
    turns: float | None
    """The mean, which there is none of if exploring can go on for ever."""
    never: float
    """The chance that it does."""


class _Turn(Struct, frozen=True):
    """One kind of Turn. Each list has a chance for every number of clues in hand."""

    steps: dict[_Step, list[float]]
    rewards: list[tuple[list[float], dict[Find | Secret, float]]]
    """Rewards whose chances move together with the clues, and each one's part of that chance."""


class Exploring:
    """Each kind of Turn is played once over every row. Clue dice change the rows' weights, and nothing else."""

    def __init__(self, book: Rulebook, wording: tuple[str, ...], amounts: bool) -> None:
        self._book = book
        self._dice = EveryWay(wording, amounts=amounts)
        self._extras = [clue_dice(book, 0)]
        while (more := clue_dice(book, len(self._extras))) != self._extras[-1]:
            self._extras.append(more)
        self._most = len(self._extras) - 1
        """More clues than this add no dice."""
        self._leads: dict[str, Lead | None] = {FRESH: None}
        self._turns: dict[str, _Turn] = {}
        self._products: dict[tuple[Share, ...], list[float]] = {(): [1.0] * len(self._extras)}
        self._name(Trail())
        self._turns[self._name(_ONWARD)] = self._play(_ONWARD)
        if not any(clue for _, clue in self._turns[self._name(_ONWARD)].steps):
            self._name(_LEFT_OPEN)
        # Playing them all now leaves nothing to change later, so that threads may share this.
        while unplayed := [name for name in self._leads if name not in self._turns]:
            self._turns |= {name: self._play(self._leads[name]) for name in unplayed}

    def open_clue(self, clues: int) -> dict[str, float]:
        """Where a clue may lead, for those who know only that it was found with `clues` in hand and lies open."""
        steps = self._turns[_clue(_ONWARD)].steps
        chances = {name: by_clues[min(clues, self._most)] for (name, clue), by_clues in steps.items() if clue}
        whole = sum(chances.values())
        return {name: chance / whole for name, chance in chances.items()} if whole else {_clue(_LEFT_OPEN): 1.0}

    def prospect(self, leads: Mapping[str, float], clues: int, coming: Sequence[int] = ()) -> Prospect:
        """From one of `leads`, by their chances. `coming` is the Turns after which other groups' clues come to hand."""
        visits = {name: [0.0] * len(self._extras) for name in self._turns}
        by_clues, never = self._await(leads, min(clues, self._most), coming, visits), 0.0
        for held in range(self._most + 1):
            if chances := by_clues.pop(held, None):
                seen, left = settle(chances, self._moves(chances, held), _NEVER)
                for (name, _), times in seen.items():
                    visits[name][held] += times
                never += left.get(_NEVER, 0.0)
                for (name, clue), chance in left.items():
                    if clue:
                        by_clues[held + 1][name, False] += chance
        rewards: dict[Find | Secret, float] = defaultdict(float)
        for name, times_by_clues in visits.items():
            if any(times_by_clues):
                for moving, parts in self._turns[name].rewards:
                    whole = sum(map(mul, moving, times_by_clues))
                    for reward, part in parts.items():
                        rewards[reward] += whole * part
        return Prospect(dict(rewards), None if never else sum(map(sum, visits.values())), never)

    def _await(
        self, leads: Mapping[str, float], clues: int, coming: Sequence[int], visits: dict[str, list[float]]
    ) -> dict[int, dict[_Step, float]]:
        """Go Turn by Turn until the last clue has come, and return what is left by the clues then in hand."""
        by_clues: dict[int, dict[_Step, float]] = defaultdict(lambda: defaultdict(float))
        by_clues[clues].update({(name, False): chance for name, chance in leads.items()})
        for turn in range(1, max(coming, default=0) + 1):
            before, come = dict(by_clues), coming.count(turn)
            by_clues.clear()
            for held, chances in before.items():
                for (name, _), chance in chances.items():
                    visits[name][held] += chance
                    for step, onward in self._turns[name].steps.items():
                        if step != _REWARD:
                            by_clues[min(held + step[1] + come, self._most)][step[0], False] += chance * onward[held]
        return by_clues

    def _moves(self, starts: Mapping[_Step, float], held: int) -> dict[_Step, dict[_Step, float]]:
        """Every Turn that can follow from `starts` with the same clue dice."""
        moves: dict[_Step, dict[_Step, float]] = {}
        waiting, growing = list(starts), held < self._most
        while waiting:
            if (state := waiting.pop()) not in moves:
                onward = moves[state] = {}
                for (name, clue), by_clues in self._turns[state[0]].steps.items():
                    step = (name, clue and growing)
                    onward[step] = by_clues[held]
                    if not step[1] and step != _REWARD:
                        waiting.append(step)
        return moves

    def _play(self, lead: Lead | None) -> _Turn:
        book = self._book
        steps: dict[tuple[_Step, tuple[Share, ...]], float] = defaultdict(float)
        rewards: dict[tuple[Share, ...], dict[Find | Secret, float]] = defaultdict(lambda: defaultdict(float))
        play = partial(roll_turn, book, lead=lead, clues=self._most, terrain=book.terrains["blank"])
        for turn, (ways, out_of, shares) in self._dice.ways(play):
            last = turn.found[-1]
            if isinstance(last, (Find, Secret)):
                rewards[shares][last] += ways / out_of
                steps[_REWARD, shares] += ways / out_of
            else:
                assert isinstance(last, (Trail, Clue))
                steps[(self._name(last), isinstance(last, Clue)), shares] += ways / out_of
        summed: dict[_Step, list[float]] = {}
        for (step, shares), part in steps.items():
            chances = map(part.__mul__, self._product(shares))
            summed[step] = list(map(add, summed[step], chances) if step in summed else chances)
        return _Turn(summed, [(self._product(shares), parts) for shares, parts in rewards.items()])

    def _name(self, lead: Lead) -> str:
        name = _clue(lead) if isinstance(lead, Clue) else TRAIL
        self._leads.setdefault(name, lead)
        return name

    def _product(self, shares: tuple[Share, ...]) -> list[float]:
        if shares not in self._products:
            self._products[shares] = (
                list(map(mul, self._product(shares[:-1]), self._product(shares[-1:])))
                if shares[1:]
                else shares[0].chances(self._extras)
            )
        return self._products[shares]


@lru_cache(maxsize=16)
def exploring(book: Rulebook, wording: tuple[str, ...] = (), *, amounts: bool = False) -> Exploring:
    """Its rewards are told apart by their type, by the `wording` of these tables, and perhaps by their `amounts`."""
    return Exploring(book, wording, amounts)


def _clue(clue: Clue) -> str:
    return f"clue to {clue.leads_to}"
