"""One entry of the log."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import force_setattr

from oxgang import words
from oxgang.dice.source import Roll
from oxgang.errors import Refusal
from oxgang.rules.lore.prose import Block
from oxgang.rules.scene import Happened, Sighted
from oxgang.world.clock import HOUR, Hours
from oxgang.world.subject import Outcome
from oxgang.world.things import Thing

NO_BACKUP = "That is saved, but no backup could be made"
"""How the warning begins that an entry has when its backup failed."""


class Finding(Struct, frozen=True, omit_defaults=True):
    """One group's survey or Turn: what it followed, and how many of the entry's `found` are its own."""

    group: str
    count: int
    lead: str = ""
    way: str = ""


class Learned(Struct, frozen=True):
    """A fact that came out, with the `name` of its subject."""

    subject: str
    key: str
    name: str = ""
    text: str = ""
    known: bool = True
    """A book's paragraph is given to the referee, and is not known to the players until she shows it."""
    blocks: tuple[Block, ...] = ()
    """How a book's paragraph is laid out."""


class Entry(Struct, frozen=True, kw_only=True):
    """What one command did. `hex`, `day`, `hour` and `minute` are where and when the acting group ended."""

    number: int
    action: str
    text: str
    group: str | None = None
    hex: str | None = None
    day: int
    hour: int
    minute: int = 0
    hours: Hours = 0
    minutes: int = 0
    """All that it took. `hours` says the same, and is a whole number wherever it can be."""
    dice: tuple[int, ...] = ()
    """Every face in `rolls`, less the dawn's weather."""
    found: tuple[Thing, ...] = ()
    lost: bool | None = None
    route: tuple[str, ...] = ()
    unforded: tuple[str, ...] = ()
    """The hexes of a move whose streams have no crossing."""
    clues: int | None = None
    outcome: Outcome | None = None
    """Of a search. If it is "near", `toward` is the direction."""
    toward: str | None = None
    learned: tuple[Learned, ...] = ()
    answer: Literal["yes", "no"] | None = None
    """The oracle's."""
    events: tuple[Happened, ...] = ()
    subject: str | None = None
    """The id of the subject that it made or changed."""
    noticed: tuple[Sighted, ...] = ()
    """What was plain to see on the way."""
    encounters: tuple[Sighted, ...] = ()
    warnings: tuple[str, ...] = ()
    rolls: tuple[Roll, ...] = ()
    roll_count: int = 0
    """More than `rolls` holds when a log leaves out the rolls of a very large entry."""
    findings: tuple[Finding, ...] = ()
    public: bool = False
    """Whether the party saw it happen."""
    replaces: int | None = None
    """The entry of which this is a reroll."""
    rerolled: str = ""
    replaced: bool = False

    def __post_init__(self) -> None:
        # An entry from before there were minutes has only its hours.
        if isinstance(self.hours, int):
            force_setattr(self, "minutes", self.hours * HOUR)


def faces(rolls: tuple[Roll, ...]) -> tuple[int, ...]:
    return tuple(face for roll in rolls if not roll.aside for face in roll.faces)


class Undone(Struct, frozen=True):
    """How many there are, and the actions of the first few. It holds none of their words, which may be secret."""

    count: int
    actions: tuple[str, ...]


class WouldDiscard(Refusal):
    """The caller asked to be told before undone work was discarded."""

    def __init__(self, undone: Undone) -> None:
        self.undone = undone
        super().__init__(
            f"That was not done, so that {words.counted(undone.count, 'undone step')} can still be redone."
        )
