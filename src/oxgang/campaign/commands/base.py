"""What all commands share."""

from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from msgspec import Struct
from msgspec.structs import replace

from oxgang.campaign.entry import Finding, Learned
from oxgang.rules.scene import Scene, World
from oxgang.world import clock
from oxgang.world.party import Group
from oxgang.world.subject import Outcome
from oxgang.world.things import Thing

if TYPE_CHECKING:
    from oxgang.rules.odds.standing import OddsHere


Key = Literal["", "A", "B", "C", "E", "F", "I", "J", "M", "O", "Q", "S", "T", "U", "X"]
"""Those that an offer may take. All others are the page's own."""

Manner = Literal["back to group", "asks no dice", "leaves reading", "renames group", "can be a note"]
"""How the page treats a command: afterwards it selects the group's hex; it asks for none of its dice; what it finds
does not replace what is being read; the acting group has a new name; its result can be dropped into a hex."""


class Result(Struct, frozen=True, kw_only=True):
    """A command's part of its log entry. If `public`, the players read `text`, unless it has `findings`."""

    text: str
    public: bool = False
    hex: str | None = None
    """The hex that it concerns, if no group acted."""
    found: tuple[Thing, ...] = ()
    findings: tuple[Finding, ...] = ()
    lost: bool | None = None
    route: tuple[str, ...] = ()
    unforded: tuple[str, ...] = ()
    clues: int | None = None
    outcome: Outcome | None = None
    toward: str | None = None
    learned: tuple[Learned, ...] = ()
    answer: Literal["yes", "no"] | None = None
    subject: str | None = None


class Command(Struct, frozen=True, tag_field="action", forbid_unknown_fields=True):
    """Something to do to a campaign, as data. Give it to Campaign.do."""

    manner: ClassVar[Manner | None] = None

    def apply(self, scene: Scene) -> Result:
        """Change the scene's world. Campaign.do calls this, and commits the result; it is not for other callers."""
        raise NotImplementedError

    @classmethod
    def offers(cls, at: "Standing") -> "Iterator[Offer]":
        """The ways in which a group could do this now, for the action bar and `status`. By default, none."""
        return iter(())


class GroupCommand(Command, frozen=True, kw_only=True):
    group: str | None = None
    """Who acts. May be left out while the party is in one group."""


class TableCommand(Command, frozen=True):
    """A change to the tables. These have a route of their own, which answers with their faults and odds."""


class Choice(Struct, frozen=True):
    value: str
    label: str


class Ask(Struct, frozen=True):
    """What an offer wants to be told: a line of "text", a "choice" of its `options`, or a "hex" on the map.

    The answer goes in the command's `field`, which holds the `default` until then.
    """

    field: str
    kind: Literal["text", "choice", "hex"]
    prompt: str
    default: str = ""
    options: tuple[Choice, ...] = ()
    route: Literal["", "priced", "needed"] = ""
    """The offer shows the price of the route to that hex, or is left out if there is none."""
    after: tuple[str, ...] = ()
    """The words after which the answer may be typed in the box."""


class Offer(Struct, frozen=True, kw_only=True):
    """Something that a group could do now: the `command` to give, or else `why_not`."""

    id: str
    """The same from one status to the next."""
    label: str
    key: Key = ""
    meaning: str = ""
    """For the list of keys, where `label` would say too little."""
    likelihood: int = 0
    """From 0 to 100. Offers are listed with the likeliest first."""
    price: str = ""
    detail: str = ""
    after_dark: bool = False
    odds: str = ""
    costly: bool = False
    """It takes time or dice, so it should not be repeated by accident."""
    command: Command | None = None
    ask: Ask | None = None
    why_not: str = ""
    unlisted: bool = False
    """It is in the box and the list of keys, but not on the bar. In the box it replaces any offer with its `id`."""
    overrules: bool = False
    """Only a referee is offered it."""


class Standing:
    """Where a group stands, in the world as whoever asks knows it: all that an offer may be made from."""

    def __init__(self, world: World, group: Group, odds: "OddsHere | None") -> None:
        self.world, self.group, self.here = world, group, world.hex(group.hex)
        self.others = [other for other in world.party.groups if other.hex == group.hex and other.id != group.id]
        """The other groups in its hex."""
        self.odds = odds
        """Of surveying and exploring. None while a table is faulty: the action itself then says what to mend."""

    def spending(self, minutes: int, offer: Offer) -> Offer:
        """`offer`, priced at `minutes`, before any price that it has."""
        price = " · ".join(filter(None, (clock.brief(minutes), offer.price)))
        dark = self.world.book.pack.is_night(self.group.now + minutes)
        return replace(offer, price=price, after_dark=dark, costly=True)


def kinds_of(base: type[Command]) -> list[type[Command]]:
    """Every command of this sort that has been defined so far, by name."""
    below = [kind for child in base.__subclasses__() for kind in kinds_of(child)]
    kinds = [base, *below] if base.apply is not Command.apply else below
    return sorted(kinds, key=lambda kind: kind.__name__)


def union_of(base: type[Command], *, but: tuple[type[Command], ...] = ()) -> Any:
    """The type by which JSON is read as any command of this sort."""
    return reduce(or_, (kind for kind in kinds_of(base) if not issubclass(kind, but)))
