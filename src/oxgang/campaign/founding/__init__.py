"""Making a campaign file, and the land in it."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from oxgang import limits, scratch
from oxgang.campaign.storage import backups, database, opening
from oxgang.campaign.storage.store import Store, records_of
from oxgang.errors import Refusal
from oxgang.grid.grid import Cell, Grid
from oxgang.rules import adopting, sight, weather
from oxgang.rules.house import Value, amend
from oxgang.rules.land import cover
from oxgang.rules.pack import TravelPack
from oxgang.rules.rulebook import Rulebook, Ruleset
from oxgang.rules.scene import Progress, Sheet, World
from oxgang.world.hex import Hex
from oxgang.world.land import Land
from oxgang.world.land import Landscape as Landscape
from oxgang.world.party import Group, Party


def new_seed() -> int:
    import secrets

    return secrets.randbelow(1_000_000_000)


def empty_world(
    grid: Grid, rules: Mapping[str, Value], ruleset: Ruleset | None = None, pack: str | TravelPack | None = None
) -> World:
    own = ruleset or Ruleset()
    own = own if pack is None else adopting.with_pack(own, pack)
    return World(Sheet(grid), Rulebook(replace(own, house=amend(own.house, rules))), Party())


def lay_out(
    world: World, size: Cell, first: Cell, seed: int, terrain: str | None, progress: Progress | None = None
) -> None:
    """Give an empty world a rectangle of one terrain, or of generated land."""
    (columns, rows), grid = size, world.grid
    if min(size) < 1 or columns * rows > limits.HEXES:
        raise Refusal(
            f"A map of {columns}x{rows} cannot be made. Give it from 1 to {limits.HEXES:,} hexes, as in 20x15."
        )
    last = first[0] + columns - 1, first[1] + rows - 1
    (left, top), (right, bottom) = (grid.centre(grid.parse(grid.label(corner))) for corner in (first, last))
    if terrain is None:
        centre, reach = ((left + right) / 2, (top + bottom) / 2), ((right - left) / 2 + 1, (bottom - top) / 2 + 1)
        world.sheet = Sheet(grid, Land(seed, centre, reach))
    cells = [(first[0] + column, first[1] + row) for column in range(columns) for row in range(rows)]
    cover(world, cells, terrain, progress)


def central_land(world: World) -> Hex:
    """The hex nearest the middle that is not water, and if possible not on a shore or an islet."""
    places = [(world.grid.centre(hex.label), hex) for hex in world.hexes()]
    mid_x, mid_y = (sum(place[axis] for place, _ in places) / len(places) for axis in (0, 1))
    places.sort(key=lambda pair: (round((pair[0][0] - mid_x) ** 2 + (pair[0][1] - mid_y) ** 2, 6), pair[1].label))
    dry = [hex for _, hex in places if not world.is_water(hex)]

    def inland(hex: Hex) -> bool:
        return not any(near and world.is_water(near) for near in map(world.get, world.grid.within(hex.label, 1)))

    return next(filter(inland, dry[:60]), dry[0] if dry else places[0][1])


def settle(world: World, start: str | None) -> None:
    """Put the party on the map."""
    hex = central_land(world) if start is None else world.hex(start)
    if world.sheet.land and world.is_water(hex):
        # Generated land is the seed's whim, so it gives way to the referee's choice of start.
        world.put(Hex(hex.label, "plains"))
    world.party = Party((Group(1, "party", hex.label),))
    sight.enter(world, hex.label)


def people(
    world: World, seed: int, rules: Mapping[str, Value], *, stay: bool, progress: Progress | None = None
) -> None:
    """Make a settled world a sandbox. The referee's own `rules` outrank those that a sandbox turns on."""
    from oxgang.rules.lore.teller import Teller
    from oxgang.rules.sandbox.settling import make_sandbox

    make_sandbox(Teller(world, str(seed)), progress or (lambda done, total: None), rules, stay=stay)


def found(path: Path, seed: int, world: World) -> None:
    """Save `world` as a new campaign with an empty log."""
    world.party = weather.fitted(world.party, world.book.pack)
    with new_file(path, seed) as store:
        store.write(records_of(world))


@contextmanager
def new_file(path: Path, seed: int) -> Iterator[Store]:
    """An empty store to fill, which takes its name only once it is whole, and never from another file."""
    try:
        refuse_existing(path)
        with scratch.inside(path.parent) as folder:
            draft = folder / "draft"
            store = Store(path, opening.create(draft, seed), draft=True)
            try:
                with store.transaction(write=True):
                    yield store
            finally:
                store.close()
            backups.take_name(draft, path)
    except (OSError, sqlite3.Error) as error:
        if database.lacks_search(error):
            raise database.explained(path, error) from error
        cause = getattr(error, "strerror", None) or error
        raise Refusal(f"{path} cannot be made ({cause}). Choose a folder that exists and can be written to.") from error


def refuse_existing(path: Path) -> None:
    if path.exists():
        raise Refusal(f"{path} already exists, and a new campaign never replaces a file. Choose another name.")
