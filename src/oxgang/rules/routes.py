"""What a move costs, and the quickest way to a far hex by what the party knows."""

import heapq
import math

from oxgang.grid import axial
from oxgang.rules.scene import World
from oxgang.world import clock
from oxgang.world.hex import Hex

_QUICK, _SLOW = 1, 2
# Setting off at 05:00 arrives later than setting off at 06:00, so a slightly later arrival is worth keeping too.
_SLACK = 2


def half_hours(world: World, hex: Hex, *, night: bool, guess: bool = False) -> int:
    """The hours to cross half of a hex. With `guess`, unseen ground is hoped to be flat."""
    if hex.has_known_road and (not night or world.book.house.roads_at_night):
        return _QUICK
    if night:
        return _SLOW
    return _QUICK if (guess and not hex.seen) or world.book.terrains[hex.terrain].ground == "flat" else _SLOW


def step_hours(world: World, start: Hex, end: Hex, time: int, *, guess: bool = False) -> int:
    night = clock.is_night(time)
    return half_hours(world, start, night=night, guess=guess) + half_hours(world, end, night=night, guess=guess)


def plan(world: World, start: str, goal: str, time: int, *, force: bool = False) -> list[str] | None:
    """The hexes after `start` on the quickest way to `goal` if nobody gets lost, or None if known water bars it."""
    grid = world.grid
    target, (goal_x, goal_y) = grid.axial(goal), grid.centre(goal)
    soonest = _Soonest(world.book.house.roads_at_night)
    came_from: dict[tuple[str, int], tuple[str, int] | None] = {(start, time): None}
    earliest = {start: time}
    frontier = [(0, 0, 0.0, time, start)]
    while frontier:
        *_, now, label = heapq.heappop(frontier)
        if label == goal:
            route, state = [], (label, now)
            while (before := came_from[state]) is not None:
                route.append(state[0])
                state = before
            return route[::-1]
        if now > earliest[label] + _SLACK:
            continue
        here = world.hex(label)
        for near in grid.neighbours(label).values():
            hex = world.get(near)
            if hex is None or (hex.seen and not force and world.is_water(hex)):
                continue
            then = now + step_hours(world, here, hex, now, guess=True)
            if (near, then) in came_from or then > earliest.get(near, then) + _SLACK:
                continue
            came_from[near, then] = label, now
            earliest[near] = min(then, earliest.get(near, then))
            left, (x, y) = axial.distance(grid.axial(near), target), grid.centre(near)
            heapq.heappush(frontier, (soonest.after(then, left), left, math.hypot(x - goal_x, y - goal_y), then, near))
    return None


class _Soonest:
    """The earliest that a number of hexes could be crossed, over the best ground: the search's estimate."""

    def __init__(self, roads_at_night: bool) -> None:
        self._by_night = 2 * (_QUICK if roads_at_night else _SLOW)
        self._arrivals = [[hour] for hour in range(24)]

    def after(self, time: int, hexes: int) -> int:
        arrivals = self._arrivals[time % 24]
        while len(arrivals) <= hexes:
            now = arrivals[-1]
            night = min(now + self._by_night, clock.next_dawn(now) + 2 * _QUICK)
            arrivals.append(night if clock.is_night(now) else now + 2 * _QUICK)
        return time - time % 24 + arrivals[hexes]
