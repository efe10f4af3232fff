"""The world as an action finds it, and what the action changes in it."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from oxgang import words
from oxgang.errors import Refusal
from oxgang.grid.grid import Grid
from oxgang.rules.records import Kind, R, Records, Source, Which
from oxgang.rules.rulebook import Rulebook
from oxgang.world.hex import Hex
from oxgang.world.land import Land
from oxgang.world.party import Group, Party
from oxgang.world.picture import Picture
from oxgang.world.things import Thing

T = TypeVar("T", bound=Thing)


class Sheet(Struct, frozen=True, omit_defaults=True):
    """What the map is drawn on."""

    grid: Grid = Grid()
    land: Land | None = None
    picture: Picture | None = None
    players_picture: Picture | None = None
    """What players have in place of `picture`, if they see one. In the known world, whichever they see."""


class World:
    """Reads hexes and other records only as they are wanted, and holds changes until the store commits them."""

    def __init__(
        self,
        sheet: Sheet,
        book: Rulebook,
        party: Party,
        read: Callable[[str], Hex | None] = lambda label: None,
        read_all: Callable[[], Iterator[Hex]] = lambda: iter(()),
        source: Source | None = None,
    ) -> None:
        self.sheet, self.book, self.party = sheet, book, party
        self.changed: dict[str, Hex | None] = {}
        self.new_pictures: dict[str, bytes | None] = {}
        """The bytes of each picture that this action laid or removed, by its field in the sheet."""
        self.kinds: dict[Kind[Any], Records[Any]] = {}
        """The other records, of the kinds that have been asked for."""
        self._read, self._read_all, self._source = read, read_all, source
        self._cache: dict[str, Hex | None] = {}

    @property
    def grid(self) -> Grid:
        return self.sheet.grid

    def fork(self) -> "World":
        """A copy to try something in."""
        return World(self.sheet, self.book, self.party, self.get, self.hexes, self)

    def records(self, kind: Kind[R]) -> Records[R]:
        if kind not in self.kinds:
            self.kinds[kind] = Records(kind, self._source)
        return self.kinds[kind]

    def read_record(self, kind: Kind[R], id: str) -> R | None:
        return self.records(kind).get(id)

    def read_records(self, kind: Kind[R], which: Which, containing: str) -> Iterator[R]:
        held = self.records(kind)
        return held.all(which, containing) if isinstance(which, str) else held.all(containing=containing, among=which)

    def get(self, label: str) -> Hex | None:
        if label not in self._cache:
            self._cache[label] = self._read(label)
        return self._cache[label]

    def hex(self, typed: str) -> Hex:
        """The hex that someone named, or a refusal."""
        hex = self._cache.get(typed) or self.get(label := self.grid.parse(typed))
        if hex is None:
            cells = [self.grid.cell(other.label) for other in self.hexes()]
            first, last = (self.grid.label((end(c for c, _ in cells), end(r for _, r in cells))) for end in (min, max))
            raise Refusal(f"Hex {label} is not on the map, which lies between {first} and {last}.")
        return hex

    def hexes(self) -> Iterator[Hex]:
        """Every hex, in no set order."""
        changed = dict(self.changed)
        yield from (hex for hex in self._read_all() if hex.label not in changed)
        yield from (hex for hex in changed.values() if hex)

    def put(self, hex: Hex) -> None:
        if self._cache.get(hex.label) != hex:
            self._cache[hex.label] = self.changed[hex.label] = hex

    def remove(self, label: str) -> None:
        self._cache[label] = self.changed[label] = None

    def add(self, label: str, thing: T, *, known: bool = False) -> T:
        """Put `thing` in a hex, hidden from the players unless `known`, and return it with its id."""
        hex = self.hex(label).adding(thing, known=known)
        self.put(hex)
        return cast(T, hex.things[-1])

    def change(self, label: str, thing: T) -> T:
        self.put(self.hex(label).changing(thing))
        return thing

    def is_water(self, hex: Hex) -> bool:
        return self.book.terrains[hex.terrain].ground == "water"

    def group(self, name: str | None) -> Group:
        groups = {group.name: group for group in self.party.groups}
        if name is None and len(groups) > 1:
            names = words.listing(list(groups), "or")
            raise Refusal(
                "The party is split.",
                terminal=f"Say which group acts with --group: {names}.",
                page=f"Say which group acts: {names}.",
            )
        return self.party.groups[0] if name is None else groups[words.match(name, groups, "group")]

    def put_group(self, changed: Group) -> None:
        groups = tuple(changed if group.id == changed.id else group for group in self.party.groups)
        self.party = replace(self.party, groups=groups)
