import re
from collections import Counter

import pytest

from oxgang import Refusal, Row, Table
from oxgang import commands as do
from oxgang.rules.lore import dealing, decks
from oxgang.rules.rulebook import built_in_terrains

OGRE_AT_HOME = (1, 6, 2, 3, 4)


@pytest.fixture
def wild(make):
    return make({"details": True, "encounters": True})


def rows(campaign, *texts):
    campaign.do(do.SetTable(Table(key="detail-encounter", rows=tuple(Row(text=text) for text in texts))))


def met(campaign):
    return campaign.do(do.Meet()).encounters[0].thing


def test_it_says_who_how_many_how_far_in_what_mood_and_doing_what(wild):
    rows(
        wild, "Who: drovers Number: 2d1+1 Danger: harmless Mood: Wary Seen: They doze. Learned: {name} wants {his} hat."
    )
    entry = wild.do(do.Meet(), ask=True)
    one = entry.encounters[0].thing
    his = {"she": "her", "he": "his"}[one.pronoun]
    assert re.fullmatch(
        rf"Three drovers: first seen \d+0 yards off, wary, harmless\. They doze\. {one.who} wants {his} hat\.", one.text
    )
    assert (entry.dice, wild.players.log(), wild.players.hex("0505").found) == ((), [], [])


def test_whoever_was_met_is_kept_in_one_command(make):
    solo = make({"encounters": True, "solo": True})
    rows(solo, "Who: tinker Seen: A cart. Learned: It is {name}.")
    one = met(solo)
    solo.do(next(offer.command for offer in solo.players.status().groups[0].offers if offer.id == "keep"))
    kept = solo.players.subject(one.who)
    assert solo.players.log()[-1].text == f"Kept {one.who} in the index, to be met again."
    assert (kept.kind, kept.hex, {fact.key for fact in kept.facts}) == ("person", "0505", {"met", "manner"})
    with pytest.raises(Refusal, match="not kept already"):
        solo.do(do.Keep())


def test_one_in_six_is_a_neighbour_until_its_lair_is_cleared(wild):
    wild.do(do.Stock(("0503",)), dice=OGRE_AT_HOME)
    (ogre,) = wild.lore(kind="creature")
    assert [one.chance for one in wild.meetings()] == ["5/6", "1/6"]
    assert 8 <= Counter(met(wild).who for _ in range(90))[ogre.name] <= 23
    wild.do(do.Edit("0503", {"status": "recently abandoned"}, "a"))
    assert [one.chance for one in wild.meetings()] == ["1"]
    assert not any("[[" in met(wild).text for _ in range(30))


def test_the_players_odds_tell_nothing_of_a_lair_that_they_have_not_found(wild):
    before = wild.players.meetings()
    wild.do(do.Stock(("0503",)), dice=OGRE_AT_HOME)
    assert wild.players.meetings() == before
    wild.do(do.Show(("0503",), "a"))
    assert wild.hex("0503").found[0].title in wild.players.meetings()[1].who


def test_a_row_costs_time_and_goods(wild):
    wild.do(do.Pack({"food": 5}))
    rows(wild, "Who: toll-men Seen: A pole. Costs: 2 hours, {1d1+1} food and 9 gold. Gives: 1 receipt.")
    assert wild.do(do.Meet()).hours == 2
    assert wild.status().groups[0].pack == {"food": 3, "receipt": 1}
    told = "A pole. This costs the party 2 hours, 2 food and 9 gold. This leaves the party better off by 1 receipt."
    assert wild.hex("0505").found[0].text.endswith(told)


def test_a_cost_that_is_not_paid_stays_as_written(wild):
    rows(wild, "Who: washed-out culvert Seen: A gap. Costs: 1 hour and your dignity.")
    entry = wild.do(do.Meet())
    assert entry.text == "The party had an encounter."
    assert entry.encounters[0].thing.text.endswith("A gap. Costs: 1 hour and your dignity.")


@pytest.mark.parametrize(
    ("when", "only", "expected"),
    [("enter", "road", [0, 1, 0, 0]), ("enter", "the sallows", [0, 0, 1, 0]), ("dawn", "", [0, 0, 0, 1])],
)
def test_a_table_is_attached_to_roads_a_region_or_dawn(plains, when, only, expected):
    plains.do(do.Draw("road", ("0503",)))
    plains.do(do.PaintRegion("The Sallows", ("0502",)))
    plains.do(do.SetTable(Table(name="Frogs", rows=(Row(text="Frogs. Costs: 1 day."),))))
    plains.do(do.Attach("Frogs", when, "always", only))
    plains.do(do.EditSubject("Sallows", "The Osiers"))
    entries = [*(plains.move("n", dice=[6]) for _ in range(3)), plains.camp()]
    assert [len(entry.encounters) for entry in entries] == expected
    assert plains.status().groups[0].day == 2


def test_the_deck_has_400_rows_and_plenty_for_every_terrain_by_day_and_night_and_for_roads(make):
    assert len(decks.table("detail-encounter").rows) >= 400
    world = make()._store.unlocked()
    for terrain in built_in_terrains().keys() - {"blank"}:
        for light in ("day", "night"):
            assert len(dealing.fitting(world, "encounter", {terrain, light})) >= 12, (terrain, light)
    assert sum("road" in row.key for row in decks.table("detail-encounter").rows) >= 40


def test_keeping_a_hidden_encounter_shows_the_players_nothing(wild):
    met(wild)
    wild.do(do.Keep())
    assert len(wild.lore(hex="0505")) == 1
    assert (wild.players.lore(), wild.players.log(), wild.players.hex("0505").found) == ([], [], [])


def test_what_has_no_number_is_not_counted(wild):
    rows(wild, "Who: ice storm Seen: Twigs snap.")
    assert met(wild).text.startswith("An ice storm: first seen ")


def test_picking_another_die_leaves_the_words_of_a_find_and_a_meeting_as_they_were(wild):
    first = wild.explore(dice=(1, 2))
    met = wild.reroll(2, pick=1)
    for again in (met, wild.reroll(2, pick=3), wild.reroll(2, pick=1)):
        assert again.found[0].text == first.found[0].text != ""
    assert again.encounters[0].thing.text == met.encounters[0].thing.text
