"""Files that Oxgang did not write, or not whole: each gets plain words, and is left as it was."""

import json
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from oxgang import Campaign, Refusal, commands, words
from oxgang.campaign.care.check import check
from oxgang.campaign.commands.base import Command, Result
from oxgang.campaign.storage import backups, database


@pytest.fixture
def played(make):
    """The path of a closed campaign with something of most kinds in it, and an entry to redo."""
    with make(terrain=None, size=(5, 5), start="0303") as campaign:
        for command in (
            commands.AddTerrain("ash", look="desert"),
            commands.Paint("ash", ("0101",)),
            commands.Members(add=("Ada",)),
            commands.Pack(set={"food": 3}),
            commands.Draw("river", ("0301", "0305")),
            commands.Draw("road", ("0103", "0503")),
            commands.Key("0303", "secret"),
            commands.Key("0303", "site"),
            commands.Key("0303", "water"),
            commands.Note("0303", "Mind the step.", public=True),
            commands.Survey(),
        ):
            campaign.do(command)
        for face in (1, 4):
            campaign.explore(fresh=True, dice=[face])
        campaign.survey(again=True, dice=[1])
        campaign.camp()
        campaign.undo()
    return campaign.path


def tamper(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def setting(key, path, value, table="records"):
    return f"UPDATE {table} SET value = json_set(CAST(value AS TEXT), '{path}', json('{value}')) WHERE key = '{key}'"


@pytest.mark.parametrize(
    ("ruin", "said"),
    [
        (lambda data: b"", "is empty"),
        (lambda data: b"Hex,Terrain\n0101,forest\n" * 40, "not an Oxgang campaign"),
        (lambda data: data[:68] + b"\0\0\0\0" + data[72:], "not an Oxgang campaign"),
        (lambda data: data[:63] + b"\x63" + data[64:], "newer Oxgang"),
        (lambda data: data[:50], "damaged"),
        (lambda data: data[:8192], "cut short"),
        (lambda data: data[:-1], "cut short"),
    ],
)
def test_a_file_that_does_not_open_points_to_its_backups(cli, played, ruin, said):
    played.write_bytes(ruined := ruin(played.read_bytes()))
    for command in ("status", "explore", "check"):
        message = cli.refused(command, "-c", played)
        assert said in message and f"{played.name}.backups" in message
    assert played.read_bytes() == ruined


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("CREATE TRIGGER t AFTER INSERT ON entries BEGIN DELETE FROM records; END", "tables are not"),
        ("ALTER TABLE records RENAME TO r; CREATE VIEW records AS SELECT * FROM r", "tables are not"),
        ("ALTER TABLE entries ADD COLUMN x AS (zeroblob(1e9))", "tables are not"),
        ("DROP TABLE mentions", "tables are not"),
        ("DELETE FROM campaign", "place in the log"),
        ("UPDATE campaign SET seed = 'x'", "its seed"),
        ("UPDATE campaign SET head = 1.5", "place in the log"),
        ("UPDATE campaign SET head = 99", "entry 99 of the log is missing"),
        ("UPDATE campaign SET revision = 9223372036854775807", "place in the log"),
        ("UPDATE campaign SET players_key = '<script>alert(1)</script>'", "players' key"),
        ("DELETE FROM records WHERE key = '@rules'", "rulebook is missing"),
        ("UPDATE records SET value = 7 WHERE key = '0303'", "hex “0303” cannot be read"),
        ("UPDATE records SET value = x'7b226c6162656c223a22ff227d' WHERE key = '0303'", "cannot be read"),
        (setting("0303", "$.terrain", '"lava"'), "not among the terrains"),
        (setting("0303", "$.label", '"<b>"'), "is numbered “<b>”"),
        (setting("0303", "$.serial", "-5"), "impossible number"),
        (setting("@party", "$.groups", "[]"), "0 groups"),
        (setting("@party", "$.weather", "[]"), "no weather"),
        (setting("@party", "$.groups[0].hex", '"9999"'), "off the map"),
        (setting("@party", "$.groups[0].time", "9" * 18), "impossible number"),
        (setting("@sheet", "$.land.reach[0]", "0"), "impossible number"),
    ],
)
def test_a_campaign_is_only_data(cli, played, script, said):
    tamper(played, script)
    before = played.read_bytes()
    for command in ("status", "explore"):
        assert said in cli.refused(command, "-c", played)
    checked = cli.run("check", "-c", played)
    assert checked.exit_code and said.casefold() in checked.output.casefold()
    assert played.read_bytes() == before


@pytest.mark.parametrize(
    ("script", "said"),
    [
        (setting("0505", "$.terrain", '"lava"'), "Hex 0505 is “lava”"),
        ('INSERT INTO records VALUES (\'1.1\', 1, \'{"label":"1.1","terrain":"plains"}\')', "is numbered “1.1”"),
        ("INSERT INTO records VALUES ('x', 1, '{}')", "filed under no hex"),
        ("INSERT INTO records VALUES ('@picture', 1, '[]')", "picture cannot be read"),
        ("DELETE FROM entries WHERE number = 3", "gap"),
        ("DELETE FROM mentions", "filed wrongly"),
        ("UPDATE entries SET public = 1", "filed wrongly"),
        ("UPDATE entries SET rolls = '[]'", "lost some of its rolls"),
        ("UPDATE entries SET command = NULL", "command of entry"),
        ("INSERT INTO changes VALUES (99, '0101', NULL)", "belong to no entry"),
        ("DELETE FROM changes WHERE entry = 2", "If entry 1 is undone, hex 0101 is “ash”"),
        (setting("@party", "$.groups", "[]", "changes") + " AND entry = 15", "If entry 15 is redone"),
        ("UPDATE records SET revision = 1e6", "newer than the campaign"),
    ],
)
def test_check_finds_what_play_has_not_reached_yet(cli, played, script, said):
    assert cli.json("check", "-c", played) == {"hexes": 25, "entries": 15, "faults": []}
    tamper(played, script)
    checked = cli.run("check", "-c", played)
    assert checked.exit_code == 1 and said in checked.stdout


def test_check_asks_sqlite_too(cli, played):
    with closing(sqlite3.connect(played)) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'mentions_by_hex'").fetchone()
    data = played.read_bytes()
    start, end = (page - 1) * 4096, page * 4096
    played.write_bytes(data[:start] + data[start:end].replace(b"0303", b"0304") + data[end:])
    assert "SQLite reports" in cli.run("check", "-c", played).stdout


def test_neither_a_command_nor_a_redo_may_spoil_a_campaign(played):
    class Flood(Command, frozen=True, tag="flood"):
        def apply(self, scene):
            scene.world.remove("0303")
            return Result(text="Washed away.")

    tamper(played, setting("@party", "$.groups", "[]", "changes"))
    before = played.read_bytes()
    with Campaign.open(played) as campaign:
        with pytest.raises(Refusal, match=r"would spoil the campaign: .* off the map"):
            campaign.do(Flood())
        with pytest.raises(Refusal, match="0 groups"):
            campaign.redo()
    assert played.read_bytes() == before


def test_a_full_disk_a_read_only_file_and_a_held_lock_each_have_their_own_words(plains, monkeypatch):
    monkeypatch.setattr(database, "WAIT_SECONDS", 0.01)
    before = plains.path.read_bytes()
    for hindrance, said in (("PRAGMA max_page_count = 1", "is full"), ("PRAGMA query_only = ON", "read-only")):
        with Campaign.open(plains.path) as campaign, pytest.raises(Refusal, match=said):
            campaign._store.db.execute(hindrance)
            campaign.do(commands.Note("0505", "long " * 9000))
    plains._store.db.execute("BEGIN IMMEDIATE")
    with Campaign.open(plains.path) as campaign, pytest.raises(Refusal, match="kept busy by another program"):
        campaign.survey()
    assert plains.path.read_bytes() == before and not backups.kept(plains.path)


@pytest.mark.parametrize(
    ("script", "look"),
    [
        (setting("0101", "$.terrain", '"lava"'), Campaign.hexes),
        ("UPDATE entries SET entry = '' WHERE number = 9", Campaign.log),
    ],
)
def test_a_look_refused_half_way_keeps_no_lock_on_the_file(played, script, look):
    tamper(played, script)
    with Campaign.open(played) as campaign, closing(sqlite3.connect(played, timeout=0)) as other:
        with pytest.raises(Refusal) as held:
            look(campaign)
        other.execute("BEGIN EXCLUSIVE")
        assert other.in_transaction and "damaged" in str(held.value)


ODD_VALUES = [None, "", "@party", "²", "<i>\x1b[2J", "0505", -1, 0, 10**30, 1e300, True, [], {}]
USES = [
    lambda c: (c.status(), c.hexes(), c.chart(), c.log(), c.search("a"), c.house_rules(), c.route("0101", force=True)),
    lambda c: (c.players.status(), c.players.hexes(), c.players.chart(), c.players.log()),
    lambda c: check(c._store),
    lambda c: (c.redo(), c.undo()),
    lambda c: c.reroll(1),
    lambda c: (c.explore(), c.camp(), c.move("0101", force=True), c.do(commands.Grow(north=1))),
    lambda c: c.do(commands.Draw("river", ("0301", "0305"), erase=True)),
    lambda c: [(c.undo(), c.status()) for _ in range(30)],
]


def places(value, trail=()):
    yield trail
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*trail, key))


def replaced(value, trail, odd):
    if trail:
        value[trail[0]] = replaced(value[trail[0]], trail[1:], odd)
    return value if trail else odd


def test_an_odd_value_anywhere_is_borne_or_refused_in_plain_words(played, tmp_path, rounds=150):
    chance, victim, refusals = random.Random(7), tmp_path / "victim.oxgang", []
    with closing(sqlite3.connect(played)) as db:
        columns = [("records", "value"), ("changes", "value"), *(("entries", c) for c in ("entry", "command", "rolls"))]
        cells = {
            (table, column): [
                (row, value, trail)
                for row, value in db.execute(f"SELECT rowid, {column} FROM {table} WHERE {column} NOT NULL")
                for trail in places(json.loads(value))
            ]
            for table, column in columns
        }
    for _ in range(rounds):
        table, column = chance.choice(columns[:1] * 3 + columns)
        (row, value, trail), odd = chance.choice(cells[table, column]), chance.choice(ODD_VALUES)
        shutil.copy(played, victim)
        with Campaign.open(victim) as campaign:
            db = campaign._store.db
            db.execute("PRAGMA synchronous = OFF")
            spoiled = json.dumps(replaced(json.loads(value), trail, odd))
            db.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (spoiled, row))
            for use in USES:
                try:
                    use(campaign)
                except Refusal as refusal:
                    refusals.append(str(refusal))
    assert [said for said in refusals if said != words.printable(said) or len(said) > 1000] == []
    assert rounds < sum("is damaged" in said for said in refusals) < rounds * len(USES)


@pytest.mark.parametrize("part", ["fts5", "trigram"])
def test_an_sqlite_without_full_text_search_is_named_and_no_campaign_is_called_damaged(played, monkeypatch, part):
    """Each is asked for by a name that no SQLite has."""
    older = shutil.copy(Path(__file__).parents[1] / "promises" / "format-1.oxgang", played.with_name("older.oxgang"))
    tamper(played, f"PRAGMA writable_schema = ON; UPDATE sqlite_master SET sql = replace(sql, '{part}', 'absent')")
    for name in ("SCHEMA", "ADDED_IN_2"):
        monkeypatch.setattr(database, name, getattr(database, name).replace(part, "absent"))
    before = played.read_bytes(), older.read_bytes()
    with Campaign.open(played) as campaign:
        for use in (
            campaign.camp,
            lambda: campaign.search("river"),
            lambda: check(campaign._store),
            lambda: Campaign.open(older),
            lambda: Campaign.create(played.with_name("new.oxgang")),
        ):
            with pytest.raises(Refusal, match=r"^This Python's SQLite .* lacks the full-text search.*python\.org"):
                use()
    assert (played.read_bytes(), older.read_bytes()) == before
