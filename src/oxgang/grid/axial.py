"""Geometry on axial coordinates, which know nothing of labels or orientation."""

from collections.abc import Iterator

Axial = tuple[int, int]


def distance(a: Axial, b: Axial) -> int:
    q, r = a[0] - b[0], a[1] - b[1]
    return (abs(q) + abs(r) + abs(q + r)) // 2


def within(centre: Axial, radius: int) -> Iterator[Axial]:
    for q in range(-radius, radius + 1):
        for r in range(max(-radius, -q - radius), min(radius, radius - q) + 1):
            yield centre[0] + q, centre[1] + r


def nearest(q: float, r: float) -> Axial:
    s = -q - r
    whole_q, whole_r, whole_s = round(q), round(r), round(s)
    off_q, off_r, off_s = abs(whole_q - q), abs(whole_r - r), abs(whole_s - s)
    if off_q > off_r and off_q > off_s:
        return -whole_r - whole_s, whole_r
    if off_r > off_s:
        return whole_q, -whole_q - whole_s
    return whole_q, whole_r


def line(a: Axial, b: Axial) -> list[Axial]:
    """Every hex from `a` to `b`, both included, each a neighbour of the last."""
    steps = distance(a, b)
    # The nudge settles a line that runs exactly along an edge to one side.
    q, r = a[0] + 1e-6, a[1] + 2e-6
    return [a] + [nearest(q + (b[0] - a[0]) * i / steps, r + (b[1] - a[1]) * i / steps) for i in range(1, steps + 1)]
