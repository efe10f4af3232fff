"""How the party learns more: by asking around, looking closer, prying, and going from room to room."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from oxgang.errors import Refusal
from oxgang.rules.lore import premises, subjects
from oxgang.rules.scene import World
from oxgang.world.hex import Hex
from oxgang.world.subject import Sort, Subject
from oxgang.world.things import Encounter, Site

if TYPE_CHECKING:
    from oxgang.rules.lore.teller import Teller

Learned = list[tuple[str, str]]
"""The subject and key of each fact that has just become known."""

_LOOKED_AT = ("site", "secret", "water", "road", "room", "inn")
_PRIED_INTO = ("site", "secret", "room")


def can_ask(world: World, hex: Hex) -> bool:
    """Whether the party knows of anyone here to ask."""
    if any(one.found and one.kind == "person" for one in subjects.at(world, hex.label)):
        return True
    return any(_can_talk(thing) or is_lived_in(thing) for thing in hex.known)


def _can_talk(thing: object) -> bool:
    """Of whoever comes from a table of the referee's own, or from a site near by, that is for her to say."""
    return isinstance(thing, Encounter) and (thing.pronoun != "they" or not thing.who or "[[" in thing.text)


def is_lived_in(thing: object) -> bool:
    return isinstance(thing, Site) and thing.category == "settlement" and (thing.status or "in use").endswith("in use")


def ask_around(teller: "Teller", label: str, speaker: Subject | None) -> Subject:
    """The next rumour to be heard in a hex, from `speaker` if given. If it must, it stocks outward as usual."""
    from oxgang.rules.lore import details, rumours
    from oxgang.rules.survey import is_prepared, stock

    world = teller.world
    if news := subjects.under(world, "news"):
        subjects.relist(world, "news", [one.id for one in news[1:]])
        return subjects.find(world, news[0].id)
    here = [one for one in subjects.at(world, label) if one.found and one.hex == label]
    for ready in (rumour for site in here for rumour in rumours.told_at(world, site) if not rumour.found):
        assert ready.rumour is not None
        target = subjects.get(world, ready.rumour.target or "")
        if not (target and target.found) and (speaker is None or speaker.id in ready.links()):
            return subjects.find(world, ready.id)
    chance = teller.chance(label, "asked", len(subjects.listed(world, f"asked {label}")))
    sites = list(rumours.unfound(world, label))
    for hex in rumours.outward(world, label) if not sites else ():
        if not (hex.surveyed or is_prepared(hex) or world.is_water(hex)):
            placed = stock(world, chance, hex.label)
            details.give(teller, [(hex.label, thing) for thing in placed if world.book.house.details])
            if sites := list(rumours.unfound(world, label)):
                break
    if not sites:
        raise Refusal("Nobody here has heard of any place that the party has not. Ask again further on.")
    there, site = chance.pick(sites[:4])
    details.give(teller, [(there, site)])
    target = teller.named(teller.stand_for(there, details.now(world, there, site)).id)
    people = [one for one in subjects.at(world, label) if one.kind == "person" and one.role != "thread"]
    people = [
        one for one in people if one.found or (one.parent in {site.id for site in here} and subjects.is_about(one))
    ]
    rumour = rumours.make(teller, chance, label, target, speaker or (chance.pick(people) if people else None))
    subjects.relist(world, f"asked {label}", (*subjects.listed(world, f"asked {label}"), rumour.id))
    return subjects.find(world, rumour.id)


def to_look_at(world: World, label: str) -> list[Subject]:
    return [one for one in subjects.at(world, label) if one.found and one.role in _LOOKED_AT and not one.depth]


def to_pry_into(world: World, label: str) -> list[Subject]:
    return [one for one in subjects.at(world, label) if one.found and one.role in _PRIED_INTO and one.depth == 1]


def look_closer(world: World, label: str, places: Sequence[Subject]) -> Learned:
    """Learn what can be learned of `places` and the country round them, and meet whoever is there."""
    learned: Learned = []
    places = sorted(places, key=lambda place: place.role in ("water", "road"))
    for place in (*places, *(one for one in subjects.at(world, label) if one.role == "region" and one.found)):
        learned += _learn(world, place.id, "learned")
        subjects.change(world, place.id, depth=1)
        for premise in subjects.under(world, "premise"):
            if premise.cast.get("home") == place.id:
                learned += _learn(world, premise.id, "learned", but=(premises.ONWARD,))
            elif premise.cast.get("lead") == place.id:
                learned += _learn(world, premise.id, "learned")
        for child in _company(world, place):
            if child.role != "thread":
                learned += _meet(world, child.id)
    return learned


def hold_the_answer(world: World, places: Sequence[Subject]) -> bool:
    """Whether the party has followed a premise's whole trail to one of `places`, and has yet to learn its secret."""
    return any(
        premise.cast.get("answer") in {place.id for place in places}
        and {fact.sort for fact in premise.facts if not fact.known} == {"secret"}
        for premise in subjects.under(world, "premise")
    )


def pry(world: World, places: Sequence[Subject]) -> Learned:
    """Get at the secrets of `places`, of those who are there, and a little more of whoever built them."""
    learned: Learned = []
    for place in places:
        learned += _learn(world, place.id, "secret", but=("prize",) if _has_rooms(world, place) else ())
        subjects.change(world, place.id, depth=2)
        for child in _company(world, place):
            learned += _learn(world, child.id, "secret")
        for premise in subjects.under(world, "premise"):
            learned += _learn(world, premise.id, "learned") if premise.cast.get("lead") == place.id else ()
            learned += _learn(world, premise.id, "secret") if premise.cast.get("answer") == place.id else ()
        for builders in (subjects.get(world, id) for id in place.links(known=True)):
            if builders and builders.role == "builders":
                learned += _learn(world, builders.id, "learned") or _learn(world, builders.id, "secret")
    return learned


def doors(world: World, label: str) -> Iterator[tuple[Subject, int, str]]:
    """Each way on that the party knows of in a hex's dungeons: the dungeon, the room's number, and the way in words."""
    for dungeon in subjects.at(world, label):
        if dungeon.found and _has_rooms(world, dungeon):
            rooms = {one.room.number: one for one in subjects.children(world, dungeon) if one.room and one.found}
            ways = {} if rooms else {1: f"into {subjects.in_sentence(dungeon.name)}"}
            for room in reversed(rooms.values()):
                for way, number in room.room.doors.items() if room.room else ():
                    if number not in rooms:
                        ways.setdefault(number, f"{way} from {subjects.in_sentence(room.name)}")
            yield from ((dungeon, number, way) for number, way in ways.items())


def enter_room(world: World, dungeon: Subject, number: int) -> Learned:
    """Come into a room, and upon whichever of the dungeon's guard, trap and prize are there."""
    room = next((one for one in subjects.children(world, dungeon) if one.room and one.room.number == number), None)
    if room is None:
        raise Refusal(f"No room lies that way in {subjects.in_sentence(dungeon.name)}. Choose another way.")
    learned = _meet(world, room.id)
    subjects.change(world, room.id, depth=1)
    held = [one for fact in room.facts for one in subjects.held_by(world, room, fact)]
    subjects.with_facts(world, dungeon.id, *(replace(fact, known=True) for fact in held))
    return learned + [(dungeon.id, fact.key) for fact in held]


def _has_rooms(world: World, place: Subject) -> bool:
    return bool(subjects.listed(world, f"way into {place.id}"))


def _company(world: World, place: Subject) -> list[Subject]:
    """Its own people, and any of whom a story elsewhere has told the party that they live here."""
    children = filter(subjects.is_about, subjects.children(world, place))
    own = [child for child in children if child.hex == place.hex and not (child.room or child.rumour)]
    people = (one for one in subjects.at(world, place.hex or "") if one.kind == "person" and one.public)
    return own + [one for one in people if one.cast.get("place") == place.id != one.parent]


def _meet(world: World, id: str) -> Learned:
    known = {fact.key for fact in subjects.the(world, id).facts if fact.known} | {"home"}
    seen = [(id, fact.key) for fact in subjects.find(world, id).facts if fact.known and fact.key not in known]
    return seen + _learn(world, id, "learned")


def _learn(world: World, id: str, sort: Sort, but: Sequence[str] = ()) -> Learned:
    """`but` names parts, or single facts."""
    facts = [fact for fact in subjects.the(world, id).facts if not (fact.given or {fact.part, fact.key} & set(but))]
    new = [replace(fact, known=True) for fact in facts if fact.sort == sort and not fact.known]
    subjects.with_facts(world, id, *new)
    return [(id, fact.key) for fact in new]
