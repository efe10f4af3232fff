import inspect
import re
from pathlib import Path

import pytest

import oxgang
from oxgang import Campaign, Grid, PlayersView, Refusal
from oxgang import commands as do
from oxgang.rules.known import known_hex
from oxgang.world.hex import Hex
from oxgang.world.things import Clue, Secret, Site, Stretch, Water

SOURCE = Path(oxgang.__file__).parent
WHO_ASKS = re.compile(r"blind|\.solo\b|isinstance\(.*PlayersView|(is|is not|[=!]=) (REFEREE|PLAYERS|SOLO)\b")


def test_few_files_ask_who_is_looking():
    files = [path.name for path in SOURCE.rglob("*.py") if WHO_ASKS.search(path.read_text(encoding="utf-8"))]
    assert 0 < len(files) <= 10, "Use campaign.view(), scene.shown or Audience.secret instead."


@pytest.mark.parametrize(
    ("solo", "audience", "players", "gets"),
    [
        (False, None, False, "referee"),
        (False, None, True, "players"),
        (False, "players", False, "players"),
        (True, None, False, "players"),
        (True, "referee", False, "referee"),
    ],
)
def test_the_view_is_settled_at_the_door(make, solo, audience, players, gets):
    view = make({"solo": solo}).view(audience, players=players)
    assert (view.audience.name, view.hex("0101").terrain) == (gets, "plains" if gets == "referee" else None)


def test_a_misspelt_audience_is_not_taken_for_the_referee(plains):
    with pytest.raises(Refusal, match="Did you mean players"):
        plains.view("player")


def test_a_known_hex_keeps_nothing_hidden():
    things = (
        Site(id="a", known=False),
        Secret("lair", "beasts", "magical", guard_known=True, id="b", keyed=True),
        Water("creek", "creek", 9, "north", (Stretch("0101"), Stretch("0102", "ford")), id="c", source="0101 c"),
        Clue(leads_to="secret", id="7"),
    )
    assert known_hex(Hex("0101", "swamp", "Mire", stocked=True, things=things, serial=3)) == Hex(
        "0101",
        "",
        things=(
            Secret("lair", "beasts", "", guard_known=True),
            Water("creek", "creek", None, "north"),
            Clue(leads_to="", id="7"),
        ),
    )


def test_a_refusal_has_words_for_each_audience(plains):
    plains.do(do.AddTerrain("lava"))
    with pytest.raises(Refusal, match="Did you mean lava"):
        plains.do(do.Paint("larva", ("0101",)))
    with pytest.raises(Refusal) as refused:
        plains.do(do.Paint("larva", ("0101",)), players=True)
    assert "lava" not in str(refused.value) + refused.value.on_page


def test_few_files_tell_one_audience_from_another():
    """The rest say what is secret, or pass on a `players` flag."""
    tells = r"""\bblind\b|\.solo\b|has_referee|== "(players|referee)"|isinstance.*PlayersView|[eE]dition\.players"""
    files = [file for file in Path(oxgang.__file__).parent.rglob("*.py") if re.search(tells, file.read_text("utf-8"))]
    assert len(files) <= 10, files


@pytest.mark.parametrize("name", [name for name in oxgang.__all__ if inspect.isfunction(getattr(oxgang, name))])
def test_every_public_function_says_what_it_raises(name):
    assert ("Raises" in inspect.getdoc(getattr(oxgang, name))) == (name != "deleted_campaigns")


@pytest.mark.parametrize("public", [Campaign, PlayersView, Grid, Site, Secret, Water])
def test_every_public_call_says_what_it_does(public):
    calls = inspect.getmembers(public, lambda member: callable(member) or isinstance(member, property))
    assert [name for name, call in calls if name[0] != "_" and not inspect.getdoc(call)] == []
