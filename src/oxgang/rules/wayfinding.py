"""The quickest way between two hexes, at any prices that are the same from one day to the next."""

import heapq
import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import cache
from typing import Generic, Protocol, TypeVar

from oxgang import limits
from oxgang.grid import axial
from oxgang.grid.axial import Axial
from oxgang.rules.scene import World
from oxgang.world.hex import Hex

Rate = TypeVar("Rate", bound=Hashable)

# A search that has tried this many steps would finish sooner by reading the whole map and flooding it.
_NEAR = 1_500
_LARGEST_FLOOD = 4 * limits.HEXES
# Odd prices give so many times of arrival that their bits would not fit in memory.
_MOST_BITS = 1_500_000_000


class Prices(Protocol[Rate]):
    """A hex's rate is all about it that bears on the price of a move. The fewer rates, the quicker a far search."""

    day: int
    """After how long the prices repeat."""
    slack: int
    """How much later than the earliest an arrival is worth keeping, since a later start can be a cheaper one."""

    def rate(self, hex: Hex) -> Rate: ...

    def bars(self, hex: Hex) -> bool: ...

    def price(self, start: Rate, end: Rate, time: int) -> int: ...

    def soonest(self, time: int, hexes: int) -> int:
        """No group that sets out at `time` crosses that many hexes earlier."""


class _Far(Exception):
    pass


def quickest(world: World, prices: Prices[Rate], start: str, goal: str, time: int) -> list[str] | None:
    """The hexes after `start`, or None if there is no way. Of equal ways it takes the straightest."""
    grid = world.grid
    ends, first = (grid.axial(start), grid.axial(goal)), prices.rate(world.hex(start))

    @cache
    def rate(place: Axial) -> Rate | None:
        hex = world.get(grid.at(place))
        return None if hex is None or prices.bars(hex) else prices.rate(hex)

    try:
        return _search(world, prices, *ends, time, first, rate, most=_NEAR)
    except _Far:
        rates = {grid.axial(hex.label): None if prices.bars(hex) else prices.rate(hex) for hex in world.hexes()}
    rates[ends[0]] = first
    flood = _Flood(prices, rates)
    try:
        return _search(world, prices, *ends, time, first, rates.get, flood.on_a_best_way(*ends, time))
    except _Far:
        return _search(world, prices, *ends, time, first, rates.get)


def _search(
    world: World,
    prices: Prices[Rate],
    start: Axial,
    goal: Axial,
    time: int,
    first: Rate,
    rate: Callable[[Axial], Rate | None],
    useful: Callable[[Axial, int], bool] = lambda place, time: True,
    most: int | None = None,
) -> list[str] | None:
    """A* over arrivals, each a hex and a time. It passes over those that are not `useful`."""
    grid, slack, price, soonest = world.grid, prices.slack, cache(prices.price), cache(prices.soonest)
    goal_x, goal_y = grid.centre_at(goal)
    came_from: dict[tuple[Axial, int], tuple[Axial, int] | None] = {(start, time): None}
    earliest, bearings = {start: time}, dict[Axial, tuple[int, float, str]]()
    frontier = [(0, 0, 0.0, time, "", start, first)]
    for tried in itertools.count():
        if not frontier:
            break
        if tried == most:
            raise _Far
        *_, now, _, place, here = heapq.heappop(frontier)
        if place == goal:
            route, arrival = [], (place, now)
            while (before := came_from[arrival]) is not None:
                route.append(grid.at(arrival[0]))
                arrival = before
            return route[::-1]
        if now > earliest[place] + slack:
            continue
        for across, along in grid.directions.values():
            near = place[0] + across, place[1] + along
            if (there := rate(near)) is None:
                continue
            then = now + price(here, there, now)
            best = earliest.get(near, then)
            if then > best + slack or (near, then) in came_from or not useful(near, then):
                continue
            came_from[near, then] = place, now
            earliest[near] = min(then, best)
            if near not in bearings:
                x, y = grid.centre_at(near)
                bearings[near] = axial.distance(near, goal), math.hypot(x - goal_x, y - goal_y), grid.at(near)
            left, far, label = bearings[near]
            heapq.heappush(frontier, (soonest(then, left), left, far, then, label, near, there))
    return None


class _Flood(Generic[Rate]):
    """Every arrival at one time taken together, as an integer with a bit for each hex, so that a step is a shift."""

    def __init__(self, prices: Prices[Rate], rates: dict[Axial, Rate | None]) -> None:
        self._prices, self._rates = prices, rates
        columns, rows = {place[0] for place in rates}, {place[1] for place in rates}
        # A spare bit after each column keeps a shift from running into the next.
        self._height = max(rows) - min(rows) + 2
        self._origin = min(columns) * self._height + min(rows)
        self._area = (max(columns) - min(columns) + 1) * self._height
        self._lands: dict[Rate, int] = {}
        self._moves: dict[int, list[tuple[int, list[tuple[int, int]]]]] = {}

    def on_a_best_way(self, start: Axial, goal: Axial, time: int) -> Callable[[Axial, int], bool]:
        """Whether an arrival can be part of a quickest way."""
        if self._area > _LARGEST_FLOOD:
            raise _Far
        self._lay_out()
        flowing = self._forwards(1 << self._bit(start), 1 << self._bit(goal), time)
        arrivals = dict(itertools.islice(flowing, _MOST_BITS // self._area))
        if next(flowing, None):
            raise _Far
        best = {max(arrivals): arrivals.pop(max(arrivals)) & 1 << self._bit(goal)}
        while arrivals:
            now, hexes = arrivals.popitem()
            best[now] = 0
            for starts, ends in self._moves_at(now):
                onward = 0
                for price, land in ends:
                    onward |= best.get(now + price, 0) & land
                best[now] |= self._around(onward) & starts & hexes
        return lambda place, time: bool(best.get(time, 0) >> self._bit(place) & 1)

    def _forwards(self, start: int, goal: int, time: int) -> Iterator[tuple[int, int]]:
        """Each time and the hexes arrived in then, until the goal is one of them."""
        coming, recent = {time: start}, dict[int, int]()
        fresh = (1 << self._area) - 1
        while coming:
            now = min(coming)
            for stale in [then for then in recent if then < now - self._prices.slack]:
                fresh ^= fresh & recent.pop(stale)
            if not (hexes := coming.pop(now) & fresh):
                continue
            recent[now] = hexes
            yield now, hexes
            if hexes & goal:
                return
            for starts, ends in self._moves_at(now):
                near = self._around(hexes & starts)
                for price, land in ends:
                    coming[now + price] = coming.get(now + price, 0) | near & land

    def _moves_at(self, time: int) -> list[tuple[int, list[tuple[int, int]]]]:
        """The hexes from which moves cost alike, each with its prices and the hexes that they lead into."""
        time %= self._prices.day
        if time not in self._moves:
            alike = defaultdict[tuple[int, ...], int](int)
            for start, land in self._lands.items():
                alike[tuple(self._prices.price(start, end, time) for end in self._lands)] |= land
            self._moves[time] = []
            for prices, starts in alike.items():
                ends = defaultdict[int, int](int)
                for price, land in zip(prices, self._lands.values(), strict=True):
                    ends[price] |= land
                self._moves[time].append((starts, list(ends.items())))
        return self._moves[time]

    def _lay_out(self) -> None:
        bits = defaultdict[Rate, bytearray](lambda: bytearray(self._area // 8 + 1))
        for place, rate in self._rates.items():
            if rate is not None:
                bit = self._bit(place)
                bits[rate][bit >> 3] |= 1 << (bit & 7)
        self._lands = {rate: int.from_bytes(land, "little") for rate, land in bits.items()}

    def _bit(self, place: Axial) -> int:
        return place[0] * self._height + place[1] - self._origin

    def _around(self, hexes: int) -> int:
        ahead = hexes << 1
        pairs = hexes | ahead
        return ahead | hexes >> 1 | pairs << self._height - 1 | pairs >> self._height
