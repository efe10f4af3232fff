import itertools

import pytest

import oxgang
from oxgang import Grid, Refusal
from oxgang import commands as do

SITES = {
    "settlement": "camp cottage hamlet village manor town",
    "fortification": "outpost tower garrison keep barracks castle",
    "religious": "altar shrine chapel hermitage reliquary temple",
    "landmark": "cairn totem obelisk pillar monolith statue",
    "underworld": "cellar pit quarry mine cave dungeon",
    "lair": "bugbear ogre giant troll dragon demon",
}
AGES = [
    ("current", "newly built"),
    ("recent", "slightly aged"),
    ("old", "worn"),
    ("historical", "crumbling"),
    ("ancient", "in ruins"),
    ("alien or unknown", "foundations only"),
]
STATUSES = ["long abandoned", "recently abandoned", "partially in use", "in use", "partially occupied", "occupied"]
OCCUPIERS = ["beasts", "criminals", "heretics", "abhumans", "legendary monster", "demon"]
D6 = range(1, 7)


def rolled(*dice, choose=()):
    """What a survey finds with exactly these dice."""
    result = oxgang.roll("survey", dice=dice, ask=True, choose=choose)
    return result.found[0] if result.found else None


def course(entry):
    return [(stretch.hex, stretch.crossing) for stretch in entry.found[0].course]


def test_every_point_of_interest():
    for tens, (category, names) in enumerate(SITES.items(), 1):
        sites = [rolled(1, tens, units, 1, 1) for units in D6]
        assert [(site.category, site.name) for site in sites] == [(category, name) for name in names.split()]


def test_every_age_status_and_occupier():
    assert [(site.age, site.condition) for site in (rolled(1, 1, 1, age, 1) for age in D6)] == AGES
    sites = [rolled(1, 6, 2, 1, status, *[2] * (status > 4)) for status in D6]
    assert [site.status for site in sites] == STATUSES
    assert [site.occupiers for site in sites] == [None] * 4 + ["criminals"] * 2
    assert [rolled(1, 1, 1, 1, 6, face).occupiers for face in D6] == OCCUPIERS


def test_partial_occupiers_off(make):
    campaign = make({"partial_occupiers": False})
    assert campaign.survey(dice=[1, 1, 1, 1, 5], ask=True).found[0].occupiers is None
    assert campaign.survey(again=True, dice=[1, 1, 1, 1, 6, 1]).found[0].occupiers == "beasts"


def test_roads_and_nothing():
    assert [rolled(3, choose=[word]).name for word in ("path", "road")] == ["path", "road"]
    assert [rolled(face) for face in (4, 5, 6)] == [None] * 3


def test_a_choice_left_open_is_even_and_takes_no_die():
    names = [oxgang.roll("survey", dice=[3], ask=True, seed=seed).found[0].name for seed in range(400)]
    assert 170 < names.count("path") < 230


@pytest.mark.parametrize(("face", "name"), [(1, "marsh"), (4, "pond"), (5, "lake")])
def test_still_water(face, name):
    sizes = [[size] for size in range(1, 6)] + [[6, more] for more in D6]
    found = [rolled(2, face, *dice) for dice in sizes]
    assert [(water.name, water.oxgangs) for water in found] == [(name, n) for n in (1, 2, 3, 4, 5, *range(7, 13))]


def test_a_spring_has_no_size():
    assert (rolled(2, 6).name, rolled(2, 6).oxgangs) == ("spring", None)


@pytest.mark.parametrize(("face", "name"), [(2, "creek"), (3, "river")])
def test_every_length_of_stream_has_a_die_for_each_hex(face, name):
    hexes = dict(zip(range(1, 13), (1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4), strict=True))
    for dice in [(1,), (2,), (3,), (4,), *itertools.product((5, 6), D6)]:
        stream = rolled(2, face, 1, *dice, *[6] * hexes[sum(dice)])
        assert (stream.name, stream.oxgangs) == (name, sum(dice))


def test_every_crossing():
    assert [rolled(2, 2, 1, 1, face, choose=["ford"]).crossing for face in D6] == ["ford"] * 2 + [None] * 4
    assert rolled(2, 2, 1, 1, 1, choose=["bridge"]).crossing == "bridge"


@pytest.mark.parametrize(
    ("grid", "expected"),
    [
        (Grid(), "north 0504 northeast 0604 northwest 0404 southeast 0605 southwest 0405 south 0506"),
        (Grid(pointy=True), "east 0605 northeast 0504 northwest 0404 southeast 0506 southwest 0406 west 0405"),
    ],
)
def test_every_direction(make, grid, expected):
    campaign = make(grid=grid)
    streams = [campaign.survey(again=True, dice=[2, 3, face, 3, 6, 6]).found[0] for face in D6]
    assert " ".join(f"{stream.direction} {stream.course[1].hex}" for stream in streams) == expected


def test_a_course_runs_straight_and_does_not_survey_its_hexes(plains):
    entry = plains.survey(dice=[2, 3, 4, 6, 6, 1, 3, 2, 6], choose=["ford"])
    assert course(entry) == [("0505", "ford"), ("0605", None), ("0706", "ford"), ("0806", None)]
    assert plains.move("se").warnings == ("The stream in 0605 has no crossing.",)
    assert not plains.hex("0605").surveyed
    assert plains.survey(dice=[3]).found[0].kind == "road"
    assert [thing.kind for thing in plains.hex("0605").found] == ["water", "road"]


def test_a_course_stops_at_water_or_the_edge_but_every_hex_has_its_die(make):
    campaign, dice = make(start="0502"), [6, 6, 6, 6, 6, 6]
    campaign.do(do.Paint("water", ("0503",)))
    assert course(campaign.survey(dice=[2, 3, 1, *dice], ask=True)) == [("0502", None), ("0501", None)]
    assert course(campaign.survey(again=True, dice=[2, 3, 6, *dice], ask=True)) == [("0502", None)]
    assert campaign.hex("0504").found == []


def test_a_survey_takes_a_watch_at_any_hour_and_is_done_once(plains):
    plains.do(do.Wait(14))
    plains.do(do.Weather("snow"))
    entry = plains.survey(dice=[1, 2, 4, 4, 6, 3])
    assert (entry.text, entry.hours, entry.day, entry.hour) == ("A crumbling keep, occupied by heretics.", 4, 2, 0)
    with pytest.raises(Refusal, match="--again"):
        plains.survey()
    plains.survey(again=True, dice=[2, 6])
    assert [thing.name for thing in plains.hex("0505").found] == ["keep", "spring"]


@pytest.mark.parametrize(
    ("dice", "text"),
    [
        ((1, 3, 1, 1, 1), "A newly built altar, long abandoned."),
        ((1, 6, 2, 5, 6, 6), "An ogre lair in ruins, occupied by a demon."),
        ((1, 4, 3, 6, 5, 1), "The foundations of an obelisk, partially occupied by beasts."),
        ((2, 4, 1), "A pond covering 1 oxgang."),
        ((2, 2, 6, 2, 3), "A creek running south for 2 oxgangs, with no crossing here."),
        ((4,), "Nothing of note."),
    ],
)
def test_wording(dice, text):
    assert oxgang.roll("survey", dice=dice).text == text
