import itertools

import pytest

import oxgang
from oxgang import Refusal
from oxgang import commands as do

D6 = range(1, 7)
CLUES = ["marker", "old campsite", "kill-site", "half-buried cache", "trackway", "unburied remains"]
TRAIL = ["clue", "clue", "clue", "find", "find", "secret"]
ONWARD_CLUE = [4, 1, 1]


def turn(*dice, choose=(), clues=0, campaign=None):
    """What a fresh Turn finds with exactly these dice."""
    return oxgang.roll("explore", campaign, dice=dice, ask=True, choose=choose, clues=clues).found


def items(*dice, choose=()):
    (find,) = turn(6, *dice, choose=choose)
    return find.type, {item.what: item.amount for item in find.items}


def exactly(campaign, *dice, **options):
    return campaign.explore(dice=dice, ask=True, **options)


def test_every_discovery():
    found = [oxgang.roll("explore", dice=[face]).found[0].kind for face in D6]
    assert found == ["trail", "trail", "trail", "clue", "clue", "find"]


def test_every_end_of_a_trail_is_rolled_when_it_is_followed(plains):
    exactly(plains, 1)
    for face, kind in zip(D6, TRAIL, strict=True):
        assert plains.explore(dice=[face]).found[0].kind == kind
        plains.undo()


def test_every_path_is_its_own_and_leads_where_its_tens_die_says(make):
    campaign, ways = make({"trail_table": "paths"}), set()
    exactly(campaign, 1)
    campaign.explore()
    for tens, units in itertools.product(D6, D6):
        entry = campaign.reroll(1, dice=[tens, units])
        assert entry.found[0].kind == TRAIL[tens - 1]
        assert entry.rolls[0].text in entry.text
        ways.add(entry.rolls[0].text)
    assert len(ways) == 36


def test_every_clue_and_where_it_leads():
    assert [turn(4, face, 1)[0].name for face in D6] == CLUES
    found = [oxgang.roll("explore", dice=[4, 1, face]).found for face in D6]
    assert [things[0].leads_to for things in found] == ["clue", "clue", "find", "find", "secret", "secret"]
    assert [len(things) for things in found] == [1, 1, 2, 2, 1, 1]


def test_every_supply():
    for kind, d3 in itertools.product((1, 2, 3), (1, 2, 3)):
        for row in (1, 2, 3):
            assert items(kind, row, d3) == ("supply", {"fuel": d3})
        for row, meal in itertools.product((4, 5), ("food", "water")):
            assert items(kind, row, d3, choose=[meal]) == ("supply", {meal: d3})
    for one in ("fuel", "food", "water"):
        assert items(1, 6, 2, 3, choose=[one]) == ("supply", {one: 5})
    for first, second in (("fuel", "food"), ("fuel", "water"), ("food", "water")):
        assert items(1, 6, 2, 3, choose=[f"{first}+{second}"]) == ("supply", {first: 2, second: 3})


@pytest.mark.parametrize(
    ("face", "kind", "what"),
    [(4, "resource", "wildflowers"), (5, "resource", "honey"), (5, "resource", "medicinal herbs")]
    + [(6, "reagent", what) for what in ("belladonna", "mandrake", "nightshade")],
)
def test_every_resource_and_reagent(face, kind, what):
    for dice, doses in (((1,), 1), ((2,), 1), ((3,), 1), ((4, 1), 2), ((5, 3), 4), ((6, 1, 1), 3), ((6, 3, 3), 7)):
        assert items(face, *dice, choose=[what]) == (kind, {what: doses})


def test_what_grows_suits_the_terrain_and_goes_into_the_pack(make):
    for terrain, suits in (("forest", True), ("desert", False)):
        campaign = make(terrain=terrain)
        campaign.explore(dice=[6, 4, 1], choose=["hazelnuts", "honey"])
        assert campaign.status().groups[0].pack == {"hazelnuts" if suits else "honey": 1}


def test_every_secret_guard_and_trap(plains):
    columns = [
        ("lair", "one strong creature", "magical"),
        ("dungeon", "many weak creatures", "mundane"),
        ("treasure hoard", "none", "none"),
    ]
    exactly(plains, 1)
    for face in D6:
        (secret,) = exactly(plains, 6, face, face, face).found
        assert (secret.name, secret.guard, secret.trap) == columns[(face - 1) // 2]
        plains.undo()


def test_the_secluded_valley(plains):
    turns = [(2,), (1, 5, 1), (3, 2), (6, 3, 2, 6, 1, 4, 1, 3, 2)]
    entries = [exactly(plains, *dice, choose=["belladonna"]) for dice in turns]
    assert [(entry.text, entry.clues, entry.hours) for entry in entries] == [
        ("A trail.", 0, 4),
        ("The trail leads to a clue: a trackway, pointing to another clue.", 1, 4),
        ("The trackway leads to a clue: a kill-site, pointing to another clue.", 2, 4),
        ("The kill-site leads to a clue: unburied remains, and there 3 doses of belladonna.", 0, 4),
    ]
    assert (plains.hex("0505").leads, plains.hex("0505").surveyed) == ([], False)


def test_the_highest_clue_die_counts_on_discovery_trail_and_secret(plains):
    exactly(plains, *ONWARD_CLUE)
    assert exactly(plains, 1, 3, fresh=True).found[0].kind == "trail"
    entry = exactly(plains, 6, 1, 1, 3, 5, 1, 1, 4)
    (secret,) = entry.found
    assert (secret.name, secret.guard, secret.trap, entry.clues) == ("dungeon", "none", "mundane", 0)
    assert [lead.id for lead in plains.hex("0505").leads] == ["1"]


def test_clue_dice_go_to_the_tens_of_the_path_table(make):
    campaign = make({"trail_table": "paths"})
    exactly(campaign, *ONWARD_CLUE)
    exactly(campaign, 1, 1, fresh=True)
    assert campaign.explore(dice=[4, 2, 6]).rolls[0].total == 46


def test_the_house_rules_for_clue_dice(make):
    assert turn(1, clues=3, campaign=make({"clue_dice": "off"}))[0].kind == "trail"
    assert turn(4, 1, 2, 1, clues=1)[0].leads_to == "clue"
    assert turn(4, 1, 2, 1, 6, clues=1, campaign=make({"clue_dice_on_leads": True}))[0].leads_to == "secret"
    campaign = make({"clue_dice_on_dangers": False})
    exactly(campaign, 4, 1, 6)
    (secret,) = exactly(campaign, 1, 6, 1, 3).found
    assert (secret.name, secret.guard, secret.trap) == ("treasure hoard", "one strong creature", "mundane")


def test_find_at_clue_off_and_shorter_turns(make):
    campaign = make({"find_at_clue": False, "turn_hours": 1})
    assert [thing.kind for thing in exactly(campaign, 4, 1, 3).found] == ["clue"]
    entry = exactly(campaign, 1, 1, 1, 1, 2)
    assert (entry.text, entry.hour, entry.clues) == ("The marker leads to a find: 2 Turns of fuel.", 8, 0)


def test_leads_and_clues_wait_in_their_hex(plains):
    exactly(plains, 1)
    exactly(plains, *ONWARD_CLUE, fresh=True)
    plains.move("n", dice=[6])
    assert exactly(plains, 1).clues == 0
    with pytest.raises(Refusal, match=r"no open lead “1” in 0504\. Follow 3"):
        plains.explore(lead="1")
    plains.move("s", dice=[6])
    assert plains.status().groups[0].follows == "2"
    assert exactly(plains, 1, 1, 2, 1, lead="1").clues == 2


class TestTwoGroups:
    @pytest.fixture(autouse=True)
    def party_has_a_clue_at_ten(self, plains):
        plains.do(do.Split("scouts"))
        exactly(plains, *ONWARD_CLUE, group="party")

    def test_a_clue_and_its_lead_count_only_from_their_hour(self, plains):
        with pytest.raises(Refusal, match="not found until day 1, 10:00"):
            plains.explore(group="scouts", lead="1")
        assert exactly(plains, 1, group="scouts").found[0].kind == "trail"
        assert exactly(plains, 1, 1, group="scouts", fresh=True).found[0].kind == "trail"
        assert exactly(plains, 2, 1, group="scouts", lead="1").found[0].name == "old campsite"

    def test_a_find_spends_the_clues_up_to_the_end_of_its_turn(self, plains):
        exactly(plains, 1, 1, group="party")
        assert exactly(plains, 6, 1, 1, 1, group="scouts").clues == 1

    def test_a_group_follows_only_its_own_leads_and_those_of_groups_taken_in(self, plains):
        plains.do(do.Wait(4, group="scouts"))
        assert [group.follows for group in plains.status().groups] == ["1", None]
        plains.do(do.Join("party", group="scouts"))
        assert [group.follows for group in plains.status().groups] == ["1"]

    def test_exploring_together_is_one_entry_with_the_earliest_group_first(self, plains):
        entry = plains.do(do.Explore(together=True), dice=[1, 3, 1], ask=True)
        assert entry.text.startswith("Scouts: A trail. The party: The marker leads to a clue: a kill-site")
        assert [group.hour for group in plains.status().groups] == [14, 10]


def test_a_keyed_secret_comes_first_once_and_rolls_nothing(plains):
    plains.do(do.Key("0505", "secret", {"title": "The Salt Crypt", "trap": "magical"}))
    assert plains.survey(dice=[6], ask=True).found == ()
    exactly(plains, 1)
    assert exactly(plains, 6).found[0].title == "The Salt Crypt"
    exactly(plains, 1)
    assert exactly(plains, 6, 1, 1, 1).found[0].name == "lair"
