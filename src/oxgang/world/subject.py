"""Places, people and the rest of what has a name and a story."""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

SubjectKind = Literal["place", "person", "creature", "faction", "region", "room", "rumour"]
Sort = Literal["seen", "learned", "secret"]
"""When a fact is meant to come out: on finding its subject, on asking or looking closer, or only by prying."""
Outcome = Literal["nothing", "found", "near", "absent"]
"""Of a Turn spent searching for one."""
Moment = Literal["entry", "survey", "search"]
"""When the referee is given a paragraph of a book."""
Pronoun = Literal["it", "she", "he", "they"]
Way = Literal["north", "east", "south", "west"]
_Small = Annotated[int, Meta(ge=-1000, le=1000)]

STEPS: dict[Way, tuple[int, int]] = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
PRINTED = "book"
"""The role of an entry from a key in prose."""
REACH = 8
"""How many hexes away a rolled link or a rumour may lead."""
PITCH = 8
"""Squares between the centres of neighbouring rooms."""
LINK = re.compile(r"\[\[#([a-z0-9]+)(?:\|([^\[\]]+))?\]\]")
"""How a stored text names a subject: by id, so that a new name shows everywhere. Words after | stand for the name."""
_INCIDENTAL = {
    "extent",
    "built",
    "tie",
    "bed",
    "market",
    "folk",
    "roads",
    "rooms",
    "guard",
    "trap",
    "prize",
    "resident",
}


class Fact(Struct, frozen=True, omit_defaults=True, gc=False):
    key: str
    text: str
    sort: Sort = "secret"
    known: bool = False
    part: str = ""
    """The draw that gave it, if any did."""
    kept: bool = False
    """The referee rewrote it, so it outlasts a change to the dice."""
    given: Moment | None = None
    """It is a book's paragraph, in Markdown. The referee is given it then, and the players too only if it is `seen`."""

    @property
    def is_plain(self) -> bool:
        """Whether to find its subject is to know it."""
        return self.sort == "seen" and self.given in (None, "entry")

    @property
    def is_incidental(self) -> bool:
        """Whether it is no part of its subject's story, and so would come between the story and its secret."""
        return self.sort == "learned" and self.key in _INCIDENTAL


class Drawn(Struct, frozen=True, gc=False):
    """The row that gave one part of a subject, and where that row `fits`."""

    deck: str
    fits: str
    row: str


class Room(Struct, frozen=True, gc=False):
    """In squares of ten feet, from the centre of the first room. `doors` has the room that lies each way."""

    number: _Small
    x: _Small
    y: _Small
    width: _Small
    height: _Small
    doors: dict[Way, _Small]


class Rumour(Struct, frozen=True, omit_defaults=True):
    about: str
    """The name that it gives its place, which may be made up."""
    ring: tuple[str, ...]
    settled: bool = False
    true: bool = False
    target: str | None = None


class Subject(Struct, frozen=True, omit_defaults=True):
    id: Annotated[str, Meta(pattern=r"^[a-z0-9]+\Z")]
    kind: SubjectKind
    name: str
    hex: str | None = None
    role: str = ""
    """Its recipe in rules/lore/recipes.toml. One made by hand has none."""
    facts: tuple[Fact, ...] = ()
    found: bool = False
    """The party has met it, or been there."""
    depth: Annotated[int, Meta(ge=0, le=2)] = 0
    """1 once the party has looked closer, and 2 once it has pried."""
    heard: tuple[str, ...] = ()
    """The subjects whose known facts name it."""
    public: bool = False
    """Found, heard of, or with a known fact. Stored, so that the players' subjects can be listed without the rest."""
    mapped: bool = False
    """It stands for things on the map, and follows them."""
    extent: tuple[str, ...] = ()
    """The hexes of a region, a stream or a road."""
    pronoun: Pronoun = "it"
    own: bool = False
    """The referee made it or named it."""
    parent: str = ""
    part: str = ""
    """The draw of its parent's that made it, and with which it goes."""
    cast: dict[str, str] = field(default_factory=dict)
    """The subjects that fill its rows' slots, such as its keeper."""
    drawn: dict[str, Drawn] = field(default_factory=dict)
    lines: dict[str, str] = field(default_factory=dict)
    """Parts of its rows that wait their turn, such as a thread's signs."""
    basis: dict[str, str] = field(default_factory=dict)
    """The dice on which its details rest."""
    room: Room | None = None
    rumour: Rumour | None = None

    @property
    def link(self) -> str:
        return f"[[#{self.id}]]"

    @property
    def placed(self) -> bool:
        """Whether to be told of it is to be told where it is."""
        return self.hex is not None and self.kind in ("place", "person", "creature") and not self.extent

    def links(self, *, known: bool = False) -> list[str]:
        """The ids that its facts name, in order: all its facts, or only the `known` ones."""
        named = (id for fact in self.facts if fact.known or not known for id, _ in LINK.findall(fact.text))
        return [id for id in dict.fromkeys(named) if id != self.id]


class Listing(Struct, frozen=True, gc=False):
    """A list kept under a heading: the subjects in a hex or of a name, the rows drawn from a deck, and the like."""

    id: str
    items: tuple[str, ...]
