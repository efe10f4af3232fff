from fractions import Fraction
from functools import cache

import icepool
import pytest
from icepool import Die, d6
from odds_helpers import book, fits, mean_fits, ruleset, summed, table

from oxgang import Clue, Find, Grid, Refusal, Secret
from oxgang.campaign.odds import odds
from oxgang.dice.roller import Roller
from oxgang.rules.explore import roll_turn
from oxgang.rules.odds.exploring import FRESH, WHOLE_SECRET, exploring
from oxgang.rules.odds.surveying import surveying
from oxgang.rules.odds.travelling import dawns
from oxgang.rules.rulebook import Rulebook
from oxgang.rules.survey import roll_survey

WETTER = (
    table("survey", "2d6", ("2-4", "site"), ("5-9", "water"), (10, "road"), ("11+", "nothing")),
    table("site", "", (5, "lair", "wyrm"), (1, "settlement", "inn"), (2, "lair", "wyrm")),
    table("size", "d4", ("1-3", "", "small", "1d4-2"), (4, "", "large", "2d4")),
)
WINDING = (
    table("discovery", "2d4", ("2-5", "trail"), ("6-7", "clue"), (8, "secret")),
    table("trail", "d66", ("11-23", "trail"), ("24-54", "clue"), ("55-63", "find"), ("64-66", "secret")),
    table("clue-leads-to", "", (5, "clue"), (1, "find"), (2, "secret")),
    table("doses", "d4", ("1-3", "", "few", "1d2"), (4, "", "many", "2d4")),
)


def chance_of(outcomes, **wanted):
    found = ((outcome.found[0], outcome.chance) for outcome in outcomes if outcome.found)
    return sum(
        chance for thing, chance in found if all(getattr(thing, key, None) == value for key, value in wanted.items())
    )


def prospect(rules, clues=0):
    return exploring(rules, WHOLE_SECRET, amounts=True).prospect({FRESH: 1.0}, clues)


def test_the_survey_has_its_known_figures():
    outcomes = odds("survey").outcomes
    assert sum(outcome.chance for outcome in outcomes) == 1
    assert [outcome.chance for outcome in outcomes if not outcome.found] == [Fraction(1, 2)]
    assert chance_of(outcomes, name="village") == chance_of(outcomes, name="hamlet") == Fraction(1, 216)
    assert chance_of(outcomes, occupiers="demon") == Fraction(1, 108)
    castle = {"name": "castle", "age": "ancient", "status": "occupied", "occupiers": "heretics"}
    assert chance_of(outcomes, **castle) == Fraction(1, 46656)
    assert chance_of(outcomes, name="creek", direction="northwest") == Fraction(1, 216)


@pytest.mark.parametrize(("name", "size"), [("river", d6.explode([5, 6], depth=1)), ("lake", d6.explode(depth=1))])
def test_the_size_of_water_agrees_with_icepool(name, size):
    outcomes = odds("survey").outcomes
    for oxgangs in range(14):
        assert chance_of(outcomes, name=name, oxgangs=oxgangs) == size.probability(oxgangs) / 36


def test_the_survey_follows_a_house_rule():
    outcomes = odds("survey", rules={"partial_occupiers": "no"}).outcomes
    assert chance_of(outcomes, occupiers="demon") == Fraction(1, 216)


def test_the_survey_follows_a_campaigns_tables(make):
    outcomes = odds("survey", make(ruleset=ruleset(*WETTER))).outcomes
    assert chance_of(outcomes, kind="water") == Fraction(24, 36)
    assert chance_of(outcomes, name="wyrm") == Fraction(6, 36) * Fraction(7, 8)


def test_streams_run_east_and_west_on_a_pointy_topped_map(make):
    outcomes = odds("survey", make(grid=Grid(pointy=True))).outcomes
    assert (chance_of(outcomes, direction="east"), chance_of(outcomes, direction="north")) == (Fraction(1, 108), 0)


def test_exploring_has_its_known_figures():
    answer = odds("explore")
    assert answer.text == "a secret 38%, a find 62%, about 2.1 Turns"
    assert (answer.turns, answer.never) == (pytest.approx(25 / 12, abs=1e-12), 0)
    known = [
        ({"kind": "secret"}, 0.375),
        ({"type": "supply"}, 0.283333333333),
        ({"type": "resource"}, 0.218803418803),
        ({"type": "reagent"}, 0.122863247863),
        ({"name": "lair"}, 0.052083333333),
        ({"guard": "many weak creatures"}, 0.114583333333),
        ({"trap": "none"}, 0.208333333333),
    ]
    for wanted, chance in known:
        assert chance_of(answer.outcomes, **wanted) == pytest.approx(chance, abs=1e-11)


def icepool_exploring(clues, find_at_clue, helps, on_leads, on_dangers):
    """The printed rules again, as (Turns, reward, its first die, its last die), cut off where a clue is the 30th."""

    def best(held, helped=True):
        return d6.highest(held + 1) if helps and helped else d6

    @cache
    def turn(what, held):
        if what == "find":
            return best(held).map(lambda face: (1, ("supply", "resource", "reagent")[(face > 3) + (face > 5)], False))
        if what == "secret":
            names = ("lair", "dungeon", "treasure hoard")
            both = (best(held), best(held, on_dangers))
            return icepool.map(lambda name, trap: (1, names[(name - 1) // 2], trap > 4), *both)
        if what == "trail":
            return best(held).map(lambda face: turn(("clue", "find", "secret")[(face > 3) + (face > 5)], held))
        if held == clues + 30:
            return Die([(1, "cut off", False)])
        onward = [later("clue", held + 1), turn("find", held) if find_at_clue else later("find", held + 1)]
        return best(held, on_leads).map(lambda face: [*onward, later("secret", held + 1)][(face - 1) // 2]).simplify()

    def later(what, held):
        return turn(what, held).map(lambda turns, reward, safe: (turns + 1, reward, safe), star=True)

    starts = (later("trail", clues), turn("clue", clues), turn("find", clues))
    return best(clues).map(lambda face: starts[(face > 3) + (face > 5)])


@pytest.mark.parametrize(
    ("clues", "rules"),
    [
        (0, {}),
        (3, {}),
        (10, {"trail_table": "paths"}),
        (1, {"find_at_clue": False}),
        (2, {"clue_dice": "off"}),
        (0, {"clue_dice_on_leads": True, "clue_dice_on_dangers": False}),
    ],
)
def test_exploring_agrees_with_icepool(clues, rules):
    theirs = icepool_exploring(
        clues,
        rules.get("find_at_clue", True),
        "clue_dice" not in rules,
        rules.get("clue_dice_on_leads", False),
        rules.get("clue_dice_on_dangers", True),
    )
    ours = odds("explore", clues=clues, rules=rules)
    expected = summed((end[1:], float(theirs.probability(end))) for end in theirs.outcomes() if end[1] != "cut off")
    found = [(outcome.found[0], outcome.chance) for outcome in ours.outcomes]
    got = summed(
        ((end.type, False) if isinstance(end, Find) else (end.name, end.trap == "none"), chance)
        for end, chance in found
    )
    assert got == pytest.approx(expected, abs=1e-11)
    assert ours.turns == pytest.approx(float(theirs.marginals[0].mean()), abs=1e-11)


@pytest.mark.parametrize("rules", [book(), book(*WETTER, partial_occupiers=False)], ids=["built-in", "edited"])
def test_the_survey_agrees_with_seeded_play(rules):
    dice = Roller("survey")
    played = [roll_survey(rules, dice) for _ in range(30_000)]
    assert fits(played, surveying(rules))


def explored(rules, clues, trials):
    ends, turns = [], []
    for trial in range(trials):
        dice, lead, held, count = Roller(f"explore {trial}"), None, clues, 0
        while not isinstance(lead, Find | Secret):
            lead = roll_turn(rules, dice, lead, held, rules.terrains["blank"]).found[-1]
            held, count = held + isinstance(lead, Clue), count + 1
        ends.append(lead)
        turns.append(count)
    return ends, turns


@pytest.mark.parametrize(
    ("rules", "clues"),
    [
        (book(), 0),
        (book(trail_table="paths", find_at_clue=False, clue_dice_on_dangers=False), 2),
        (book(*WINDING), 0),
        (book(*WINDING, clue_dice_on_leads=True), 1),
    ],
    ids=["built-in", "house rules", "edited", "both"],
)
def test_exploring_agrees_with_seeded_play(rules, clues):
    ends, turns = explored(rules, clues, 8000)
    exact = prospect(rules, clues)
    assert sum(exact.rewards.values()) == pytest.approx(1, abs=1e-12)
    assert fits(ends, exact.rewards)
    assert mean_fits(turns, exact.turns)


def test_seeded_play_tells_one_house_rule_from_another():
    ends, turns = explored(book(), 0, 8000)
    other = prospect(book(find_at_clue=False))
    assert not fits(ends, other.rewards)
    assert not mean_fits(turns, other.turns)


def test_exploring_that_never_ends(make):
    endless = ruleset(table("discovery", "d6", ("1-6", "clue")), table("clue-leads-to", "d6", ("1-6", "clue")))
    answer = odds("explore", make(ruleset=endless))
    assert (answer.outcomes, answer.turns, answer.never) == ((), None, pytest.approx(1))
    assert answer.text == "never ends: these tables lead to no find or secret"


def test_exploring_that_only_sometimes_ends(make):
    answer = odds("explore", make(ruleset=ruleset(table("clue-leads-to", "d6", ("1-6", "clue")))))
    assert (answer.turns, answer.never) == (None, pytest.approx(7 / 12))
    assert answer.text == "a secret 8%, a find 33%, never ends 58%"


def test_a_trail_that_leads_only_to_trails_never_ends():
    assert prospect(book(table("trail", "d6", ("1-6", "trail")))).never == pytest.approx(1 / 2)


def test_a_loop_that_clue_dice_make_all_but_endless_still_has_its_mean():
    tables = table("discovery", "d6", ("1-6", "clue")), table("clue-leads-to", "d6", (1, "secret"), ("2-6", "clue"))
    exact = prospect(book(*tables, clue_dice_on_leads=True), 100)
    assert (exact.never, exact.turns) == (0, pytest.approx(6**101, rel=1e-9))
    assert sum(exact.rewards.values()) == pytest.approx(1)


def test_clues_past_the_most_dice_change_nothing():
    assert odds("explore", clues=1000) == odds("explore", clues=100) != odds("explore", clues=99)


@pytest.mark.parametrize(
    ("weather", "night", "chance", "hours"),
    [("clear", False, "1/6", "2/3"), ("Fog", True, "1/3", "8/3"), ("windy", True, "1/6", "4/3")],
)
def test_getting_lost(weather, night, chance, hours):
    answer = odds("lost", weather=weather, night=night)
    assert (str(answer.chance), str(answer.hours)) == (chance, hours)


def test_getting_lost_follows_its_table(make):
    campaign = make(ruleset=ruleset(table("lost", "2d6", ("2-3", "lost"), ("4-12", "on course"))))
    assert (odds("lost", campaign).chance, odds("lost", campaign, weather="rain").chance) == (
        Fraction(1, 12),
        Fraction(1, 3),
    )


def test_dawn_follows_the_season():
    assert (dawns(Rulebook())["rainy"], dawns(book(season="winter"))["snowy"]) == (Fraction(1, 9), Fraction(1, 18))
    assert dawns(book(daily_weather=False)) == {"no change": 1}


def test_a_faulty_table_is_named():
    with pytest.raises(Refusal, match="no row numbered 6"):
        surveying(book(table("age", "d6", ("1-5", "old"))))
