"""One hex of the map."""

from msgspec import Struct, field
from msgspec.structs import replace

from oxgang.world.clock import Hours
from oxgang.world.things import Clue, Lead, Road, Thing


class Hex(Struct, frozen=True, omit_defaults=True, gc=False):
    label: str
    terrain: str
    name: str = ""
    seen: bool = False
    """The party knows its terrain."""
    charted: bool = False
    """The party knows its name."""
    visited: bool = False
    surveyed: bool = False
    stocked: bool = False
    hidden_again: bool = field(default=False, name="veiled")
    """The referee has taken back what the party learned here, until it is shown or entered again."""
    things: tuple[Thing, ...] = ()
    clues: tuple[Hours, ...] = ()
    """The hour at which each unspent clue was gathered."""
    serial: int = 0
    """How many ids it has given out."""
    struck: tuple[str, ...] = ()
    """The ids of leads that the referee removed, which leave the players' journal as followed ones do not."""

    @property
    def known(self) -> tuple[Thing, ...]:
        """What the party knows to be here."""
        return () if self.hidden_again else tuple(thing for thing in self.things if thing.known)

    @property
    def known_clues(self) -> tuple[Hours, ...]:
        """`clues`, less those that the referee has hidden again one by one."""
        hex = self
        for thing in self.things:
            hex = hex if thing.known else hex.forgetting(thing)
        return hex.clues

    @property
    def leads(self) -> list[Lead]:
        return [thing for thing in self.things if isinstance(thing, Lead)]

    @property
    def has_known_road(self) -> bool:
        return any(isinstance(thing, Road) for thing in self.known)

    @property
    def next_id(self) -> str:
        letters, number = "", self.serial + 1
        while number:
            number, letter = divmod(number - 1, 26)
            letters = chr(ord("a") + letter) + letters
        return letters

    def adding(self, thing: Thing, *, known: bool = False) -> "Hex":
        """With `thing` last among its things, given an id unless it has one, and hidden unless `known`."""
        added = replace(thing, id=thing.id or self.next_id, known=known)
        return replace(self, things=(*self.things, added), serial=self.serial + (not thing.id))

    def changing(self, changed: Thing) -> "Hex":
        return replace(self, things=tuple(changed if thing.id == changed.id else thing for thing in self.things))

    def without(self, gone: Thing) -> "Hex":
        return replace(self, things=tuple(thing for thing in self.things if thing.id != gone.id))

    def forgetting(self, thing: Thing) -> "Hex":
        """If `thing` is an unspent clue, with one clue fewer."""
        if not (isinstance(thing, Clue) and thing.time in self.clues):
            return self
        at = self.clues.index(thing.time)
        return replace(self, clues=self.clues[:at] + self.clues[at + 1 :])
