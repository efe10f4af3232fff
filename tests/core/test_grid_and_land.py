import itertools
import math
from collections import Counter

import pytest

from oxgang import Grid, Refusal
from oxgang import commands as do

GRIDS = list(itertools.starmap(Grid, itertools.product((False, True), ("odd", "even"), (False, True))))
BEARINGS = {
    False: {"n": 0, "ne": 60, "se": 120, "s": 180, "sw": 240, "nw": 300},
    True: {"ne": 30, "e": 90, "se": 150, "sw": 210, "w": 270, "nw": 330},
}


@pytest.mark.parametrize(
    ("grid", "expected"),
    [
        (Grid(), "n 0504 ne 0604 se 0605 s 0506 sw 0405 nw 0404"),
        (Grid(shift="odd"), "n 0504 ne 0605 se 0606 s 0506 sw 0406 nw 0405"),
        (Grid(pointy=True), "ne 0504 e 0605 se 0506 sw 0406 w 0405 nw 0404"),
        (Grid(pointy=True, shift="odd"), "ne 0604 e 0605 se 0606 sw 0506 w 0405 nw 0504"),
        (Grid(row_first=True), "n 0405 ne 0406 se 0506 s 0605 sw 0504 nw 0404"),
    ],
)
def test_moving_each_way_from_0505(make, grid, expected):
    campaign, ends = make(grid=grid), []
    for way in grid.directions:
        ends.append(f"{way} {campaign.move(way).hex}")
        campaign.undo()
    assert " ".join(ends) == expected


@pytest.mark.parametrize("grid", GRIDS, ids=str)
def test_labels_neighbours_and_the_page_agree_either_side_of_zero_and_99(grid):
    for cell in itertools.product((-2, -1, 0, 1, 99, 100), repeat=2):
        label = grid.label(cell)
        x, y = grid.centre(label)
        assert (grid.cell(label), grid.parse(label), grid.nearest(x + 0.6, y - 0.5)) == (cell, label, label)
        for way, near in grid.neighbours(label).items():
            bearing = math.radians(BEARINGS[grid.pointy][way])
            expected = x + math.sqrt(3) * math.sin(bearing), y - math.sqrt(3) * math.cos(bearing)
            assert grid.centre(near) == pytest.approx(expected, abs=1e-9)
        line = grid.line(label, "0505")
        assert len(line) == grid.distance(label, "0505") + 1
        assert all(b in grid.neighbours(a).values() for a, b in itertools.pairwise(line))


@pytest.mark.parametrize("typed", ["0505", "505", "05.05", "5.5", "5,5", " 5 5 ", "#0505", "05:05"])
def test_a_hex_as_people_type_it(typed):
    assert Grid().parse(typed) == "0505"


@pytest.mark.parametrize("typed", ["", "50505", "5.5.5", "five", "٠٥٠٥", "10000.1"])
def test_what_is_not_a_hex(typed):
    with pytest.raises(Refusal, match=r"not a hex number|too far out"):
        Grid().parse(typed)


def test_play_crosses_zero_and_99(make):
    campaign = make(size=(3, 3), first=(98, -1), start="9900")
    assert [campaign.move(way).hex for way in ("n", "se", "s")] == ["99.-1", "100.-1", "100.0"]


@pytest.mark.parametrize("seed", range(8))
def test_land_lies_in_stretches_with_the_party_on_dry_ground(make, seed):
    grid = GRIDS[seed]
    campaign = make(size=(20, 15), seed=seed, terrain=None, start=None, grid=grid)
    land = {hex.hex: hex.terrain for hex in campaign.hexes()}
    pairs = [(kind, land[near]) for hex, kind in land.items() for near in grid.neighbours(hex).values() if near in land]
    shares = Counter(land.values())
    if_shuffled = sum((count / len(land)) ** 2 for count in shares.values())
    assert sum(a == b for a, b in pairs) / len(pairs) > max(0.55, if_shuffled + 0.25)
    assert len(shares) >= 4
    assert 0 < shares["water"] < len(land) / 2
    assert campaign.status().groups[0].here.terrain != "water"


def test_a_start_in_generated_sea_is_made_land(make):
    sea = next(hex.hex for hex in make(terrain=None).hexes() if hex.terrain == "water")
    assert make(terrain=None, start=sea).hex(sea).terrain == "plains"


def test_grown_land_is_the_same_however_it_is_grown(make):
    at_once, by_steps = make(terrain=None), make(terrain=None)
    first = at_once.hexes()
    at_once.do(do.Grow(north=2, east=3))
    for step in (do.Grow(east=1), do.Grow(north=2), do.Grow(east=2)):
        by_steps.do(step)
    assert at_once.hexes() == by_steps.hexes()
    assert len(at_once.hexes()) == 12 * 11
    assert [at_once.hex(hex.hex) for hex in first] == first
    assert at_once.hex("12.-1").terrain != "blank"
