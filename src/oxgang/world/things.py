"""Everything that a hex can hold, or that a roll can turn up."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from oxgang.world.clock import Hours

Reveal = Literal["", "sight", "entry", "survey", "explore"]


class Placed(Struct, frozen=True, kw_only=True, tag_field="kind", gc=False):
    id: str = ""
    """Letters within its hex, or for a lead a number within the campaign. Never used twice."""
    known: bool = True
    """Whether the players know of it. Whatever this says, it goes into a hex unknown unless `Hex.adding` is told."""
    reveal: Reveal = ""
    """What in play makes it known; if empty, only the referee does. Play spends this. Show and Hide leave it alone."""
    keyed: bool = False
    """The referee put it here, by hand or by stocking."""
    title: str = ""
    text: str = ""
    subject: str = ""
    """The id of the subject that holds its details, if it has any."""
    sentence: str = ""
    """How it reads. Filled in for queries and log entries; empty in a stored hex."""

    @property
    def kind(self) -> str:
        """Its tag in JSON: "site", "water" and so on."""
        return str(self.__struct_config__.tag)

    @property
    def waits_for(self) -> Reveal:
        """What it is hidden until."""
        return "" if self.known else self.reveal


class Held(Struct, frozen=True, gc=False):
    status: str | None
    occupiers: str | None = None


class Site(Placed, frozen=True, tag="site"):
    """A point of interest."""

    category: str = "other"
    name: str = "place"
    age: str | None = None
    condition: str | None = None
    status: str | None = None
    occupiers: str | None = None
    was: Held | None = None
    """How it was held when the party last saw it, if that has changed since."""

    @property
    def as_last_seen(self) -> "Site":
        """With the status and occupiers that the party knows of."""
        return replace(self, status=self.was.status, occupiers=self.was.occupiers, was=None) if self.was else self


class Stretch(Struct, frozen=True, gc=False):
    hex: str
    crossing: str | None = None


class Water(Placed, frozen=True, tag="water"):
    """Still water, a spring, or this hex's stretch of a stream."""

    name: str = "pond"
    body: str = "pond"
    """Which of the six kinds it is, whatever the referee calls it."""
    oxgangs: int | None = None
    direction: str | None = None
    course: tuple[Stretch, ...] = ()
    crossing: str | None = None
    joins: tuple[str, ...] = ()
    """The edges by which it meets its stretches in other hexes."""
    source: str = ""
    """The hex and id of a rolled stream's first stretch, which its stretches share."""

    @property
    def flows(self) -> bool:
        """Whether it is a creek or a river."""
        return self.body in ("creek", "river")


class Road(Placed, frozen=True, tag="road"):
    """A path or road, which leaves the hex by the edges in `joins`."""

    name: str = "road"
    joins: tuple[str, ...] = ()


class Secret(Placed, frozen=True, tag="secret"):
    """A hidden place, whose guard and trap may be unknown after it is found."""

    name: str = "secret"
    guard: str = "none"
    trap: str = "none"
    guard_known: bool = False
    trap_known: bool = False

    @property
    def entered(self) -> bool:
        """Whether the party has learned both its guard and its trap."""
        return self.guard_known and self.trap_known


class Trail(Placed, frozen=True, tag="trail"):
    """A lead to follow, found at `time` by the group whose id is `finder`."""

    time: Hours = 0
    finder: int = 0


class Clue(Placed, frozen=True, tag="clue"):
    """A lead that says what it `leads_to`, found at `time` by the group whose id is `finder`."""

    name: str = "marker"
    leads_to: str = "clue"
    time: Hours = 0
    finder: int = 0


class Item(Struct, frozen=True, gc=False):
    what: str
    amount: int


class Find(Placed, frozen=True, tag="find"):
    """Goes into a pack, so no hex holds one."""

    type: str = "supply"
    items: tuple[Item, ...] = ()


class Encounter(Placed, frozen=True, tag="encounter"):
    """Somebody met, or the result of one of the referee's own tables: `name` is the table's and `text` the row's."""

    name: str = ""
    who: str = ""
    """For one of the game's own, the name under which whoever was met would be kept."""
    pronoun: Literal["she", "he", "they"] = "they"


class Note(Placed, frozen=True, tag="note"):
    """Public if `known`."""


Lead = Trail | Clue
Thing = Site | Water | Road | Secret | Trail | Clue | Find | Encounter | Note
