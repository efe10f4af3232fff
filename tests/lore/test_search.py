import pytest

from oxgang import Refusal
from oxgang import commands as do
from oxgang.rules.odds.searching import searching
from oxgang.rules.rulebook import Rulebook


@pytest.fixture
def keyed(plains):
    plains.do(do.Key("0505", "secret", {"title": "Salt Crypt"}))
    for hex, title in (("0505", "Old Well"), ("0604", "Crow Tower"), ("0909", "Far Mine")):
        plains.do(do.Key(hex, "site", {"title": title}))
    return plains


def test_each_fruitless_turn_and_each_clue_adds_a_die_and_a_secret_spends_the_clues(keyed):
    assert keyed.do(do.Search("salt crypt"), dice=(3,), ask=True).outcome == "nothing"
    assert keyed.do(do.Search("Far Mine"), dice=(1,), ask=True).outcome == "nothing"
    keyed.explore(dice=(4, 1, 1))
    entry = keyed.do(do.Search("crypt"), dice=(1, 4, 2), ask=True)
    assert (entry.outcome, entry.found[0].title, entry.hours, entry.clues) == ("found", "Salt Crypt", 4, 0)
    assert not keyed.hex("0505").surveyed


def test_a_site_counts_as_the_survey(keyed):
    assert keyed.do(do.Search("Old Well"), dice=(4,)).text == "The search leads to Old Well."
    assert keyed.players.hex("0505").surveyed
    with pytest.raises(Refusal, match="found here already"):
        keyed.do(do.Search("Old Well"))


def test_the_map_remembers_a_goal_next_door_and_one_that_is_absent(keyed):
    near, absent = (keyed.players.told(keyed.do(do.Search(goal), dice=(5,))) for goal in ("Crow Tower", "Far Mine"))
    assert (near.outcome, near.toward, absent.outcome, absent.toward) == ("near", "ne", "absent", None)
    assert [note.text for note in keyed.players.hex("0505").notes] == [
        "Crow Tower lies to the northeast, in 0604.",
        "Far Mine is neither here nor next door.",
    ]


def test_players_cannot_tell_a_hidden_place_from_one_that_is_not_there(keyed):
    def refusal(goal):
        with pytest.raises(Refusal) as refused:
            keyed.do(do.Search(goal), players=True)
        return str(refused.value).replace(goal, "X")

    assert refusal("Crow Tower") == refusal("Nowhere Hall")


def test_the_odds(cli):
    answer = cli.json("odds", "search")
    assert (answer["chance"], round(answer["turns"], 4)) == ("1/2", 1.6416)
    assert cli.json("odds", "search", "--clues", 2)["chance"] == "7/8"
    assert cli.json("odds", "search", "--clues", 2, "--rule", "clue_dice=off")["chance"] == "1/2"
    assert searching(Rulebook(), 1).turns == pytest.approx((answer["turns"] - 1) * 2)


def test_a_goal_s_odds_do_not_read_as_a_time(sandbox):
    offer = next(offer for offer in sandbox.status().groups[0].offers if offer.id == "search")
    assert offer.ask.options[0].label.endswith("(1/2 chance each Turn)")
