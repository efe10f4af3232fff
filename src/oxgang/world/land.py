"""Believable land from a seed: a coast, ranges with foothills, and woods and wastes in stretches."""

import math
import random

from msgspec import Struct

Point = tuple[float, float]


class Land(Struct, frozen=True):
    """What a map was generated from, kept so that it can be grown without a seam. In map units."""

    seed: int
    centre: Point
    reach: Point


class Landscape:
    """The terrain at any point, on or off the first map."""

    def __init__(self, land: Land) -> None:
        chance = random.Random(f"land/{land.seed}").random
        self._land = land
        self._lattice = [chance() * 2 - 1 for _ in range(4099)]
        angle = chance() * math.tau
        self._seaward = math.cos(angle), math.sin(angle)
        self._shore = 0.62 + chance() * 0.2
        self._climate = (chance() - 0.5) * 0.9
        # A small map has smaller features, so that it still has several.
        self._scale = min(1.7, max(0.7, math.sqrt(max(land.reach) / 15)))

    def terrain(self, x: float, y: float) -> str:
        (centre_x, centre_y), (reach_x, reach_y) = self._land.centre, self._land.reach
        seaward = (x - centre_x) / reach_x * self._seaward[0] + (y - centre_y) / reach_y * self._seaward[1]
        far = math.hypot(x - centre_x, y - centre_y)
        x, y = x / self._scale, y / self._scale
        rough = self._noise(x, y, 3.2, 0)
        inland_seas = self._noise(x, y, 34, 1) * min(1.0, far / 60)
        height = min(0.62, self._shore - min(seaward, 1.3)) + 0.3 * self._noise(x, y, 9, 2) + 0.08 * rough
        height += 0.85 * inland_seas
        if height < 0:
            return "water"
        wet = self._noise(x, y, 8.5, 3) + 0.28 * self._noise(x, y, 3.5, 4)
        warm = self._climate + 0.75 * self._noise(x, y, 45, 5)
        ridge = self._ridge(x, y, seaward) + 0.14 * rough - 2 * max(0.0, 0.22 - height)
        if ridge > 0.72:
            return "mountains"
        if ridge > 0.44:
            return "badlands" if warm > 0.25 and wet < -0.3 else "hills"
        if wet > 0.42 and height < 0.24:
            return "swamp"
        if wet > 0.12:
            return "jungle" if warm > 0.55 else "forest"
        if warm < -0.55:
            return "tundra"
        if warm > 0.3 and wet < -0.4:
            return "desert"
        return "farmland" if wet > -0.4 and self._noise(x, y, 6, 6) > 0.25 else "plains"

    def _ridge(self, x: float, y: float, seaward: float) -> float:
        """Near 1 along a range: one behind the coast, and others where a slow noise crosses zero."""
        depth = min(self._land.reach) / self._scale
        backbone = 1 - abs((seaward + 0.55) * depth + 4.5 * self._noise(x, y, 11, 7)) / 6
        others = 1 - abs(self._noise(x, y, 20, 8)) * 3.4
        return max(backbone - 0.4 * max(0.0, self._noise(x, y, 9, 9)), others - 0.3 + 0.6 * self._noise(x, y, 25, 10))

    def _noise(self, x: float, y: float, size: float, field: int) -> float:
        """From -1 to 1, varying over about `size`. Each field is turned so that none lines up with the grid."""
        u, v = (0.8 * x + 0.6 * y) / size + field * 0.37, (0.8 * y - 0.6 * x) / size + field * 0.61
        i, j = math.floor(u), math.floor(v)
        u, v = u - i, v - j
        u, v = u * u * (3 - 2 * u), v * v * (3 - 2 * v)
        lattice, corner = self._lattice, i + j * 137 + field * 1009
        a, b = lattice[corner % 4099], lattice[(corner + 1) % 4099]
        c, d = lattice[(corner + 137) % 4099], lattice[(corner + 138) % 4099]
        return a + (b - a) * u + (c - a) * v + (a - b - c + d) * u * v
