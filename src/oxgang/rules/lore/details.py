"""Giving details to what a hex holds, and keeping them true to its dice."""

from collections.abc import Sequence

from msgspec.structs import replace

from oxgang.grid.grid import OPPOSITE
from oxgang.rules import water
from oxgang.rules.lore import decks, dungeons, rumours, subjects, threads
from oxgang.rules.lore.teller import RESIDENT, Teller, recipes
from oxgang.rules.scene import Progress, World
from oxgang.world.subject import PRINTED, Subject
from oxgang.world.things import Road, Secret, Site, Thing, Water

DETAILED = Site | Secret | Water | Road
_DICE = ("name", "category", "age", "status", "occupiers", "body", "guard", "trap")
_NEEDS = {"keeper": "kept", "leader": "banded", "band": "banded", "monster": "monstrous"}
_TOWNSFOLK = {"town": 4, "village": 3, "hamlet": 2, "manor": 2}


def give(
    teller: Teller, wanting: Sequence[tuple[str, Thing]], *, fully: bool = False, progress: Progress | None = None
) -> list[Subject]:
    """Details for each thing that lacks them. All are named before any is worded, so that each can link to the rest.

    One that the referee has described gets only what can stand beside her words, unless it is to be given them `fully`.
    """
    return word(teller, name(teller, wanting, fully=fully), progress)


def name(teller: Teller, wanting: Sequence[tuple[str, Thing]], *, fully: bool = False) -> list[Subject]:
    named = [subject for label, thing in wanting if (subject := _name(teller, label, thing, fully))]
    teller.look_afresh()
    return named


def word(teller: Teller, named: Sequence[Subject], progress: Progress | None) -> list[Subject]:
    for done, subject in enumerate(named, 1):
        _tell(teller, subject.id)
        if progress and (done % 200 == 0 or done == len(named)):
            progress(done, len(named))
    for subject in named:
        _gossip(teller, subject.id)
    return [subjects.the(teller.world, subject.id) for subject in named]


def now(world: World, label: str, thing: Thing) -> Thing:
    """`thing` as its hex has it, with the name and subject that it may have been given."""
    return next((other for other in world.hex(label).things if other.id == thing.id), thing)


def dice_of(thing: Thing) -> dict[str, str]:
    return {name: getattr(thing, name) or "" for name in _DICE if hasattr(thing, name)}


def refresh(teller: Teller, subject: Subject, thing: Thing) -> None:
    """Draw again the parts that rested on dice that have changed, or no longer fit."""
    world, id, dice = teller.world, subject.id, dice_of(thing)
    changed = {name for name, value in dice.items() if subject.basis.get(name) != value}
    its = teller.tags(subjects.change(world, id, basis=subject.basis | dice))
    for slot, tag in _NEEDS.items():
        member = subjects.get(world, subject.cast.get(slot, ""))
        if (
            member
            and member.part == RESIDENT
            and (tag not in its or (slot != "keeper" and changed - {"age", "status"}))
        ):
            cast = subjects.the(world, id).cast
            subjects.change(world, id, cast={other: cast[other] for other in cast if other != slot})
            subjects.release(world, member)
    for part in recipes()[subject.role].parts:
        subject = subjects.the(world, id)
        drawn, choices = subject.drawn.get(part), teller.choices(subject, part)
        holds = drawn and choices and drawn.deck == choices[0].deck and decks.fit(drawn.fits, its)
        if not (part == "name" and subject.own) and (not holds or (choices and changed & set(choices[0].rests))):
            teller.draw(id, part)
    _people(teller, id)
    dungeons.furnish(teller, id)
    _gossip(teller, id)


def _name(teller: Teller, label: str, thing: Thing, fully: bool) -> Subject | None:
    world, thing = teller.world, now(teller.world, label, thing)
    old = subjects.get(world, thing.subject)
    if not isinstance(thing, DETAILED) or (old and old.basis and not (fully and "written" in old.basis)):
        return None
    in_print = old is not None and old.role == PRINTED
    if not fully and (in_print or (thing.text and not thing.title)):
        return None
    if in_print:
        subjects.change(world, thing.subject, role=thing.kind)
    line = _line(world, label, thing) if isinstance(thing, Water | Road) and not old else []
    subject = teller.stand_for(label, thing)
    for there, stretch in line:
        world.change(there, replace(stretch, subject=subject.id))
    written = {"written": "yes"} if thing.text and not fully else {}
    extent = tuple(dict.fromkeys(there for there, _ in line)) if line[1:] else subject.extent
    subjects.change(world, subject.id, basis=dice_of(thing) | written, extent=extent)
    if not subject.name:
        teller.draw(subject.id, "name")
    return teller.named(subject.id)


def _line(world: World, label: str, first: Water | Road) -> list[tuple[str, Water | Road]]:
    """The stretches that share a name with `first`: its rolled course, or all that was drawn on from it."""
    if isinstance(first, Water) and first.source:
        return list(water.stretches(world, first))
    line, reached = [(label, first)], {label}
    for there, stretch in line:
        for way in stretch.joins:
            near = world.get(world.grid.neighbour(there, way))
            for other in near.things if near and near.label not in reached else ():
                alike = isinstance(other, Water | Road) and (other.name, other.title) == (first.name, first.title)
                if alike and isinstance(other, Water | Road) and OPPOSITE[way] in other.joins and not other.subject:
                    assert near is not None
                    reached.add(near.label)
                    line.append((near.label, other))
    return line


def _tell(teller: Teller, id: str) -> None:
    subject = subjects.the(teller.world, id)
    if subject.role == "secret" and "written" not in subject.basis and "thread" not in subject.cast:
        subject = threads.lead_to(teller, subject)
    teller.told(subject)
    _people(teller, id)
    dungeons.furnish(teller, id)
    if subject.found:
        subjects.find(teller.world, id)


def _people(teller: Teller, id: str) -> None:
    """A lived-in settlement has a few people, beside its keeper."""
    site = subjects.the(teller.world, id)
    its = teller.tags(site)
    if not its >= {"settlement", "in use"}:
        teller.clear(site, "folk")
    elif not any(child.part == "folk" for child in subjects.children(teller.world, site)):
        count = next((count for kind, count in _TOWNSFOLK.items() if kind in its), 1)
        folk = [teller.person(site, "folk", site, "townsfolk") for _ in range(count)]
        teller.introduce(id, "folk", "Worth meeting here: {}.", folk)


def _gossip(teller: Teller, id: str) -> None:
    site = subjects.the(teller.world, id)
    if not teller.tags(site) >= {"settlement", "in use"}:
        teller.clear(site, "rumours")
    elif not rumours.told_at(teller.world, site):
        rumours.lay_in(teller, site, 2)
