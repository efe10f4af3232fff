import pytest

from oxgang import Refusal, commands
from oxgang.formats.maps import import_map

DRAWN = '0101 forest village "Ash"\n0102 hill\n0201 grass\n0202 swamp\n0101-0102 road'
KEY = "Hex,Terrain,Description\n0101,,A mill.\n0301,tundra,A cairn."


def state(campaign):
    return campaign.hexes(), campaign.status().groups, campaign.chart().grid, campaign.chart().terrains


def labels(campaign):
    return [hex.hex for hex in campaign.hexes()]


@pytest.mark.parametrize(("content", "name", "count"), [(DRAWN, "map.txt", 4), (KEY, "key.csv", 2)])
@pytest.mark.parametrize("terrain", [None, "plains"])
def test_an_untouched_map_is_replaced_and_one_undo_brings_it_back(make, saved, content, name, count, terrain):
    campaign = make(terrain=terrain)
    before = state(campaign)
    preview = import_map(campaign, saved(content, name), preview=True, pointy=True)
    assert state(campaign) == before
    assert import_map(campaign, saved(content, name), pointy=True) == preview
    assert (preview.mode, len(labels(campaign)), len(campaign.log())) == ("replace", count, 1)
    assert campaign.status().groups[0].hex in labels(campaign)
    assert campaign.players.log() == []
    campaign.undo()
    assert state(campaign) == before


def test_a_key_is_laid_over_a_drawn_map_and_only_once(bring, saved):
    campaign, _ = bring(DRAWN, start="0202")
    assert import_map(campaign, saved(KEY, "key.csv")).mode == "add"
    hex = campaign.hex("0101")
    assert (hex.terrain, hex.name, [thing.name for thing in hex.found]) == (
        "forest",
        "Ash",
        ["village", "road", "place"],
    )
    assert (labels(campaign), campaign.status().groups[0].hex) == (["0101", "0102", "0201", "0202", "0301"], "0202")
    once = campaign.hexes()
    assert "not added twice: 2 entries" in import_map(campaign, saved(KEY, "key.csv")).changes[-1]
    assert campaign.hexes() == once


def test_a_key_does_not_wipe_painted_land(make, saved):
    campaign = make(terrain=None)
    campaign.do(commands.Paint("jungle", ("0909",)))
    import_map(campaign, saved(KEY, "key.csv"))
    assert campaign.hex("0909").terrain == "jungle"


def test_play_is_never_lost_unasked(plains, saved):
    plains.survey(dice=[6])
    plains.do(commands.Note("0101", "Remember"))
    plains.do(commands.Split("scouts"))
    with pytest.raises(Refusal, match=r"lacks 1 hex.*--add.*--replace"):
        import_map(plains, saved(DRAWN))
    report = import_map(plains, saved(DRAWN), mode="replace")
    assert report.lost == 1
    assert "lost until you undo: 0505" in " ".join(report.changes)
    assert [note.text for note in plains.hex("0101").notes] == ["Remember"]
    assert [group.hex in labels(plains) for group in plains.status().groups] == [True, True]
    assert plains.players.log()[0].action == "survey"


def test_a_map_on_another_grid_cannot_be_added(plains, saved):
    with pytest.raises(Refusal, match=r"pointy-topped.*flat-topped.*--replace"):
        import_map(plains, saved(f"{DRAWN}\noption horizontal"), mode="add")


def test_a_stream_survives_a_change_of_grid(plains, saved):
    while not any(getattr(thing, "source", "") and thing.joins for thing in plains.hex("0505").found):
        plains.survey(again=True)
    import_map(plains, saved("0505 grass\n0605 grass\noption horizontal"), mode="replace")
    streams = [thing for thing in plains.hex("0505").found if getattr(thing, "source", "")]
    assert {(stream.joins, stream.direction) for stream in streams} == {((), None)}
    assert plains.move("e").hex == "0605"


def test_the_command_line_previews_makes_and_plays(cli, saved, tmp_path):
    drawn = saved(DRAWN.replace("swamp", "ooze"))
    assert "ooze (1): flat ground" in cli("new", "vale", "--map", drawn, "--preview")
    assert "no campaign" in cli.refused("status")
    made = cli.json("new", "vale", "--map", drawn, "--start", "101", "--read-as", "ooze=swamp")
    assert (made["report"]["hexes"], made["groups"][0]["hex"]) == (4, "0101")
    assert cli.json("hex", "0202")["terrain"] == "swamp"
    assert "players read them in full" in cli("import", saved(KEY, "key.csv"))
    assert [site["text"] for site in cli.json("survey")["found"]] == ["", "A mill."]
    assert cli.json("import", drawn, "--add", "--players") == {"preview": False}


def test_options_that_do_not_apply_are_refused(cli, saved):
    assert "leave out --size" in cli.refused("new", "a", "--map", saved(DRAWN), "--size", "5x5")
    assert "no --map" in cli.refused("new", "a", "--private")
    assert "no file" in cli.refused("new", "a", "--map", "missing.txt")


@pytest.mark.parametrize("option", ["--map", "--from"])
def test_new_restores_an_export(cli, plains, saved, option):
    from oxgang.formats.archive import dump

    plains.survey(dice=[6])
    export = saved(dump(plains), "all.json")
    assert "leave out --seed" in cli.refused("new", "back", option, export, "--seed", "3")
    cli("new", "back", option, export)
    assert cli.json("hex", "0505")["surveyed"]


def test_new_takes_a_rules_file(cli, saved):
    rules = saved('[house]\nturn_hours = 2\n[[terrain]]\nname = "ooze"\nground = "rough"', "rules.toml")
    report = cli.json("new", "vale", "--rules", rules, "--map", saved("0101 ooze"))["report"]
    assert [(row["unknown"], row["ground"]) for row in report["terrains"]] == [(False, "rough")]
    assert cli.json("explore")["hours"] == 2
