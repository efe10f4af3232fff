"""Tables that roll themselves in play."""

import msgspec
import pytest

from oxgang import Refusal, commands
from oxgang.campaign.commands.tables import Attach, Detach, SetTable
from oxgang.dice.table import Row, Table


def attach(campaign, when, chance="always", only="", texts=("wolves",)):
    rows = tuple(Row(number, text=text) for number, text in enumerate(texts, 1))
    campaign.do(SetTable(Table(name="Howls", dice=f"d{len(rows)}", rows=rows)))
    campaign.do(Attach("howls", when, chance, only))


def met(entry):
    return [(sighted.hex, sighted.thing.text) for sighted in entry.encounters]


@pytest.mark.parametrize(("when", "counts"), [("watch", [0, 1, 2, 3]), ("night", [0, 0, 0, 3]), ("camp", [0, 0, 0, 1])])
def test_moments_through_a_day(plains, when, counts):
    attach(plains, when)
    entries = [*(plains.do(commands.Wait(hours)) for hours in (3, 1, 8)), plains.camp()]
    assert [len(entry.encounters) for entry in entries] == counts


def test_surveying_and_exploring_are_watches_too(plains):
    attach(plains, "watch")
    assert met(plains.survey(dice=[4])) == met(plains.explore(dice=[1])) == [("0505", "wolves")]


def test_a_far_move_stops_on_entering_the_terrain(plains):
    plains.do(commands.Paint("desert", ("0103..0903",)))
    attach(plains, "enter", only="Desert")
    entry = plains.move("0501", dice=[6, 6])
    assert (entry.hex, met(entry)) == ("0503", [("0503", "wolves")])
    assert (plains.move("0501", dice=[6, 6]).hex, len(plains.hex("0503").found)) == ("0501", 1)


def test_what_is_met_on_the_way_is_where_the_group_stops(plains):
    attach(plains, "watch")
    entry = plains.move("0501", dice=[6, 6])
    assert (entry.hex, met(entry), plains.hex("0504").found) == ("0503", [("0503", "wolves")], [])
    assert [thing.id for thing in plains.hex("0503").found] == [entry.encounters[0].thing.id]


def test_a_row_of_nothing_stops_nobody(plains):
    attach(plains, "enter", texts=["Nothing."])
    assert (plains.move("0501").hex, plains.log()[-1].encounters) == ("0501", ())


@pytest.mark.parametrize(("only", "count"), [("", 1), ("Lair", 1), ("ogre", 1), ("settlement", 0), ("troll", 0)])
def test_finding_a_kind_of_site(plains, only, count):
    attach(plains, "site", only=only)
    assert len(plains.survey(dice=[1, 6, 2, 1, 1]).encounters) == count
    assert plains.survey(again=True, dice=[2, 6]).encounters == ()


def test_a_keyed_site_is_found_like_any_other(plains):
    plains.do(commands.Key("0505", fields={"name": "village"}))
    attach(plains, "site", only="settlement")
    assert met(plains.survey()) == [("0505", "wolves")]


@pytest.mark.parametrize(("chance", "hit", "miss"), [("2 in 6", 2, 3), ("15%", 15, 16), ("10-in-66", 10, 11)])
def test_typed_dice_are_the_chance_then_the_row_then_its_rolls(plains, chance, hit, miss):
    attach(plains, "enter", chance, texts=["a fox", "2d6 wolves"])
    assert met(plains.move("n", dice=[6, miss])) == []
    assert met(plains.move("n", dice=[6, hit, 2, 3, 4])) == [("0503", "7 wolves")]


def test_players_learn_nothing_until_it_is_shown(plains):
    attach(plains, "enter", "1 in 6", texts=["2d6 wolves"])
    entry = plains.move("n", dice=[6, 1, 1, 3, 4])
    players = plains.players
    known = msgspec.json.encode(
        [players.told(entry), players.log(), players.hexes(), players.chart(), players.status()]
    )
    assert (b"wolves" in known, b"Howls" in known, players.told(entry).dice) == (False, False, (6,))
    plains.do(commands.Show(("0504",), entry.encounters[0].thing.id))
    assert met(players.log()[-1]) == [("0504", "7 wolves")]
    assert players.hex("0504").found[0].sentence == "7 wolves."


def test_a_solo_player_sees_it_at_once_and_rolls_for_it(make):
    campaign = make({"solo": True})
    attach(campaign, "camp", "1 in 6", texts=["a fox", "an owl"])
    told = campaign.players.told(campaign.camp(dice=[1, 2], ask=True))
    assert (met(told), told.dice) == ([("0505", "an owl")], (1, 2))


def test_a_reroll_changes_the_row_or_lets_the_move_go_on(plains):
    attach(plains, "enter", "1 in 6", texts=["a fox", "an owl"])
    plains.move("0503", dice=[6, 1, 1])
    assert met(plains.reroll("Howls", "an owl")) == [("0504", "an owl")]
    assert [thing.text for thing in plains.hex("0504").found] == ["an owl"]
    entry = plains.reroll("Howls, 1 in 6", 5, dice=[6, 6])
    assert (entry.hex, entry.encounters, plains.hex("0504").found) == ("0503", (), [])


def test_a_table_that_runs_away_says_so_and_does_not_hold_up_play(plains):
    attach(plains, "enter", texts=["[[Howls]]"])
    ((hex, text),) = met(plains.move("n"))
    assert (hex, text.startswith("Stopped after 20 levels")) == ("0504", True)


def test_attaching_again_changes_the_chance_and_detaching_ends_it(plains):
    attach(plains, "camp", "1 in 6")
    plains.do(Attach("Howls", "at camp", "always"))
    plains.do(Attach("Howls", "night", "always"))
    plains.do(Detach("Howls", "night"))
    assert len(plains.camp().encounters) == 1
    plains.do(Detach("Howls"))
    assert plains.camp().encounters == ()


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (Attach("Howls", "noon"), "no moment “noon”"),
        (Attach("Howls", "camp", "7 in 6"), "not a chance"),
        (Attach("Howls", "enter", only="forrest"), "Did you mean forest"),
        (Attach("Howl", "camp"), "Did you mean Howls"),
        (Detach("Howls", "night"), "It is rolled at camp, always"),
    ],
)
def test_refusals(plains, command, message):
    attach(plains, "camp")
    with pytest.raises(Refusal, match=message):
        plains.do(command)
