"""What reveals a thing is apart from whether it is known now."""

import ast
from pathlib import Path
from typing import get_args

import pytest

import oxgang
from oxgang import Site
from oxgang import commands as do
from oxgang.world.hex import Hex
from oxgang.world.things import Thing

CLUE_TO_SECRET = [4, 1, 6]


def show_then_hide(campaign, hex, id="a"):
    campaign.do(do.Show((hex,), id))
    assert [thing.reveal for thing in campaign.hex(hex).found] == [""]
    campaign.do(do.Hide((hex,), id))
    assert not campaign.players.hex(hex).found


def titles(campaign, hex):
    return [thing.title for thing in campaign.players.hex(hex).found]


def test_a_thing_goes_into_a_hex_hidden_unless_code_says_otherwise():
    assert Site().known
    assert Hex("0101", "plains").adding(Site()).known == ()


def test_no_code_puts_a_new_thing_in_a_hex_but_by_adding():
    """`changing` needs an id, which only `adding` gives, and those that set `things` pass on what a hex had."""
    kinds, source = {kind.__name__ for kind in get_args(Thing)}, Path(oxgang.__file__).parent
    setting = set()
    for file in source.rglob("*.py"):
        for call in (node for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.Call)):
            given = {keyword.arg: keyword.value for keyword in call.keywords}
            made = [
                node
                for node in ast.walk(call if "id" in given else given.get("things", ast.Pass()))
                if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in kinds
            ]
            assert not made or "known=" in ast.unparse(call), f"{file.name}, line {call.lineno}"
            if "things" in given:
                setting.add(file.relative_to(source).as_posix())
    assert setting <= {
        *("world/hex.py", "campaign/archive/__init__.py", "campaign/commands/contents.py", "formats/maps/laying.py"),
        *("rules/known.py", "rules/survey.py", "rules/odds/charts.py", "rules/lore/subjects.py"),
        "rules/sandbox/settling.py",
    }, "use World.add"


@pytest.mark.parametrize("kind", get_args(Thing))
def test_every_kind_of_thing_is_added_hidden(plains, kind):
    with plains._store.reading() as world:
        assert not world.add("0505", kind()).known and world.hex("0505").known == ()


def test_a_keyed_secret_is_still_found(plains):
    plains.do(do.Key("0505", "secret", {"title": "Salt Crypt"}))
    show_then_hide(plains, "0505")
    plains.explore(dice=CLUE_TO_SECRET)
    assert plains.explore().found[0].title == "Salt Crypt"


def test_a_shown_secret_is_not_found_a_second_time(plains):
    plains.do(do.Key("0505", "secret", {"title": "Salt Crypt"}))
    plains.do(do.Show(("0505",), "a"))
    plains.explore(dice=CLUE_TO_SECRET)
    assert plains.explore().found[0].title == ""


@pytest.mark.parametrize("kind", ["site", "water", "road"])
@pytest.mark.parametrize("hidden_again", [True, False])
def test_a_keyed_thing_still_answers_the_survey(plains, kind, hidden_again):
    plains.do(do.Key("0505", kind, {"title": "Mere"}))
    show_then_hide(plains, "0505") if hidden_again else plains.do(do.Show(("0505",), "a"))
    entry = plains.survey()
    assert ([thing.title for thing in entry.found], entry.dice, titles(plains, "0505")) == (["Mere"], (), ["Mere"])


@pytest.mark.parametrize("visited", [False, True])
def test_an_obvious_site_stays_obvious(plains, visited):
    plains.do(do.Key("0504", "site", {"title": "Tower"}, obvious=True))
    for way in ("n", "s") * visited:
        plains.move(way, dice=[6])
    show_then_hide(plains, "0504")
    assert [one.thing.title for one in plains.move("n", dice=[6]).noticed] == ["Tower"]


def test_what_was_surveyed_can_be_hidden_for_good(plains):
    plains.do(do.Key("0505", "site", {"title": "Tower"}, obvious=True))
    plains.survey()
    plains.do(do.Hide(("0505",), "a"))
    plains.explore(dice=[1])
    plains.survey(again=True, dice=[4])
    assert titles(plains, "0505") == []


def test_a_secret_comes_back_waiting_when_its_hex_is_hidden_and_a_note_shown(plains):
    plains.do(do.Key("0504", "secret", {"title": "Salt Crypt"}))
    plains.do(do.Show(("0504",), "a"))
    plains.do(do.Hide(("0504",)))
    plains.do(do.Note("0504", "Smoke.", public=True))
    plains.move("n", dice=[6])
    assert (titles(plains, "0504"), plains.hex("0504").found[0].reveal) == ([], "explore")


@pytest.mark.parametrize("taking_back", [do.Hide(("0505",), "1"), do.Remove("0505", "1")])
def test_a_clue_that_is_taken_back_leaves_no_count_and_no_falsehood(plains, taking_back):
    plains.explore(dice=CLUE_TO_SECRET)
    plains.do(taking_back)
    (told,), group = plains.players.log(), plains.players.status().groups[0]
    assert (told.text, told.clues) == ("The journal does not say what came of it.", None)
    assert (group.here.clues, group.clue_dice, len(plains.explore(dice=[1]).dice)) == (0, 0, 1)
