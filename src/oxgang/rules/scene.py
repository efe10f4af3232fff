"""One action under way."""

from collections import Counter

from msgspec import Struct

from oxgang.dice.source import Dice
from oxgang.progress import Progress
from oxgang.rules.audience import REFEREE, Audience
from oxgang.rules.state import Sheet, World
from oxgang.world.hex import Hex
from oxgang.world.party import Group
from oxgang.world.things import Thing

__all__ = ["Happened", "Progress", "Scene", "Sheet", "Sighted", "World"]


class Sighted(Struct, frozen=True):
    hex: str
    thing: Thing


class Happened(Struct, frozen=True):
    """A dated event that fell due."""

    id: str
    text: str
    public: bool


class Scene:
    """One action under way: who acts, on which dice, and what comes up along the way."""

    def __init__(self, world: World, dice: Dice, audience: Audience = REFEREE) -> None:
        self.world, self.dice = world, dice
        self.audience = audience
        """Whoever asked for it."""
        self.seed, self.number = "", 0
        """The campaign's seed and this entry's number, for streams of chance beside its dice. A preview has neither."""
        self.progress: Progress = lambda done, total: None
        self.noticed: list[Sighted] = []
        self.encounters: list[Sighted] = []
        self.happened: list[Happened] = []
        self.waiting: list[tuple[int, str]] | None = None
        """The time and id of each dated event to come, the soonest last, once they have been looked up."""
        self.delay = 0
        """The minutes that what was met has cost, to be spent when the action is done."""
        self.warnings: list[str] = []
        self.short: dict[str, Counter[str]] = {}
        """The meals that each group lacked."""
        self.halted = False
        """Something has come up that stops a wait at once, and a move at the next hex."""
        self.actor: Group | None = None
        """The acting group as it was when it began."""

    @property
    def shown(self) -> World:
        """The world as whoever asked knows it now. A refusal that is judged on this tells them nothing new."""
        return self.audience.world(self.world)

    def act(self, name: str | None) -> Group:
        self.actor = self.world.group(name)
        return self.actor

    @property
    def group(self) -> Group:
        """The acting group as it is now."""
        actor = self.actor
        assert actor is not None
        return next(group for group in self.world.party.groups if group.id == actor.id)

    @property
    def here(self) -> Hex:
        return self.world.hex(self.group.hex)
