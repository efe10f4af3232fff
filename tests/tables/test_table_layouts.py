"""The ways in which people write tables down, each with what it must read as."""

import json

import pytest

from oxgang import Refusal
from oxgang.formats.tables.exchange import Choices, plan
from oxgang.rules.rulebook import Rulebook


def planned(text, file="", **choices):
    return plan(Rulebook(), [(file, text if isinstance(text, bytes) else text.encode())], Choices(**choices))


def read(text, file="", **choices):
    report, command = planned(text, file, **choices)
    assert report.faults == []
    return {
        table.name: (table.dice, [(row.roll if table.dice else row.weight, row.text) for row in table.rows])
        for table in command.tables
    }


def grid(*lines):
    rows = [f"| {line} |" for line in lines]
    return "\n".join([rows[0], "|" + "---|" * (lines[0].count("|") + 1), *rows[1:]]) + "\n"


BEASTS = ("d6", [("1-3", "wolves"), ("4-5", "a bear, asleep"), (6, "an élan")])
ROWS = ("1-3 | wolves", "4-5 | a bear, asleep", "6 | an élan")


@pytest.mark.parametrize(
    "text",
    [
        *(
            "# Beasts\n" + grid(f"{die} | Result", *ROWS)
            for die in ("d6", "**D6**", "`dice: 1d6`", "Roll (1d6)", "Roll", "#", "W6", " ", "d6 Result", "Wurfzahl")
        ),
        "# Beasts\n" + grid(" | ", "**d6** | **Result**", "**1–3** | *wolves*", "**4 — 5** | a bear, asleep", ROWS[2]),
        "# Beasts\n" + grid("d6 | Result", "1 to 3 | wolves", "4, 5 | a bear, asleep", "6. | an élan"),
        "# Beasts\n" + grid("d6 | Result | Weight", *(f"{row} | 1" for row in ROWS)),
        "# Beasts\n" + grid("Result | d6", "wolves | 1-3", "a bear, asleep | 4-5", "an élan | 6"),
        "# Beasts\n" + grid("d6 | 1-3 | 4-5 | 6", "Beast | wolves | a bear, asleep | an élan"),
        "# Beasts\n" + grid("d6 | Beast | d6 | Beast", f"{ROWS[0]} | {ROWS[2]}", f"{ROWS[1]} | | "),
        "# Beasts\n" + grid(" | | | ", f"{ROWS[0]} | {ROWS[2]}", f"{ROWS[1]} | | "),
        "# Beasts\n" + grid("d6 | Result", ROWS[0], "4-5 | a bear,", " | asleep", "**Rare** | ", ROWS[2]),
        "# Beasts\n" + grid("d6 | Result", *ROWS) + "Roll again at night.\n",
        "---\ntags: [a]\n---\n# Woods\n\n**Beasts**\n" + grid("d6 | Result", *ROWS),
        "> [!note] Beasts\n> " + grid("d6 | Result", *ROWS).replace("\n", "\n> "),
        grid("d6 | Result", *ROWS) + "\n^beasts\n",
        grid("d6 | Beasts", *ROWS),
        "# Beasts\n| d6 | Result |\n|---|\n" + "\n".join(f"| {row} | |" for row in ROWS),
        "```md\n" + grid("d6 | Beasts", *ROWS) + "```\n",
        "Exported: 2025-06-22\nBeasts;d6\nwolves;1-3\na bear, asleep;4-5\nan élan;6\nTotal;",
        "Table;Roll;Result\nBeasts;1-3;wolves\n;4-5;a bear, asleep\nBeasts;6;an élan",
        grid("Beasts | | | ", f"{ROWS[0]} | {ROWS[2]}", f"{ROWS[1]} | | "),
        grid("Beasts | | ", "1-3 | 4-5 | 6", "wolves | a bear, asleep | an élan"),
        "# Beasts\n" + grid("1-3 | 4-5 | 6", "wolves | a bear, asleep | an élan"),
        "Beasts\nd6 | Result\n" + "\n".join(ROWS),
        'd6,Beasts\n1-3,wolves\n4-5,"a bear, asleep"\n6,an élan\n',
        "d6,Beasts\n1-3,wolves\n4-5,a bear, asleep\n6,an élan\n",
        "sep=;\r\nBeasts;;\r\n;;\r\nRoll;Result;\r\n3-Jan;wolves;\r\n\r\n04-May;a bear, asleep;\r\n6.0;an élan;\r\n",
        "Min\tMax\tBeasts\n1\t3\twolves\n4\t5\ta bear, asleep\n6\t\tan élan\n".encode("utf-16"),
        "d6;Beasts\n1-3;wolves\n4-5;a bear, asleep\n6;an élan\n".encode("cp1252"),
        "Beasts:\n1-3 wolves\n4-5. a bear, asleep\n6) an élan",
        "d6 Beasts\n1-3 wolves\n4-5 a bear, asleep\n6 an élan",
        '[[table]]\nName = "Beasts"\n[table.rows]\n1-3 = "wolves"\n4-5 = "a bear, asleep"\n6 = "an élan"',
    ],
)
def test_each_layout_reads_as_the_same_table(text):
    assert read(text) == {"Beasts": BEASTS}


def test_a_table_with_no_title_is_named_after_its_file():
    assert read('1-3,wolves\n4-5,"a bear, asleep"\n6,an élan', "Beasts.csv") == {"Beasts": BEASTS}


def test_tables_under_one_heading_are_named_by_block_id_or_header():
    note = "# Monk\n" + "\n".join(
        grid(f"dice: d2 | {label}", "1 | a", "2 | b") + below
        for label, below in (("Daily Vow", "^daily-vow\n"), ("Result", "^oldSins\n"), ("Habit", ""))
    )
    assert list(read(note)) == ["Daily Vow", "Old Sins", "Monk: Habit"]


def test_several_result_columns_give_the_whole_row_and_each_column():
    assert read("# Sky\n" + grid("d2 | Dry | Wet", "1 | sun | rain", "2 | dust | ")) == {
        "Sky": ("d2", [(1, "Dry: sun; Wet: rain"), (2, "Dry: dust")]),
        "Sky: Dry": ("d2", [(1, "sun"), (2, "dust")]),
        "Sky: Wet": ("d2", [(1, "rain"), (2, "—")]),
    }


def test_columns_of_numbers_share_their_results():
    assert read("# Met\n" + grid("Fen (d4) | Moor (d4) | Who", "1-4 | 1 | eels", "— | 2-4 | sheep")) == {
        "Met: Fen": ("d4", [("1-4", "eels")]),
        "Met: Moor": ("d4", [(1, "eels"), ("2-4", "sheep")]),
    }


def test_a_square_of_six_by_six_is_a_d66():
    lines = (f"{tens} | " + " | ".join(f"r{tens}{units}" for units in range(1, 7)) for tens in range(1, 7))
    dice, rows = read("# Names\n" + grid("d66 | 1 | 2 | 3 | 4 | 5 | 6", *lines))["Names"]
    assert (dice, len(rows), rows[8]) == ("d66", 36, (23, "r23"))


@pytest.mark.parametrize(
    ("title", "numbers", "dice", "totals"),
    [
        ("T", ("01–95", "96-00"), "d100", (95, 5)),
        ("T", ("00-49", "50-99"), "d100", (49, 50, 1)),
        ("T", ("1-50%", "51-100%"), "d100", (50, 50)),
        ("T", ("2-10", "11-12"), "2d6", (9, 2)),
        ("T", ("11-36", "41-66"), "d66", (18, 18)),
        ("T (2d6)", ("≤6", "7-10", "11+"), "2d6", (5, 4, 2)),
        ("T (d8+d12)", ("2-10", "11-20"), "d8+d12", (9, 10)),
        ("T (2d6)", ("2, 12", "3-11"), "2d6", (1, 1, 9)),
    ],
)
def test_dice_come_from_the_title_or_the_numbers(title, numbers, dice, totals):
    (table,) = planned(f"# {title}\n" + grid("Roll | Result", *(f"{number} | x" for number in numbers)))[1].tables
    assert (table.dice, tuple(len(table.numbers(index)) for index in range(len(table.rows)))) == (dice, totals)
    assert "T" in (table.name, *table.aliases)


@pytest.mark.parametrize(
    "text",
    [
        grid("Result | Weight", "owl | 3", "bat | 1", "roc | 0"),
        grid("Chance | Result", "3/4 | owl", "1/4 | bat"),
        "Result,Weight\nowl,0.75\nbat,0.25",
        "Result;Weight\nowl;1,5\nbat;0,5",
        "owl,3\nbat,1",
        "Result,Weight\nowl,3.0E+00\nbat,１\nTotal,4",
    ],
)
def test_weights(text):
    assert read(text, "Night.txt") == {"Night": ("", [(3, "owl"), (1, "bat")])}


def test_a_row_that_opens_with_dice_is_no_header():
    assert read("Result,Weight\nd6 wolves,3\n2d6 orcs,1", "T.csv") == {"T": ("", [(3, "d6 wolves"), (1, "2d6 orcs")])}
    assert read("d6 wolves\n2d6 orcs", "T.txt") == {"T": ("", [(1, "d6 wolves"), (1, "2d6 orcs")])}


def test_a_column_for_each_of_two_dice_is_a_d66():
    dice, rows = read("# T\n" + grid("d6 | d6 | Result", "1-5 | 1-6 | a", "6 | 1-2 | b", " | 3-6 | c"))["T"]
    assert (dice, rows[-3:]) == ("d66", [("51-56", "a"), ("61-62", "b"), ("63-66", "c")])


def test_a_column_that_counts_monsters_is_not_the_dice():
    assert read("Number,Beast,d2\n7,rats,1\n2,owls,2", "T.csv")["T: Number"] == ("d2", [(1, "7"), (2, "2")])


def test_a_bare_list_is_even_but_prose_in_a_note_is_no_table():
    assert read("Omens:\n- a crow\n- smoke, far off") == {"Omens": ("", [(1, "a crow"), (1, "smoke, far off")])}
    with pytest.raises(Refusal, match="no table to roll on"):
        read("# Notes\nWe met.\nWe left.", "notes.md")


def test_a_sheet_may_hold_several_tables():
    assert read("Day,\nd2,Result\n1,a\n2,b\n,\nNight,\nd2,Result\n1,c\n2,d\n") == {
        "Day": ("d2", [(1, "a"), (2, "b")]),
        "Night": ("d2", [(1, "c"), (2, "d")]),
    }
    assert list(read("## Day\n1. a\n2. b\n\n## Night\n1. c\n2. d\n", "x.md")) == ["Day", "Night"]


def test_tables_that_are_not_for_rolling_are_passed_over_by_name():
    gear = "# Gear\n" + grid("Item | Weight | Cost", "rope | 2 | 1", "lamp | 1 | 5")
    levels = "# Levels\n" + grid("Level | Title", "1 | page", "2 | squire")
    report, command = planned("\n".join([gear, levels, "# Beasts\n" + grid("d6 | Result", *ROWS)]))
    assert [table.name for table in command.tables] == ["Beasts"]
    assert report.warnings == ["Passed over Gear and Levels, with no column of dice or weights."]


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("`dice: 2d6|nodice` wolves", "2d6 wolves"),
        ("2d6*10 gold and 1d4*5 silver", "2d6×10 gold and 1d4×5 silver"),
        ("[[/r 1d4]] rats and $1d6$ bats", "1d4 rats and 1d6 bats"),
        ("`dice: [[Woods#^rare]]`", "[[Rare things]]"),
        ("`dice: [[Old name^rare]]|Where`", "[[Rare things: Where]]"),
        ("`dice: 2[[#^rare]]`", "[[Rare things]], [[Rare things]]"),
        ("`dice: [](Woods.md#^rare)`", "[[Rare things]]"),
        ("[[#Rare things]] or [[rare things|that]]", "[[Rare things]] or [[Rare things]]"),
        ("`dice: [[Hills#^common]]`", "[[Hills^common]]"),
        ("a [[Bestiary/Goblin|goblin]] by the [[Water]]", "a goblin by the Water"),
        ("[stunned](rules.md#x)<br>then <b>cold</b> &amp; wet ![map](m.png)", "stunned then cold & wet"),
        ("this | that", "this | that"),
        (r"<name> says a \| b", "<name> says a | b"),
    ],
)
def test_what_a_markdown_cell_becomes(cell, text):
    common = "# Common\n" + grid("d2 | Result", f"1 | {cell}", "2 | no") + "^common\n\n"
    rare = "# Rare things\n" + grid("d1 | What | Where", "1 | gold | below") + "^rare\n"
    assert read(common + rare, "Woods.md")["Common"][1][0] == (1, text)


def foundry(*results, formula="1d1", **more):
    return json.dumps({"name": "T", "formula": formula, "results": [{"range": [1, 1]} | r for r in results]} | more)


@pytest.mark.parametrize(
    ("result", "text"),
    [
        ({"type": 0, "text": "[[/r d8]] imps, [[1d4 # rats]] rats"}, "d8 imps, 1d4 rats"),
        ({"type": 2, "text": "Weasel", "documentCollection": "world.monsters"}, "Weasel"),
        ({"type": 1, "text": "Loot", "collection": "RollTable"}, "[[Loot]]"),
        ({"type": "document", "text": "Loot", "documentCollection": "RollTable"}, "[[Loot]]"),
        ({"type": "document", "name": "Loot", "documentUuid": "Compendium.a.b.RollTable.x1"}, "[[Loot]]"),
        ({"type": "text", "name": "Fog", "description": ""}, "Fog"),
        ({"type": "text", "name": "", "description": "<p>Fog &amp; <em>rain</em></p><p>Cold</p>"}, "Fog & rain Cold"),
        ({"type": "text", "name": "Fog", "description": "<p>See 10 feet.</p>"}, "Fog: See 10 feet."),
        ({"text": "@UUID[Actor.a1]{An ogre} with @UUID[RollTable.t1]{Loot}"}, "An ogre with [[Loot]]"),
        (
            {"text": "[[/r 2d6[fire] ]]{2d6 fire}, [[/save dex 12]]{a save}, &Reference[prone]"},
            "2d6 fire, a save, prone",
        ),
        ({"text": "", "range": None, "rangeL": 1, "rangeH": "1"}, "—"),
    ],
)
def test_what_a_foundry_result_becomes(result, text):
    assert read(foundry(result)) == {"T": ("d1", [(1, text)])}


def test_foundry_formulas():
    halves = [{"range": [41, 66], "text": "b"}, {"range": [11, 36], "text": "a"}]
    assert read(foundry(*halves, formula="1d6 * 10 + 1d6"))["T"] == ("d66", [("11-36", "a"), ("41-66", "b")])
    assert read(foundry({"range": [1, 66], "text": "a"}, formula="1d66"))["T"] == ("", [(66, "a")])
    assert read(foundry({"range": [1, 4], "text": "a"}, formula=""))["T"] == ("d4", [("1-4", "a")])
    (fault,) = planned(foundry({"range": [1, 4], "text": "a"}, formula="1d4+@luck"))[0].faults
    assert ("“d4+@luck” is not a roll" in fault.text, fault.fix) == (True, "use d4")


def test_a_foundry_compendium_links_its_tables_by_id():
    first = foundry({"type": 2, "text": "old name", "resultId": "b2"}, _id="a1")
    second = foundry({"text": "gold"}, _id="b2", name="Hoard")
    for text in (
        f"{first}\n{second}\n",
        f"[{first},{second}]",
        f'{{"name": "Adventure", "tables": [{first},{second}]}}',
    ):
        assert read(text) == {"T": ("d1", [(1, "[[Hoard]]")]), "Hoard": ("d1", [(1, "gold")])}


@pytest.mark.parametrize(
    ("data", "file", "cause"),
    [
        ('{"name": "T",\n"results": [', "", "broken at line 2"),
        ('{"name": "Goblin"}', "", "no Foundry table"),
        ("Hex,Terrain\n0101,forest\n0102,hills", "key.csv", "no table to roll on"),
        (b"%PDF-1.7", "a.pdf", "Copy the table and paste it"),
    ],
)
def test_other_files_are_refused_with_the_cause(data, file, cause):
    with pytest.raises(Refusal, match=cause):
        planned(data, file)


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("`dice:1d4+2|noform|avg|text(4)` (`1d4 + 2`) crows", "1d4 + 2 crows"),
        ("`dice: 2d6` (`2d6`) wolves", "2d6 wolves"),
        ("`dice:1d20+5|noform` (`+5`) to hit", "+5 to hit"),
        ("`dice: 2d6` (`hungry`) wolves", "2d6 (hungry) wolves"),
    ],
)
def test_a_roll_that_is_spelled_out_again_is_rolled_once(cell, text):
    assert read("# T\n" + grid("d2 | Result", f"1-2 | {cell}")) == {"T": ("d2", [("1-2", text)])}


def test_one_column_under_its_dice_is_numbered_in_order():
    note = "# Beasts\n" + grid("d6 | Result", *ROWS) + "\n# Birds\n" + grid("dice: 1d4", "a", "b", "c", "d")
    assert read(note)["Birds"] == ("d4", [(1, "a"), (2, "b"), (3, "c"), (4, "d")])


@pytest.mark.parametrize(
    "listed",
    [
        "## Omens\n\nRoll 1d2:\n\n1. crows\n2. smoke\n",
        "## Omens\n\nRoll 1d2:\n\n- crows\n- smoke\n",
        "## Omens\n\nRoll a d2.\n\n- **1:** crows\n- **2:** smoke\n",
    ],
)
def test_a_list_under_its_dice_comes_in_beside_pipe_tables(listed):
    steps = "## Steps\n\nRoll a d20 for luck.\n\n1. Eat.\n2. Sleep.\n\n"
    note = f"{steps}## Beasts\n{grid('d6 | Result', *ROWS)}\n{listed}"
    assert read(note) == {"Beasts": BEASTS, "Omens": ("d2", [(1, "crows"), (2, "smoke")])}


def test_a_list_that_falls_short_of_its_headings_dice_is_told():
    report, _ = planned(f"## Beasts\n{grid('d6 | Result', *ROWS)}\n## Omens (d4)\n1. a\n2. b\n3. c\n")
    assert ["no row numbered 4" in fault.text for fault in report.faults] == [True]


def test_lists_of_any_marking_and_dice_are_told_apart_by_their_titles():
    note = "## Omens\n1. a\n2. b\n3. c\n4. d\n## Mood\n2-6 cross\n7-12 glad\n## Sky\n- 1-3: fine\n- **4-6:** foul\n"
    assert read(note, "note.md") == {
        "Omens": ("d4", [(1, "a"), (2, "b"), (3, "c"), (4, "d")]),
        "Mood": ("2d6", [("2-6", "cross"), ("7-12", "glad")]),
        "Sky": ("d6", [("1-3", "fine"), ("4-6", "foul")]),
    }


def test_a_count_after_a_bullet_is_not_a_rows_number():
    assert read("- 3 wolves\n- 2 bears\n") == {"Pasted table": ("", [(1, "3 wolves"), (1, "2 bears")])}


def test_a_list_answers_to_its_title_without_the_dice():
    _, command = planned("Omens (d2)\n1. a\n2. b\nMood (d2)\n1. c\n2. d\n")
    assert [table.aliases for table in command.tables] == [("Omens",), ("Mood",)]


@pytest.mark.parametrize(
    ("written", "text"),
    [("[[lookup @name]] flees", "@name flees"), ("[[@prof + 2]] gp", "@prof + 2 gp"), ("[[5 * 10]] gp", "5 * 10 gp")],
)
def test_foundrys_sums_and_lookups_call_no_table(written, text):
    assert read(foundry({"range": [1, 1], "text": written}))["T"] == ("d1", [(1, text)])
