"""What players write lies beside the log, and lasts as the rest does."""

import json
import sqlite3
from contextlib import closing

import pytest

import oxgang
from oxgang import Campaign, Refusal, commands, limits
from oxgang.campaign.care import check, restoring
from oxgang.campaign.views.inside import inside
from oxgang.formats import archive

HERS, HIS = "a secret of her own", "a secret of his own"


@pytest.fixture
def ada(plains):
    plains.allow_writing()
    return plains.player("Ada", HERS)


def state(campaign):
    with inside(campaign) as held:
        return held.state, held.revision, held.can_redo


def test_it_is_off_until_the_referee_turns_it_on_and_off_keeps_what_was_written(plains):
    ada = plains.player("Ada", HERS)
    with pytest.raises(Refusal, match="turned off"):
        ada.write("Hello")
    plains.allow_writing()
    note = ada.write("Wolves", "5.6")
    plains.allow_writing(False)
    for change in (lambda: ada.edit(note.id, "Dogs"), lambda: ada.remove(note.id), lambda: ada.point("0505")):
        with pytest.raises(Refusal, match="turned off"):
            change()
    assert (note.author, note.text, note.hex, note.day, note.hour) == ("Ada", "Wolves", "0506", 1, 6)
    assert plains.writing() == plains.players.writing("506") == [note]
    assert plains.writing("0505") == []


def test_undo_redo_reroll_and_the_dice_are_as_if_nobody_wrote(make):
    quiet, busy = make(), make()
    busy.allow_writing()
    ada = busy.player("Ada", HERS)
    steps = ("survey", "explore", "undo", "undo", "redo", "redo", "reroll", "camp")
    for step in steps:
        before = state(busy)
        ada.edit(ada.write("A thought").id, "A second thought")
        ada.remove(ada.write("A slip", "0505").id)
        ada.point("0101")
        assert state(busy) == before
        arguments = (1,) if step == "reroll" else ()
        assert getattr(busy, step)(*arguments, revision=before[1]) == getattr(quiet, step)(*arguments)
    assert (busy.log(), len(busy.writing())) == (quiet.log(), len(steps))


def test_a_note_is_owned_by_a_token_and_not_by_a_name(plains, ada):
    note = ada.write("Mine")
    for impostor in (plains.player("Ada", HIS), plains.player("Ada", note.writer)):
        with pytest.raises(Refusal, match="another player's"):
            impostor.edit(note.id, "Yours")
        with pytest.raises(Refusal, match="another player's"):
            impostor.remove(note.id)
    renamed = plains.player("Adela", HERS).edit(note.id, "Still mine")
    assert (renamed.author, renamed.text, renamed.edited) == ("Adela", "Still mine", True)
    with pytest.raises(Refusal, match="no note 7"):
        plains.remove_writing(note.id, 7)
    assert plains.remove_writing(note.id) == [renamed]
    assert ada.write("Again").id != note.id


def test_each_limit_is_named(plains, ada, monkeypatch):
    monkeypatch.setattr(limits, "WRITINGS", 1)
    note = ada.write("\x1b" + "x" * 1000 + "\ud800 ")
    for attempt, words in {
        lambda: ada.write("More"): "all that a campaign holds",
        lambda: ada.edit(note.id, "x" * 1001): "1,001 characters. Keep it to 1,000",
        lambda: ada.edit(note.id, " \n"): "empty",
        lambda: ada.edit(10**30, "x"): "removed",
        lambda: ada.point("1010"): "no hex “1010”",
        lambda: plains.player("x" * 41, HERS): "Keep it to 40",
        lambda: plains.player("Ada", "short"): "16 characters",
    }.items():
        with pytest.raises(Refusal, match=words):
            attempt()
    assert [one.text for one in plains.writing()] == ["x" * 1000]


def test_a_backup_has_it_but_does_not_turn_it_back_on(plains, ada):
    note = ada.write("Kept")
    backup = oxgang.back_up(plains.path)
    plains.remove_writing(note.id)
    plains.allow_writing(False)
    restoring.restore(plains.path, backup.name)
    assert (plains.writing(), plains.writing_allowed) == ([note], False)


def test_the_archive_has_it_with_its_owner_but_not_her_token(plains, ada, tmp_path):
    plains.do(commands.Wait(3))
    notes = [ada.write("Über\nalles", "0101"), ada.write("A day of rain")]
    data = archive.dump(plains)
    assert HERS.encode() not in data
    with archive.restore(data, tmp_path / "again.oxgang") as again:
        assert (again.writing(), archive.dump(again)) == (notes, data)
        assert again.player("Ada", HERS).edit(notes[0].id, "Mine yet").edited
    for wrong in ({"id": 2}, {"text": "\x1b[2J"}, {"hex": "<b>"}):
        edited = json.loads(data)
        edited["players_writing"][0] |= wrong
        with pytest.raises(Refusal, match="cannot be restored"):
            archive.restore(json.dumps(edited).encode(), tmp_path / "never.oxgang")


def test_a_garbled_note_is_found_by_check_and_stops_no_play(plains, ada):
    ada.write("Fine")
    with closing(sqlite3.connect(plains.path)) as db, db:
        db.execute("UPDATE writing SET value = '{'")
    with Campaign.open(plains.path) as campaign:
        (fault,) = check.check_campaign(campaign).faults
    assert "players' note 1" in fault
    assert plains.survey().number == 1


def test_the_command_line(plains, cli):
    assert "Writing is off" in cli("writing", "-c", plains.path)
    assert cli.json("writing", "--on", "-c", plains.path)["allowed"]
    plains.player("Ada", HERS).write("[red]Wolves", "0506")
    plains.player("Bo", HIS).write("Rain")
    assert cli("writing", "-c", plains.path).splitlines() == [
        "1. Day 1, 06:00, Ada at 0506: [red]Wolves",
        "2. Day 1, 06:00, Bo in the journal: Rain",
        "2 notes. Players may write.",
    ]
    assert "no note 9" in cli.refused("writing", "--remove", 9, "-c", plains.path)
    assert "Removed 1, by Ada" in cli("writing", "--remove", 1, "--off", "-c", plains.path)
    assert ([one.text for one in plains.writing()], plains.writing_allowed) == (["Rain"], False)
