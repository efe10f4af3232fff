"""A kind of record that is declared in one line has everything that a hex has."""

import json
from typing import Annotated

import pytest
from msgspec import Meta, Struct

from oxgang import Campaign, Refusal
from oxgang.campaign.care.check import check
from oxgang.campaign.commands.base import Command, Result
from oxgang.formats import archive
from oxgang.rules.kinds import Kind


class Omen(Struct, frozen=True, omit_defaults=True):
    id: str
    known: bool = False
    dread: Annotated[int, Meta(ge=0)] = 0


OMENS = Kind("omen", Omen)
KNOWN = '"known":true'


class Foretell(Command, frozen=True, tag="foretell"):
    put: tuple[Omen, ...] = ()
    remove: tuple[str, ...] = ()

    def apply(self, scene):
        for omen in self.put:
            scene.world.records(OMENS).put(omen)
        for id in self.remove:
            scene.world.records(OMENS).remove(id)
        return Result(text="Foretold.")


def ids(world, **filters):
    return [omen.id for omen in world.records(OMENS).all(**filters)]


def standing(campaign):
    return list(campaign._store.unlocked().records(OMENS))


@pytest.fixture
def foretold(plains):
    plains.do(Foretell((Omen("0101/é"), Omen("0101/a", True), Omen("0202/a", True))))
    plains.do(Foretell((Omen("0101/é", True), Omen("0101/a"), Omen("0303/a")), ("0202/a",)))
    return plains


def test_they_are_read_by_id_prefix_and_text_in_every_world(foretold):
    store = foretold._store
    with store.reading() as world:
        assert ids(world) == ["0101/a", "0101/é", "0303/a"]
        assert (ids(world, prefix="0101/"), ids(world, containing=KNOWN)) == (["0101/a", "0101/é"], ["0101/é"])
        before = store.world(store.changes(2))
        assert ids(before, containing=KNOWN) == ["0101/a", "0202/a"] and before.records(OMENS).get("0303/a") is None
        world.records(OMENS).put(Omen("0000/a", True))
        trial = world.fork()
        trial.records(OMENS).remove("0101/é")
        trial.records(OMENS).put(Omen("0001/a"))
        assert (ids(trial, containing=KNOWN), ids(world, containing=KNOWN)) == (["0000/a"], ["0000/a", "0101/é"])
        some = {"0001/a", "0101/a", "0101/é", "0202/a", "0101/"}
        assert (ids(trial, among=some), ids(world, among=set())) == (["0001/a", "0101/a"], [])
        assert ids(world, among=some, containing=KNOWN) == ["0101/é"]
        assert ids(before, among=some, containing=KNOWN) == ["0101/a", "0202/a"]
    assert store.unlocked().records(OMENS).get("0303/a") == Omen("0303/a")


def test_they_are_undone_redone_and_restored_from_the_archive(foretold, tmp_path):
    second = standing(foretold)
    foretold.undo()
    first = standing(foretold)
    assert first == [Omen("0101/a", True), Omen("0101/é"), Omen("0202/a", True)]
    spaced = json.dumps(json.loads(archive.dump(foretold)), indent=1).encode()
    with archive.restore(spaced, tmp_path / "again.oxgang") as again:
        assert archive.dump(again) == archive.dump(foretold) and check(again._store).faults == []
        for step, omens in ((Campaign.redo, second), (Campaign.undo, first), (Campaign.undo, [])):
            step(again)
            assert standing(again) == omens


def test_an_unsound_one_is_never_stored_and_is_found_by_a_check(foretold):
    with pytest.raises(Refusal, match="would spoil"):
        foretold.do(Foretell((Omen("x", dread=-1),)))
    store = foretold._store
    store.db.execute("UPDATE records SET key = '@omen/moved' WHERE key = '@omen/0303/a'")
    assert "has the id" in check(store).faults[0]
