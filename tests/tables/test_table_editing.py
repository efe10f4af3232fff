"""Changing the tables in force: safe for the procedures, undoable, and never the past."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from oxgang import Refusal, commands, roll
from oxgang.campaign.commands.tables import Attach, RemoveTables, ResetTables, SetTable
from oxgang.campaign.rolling import rulebook_of
from oxgang.dice.table import Row, Table
from oxgang.formats.tables.exchange import import_tables
from oxgang.rules import keys
from oxgang.rules.rulebook import built_in_tables

D66 = built_in_tables()["site"].totals


def own(name, *texts):
    return SetTable(Table(name=name, dice=f"d{len(texts)}", rows=tuple(Row(n, text=t) for n, t in enumerate(texts, 1))))


def edit(key, dice, rows):
    return SetTable(Table(dice=dice, rows=tuple(Row(roll, text=text) for roll, text in rows.items())), key)


def test_a_wetter_land_takes_its_keys_from_the_words_and_leaves_the_past(plains):
    plains.survey(dice=[4])
    plains.do(edit("survey", "d6", {1: "point of interest", "2-5": "Water", 6: "dry ground"}))
    assert [row.key for row in rulebook_of(plains).tables["survey"].rows] == ["site", "water", "nothing"]
    assert (plains.hex("0505").found, plains.log()[0].rolls[0].text) == ([], "nothing")
    assert roll("survey", plains, dice=[4, 6]).text == "A spring."
    plains.undo()
    assert roll("survey", plains, dice=[4]).text == "Nothing of note."


def test_other_lairs_and_paths_take_their_keys_from_the_numbers(make):
    campaign = make({"trail_table": "paths"})
    for key in ("site", "paths"):
        campaign.do(edit(key, "d66", {total: f"place {total}" for total in D66}))
    (site,) = campaign.survey(dice=[1, 6, 5, 1, 1]).found
    assert (site.category, site.name) == ("lair", "place 65")
    campaign.explore(dice=[1])
    entry = campaign.explore(dice=[6, 1, 1, 5, 5])
    assert (entry.found[0].kind, entry.text.startswith("The trail leads to place 61.")) == ("secret", True)


def test_thirty_six_paths_with_no_numbers_are_read_in_order(plains):
    report = import_tables(plains, "\n".join(f"way {n}" for n in range(36)).encode(), replaces="paths")
    rows = rulebook_of(plains).tables["paths"].rows
    assert [row.key for row in rows] == ["clue"] * 18 + ["find"] * 12 + ["secret"] * 6
    assert "only under the house rule trail_table = paths" in report.warnings[0]


def test_an_amount_comes_from_the_text(plains):
    plains.do(edit("size", "d2", {1: "3 oxgangs", 2: "2d4 oxgangs"}))
    assert [row.amount for row in rulebook_of(plains).tables["size"].rows] == ["3", "2d4"]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (edit("water", "d2", {1: "lake", 2: "geyser"}), r"row 2 \(“geyser”\) does not say .* marsh, creek, river"),
        (SetTable(Table(rows=(Row(key="maze", text="x"),)), "lost"), "cannot count as “maze”.*lost or on course"),
        (edit("doses", "d1", {1: "heaps"}), "has no amount"),
        (SetTable(Table(rows=(Row(text="x", amount="d9999"),)), "size"), "Keep it to 1,000"),
        (edit("occupiers", "d1", {1: "[[Gangs]]"}), "Occupiers, row 1, calls “Gangs”, and there is no such table"),
        (edit("occupiers", "d1", {1: "[[occupiers]]"}), "Occupiers calls itself without end"),
        (own("Survey", "a"), "cannot be called “Survey”"),
        (own("Gaps", "a", ""), "Gaps has no text in row 2"),
        (SetTable(Table(name="Big", dice="d20000", rows=(Row("1+", text="x"),))), "too many results"),
        (SetTable(Table(name="Flat", dice="5", rows=(Row(5, text="x"),))), "rolls no dice"),
        (RemoveTables(("age",)), "Age is built in"),
        (ResetTables(), "Name the tables"),
    ],
)
def test_an_unsafe_change_is_refused(plains, command, message):
    with pytest.raises(Refusal, match=message):
        plains.do(command)
    assert plains.log() == []


def test_a_table_that_a_procedure_calls_cannot_be_removed(plains):
    plains.do(own("Gangs", "2d6 cutpurses"))
    plains.do(edit("occupiers", "d1", {1: "[[gangs]]"}))
    assert plains.survey(dice=[1, 1, 1, 1, 6, 1, 1, 3, 4]).found[0].occupiers == "7 cutpurses"
    with pytest.raises(Refusal, match="Occupiers, row 1, calls “gangs”"):
        plains.do(RemoveTables(("Gangs",)))


@pytest.mark.parametrize("name", ["Weather", "trap", "Getting Lost"])
def test_a_namesake_never_takes_over_a_built_in_table(plains, name):
    plains.do(own(name, "mine"))
    book = rulebook_of(plains)
    assert all(book.tables[key] == table for key, table in built_in_tables().items())
    assert roll(name.lower(), plains).text == "mine"
    assert roll(f"built-in {name}", plains, dice=[1]).text != "mine"


@pytest.mark.parametrize("name", ["d20", "2d6", "100", "Wild  things", "Встречи", "遭遇表", "a/b: c", "🎲"])
def test_any_name_can_be_rolled_and_called(plains, name):
    plains.do(own(name, "2d1匹の狼"))
    plains.do(own("Caller", f"[[{name}]]!"))
    assert (roll(" ".join(name.split()), plains).text, roll("caller", plains).text) == ("2匹の狼", "2匹の狼!")


def test_weights_that_sum_to_66_are_one_die(plains):
    plains.do(SetTable(Table(name="W", rows=(Row(weight=60, text="often"), Row(weight=6, text="seldom")))))
    assert [roll("W", plains, dice=[face]).text for face in (60, 61)] == ["often", "seldom"]


def test_renaming_carries_the_calls_along_and_never_replaces_another(plains):
    plains.do(own("Loot", "gold"))
    plains.do(own("Chest", "some [[loot]]"))
    plains.do(replace(own("Hoard", "gold"), replaces="Loot"))
    assert roll("Chest", plains).text == "some gold"
    for command in (replace(own("chest", "gold"), replaces="Hoard"), own("CHEST", "x")):
        with pytest.raises(Refusal, match="called Chest already"):
            plains.do(command)


@pytest.mark.parametrize(
    ("texts", "saved", "rolled"),
    [
        ({"A": ["[[Nowhere]]"]}, "A, row 1, calls “Nowhere”", "A calls “Nowhere”, and there is no such table"),
        ({"A": ["[[B]]"], "B": ["[[A]]"]}, "B calls A without end", r"Stopped after 20 levels .*\(A and B\)"),
        ({"A": ["1001d6 ants"]}, "too many dice. The most is 1,000", "too many dice"),
        ({"B": ["600d6"], "A": ["[[B]] [[B]]"]}, "", "A took over 1,000 dice"),
    ],
)
def test_calls_that_cannot_end_are_told_on_saving_and_stopped_on_rolling(plains, texts, saved, rolled):
    *_, entry = [plains.do(own(name, *rows)) for name, rows in texts.items()]
    assert saved in " ".join(entry.warnings) and bool(saved) == bool(entry.warnings)
    with pytest.raises(Refusal, match=rolled):
        roll("A", plains)


def test_a_table_may_call_itself_if_it_can_end(plains):
    assert plains.do(own("Twice", "a gem", "[[Twice]] and [[Twice]]")).warnings == ()
    assert roll("twice", plains, dice=[2, 1, 1]).text == "a gem and a gem"


def test_resetting_everything_keeps_terrain_on_the_map_and_solo_play(make):
    campaign = make({"solo": True, "turn_hours": 2})
    for command in (commands.AddTerrain("moor"), commands.AddTerrain("ice"), commands.Paint("moor", ("0504",))):
        campaign.do(command)
    campaign.do(own("Wolves", "wolves"))
    campaign.do(Attach("Wolves", "enter", "always", "ice"))
    before = rulebook_of(campaign).own
    campaign.do(ResetTables(everything=True))
    after = rulebook_of(campaign).own
    assert ([terrain.name for terrain in after.terrains], after.tables) == (["moor"], ())
    assert (after.house.solo, after.house.turn_hours) == (True, 4)
    campaign.undo()
    assert rulebook_of(campaign).own == before


@st.composite
def edits(draw):
    key = draw(st.sampled_from(list(built_in_tables())))
    row = st.builds(
        Row,
        weight=st.integers(1, 4),
        key=st.sampled_from(keys.allowed(key) or ("",)),
        text=st.sampled_from(["x", "none", "2d6 of [[age]]", "0", "水"]),
        amount=st.sampled_from(["0", "-3", "1d3", "999", "d66"]),
    )
    return SetTable(Table(rows=tuple(draw(st.lists(row, min_size=1, max_size=3)))), key)


@settings(max_examples=12)
@given(st.lists(edits(), min_size=4, max_size=10), st.sampled_from(["simple", "paths"]))
def test_play_goes_on_under_any_edits_that_were_accepted(make, changes, trails):
    campaign = make({"daily_weather": True, "trail_table": trails})
    for change in changes:
        try:
            campaign.do(change)
        except Refusal as refusal:
            assert "Age" in str(refusal) and "without end" in str(refusal)
    campaign.do(commands.Stock(("0101..0404",)))
    played = [campaign.survey(), *(campaign.explore() for _ in range(5)), campaign.move("n"), campaign.camp()]
    assert all(entry.text for entry in played) and len(campaign.players.log()) == 8
