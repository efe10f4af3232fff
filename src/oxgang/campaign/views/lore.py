"""Subjects as they read. The same code serves the players, on a world that holds only what they know."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, get_args

from msgspec import UNSET, Struct, UnsetType, field
from msgspec.structs import replace

from oxgang import words
from oxgang.campaign.storage.store import Store
from oxgang.campaign.views.tiles import Region as Region
from oxgang.errors import Refusal
from oxgang.progress import counted
from oxgang.rules.audience import Audience
from oxgang.rules.kinds import SUBJECTS
from oxgang.rules.lore import paragraphs, prose, subjects
from oxgang.rules.lore.prose import Block, Span
from oxgang.rules.scene import World
from oxgang.world.subject import LINK, PITCH, REACH, STEPS, Moment, Sort, Subject, SubjectKind, Way

if TYPE_CHECKING:
    from oxgang.rules.lore.redrawing import Option

KINDS: tuple[SubjectKind, ...] = get_args(SubjectKind)
_STUB = 1.5


class FactView(Struct, frozen=True):
    """`spans` is `text` again, cut at its links. Facts with the same `part` came from one row, and reroll together."""

    key: str
    text: str
    known: bool
    sort: Sort
    part: str
    spans: list[Span]
    given: Moment | None = None
    """When the referee is given it, if it is a book's paragraph."""
    blocks: list[Block] = field(default_factory=list)
    """How a book's paragraph is laid out."""
    incidental: bool = False
    """It is no part of its subject's story, such as the price of a bed, and is read after it."""


class Mention(Struct, frozen=True):
    to: str
    name: str
    kind: SubjectKind
    hex: str | None


class PlanRoom(Struct, frozen=True):
    """`x` and `y` are of its top left corner."""

    id: str
    number: int
    x: float
    y: float
    width: int
    height: int
    known: bool


class Plan(Struct, frozen=True):
    """In ten-foot squares, with y running south. A passage is a square wide, and runs (x1, y1, x2, y2), wall to wall.

    The first is the way in. One that leads to a room that the players have not entered stops short, on their plan.
    """

    rooms: list[PlanRoom]
    passages: list[tuple[float, float, float, float]]


class Lore(Struct, frozen=True, kw_only=True):
    """A subject. The players have it if it is `known`, and have met it or been there if it is `found`."""

    id: str
    kind: SubjectKind
    name: str
    hex: str | None
    role: str
    known: bool
    found: bool
    facts: list[FactView]
    links: list[Mention]
    parent: str | None
    """The place that it belongs to."""
    number: int | UnsetType = UNSET
    """A room's, on its dungeon's `plan`."""
    plan: Plan | UnsetType = UNSET
    ring: tuple[str, ...] | UnsetType = UNSET
    """The hexes to which a rumour points."""
    settled: bool | UnsetType = UNSET
    true: bool | UnsetType = UNSET
    target: str | UnsetType | None = UNSET

    def gist(self) -> list[FactView]:
        """What is going on at a place, or else how it looks."""
        return [fact for fact in self.facts if fact.key in ("seen", "learned")] or self.facts[:1]

    def lines(self) -> list[str]:
        """Its name, and the text of each fact."""
        return [self.name, *(fact.text for fact in self.facts)]


class Brief(Struct, frozen=True):
    """What a referee needs in mind to start. Each list is nearest home first, and long ones are cut short."""

    premise: Lore | None
    home: Lore | None
    factions: list[Lore]
    rumours: list[Lore]
    dungeons: list[Lore]
    lairs: list[Lore]
    villages: list[Lore]


class LoreQueries(ABC):
    """The queries about subjects, which every view has."""

    _store: Store

    @abstractmethod
    def _audience(self, world: World) -> Audience: ...

    @contextmanager
    def _lore(self) -> Iterator["_Reader"]:
        with self._store.reading() as world:
            audience = self._audience(world)
            yield _Reader(audience.world(world), audience)

    def lore(self, text: str = "", *, kind: str | None = None, hex: str | None = None) -> list[Lore]:
        """The subjects whose name and facts hold all the words of `text`, by kind and name.

        `kind` and `hex` narrow them, and a hex's come oldest first. Raises Refusal if either is unknown.
        """
        with self._lore() as reader:
            return reader.matching(text, kind, hex)

    def subject(self, named: str) -> Lore:
        """By its id, its name, or words of its name. Raises Refusal unless they mean exactly one."""
        with self._lore() as reader:
            return reader.lore(subjects.meant(reader.world, named))

    def belonging(self, named: str) -> list[Lore]:
        """The people, creatures, rooms and rumours of the subject `named`. Raises Refusal as `subject` does."""
        with self._lore() as reader:
            return list(map(reader.lore, subjects.children(reader.world, subjects.meant(reader.world, named))))

    def named_by(self, named: str) -> list[Mention]:
        """The subjects whose facts link to the one `named`. Raises Refusal as `subject` does."""
        with self._lore() as reader:
            return reader.named_by(subjects.meant(reader.world, named).id)

    def said_of(self, hex: str) -> list[Lore]:
        """The subjects within 8 hexes that name a place or a person in `hex`, each with only the facts that do.

        Nearest first. Raises Refusal if there is no such hex.
        """
        with self._lore() as reader:
            return reader.said_of(reader.world.hex(hex).label)

    def regions(self) -> list[Region]:
        """The named stretches of country, to letter on a map."""
        with self._lore() as reader:
            return reader.regions()

    def rumours(self) -> list[Lore]:
        """The rumours that the party has heard and not settled, oldest first."""
        with self._lore() as reader:
            return reader.rumours()

    def brief(self) -> Brief:
        """A sandbox on one page. Any other campaign's has no `premise`."""
        with self._lore() as reader:
            return reader.brief()

    def rows(self, named: str, key: str) -> "list[Option]":
        """The rows that could be picked for the fact `key` of a subject, or for its "name".

        Raises Refusal if there is no such fact, or it came from no table. Which rows fit tells what lies near by, so
        only the referee may ask.
        """
        from oxgang.rules.lore.redrawing import options
        from oxgang.rules.lore.teller import Teller

        with self._store.reading() as world:
            self._audience(world).referee_only(Refusal("Only a referee can pick a row. Reroll it instead."))
            subject = subjects.meant(world, named)
            return options(Teller(world, ""), subject, None if key == "name" else subjects.fact(subject, key))


class _Reader:
    def __init__(self, world: World, audience: Audience) -> None:
        self.world, self._audience = world, audience

    def matching(self, text: str, kind: str | None, label: str | None) -> list[Lore]:
        world, wanted = self.world, words.searchable(text).split()
        kind = kind and words.match(
            kind, KINDS, "kind of subject", {f"{one}s": one for one in KINDS} | {"people": "person"}
        )
        if label is None:
            among = sorted(world.records(SUBJECTS), key=lambda one: (KINDS.index(one.kind), one.name, one.id))
        else:
            among = subjects.at(world, world.hex(label).label)
        read = (self.lore(subject) for subject in counted(among) if kind in (None, subject.kind))
        return [one for one in read if all(word in words.searchable(" ".join(one.lines())) for word in wanted)]

    def lore(self, subject: Subject) -> Lore:
        world, rumour, secret = self.world, subject.rumour, self._audience.secret
        facts = []
        for fact in subject.facts:
            home = None if rumour else subject.hex
            blocks = paragraphs.blocks(world, fact) if fact.given else []
            in_full = " ".join(one.text for one in (fact, *subjects.held_by(world, subject, fact)))
            spans = prose.flattened(blocks) or [
                Span(text, to.id if to else None) for text, to in subjects.spans(world, in_full, home)
            ]
            text = "".join(span.text for span in spans)
            facts.append(
                FactView(
                    fact.key, text, fact.known, fact.sort, fact.part, spans, fact.given, blocks, fact.is_incidental
                )
            )
        return Lore(
            id=subject.id,
            kind=subject.kind,
            name=subject.name,
            hex=subject.hex,
            role=subject.role,
            known=subject.public,
            found=subject.found,
            facts=facts,
            links=[_mention(other) for id in subject.links() if (other := subjects.get(world, id))],
            parent=subject.parent or None,
            number=subject.room.number if subject.room else UNSET,
            plan=self._plan(subject) if subject.kind == "place" else UNSET,
            ring=rumour.ring if rumour else UNSET,
            settled=rumour.settled if rumour else UNSET,
            true=secret(rumour.true, UNSET) if rumour else UNSET,
            target=secret(rumour.target, UNSET) if rumour else UNSET,
        )

    def named_by(self, id: str) -> list[Mention]:
        """The subjects whose facts name this one."""
        naming = (one for one in self.world.records(SUBJECTS).all(containing=f"[[#{id}") if id in one.links())
        return sorted(map(_mention, naming), key=lambda one: (one.name, one.to))

    def said_of(self, label: str) -> list[Lore]:
        world, said = self.world, []
        here = {one.id for one in subjects.at(world, label) if one.role not in ("region", "water", "road")}
        near = sorted(world.grid.within(label, REACH), key=partial(world.grid.distance, label)) if here else []
        others = [one for one in subjects.naming(world, here, near[1:]) if not one.rumour]
        for one in subjects.under(world, "premise") + others:
            if facts := tuple(fact for fact in one.facts if here & {link[1] for link in LINK.finditer(fact.text)}):
                said.append(self.lore(replace(one, facts=facts)))
        return said

    def regions(self) -> list[Region]:
        named = subjects.under(self.world, "region")
        return [Region(one.id, one.name, one.hex, len(one.extent), one.found) for one in named if one.hex]

    def rumours(self) -> list[Lore]:
        """Those heard and not yet settled."""
        return list(map(self.lore, subjects.under(self.world, "open rumours")))

    def brief(self) -> Brief:
        world = self.world
        premise = next(iter(subjects.under(world, "premise")), None)
        home = subjects.get(world, premise.cast.get("home", "")) if premise else None
        centre = home.hex if home and home.hex else world.party.groups[0].hex
        labels = sorted(world.grid.within(centre, 12), key=lambda label: world.grid.distance(centre, label))
        things = [thing for hex in filter(None, map(world.get, labels)) for thing in hex.things if thing.subject]

        def places(*names: str, lived_in: bool) -> list[Lore]:
            fitting = (one for one in things if {getattr(one, "name", ""), getattr(one, "category", "")} & set(names))
            held = (one for one in fitting if not lived_in or (getattr(one, "status", "") or "").endswith("in use"))
            found = (subjects.get(world, thing.subject) for thing in held)
            return [self.lore(place) for place in found if place and place is not home][:4]

        told = [one for one in subjects.children(world, home) if one.rumour] if home else []
        return Brief(
            self.lore(premise) if premise else None,
            self.lore(home) if home else None,
            list(map(self.lore, subjects.under(world, "faction"))),
            list(map(self.lore, told)) or self.rumours(),
            places("dungeon", lived_in=False),
            places("lair", lived_in=True),
            places("village", "hamlet", "town", lived_in=True),
        )

    def _plan(self, dungeon: Subject) -> Plan | UnsetType:
        children = subjects.children(self.world, dungeon)
        rooms = {one.room.number: (one, one.room) for one in children if one.room}
        if not rooms:
            return UNSET
        plan = Plan([], [])
        for number, (subject, room) in sorted(rooms.items()):
            left, top = room.x - room.width / 2, room.y - room.height / 2
            plan.rooms.append(PlanRoom(subject.id, number, left, top, room.width, room.height, subject.found))
            way_in: dict[Way, int] = {"south": 0} if number == 1 else {}
            for way, other in (way_in | room.doors).items():
                east, south = STEPS[way]
                wall = (room.width if east else room.height) / 2
                beyond = rooms[other][1] if other in rooms else None
                end = PITCH - (beyond.width if east else beyond.height) / 2 if beyond else wall + _STUB
                if not beyond or number < other:
                    plan.passages.append(
                        (room.x + east * wall, room.y + south * wall, room.x + east * end, room.y + south * end)
                    )
        return plan


def _mention(subject: Subject) -> Mention:
    return Mention(subject.id, subject.name, subject.kind, subject.hex)
