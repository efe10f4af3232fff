"""Places that have only a description, as in an imported key."""

import pytest

import oxgang
from oxgang import commands as do

LONG = "Crooked peaks of white marble, north of [[Burntfort]], stand over the plain. " + "Stairs climb them. " * 5


@pytest.mark.parametrize(
    ("text", "sentence"),
    [("A ruined mill.", "A ruined mill."), (LONG, "Crooked peaks of white marble, north of Burntfort, stand…")],
)
def test_one_is_told_by_its_opening_and_marked_small(plains, text, sentence):
    plains.do(do.Key("0505", "site", {"text": text}))
    assert plains.survey().text == sentence
    assert [mark.kind for tile in plains.chart().tiles for mark in tile.marks] == ["note"]


def test_a_link_by_name_leads_to_its_hex_only_for_those_who_know_it(plains, tmp_path):
    plains.do(do.Key("0505", "site", {"text": LONG}))
    plains.do(do.Key("0102", "site", {"title": "BURNTFORT"}))
    plains.survey()
    notes = []
    for players in (False, True):
        oxgang.export(plains, "markdown", tmp_path / str(players), players=players)
        notes.append((tmp_path / str(players) / "Hexes" / "0505.md").read_text(encoding="utf-8"))
    assert "north of Burntfort ([[0102]]), stand over" in notes[0]
    assert "0102" not in notes[1]
