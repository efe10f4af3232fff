"""The rules file, exports that read back the same, and readers that only ever refuse."""

import contextlib
import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from oxgang import Refusal
from oxgang.dice.notation import parse
from oxgang.dice.table import Moment, Row, Table
from oxgang.formats import rules_file
from oxgang.formats.tables.exchange import Choices, plan, written
from oxgang.rules import editing
from oxgang.rules.rulebook import Rulebook, Ruleset, built_in_tables

RULES = """
[house]
Turn-Hours = 2
season = "Fall"

[[terrain]]
name = "moor"
look = "hills"
color = "#a0b070"

[[terrain]]
name = "Forest"
ground = "flat"

[[table]]
key = "occupiers"
rows = ["rats", "monks", "2d6 [[Beasts]]"]

[[table]]
name = "Beasts"
dice = "2d6"
moments = [{ when = "enter", only = "Moor", chance = "2-in-6" }, "camp"]
rows = [{ roll = "2-7", text = "hares" }, { roll = "8+", text = "adders" }]
"""


def test_a_rules_file_as_typed_is_read_and_written_back():
    ruleset = rules_file.read(RULES.encode("utf-8-sig"))
    moor, forest = ruleset.terrains
    assert (ruleset.house.turn_hours, ruleset.house.season, moor.ground) == (2, "autumn", "rough")
    assert (forest.name, forest.ground, forest.look, forest.reagents) == ("forest", "flat", "forest", ("deathcap",))
    assert ruleset.tables[1].moments == (Moment("enter", "2 in 6", "moor"), Moment("camp"))
    assert rules_file.read(rules_file.write(ruleset).encode()) == ruleset


def test_solo_play_is_not_shared_with_the_rules():
    assert not rules_file.read(rules_file.write(rules_file.read(b"solo = true")).encode()).house.solo


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('roll = "2-7"', "roll = 2-7", 'Line 23 is not TOML.*as in roll = "1-3"'),
        ('"Beasts"', "“Beasts”", "Line 20 .* straight quotation marks"),
        ("[[table]]", "[table]", "Line 19 .* double brackets"),
        ('"8+"', '"9+"', r"Beasts \(2d6\) has no row numbered 8. To fix it, renumber row 2-7 \(“hares”\) as 2-8"),
        ('text = "hares"', 'txt = "hares"', "Beasts: .*in row 1.*Did you mean text"),
        ('"occupiers"', '"occupier"', "Did you mean Occupiers"),
        ('name = "Beasts"', "", "Table 2: It has no name"),
        ("[[Beasts]]", "[[Birds]]", "calls “Birds”"),
        ("Turn-Hours = 2", "turn_hours = 99", "from 1 to 24"),
        ('"hills"', '"hils"', "The terrain moor: .*Did you mean hills"),
        ("#a0b070", "green", "is no colour"),
        ('only = "Moor"', 'only = "heath"', "Beasts: There is no terrain “heath”"),
    ],
)
def test_a_fault_in_a_rules_file_is_placed_and_explained(old, new, message):
    with pytest.raises(Refusal, match=message):
        rules_file.read(RULES.replace(old, new).encode())


def read_back(book, format, tables):
    files = [("", written(book, format, [book.label(table)]).encode()) for table in tables]
    if format != "foundry":
        files = [("", written(book, format, [book.label(table) for table in tables]).encode())]
    report, command = plan(Rulebook(), files, Choices())
    assert report.faults == []
    return list(command.tables)


@pytest.mark.parametrize("format", ["toml", "markdown", "foundry"])
def test_the_built_in_tables_read_back_as_themselves(format):
    tables = list(built_in_tables().values())
    assert read_back(Rulebook(), format, tables) == tables


PIECES = [
    *"\\|*_`<>&#@$^~!{}\"'é狼 ",
    "a",
    "1",
    "2d6",
    "<b>",
    "&amp;",
    "[x](y)",
    "[[Other]]",
    "@UUID[a]{b}",
    "%%",
    "-->",
]
TEXTS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join).filter(str.strip)


@pytest.mark.parametrize("format", ["toml", "markdown", "foundry"])
@settings(max_examples=60)
@given(TEXTS, st.lists(TEXTS, min_size=2, max_size=2), st.sampled_from(["", "d6", "2d6", "d66", "d%", "d4-3"]))
def test_any_table_reads_back_the_same(format, name, texts, dice):
    first = Table(dice=dice or "d6").totals[0]
    rows = (Row(first, 3, text=texts[0]), Row(f"{first + 1}+", 63, text=texts[1]))
    tables = (
        Table(name=f"x{name}", dice=dice, rows=rows, moments=(Moment("night", "15%"),)),
        Table(name="Other", rows=(Row(text="other"),)),
    )
    book = Rulebook(editing.checked(Ruleset(tables=tables)))
    assert read_back(book, format, book.own.tables) == list(book.own.tables)


def test_exports_speak_the_other_tools_dice_and_hold_no_markup():
    rows = (Row("11-36", text="<img src=x> d4 imps"), Row("41-66", text="[[T]]"))
    book = Rulebook(editing.checked(Ruleset(tables=(Table(name="T", dice="d66", rows=rows),))))
    document = json.loads(written(book, "foundry", []))
    assert document["formula"] == "1d6*10+1d6"
    assert [(result["range"], result["text"]) for result in document["results"]] == [
        ([11, 36], "&lt;img src=x&gt; [[/r 1d4]] imps"),
        ([41, 66], "@RollTable[T]{T}"),
    ]
    assert written(book, "markdown", []).endswith(
        "| dice: 1d66% | Result |\n| --- | --- |\n"
        "| 11-36 | \\<img src\\=x\\> d4 imps |\n| 41-66 | `dice: [[#^t]]` |\n\n^t\n"
    )
    document["results"][0]["description"] = "<p>changed in Foundry</p>"
    (table,) = plan(Rulebook(), [("", json.dumps(document).encode())], Choices())[1].tables
    assert table.rows[0].text == "changed in Foundry"


def imported_or_refused(data, file=""):
    """Whatever comes in is sound."""
    with contextlib.suppress(Refusal):
        _, command = plan(Rulebook(), [(file, data)], Choices(fix=True))
        assert not any(table.faults() for table in command.tables)


CELLS = st.sampled_from(
    [
        *("", "d6", "d66", "0", "00", "1", "2", "1-2", "3+", "6-1", "-1", "1, 3", "Weight", "Roll", "Min", "Max"),
        *("2-Jan", "x", "—", "[[x]]", "`dice: [[#^x]]`", "^x", "1/3", "9" * 11, "d0", '"', "²", "9999d6", "Survey"),
    ]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 7) | st.floats() | CELLS | st.just("\ud800"),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["oxgang", "for", "key", "row"]), inner)
    ),
    max_leaves=4,
)


@example([['"']], ",")
@given(st.lists(st.lists(CELLS, min_size=1, max_size=4), min_size=1, max_size=6), st.sampled_from(",;\t| "))
def test_any_grid_is_imported_or_refused(lines, separator):
    imported_or_refused("\n".join(map(separator.join, lines)).encode())
    rows = [f"| {' | '.join(line)} |" for line in lines]
    imported_or_refused("\n".join([rows[0], "|" + "-|" * len(lines[0]), *rows[1:]]).encode())


@given(
    st.dictionaries(st.sampled_from(["name", "formula", "_id", "flags"]), VALUES),
    st.lists(
        st.dictionaries(st.sampled_from(["range", "text", "name", "type", "weight", "documentUuid", "flags"]), VALUES),
        max_size=3,
    ),
)
def test_any_foundry_file_is_imported_or_refused(table, results):
    imported_or_refused(json.dumps({"name": "T", "results": results} | table).encode())


@given(st.integers(0, len(RULES)), st.integers(0, 12), CELLS | st.sampled_from(["[]", "{}", "[[1]]", "1.5", "true"]))
def test_any_damaged_rules_file_is_imported_or_refused(at, cut, put):
    imported_or_refused((RULES[:at] + put + RULES[at + cut :]).encode(), "a.toml")
    lines = RULES.split("\n")
    lines[at % len(lines)] = f"{lines[at % len(lines)].partition('=')[0]}= {put}"
    imported_or_refused("\n".join(lines).encode(), "a.toml")


@given(st.binary(max_size=60) | st.text(max_size=60).map(str.encode))
def test_any_bytes_are_imported_or_refused(data):
    imported_or_refused(data)


@given(st.text("0123456789dD%+-x*× −٣²k", max_size=12))
def test_any_notation_is_refused_or_rolls_within_its_span(text):
    with contextlib.suppress(Refusal):
        notation = parse(text)
        assert abs(notation.total(notation.sides) - notation.total([1] * len(notation.sides))) < notation.span
