"""What the queries about the past return, and what they read."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple, Protocol

from msgspec import Struct

from oxgang.campaign.entry import Entry, Learned
from oxgang.campaign.sighting import Sighting
from oxgang.campaign.storage.store import Store
from oxgang.campaign.views.lore import Lore
from oxgang.rules.audience import Audience
from oxgang.rules.scene import Happened, World
from oxgang.world.hex import Hex
from oxgang.world.subject import Subject
from oxgang.world.things import Thing


class Match(Struct, frozen=True):
    """A line that was found. Its `hex` is empty if it has none."""

    hex: str
    text: str
    kind: Literal["map", "lore", "rumour", "journal", "log"] = "map"
    subject: str | None = None
    """The id of the subject that says it."""
    name: str = ""
    """That subject's, or that of the player who wrote it."""
    day: int | None = None


class IndexLine(Struct, frozen=True):
    """A line of the index. The players have it if it is `known`."""

    name: str
    hex: str | None
    subject: str | None
    known: bool


class Heading(Struct, frozen=True):
    """Its `lines` are in order of name. `more` counts those left out, which lie farthest from the party."""

    title: str
    lines: list[IndexLine]
    more: int


class GameSession(Struct, frozen=True):
    """`day` is the campaign's when it began, and `date` the real one, as it was given."""

    number: int
    title: str
    who: tuple[str, ...]
    date: str
    day: int


class Recap(Struct, frozen=True):
    """A session as the party lived it, with only what it now knows. `markdown` has all the rest in it."""

    session: GameSession | None
    heading: str
    summary: str
    sections: dict[str, list[str]]
    markdown: str


class _Met(Protocol):
    @property
    def hex(self) -> str: ...
    @property
    def thing(self) -> Thing | Sighting: ...


class Logged(Protocol):
    """What the referee's entries and the players' have in common."""

    @property
    def action(self) -> str: ...
    @property
    def text(self) -> str: ...
    @property
    def hex(self) -> str | None: ...
    @property
    def day(self) -> int: ...
    @property
    def found(self) -> Sequence[Thing | Sighting]: ...
    @property
    def learned(self) -> Sequence[Learned]: ...
    @property
    def events(self) -> Sequence[Happened]: ...
    @property
    def noticed(self) -> Sequence[_Met]: ...
    @property
    def encounters(self) -> Sequence[_Met]: ...


class Reading(NamedTuple):
    """One view of a campaign, held still. All but `store` give only what its audience knows."""

    store: Store
    world: World
    audience: Audience
    lines: Callable[[Hex], Iterable[str]]
    logged: Callable[[Entry], Logged]
    lore: Callable[[Subject], Lore]
    written: Sequence[Match]
    """By the players themselves, oldest first."""
