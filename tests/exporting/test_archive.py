import io
import json

import pytest
from export_helpers import played, rendered
from PIL import Image

from oxgang import Campaign, Grid, Refusal
from oxgang import commands as do
from oxgang.campaign.archive import _Bookkeeping
from oxgang.dice.table import Row, Table
from oxgang.formats import archive
from oxgang.formats.maps.picture import SetPicture, picture_of
from oxgang.rules.rulebook import Ruleset
from oxgang.world.hex import Hex


@pytest.fixture
def old(make):
    table = Table(key="omens", name="Omens", rows=(Row(text="A crow"),))
    campaign = played(make(seed=7**30, ruleset=Ruleset(tables=(table,)), grid=Grid(False, "odd")))
    picture = io.BytesIO()
    Image.new("RGB", (8, 8), "red").save(picture, "png")
    campaign.do(SetPicture(picture.getvalue()))
    campaign.do(do.AddTerrain("moor", "rough"))
    campaign.do(do.Paint("moor", ("0202",)))
    campaign.do(do.Stock(("0707..0909",)))
    campaign.explore(dice=[4])
    campaign.reroll(1)
    campaign.do(do.Grow(north=2))
    campaign.do(do.Split("scouts"))
    campaign.do(do.Hide(("0505",)))
    campaign.undo()
    campaign.undo()
    return campaign


def records(campaign):
    return dict(campaign._store.db.execute("SELECT key, value FROM records WHERE value IS NOT NULL"))


def test_a_restored_campaign_is_the_same_at_every_point_of_its_history(old, tmp_path):
    data = archive.dump(old)
    with archive.restore(data, tmp_path / "new.oxgang") as new:
        assert archive.dump(new) == data
        assert picture_of(new) == picture_of(old)
        assert new.log(hex="0505") == old.log(hex="0505") != []
        for step in [Campaign.redo] * 2 + [Campaign.undo] * (len(old.log()) + 2):
            assert step(new) == step(old)
            assert records(new) == records(old)
        assert archive.dump(new) == archive.dump(old)


def test_a_restored_campaign_rolls_and_rerolls_the_same_dice(plains, tmp_path):
    plains.survey(dice=[1, 1, 4, 3, 6, 2])
    with archive.restore(archive.dump(plains), tmp_path / "new.oxgang") as new:
        assert new.reroll(2) == plains.reroll(2)
        assert new.explore() == plains.explore()


def test_every_field_of_a_hex_is_kept():
    shown = {"label", "terrain", "name", "seen", "visited", "surveyed", "stocked", "veiled", "things", "clues"}
    assert set(Hex.__struct_encode_fields__) - shown <= set(_Bookkeeping.__struct_fields__)


def test_the_key_of_the_players_link_stays_behind(plains):
    with plains._store.transaction():
        assert plains._store.players_key.encode() not in archive.dump(plains)


@pytest.mark.parametrize("edition", [(), ("--players",)])
def test_hexes_are_as_the_hex_command_prints_them(cli, plains, edition, tmp_path):
    cli("export", "json", tmp_path / "all.json", "-c", played(plains).path, *edition)
    hexes = {hex["hex"]: hex for hex in json.loads((tmp_path / "all.json").read_bytes())["hexes"]}
    assert len(hexes) == 81
    for label in ("0505", "0707", "0101"):
        assert hexes[label] == cli.json("hex", label, "-c", plains.path, *edition)


def test_an_export_reformatted_and_edited_by_another_program_restores(cli, plains, tmp_path):
    whole = json.loads(archive.dump(played(plains)))
    whole["hexes"][0]["name"] = "Skerry"
    (tmp_path / "all.json").write_text(json.dumps(whole, indent=2, sort_keys=True), "utf-8-sig", newline="\r\n")
    cli("new", "again", "--map", tmp_path / "all.json")
    assert (cli.json("hex", "0101")["name"], cli.json("hex", "0505")["name"]) == ("Skerry", "Greyfen")


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda whole: whole.update(oxgang=2), "newer Oxgang"),
        (lambda whole: whole.pop("seed"), "`seed`"),
        (lambda whole: whole["hexes"][3].update(seen="yes"), r"hexes\[3\].seen"),
        (lambda whole: whole["hexes"][3].update(terrain="lava"), "“lava”, which is not among the terrains"),
        (lambda whole: whole["hexes"][3].update(hex="0101"), "listed twice"),
        (lambda whole: whole["hexes"][3].update(hex="north"), "not a hex number"),
        (lambda whole: whole["hexes"][3].update(clues=2), "do not match"),
        (lambda whole: whole["hexes"][3].update(name="x" * 201), "too long"),
        (lambda whole: whole["party"]["groups"][0].update(hex="4040"), "off the map"),
        (lambda whole: whole["log"].pop(1), "out of order"),
        (lambda whole: whole["log"][0]["changes"]["hexes"].update({"@party": None}), "not a hex number"),
        (lambda whole: whole["log"][0]["changes"]["hexes"]["0101"].update(terrain="lava"), "“lava”"),
        (lambda whole: whole.update(picture="AAAA"), "picture"),
    ],
)
def test_a_damaged_export_is_refused_and_leaves_no_file(plains, tmp_path_factory, damage, cause):
    whole, folder = json.loads(archive.dump(played(plains))), tmp_path_factory.mktemp("empty")
    damage(whole)
    with pytest.raises(Refusal, match=cause):
        archive.restore(json.dumps(whole).encode(), folder / "new.oxgang")
    assert list(folder.iterdir()) == []


def test_a_truncated_export_and_the_players_edition_are_known_and_refused(plains, tmp_path):
    for data, cause in (
        (archive.dump(plains)[:900], "truncated"),
        (rendered(plains, "json", players=True), "players'"),
    ):
        assert archive.is_archive(data)
        with pytest.raises(Refusal, match=cause):
            archive.restore(data, tmp_path / "new.oxgang")
    assert not archive.is_archive(b'{"name": "oxgang", "results": []}')
    assert not archive.is_archive(b'0101 forest "oxgang": 1')
