import ast
from pathlib import Path
from typing import get_args

import msgspec
import pytest
from command_strategies import Step
from hypothesis import Phase, given, settings
from secret_games import Game, games

from oxgang import commands as do
from oxgang.campaign.commands.base import GroupCommand, Key, kinds_of
from oxgang.dice.table import Row, Table
from oxgang.rules.rulebook import Ruleset

TRAIL, CLUE_TO_SECRET = [1], [4, 1, 6]


def offers(view, group=0):
    return {offer.id: offer for offer in view.status().groups[group].offers}


def doable(view, group=0):
    return [id for id, offer in offers(view, group).items() if offer.command]


def test_the_likeliest_comes_first(plains):
    assert doable(plains) == [
        "survey",
        "explore",
        "move",
        "camp",
        "activity forage",
        "activity hunt",
        "split",
        "way",
        "march",
    ]
    plains.survey(dice=[4])
    assert doable(plains)[0] == "explore"
    assert offers(plains)["survey"].why_not == "0505 has been surveyed already."
    plains.explore(dice=CLUE_TO_SECRET)
    assert doable(plains)[:2] == ["follow 1", "explore"]
    plains.explore()
    assert doable(plains)[:2] == ["go-in 1", "camp"]


def test_an_offer_has_its_price_and_odds(make):
    campaign = make({"turn_hours": 6})
    campaign.explore(dice=CLUE_TO_SECRET)
    follow = offers(campaign.players)["follow 1"]
    assert (follow.key, follow.price, follow.after_dark, follow.costly) == ("F", "6 h · +1 die", True, True)
    assert follow.odds.startswith("a secret ")
    assert not offers(campaign)["split"].costly


def test_each_lead_is_offered_but_one_that_is_found_later(plains):
    plains.explore(dice=TRAIL)
    plains.do(do.Split("scouts"))
    plains.explore(fresh=True, dice=TRAIL, group="scouts")
    assert [id for id in doable(plains, 0) if "follow" in id] == ["follow 1"]
    follows = [(offer.id, offer.key) for offer in offers(plains, 1).values() if offer.label == "Follow"]
    assert follows == [("follow 2", "F"), ("follow 1", "")]


def test_join_asks_which_group_only_when_there_is_a_choice(plains):
    plains.do(offers(plains)["split"].command)
    assert (offers(plains)["join"].ask, offers(plains)["join"].detail) == (None, "scouts")
    plains.do(offers(plains)["split"].command)
    plains.do(do.Wait(3, group="rangers"))
    labels = [choice.label for choice in offers(plains)["join"].ask.options]
    assert labels == ["scouts (no time)", "rangers (3 h to wait)"]


def test_some_offers_are_kept_off_the_bar_and_an_overruling_is_the_referees(plains):
    referees, players = (
        {offer.id: offer.command for offer in view.status().groups[0].unlisted} for view in (plains, plains.players)
    )
    assert referees.pop("rumour") == do.Rumour(anyway=True, group="party")
    assert referees == players
    assert players == {"meet": do.Meet(group="party"), "search for": do.Search("", group="party"), "together": None}


def test_the_watches_wait_and_go_back(plains):
    plains.do(do.Wait(21))
    watches = plains.status().groups[0].watches
    assert [(watch.hour, watch.night, watch.state) for watch in watches[3:]] == [
        (18, True, "past"),
        (22, True, "past"),
        (2, True, "now"),
    ]
    plains.do(watches[1].command)
    assert plains.status().groups[0].when == "Day 1, 10:00"
    plains.do(plains.status().groups[0].watches[5].command)
    assert plains.status().groups[0].when == "Day 2, 02:00"


def test_a_faulty_table_costs_only_the_odds(make):
    gappy = Table(key="discovery", name="Discovery", dice="d6", rows=(Row("1-3", key="trail", text="a trail"),))
    explore = offers(make(ruleset=Ruleset(tables=(gappy,))))["explore"]
    assert (explore.price, explore.odds) == ("4 h", "")


@settings(max_examples=8, phases=[Phase.generate])
@given(games)
def test_whatever_is_offered_can_be_done(tmp_path_factory, script):
    with Game(tmp_path_factory.mktemp("game") / "game.oxgang", script.solo) as game:
        for step in (Step(do.Explore(), dice=TRAIL), *script.steps):
            game.take(step)
        offered = game.campaign.players.status().groups[-1].offers
        keys = [offer.key for offer in offered if offer.key]
        assert len(keys) == len(set(keys)) and set(keys) <= set(get_args(Key))
        for offer in offered:
            assert bool(offer.command) != bool(offer.why_not)
            if offer.command and not (offer.ask and offer.ask.kind == "hex"):
                game.campaign.do(msgspec.convert(msgspec.to_builtins(offer.command), do.Playing), players=True)
                game.campaign.undo()


@pytest.mark.parametrize("kind", kinds_of(GroupCommand), ids=lambda kind: kind.__name__)
def test_every_action_is_public(kind):
    assert kind.__name__ in do.__all__


def test_no_two_actions_claim_one_key_wherever_they_are_offered():
    claims = {}
    for path in Path(do.__file__).parent.glob("*.py"):
        for command in ast.parse(path.read_text(encoding="utf-8")).body:
            keywords = (one for one in ast.walk(command) if isinstance(one, ast.keyword) and one.arg == "key")
            for key in (one for keyword in keywords for one in ast.walk(keyword) if isinstance(one, ast.Constant)):
                claims.setdefault(key.value, set()).add(command.name)
    assert {key: names for key, names in claims.items() if key and len(names) > 1} == {}
    free = ", ".join(sorted(set(get_args(Key)) - set(claims)))
    page = (Path(__file__).parents[2] / "docs/architecture.md").read_text(encoding="utf-8")
    assert f"(strike the one you take): {free}." in " ".join(page.split())
