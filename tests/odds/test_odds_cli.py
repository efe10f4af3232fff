from fractions import Fraction

import pytest
from odds_helpers import ruleset, table


def test_the_survey_as_json(cli):
    outcomes = cli.json("odds", "survey")["outcomes"]
    assert sum(Fraction(outcome["chance"]) for outcome in outcomes) == 1
    assert {"chance": "1/2", "found": []} in outcomes
    assert {"chance": "1/36", "found": [{"kind": "water", "name": "spring", "oxgangs": None}]} in outcomes
    village = {"kind": "site", "category": "settlement", "name": "village", "age": "old", "status": "in use"}
    assert {"chance": "1/7776", "found": [village | {"occupiers": None}]} in outcomes


def test_exploring_as_json(cli):
    answer = cli.json("odds", "explore", "--rule", "clue_dice=off", "--clues", 4)
    assert answer["turns"] == pytest.approx(25 / 12)
    fuel = [{"kind": "find", "type": "supply", "items": [{"what": "fuel", "amount": 1}]}]
    assert {"chance": pytest.approx(0.625 / 12), "found": fuel} in answer["outcomes"]


def test_getting_lost_as_json(cli):
    answer = cli.json("odds", "LOST", "--weather", "foggy", "--night")
    assert (answer["chance"], answer["hours"]) == ("1/3", "8/3")


def test_tables_and_dice_as_json(cli):
    assert cli.json("odds", "clue", "leads", "to")["outcomes"][2] == {"chance": "1/3", "text": "secret"}
    answer = cli.json("odds", "2d6", "+", "1")
    assert (answer["mean"], answer["outcomes"][0]) == ("8", {"chance": "1/36", "total": 3})


@pytest.mark.parametrize("what", ["survey", "explore", "lost", "site", "d66", "1000d6", "d10000", "d1"])
def test_bars_are_a_summary(cli, what):
    lines = cli("odds", what).splitlines()
    assert "█" in "".join(lines)
    assert len(lines) <= 40 and max(map(len, lines)) <= 80


def test_a_campaigns_own_table_stays_text(cli, make):
    rows = (3, "", "\x1b[2J[bold]2d6\nwolves"), (1, "", "熊" * 50)
    campaign = make(ruleset=ruleset(table("route beasts", "", *rows)))
    _, wolves, bears = cli("odds", "route", "beasts", "-c", campaign.path).splitlines()
    assert wolves.split()[:3] == ["[2J[bold]2d6", "wolves", "75%"]
    assert "熊" in bears and "…" in bears and "25%" in bears


def test_exploring_that_never_ends_says_so(cli, make):
    campaign = make(ruleset=ruleset(table("discovery", "d6", ("1-6", "clue")), table("clue-leads-to", "", (1, "clue"))))
    assert "Never ends" in cli("odds", "explore", "-c", campaign.path)
    answer = cli.json("odds", "explore", "-c", campaign.path)
    assert (answer["turns"], answer["never"], answer["outcomes"]) == (None, 1, [])


def test_tables_too_large_to_list_still_have_a_summary(cli, make):
    tables = [table(key, "", *((1, "lair", f"{key} {row}") for row in range(400))) for key in ("site", "age")]
    campaign = make(ruleset=ruleset(*tables))
    assert "lair" in cli("odds", "survey", "-c", campaign.path)
    assert "100,000 ways" in cli.refused("odds", "survey", "--json", "-c", campaign.path)


def test_in_play(cli):
    cli("new", "vale", "--terrain", "plains", "--start", "0505")
    cli("explore", "--dice", "4,1,5")
    assert "Explore (lead 1)  a secret 75%, a find 25%, 1.5 Turns" in cli("odds", "here", "--players")
    assert cli.json("odds", "route", "0503")["lost"] == pytest.approx(11 / 36)
    assert "By way of 0505 0504" in cli("odds", "route", "n")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("here", "no campaign"),
        ("route", "one hex"),
        ("here --night", "as it stands"),
        ("survy", "Did you mean"),
        ("explor", "explore"),
        ("explore --clues -1", "from 0"),
        ("2d6 --clues 2", "only in exploring"),
        ("lost --weather hail", "no weather"),
        ("survey --rule nonsense=1", "no house rule"),
        ("2d", "not a roll"),
    ],
)
def test_refusals_name_the_cause(cli, words, cause):
    assert cause.lower() in cli.refused("odds", *words.split()).lower()
