"""`oxgang tables`."""

from pathlib import Path

import pytest

D66 = [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]
WOLVES = "## Wolves\n\n| d6 | Result |\n|---|---|\n| 1-5 | 2d6 wolves |\n| 6 | a werewolf |\n\n"
SITES = "## Sites\n\n| d66 | Site | Size |\n|-|-|-|\n" + "".join(
    f"| {13 if total == 14 else total} | site {total} | small |\n" for total in D66
)


@pytest.fixture
def cli(cli):
    cli("new", "marches", "--terrain", "plains", "--size", "5x5")
    return cli


def own(cli, *more):
    return [table["name"] for table in cli.json("tables", "list", *more)["tables"] if table["kind"] != "built-in"]


def test_a_faulty_table_is_named_once_and_the_good_one_comes_in(cli):
    Path("note.md").write_text(WOLVES + SITES, encoding="utf-8")
    assert cli.json("tables", "import", "note.md")["faults"] == [
        {
            "table": "Sites",
            "text": "Sites (d66) has two rows numbered 13 and none numbered 14.",
            "fix": "renumber the second 13 (“Site: site 14; Size: small”) as 14",
        }
    ]
    assert (own(cli), cli.json("roll", "wolves", "--dice", "1,3,4")["text"]) == (["Wolves"], "7 wolves")
    assert "Fixed: renumber the second 13" in cli("tables", "import", "note.md", "--fix")
    assert cli.json("roll", "sites", "site", "--dice", "1,4")["text"] == "site 14"
    cli("undo")
    assert own(cli) == ["Wolves"]


def test_nothing_to_import_is_a_refusal_and_a_dry_run_changes_nothing(cli):
    said = cli.refused("tables", "import", input=SITES)
    assert "two rows numbered 13 and none numbered 14" in said and "--fix" in said
    assert "Would add Wolves (d6, 2 rows)." in cli("tables", "import", "-", "--dry-run", input=WOLVES)
    assert "Name a file" in cli.refused("tables", "import", input="")
    assert "nothing to undo" in cli.refused("undo")


def test_importing_again_updates_a_table_and_keeps_its_moments(cli):
    cli("tables", "import", input=WOLVES)
    assert "on entering forest, 2 in 6" in cli(
        "tables", "attach", "wolves", "enter", "--only", "woods", "--chance", "2/6"
    )
    assert "Replaced Wolves" in cli("tables", "import", input=WOLVES.replace("werewolf", "warg"))
    assert cli("tables", "show", "Wolves").splitlines()[1::2] == ["Rolled on entering forest, 2 in 6.", "    6  a warg"]
    cli("tables", "detach", "wolves")
    assert "moments" not in cli.json("tables", "show", "wolves")


def test_picking_naming_and_replacing(cli):
    calling = WOLVES + "## Night\n\n| d1 | Result |\n|-|-|\n| 1 | [[Wolves]] |\n"
    cli("tables", "import", "--name", "Fen", input=calling)
    assert (own(cli), cli.json("roll", "fen night", "-d", "1,6")["text"]) == (
        ["Fen: Night", "Fen: Wolves"],
        "a werewolf",
    )
    assert "--only: Wolves or Night" in cli.refused("tables", "import", "--replaces", "occupiers", input=calling)
    cli("tables", "import", "--replaces", "occupiers", "--only", "wolves", input=calling)
    assert "occupied by a werewolf" in cli("survey", "--dice", "1,1,1,1,6,6")
    cli("tables", "remove", "Fen:", "Night")
    cli("tables", "reset", "occupiers")
    assert own(cli) == ["Fen: Wolves"]


def test_a_call_to_a_note_that_is_imported_later_comes_right(cli):
    Path("Day.md").write_text("| d1 | Result |\n|-|-|\n| 1 | `dice: [[Beasts#^table]]` |\n^table", encoding="utf-8")
    Path("Beasts.md").write_text(f"{WOLVES}^table", encoding="utf-8")
    assert "calls “Beasts^table”, and there is no such table" in cli("tables", "import", "Day.md")
    cli("tables", "import", "Beasts.md")
    assert cli.json("roll", "day", "--dice", "1,6")["text"] == "a werewolf"


def test_a_built_in_table_is_edited_as_toml_and_shared(cli):
    cli("tables", "export", "toml", "site.toml", "site")
    Path("site.toml").write_bytes(Path("site.toml").read_bytes().replace(b"dragon", b"wyvern"))
    assert "Replaced Point of interest" in cli("tables", "import", "site.toml")
    cli("rules", "turn_hours=2")
    assert "already exists" in cli.refused("tables", "export", "toml", "site.toml")
    cli("tables", "export", "toml", "ours.toml")
    cli("new", "second", "--rules", "ours.toml", "--size", "3x3")
    assert cli.json("tables", "-c", "second", "show", "site")["rows"][34]["text"] == "wyvern"
    assert cli.json("explore", "-c", "second")["hours"] == 2


def test_setting_rows(cli):
    cli("tables", "set", "survey", "2-3=water", "4=path or road")
    rows = cli.json("tables", "show", "survey")["rows"]
    assert [(row["roll"], row["key"]) for row in rows] == [
        (1, "site"),
        ("2-3", "water"),
        (4, "road"),
        ("5-6", "nothing"),
    ]
    cli("tables", "set", "Owls", "--on", "d4", "1-3=an owl", "4=two owls")
    cli("tables", "set", "Owls", "--rename", "Birds")
    assert own(cli) == ["Birds", "Survey"]
    assert "has no row 17" in cli.refused("tables", "set", "site", "17=pit")


def test_foundry_gets_a_file_for_each_table(cli):
    cli("tables", "import", "--fix", input=WOLVES + SITES)
    before = cli.json("tables")
    files = cli.json("tables", "export", "foundry", "out")["files"]
    cli("tables", "reset", "--all")
    assert (len(files), own(cli)) == (4, [])
    cli("tables", "import", *files)
    assert cli.json("tables") == before


def test_a_workbook_with_ranges_that_became_dates(cli):
    from datetime import date

    from openpyxl import Workbook

    book = Workbook()
    for line in (("d6", "Result"), (date(2025, 5, 1), "wolves"), (6, "a bear")):
        book.active.append(line)
    book.save("Beasts.xlsx")
    cli("tables", "import", "Beasts.xlsx")
    assert cli.json("tables", "show", "beasts")["rows"] == [
        {"roll": "1-5", "text": "wolves"},
        {"roll": 6, "text": "a bear"},
    ]


def test_players_are_told_nothing_of_the_referees_tables(cli):
    assert cli("tables", "import", "--players", input=WOLVES) == "Done.\n"
    assert "olves" not in cli("tables", "attach", "wolves", "camp", "--players") + cli("log", "--players")
    assert own(cli, "--players") == []
    assert "olves" not in cli.refused("tables", "attach", "wolf", "camp", "--players")
    assert "olves" not in cli.refused("tables", "show", "x", "--players") + cli(
        "tables", "export", "toml", "-", "--players"
    )


def test_a_solo_player_is_told_of_their_own_tables(cli):
    cli("rules", "solo=true")
    assert "calls “Lair”, and there is no such table" in cli("tables", "set", "Den", "--on", "d1", "1=[[Lair]]")
    assert own(cli, "--players") == ["Den"]


def test_text_cannot_steer_the_terminal(cli):
    cli(
        "tables",
        "import",
        input='{"name": "T\\u001b[2J", "results": [{"range": [1, 1], "text": "\\u001b]0;x\\u0007"}]}',
    )
    assert "\\u001b" not in cli("tables", "show", "T(2J", "--json")


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("roll a d20; see room D4", "roll a d20; see room D4"),
        ("Roll 2d6, or take 7 (2d6) damage", "Roll 2d6, or take 7 (2d6) damage"),
        ("the 1d4 guards, and d4 dogs", "the 3 guards, and 3 dogs"),
    ],
)
def test_dice_that_a_row_only_speaks_of_are_not_rolled(cli, written, read):
    cli("tables", "set", "Prose", "--on", "d2", f"1-2={written}")
    assert cli.json("roll", "Prose", "--dice", "1" if written == read else "1,3,3")["text"] == read
