import re
import shlex
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from oxgang.cli import oxgang

OWN = [
    *("survey", "explore", "move", "wait", "camp", "weather", "split", "join", "go-in", "journal"),
    *("status", "hex", "log", "route", "find", "undo", "redo", "reroll", "pick", "edit"),
    *("remove", "place", "pack", "members", "rename", "paint", "draw", "name", "key", "note"),
    *("stock", "show", "hide", "grow", "terrain", "rules", "roll"),
]


@pytest.fixture(autouse=True)
def game(cli):
    cli("new", "game", "--size", "9x9", "--terrain", "plains", "--start", "0505", "--seed", 1)


def command(name):
    return oxgang.get_command(click.Context(oxgang), name)


def test_a_result_is_a_sentence_with_its_dice_and_the_next_step(cli):
    assert cli("explore", "--dice", "4,5,1").splitlines() == [
        "A clue: a trackway, pointing to another clue.",
        "  1. Discovery d6: 4, clue",
        "  2. Clue d6: 5, trackway",
        "  3. Clue leads to d6: 1, clue",
        "4 h. Day 1, 10:00, clear, in 0505 (plains). 1 clue in hand.",
        "Lead 1, the trackway: oxgang explore",
    ]


def test_the_next_step_can_be_typed_as_printed(cli):
    cli("split", "rear guard")
    cli("explore", "-g", "party", "-d", "1")
    line = cli("explore", "-g", "rear guard", "-d", "1").splitlines()[-2]
    assert line == 'Lead 1, the trail: oxgang explore --lead 1 --group "rear guard"'
    assert cli(*shlex.split(line.partition("oxgang")[2])).startswith("The trail leads to")


def test_status(cli):
    cli("paint", "forest", "0504")
    cli("paint", "water", "0506")
    cli("explore", "--dice", "1")
    cli("weather", "Fog")
    assert cli("status").splitlines()[:9] == [
        "Party: day 1, 10:00, foggy day",
        "0505 plains, visited",
        "  Lead 1: A trail.",
        "  Exploring follows lead 1.",
        "Ways out (lost on 1-2):",
        "  N   0504  forest  3 h",
        "  NE  0604  plains  2 h",
        "  SE  0605  plains  2 h",
        "  S   0506  water   no way on foot",
    ]


def test_the_json_of_actions_and_looks(cli):
    def holds(value, **expected):
        return {key: value[key] for key in expected} == expected

    entry = cli.json("survey", "--dice", "1,1,4,3,6,2")
    assert holds(entry, group="party", hex="0505", day=1, hour=10, hours=4, dice=[1, 1, 4, 3, 6, 2])
    site = {"category": "settlement", "name": "village", "age": "old", "status": "occupied", "occupiers": "criminals"}
    assert holds(entry["found"][0], kind="site", **site)
    entry = cli.json("explore", "--dice", "4,1,3,1,1,2")
    assert holds(entry["found"][0], kind="clue", id="1", name="marker", leads_to="find")
    assert holds(entry["found"][1], kind="find", type="supply", items=[{"what": "fuel", "amount": 2}])
    assert holds(cli.json("hex", "0505"), hex="0505", terrain="plains", surveyed=True, clues=0, leads=[], notes=[])
    assert holds(cli.json("move", "n"), lost=False, found=[], dice=[])
    assert holds(cli.json("status")["groups"][0], name="party", hex="0504", day=1, hour=16, pack={"fuel": 2})


@pytest.mark.parametrize("typed", ["NE", "north-east", "North East", "northeast", "604", "06.04", "6,4"])
def test_a_way_as_people_type_it(cli, typed):
    assert cli.json("move", *typed.split())["hex"] == "0604"


def test_negative_numbers_are_not_options(cli):
    cli("pack", "fuel", "3")
    assert "2 fuel" in cli("pack", "fuel", "-1")
    cli("grow", "--west", 2)
    assert cli.json("hex", "-1.5")["hex"] == "-1.5"


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("exlpore", "Did you mean explore? oxgang --help lists them all."),
        ("survey --dice 7", "Survey is a d6, which has no 7"),
        ("survey --dice 1,24", "A d66 is two dice"),
        ("survey --dice 6,1", "That leaves 1 die over (1). It rolled Survey (6)."),
        ("survey --dice x", "not the face of a die"),
        ("survey --choose brige", "Did you mean bridge?"),
        ("survey --group scouts", "There is no group “scouts”"),
        ("survey --ask", "nothing was done"),
        ("survey -c nowhere", "nowhere"),
        ("explore --lead 4", "no open lead"),
        ("move e", "Choose from n, ne, se, s, sw or nw"),
        ("move 1010", "between 0101 and 0909"),
        ("move 0505", "already"),
        ("wait 1.5", "whole number"),
        ("wait 0", "whole number"),
        ("weather fogy", "Did you mean foggy?"),
        ("split Party", "already a group"),
        ("split scouts --give food=1", "no item"),
        ("join party", "itself"),
        ("paint forrest 0101", "Did you mean forest?"),
        ("paint forest 0101 1111", "1111 is not on the map"),
        ("pack food -1", "only 0 food"),
        ("rules turn_hours=0", "from 1 to 24"),
        ("rules seson=winter", "Did you mean season?"),
        ("rules winter", "equals sign"),
        ("edit 0505 a name=x", "It holds nothing"),
        ("note 0505 ''", "empty"),
        ("undo", "nothing to undo"),
        ("redo", "nothing to redo"),
        ("reroll 1", "nothing to reroll"),
        ("roll 0d6", "cannot be rolled"),
        ("new game", "already exists"),
    ],
)
def test_a_refusal_names_the_cause_and_changes_nothing(cli, line, said):
    before = Path("game.oxgang").read_bytes()
    assert said in cli.refused(*shlex.split(line), "--json")
    assert Path("game.oxgang").read_bytes() == before


def test_a_split_party_must_say_who_acts(cli):
    cli("split", "scouts")
    assert "party or scouts" in cli.refused("camp")
    assert cli.json("camp", "--group", "SCOUTS")["group"] == "scouts"


def test_a_choice_that_does_not_come_up_is_ignored(cli):
    assert cli.json("survey", "-d", "3", "--choose", "ford", "--choose", "Road")["found"][0]["name"] == "road"


def test_asking_prompts_by_name_and_again_after_a_slip(cli):
    result = cli.run("survey", "--ask", input="2\n9\n4\n3\n")
    assert re.findall(r"(\w+): d6", result.stderr) == ["Survey", "Water", "Water", "Size"]
    assert result.stdout.startswith("A pond covering 3 oxgangs.")


def test_choosing_the_campaign(cli, monkeypatch):
    cli("new", "other", "--start", "0303")
    assert "game.oxgang or other.oxgang" in cli.refused("status")
    monkeypatch.setenv("OXGANG_CAMPAIGN", "other.oxgang")
    assert [cli.json("status", *named)["groups"][0]["hex"] for named in ((), ("-c", "game"))] == ["0303", "0505"]


def test_rolling_needs_no_campaign_and_saves_nothing(cli):
    cli("roll", "survey")
    assert cli.json("log")["entries"] == []
    Path("game.oxgang").unlink()
    assert cli("roll", "occupiers", "--dice", "4").startswith("abhumans\n")


def test_users_text_cannot_steer_the_terminal():
    text = "a\x1b]0;title\x07\x1b[2J\x9b2J\r\x08\udcffb"
    lines = [
        *([name, text] for name in ("journal", "members", "rename", "terrain", "weather", "move", "roll", "find")),
        *([name, "0505", text] for name in ("note", "name", "key", "remove")),
        ["pack", text, "1"],
        ["survey", "--json"],
        ["edit", "0505", "b", f"text={text}"],
        [text],
        ["status", text],
        ["status", "-c", text],
        ["status"],
        ["log"],
        ["undo"],
    ]
    output = "".join(CliRunner().invoke(oxgang, line, color=True, catch_exceptions=False).output for line in lines)
    assert output.count("a]0;title[2J2Jb") > len(lines)
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f]", re.sub("\x1b\\[[0-9]+m", "", output))


@pytest.mark.parametrize("name", OWN)
def test_help_has_examples_that_parse_and_the_manual_has_every_flag(cli, name):
    examples = re.findall(rf"^ +oxgang {name}\b(.*)$", cli(name, "--help"), re.MULTILINE)
    assert examples
    for example in examples:
        command(name).make_context(name, [f" {word}" if word == "-1" else word for word in shlex.split(example)])
    manual = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
    (row,) = re.findall(rf"^\| `{name}[ `].*", manual.partition("## JSON")[0], re.MULTILINE)
    shared = manual.partition("## Start")[0]
    flags = [option.opts[-1] for option in command(name).params if isinstance(option, click.Option)]
    assert [flag for flag in flags if flag not in row + shared] == []


def test_help_lists_only_the_options_that_do_something(cli):
    assert ["--dice" in cli(name, "--help") for name in ("survey", "stock", "paint")] == [True, True, False]
    assert ["--group" in cli(name, "--help") for name in ("pack", "undo")] == [True, False]


def test_a_fact_that_begins_with_its_subject_does_not_name_it_twice(cli):
    cli("new", "marches", "--sandbox", "--seed", 1)
    looked = cli("look", "-c", "marches")
    assert "Worth meeting here" in looked
    assert not re.search(r"^  (.+): \1\b", looked, re.MULTILINE)
