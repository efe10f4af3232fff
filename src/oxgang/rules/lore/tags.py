"""The dice and the ground, as the words by which rows say where they fit."""

from oxgang.dice.table import Row
from oxgang.rules.rulebook import Rulebook, built_in_table
from oxgang.rules.scene import World
from oxgang.world.things import Road, Secret, Site, Thing, Water

AGES = ("new", "aged", "worn", "crumbling", "ruined", "foundations")
_STATUSES = (
    ("abandoned", "long"),
    ("abandoned", "lately"),
    ("in use", "partly"),
    ("in use", "wholly"),
    ("occupied", "partly"),
    ("occupied", "wholly"),
)
_OCCUPIERS = ("beasts", "criminals", "heretics", "abhumans", "monster", "fiend")
_ROOFED = {"cottage", "hamlet", "village", "manor", "town", "fortification", "chapel", "hermitage", "temple"}
_GROUNDS = {
    "dry": ("desert", "badlands"),
    "cold": ("tundra", "mountains"),
    "wooded": ("forest", "jungle"),
    "green": ("plains", "farmland", "forest", "hills"),
}


def of_hex(world: World, label: str | None) -> set[str]:
    if (hex := world.get(label or "")) is None:
        return set()
    look = world.book.terrains[hex.terrain].look
    return {look, hex.terrain.lower(), *(tag for tag, looks in _GROUNDS.items() if look in looks)}


def of_thing(world: World, label: str, thing: Thing) -> set[str]:
    tags = of_hex(world, label)
    match thing:
        case Site():
            return tags | of_site(world.book, thing)
        case Water():
            return tags | {thing.body}
        case Road():
            return tags | {"path" if thing.name == "path" else "road"}
        case Secret():
            kind = ("lair", "dungeon", "hoard")[_place(world.book, "secret", thing.name, 2)]
            guard = ("one", "many", "unguarded", "ruled")[_place(world.book, "guard", thing.guard, 3)]
            trap = ("magical", "mundane", "untrapped", "ruled")[_place(world.book, "trap", thing.trap, 3)]
            return tags | {kind, guard, trap}
    return tags


def of_site(book: Rulebook, site: Site) -> set[str]:
    """A site with no age is taken to be worn. With no status, a place to live in is in use, and any other is empty."""
    usual = any(row.text == site.name and row.key == site.category for row in _rows("site"))
    tags = {site.category, site.name} if usual else {site.category, "own"}
    age = _place(book, "age", site.age, -1)
    tags |= {AGES[age], "dated"} if age >= 0 else {"worn"}
    tags.add("fallen" if age > 3 else "standing")
    lived_in = 3 if site.category in ("settlement", "lair") else 0
    tags |= set(_STATUSES[_place(book, "status", site.status, 5 if site.occupiers else lived_in)])
    if "occupied" in tags and (occupiers := _place(book, "occupiers", site.occupiers, -1)) >= 0:
        tags.add(_OCCUPIERS[occupiers])
    if tags & _ROOFED:
        tags.add("roofed")
    if "in use" in tags:
        tags.add("monstrous" if "lair" in tags else "kept")
    if tags & {"monster", "fiend"}:
        tags.add("monstrous")
    if tags & {"criminals", "heretics", "abhumans"}:
        tags.add("banded")
    return tags


def of_any_site() -> set[str]:
    """Every tag that some site has."""
    kinds = {word for row in _rows("site") for word in (row.key, row.text)}
    held = {tag for status in _STATUSES for tag in status}
    return {*kinds, *held, *AGES, *_OCCUPIERS, *_GROUNDS, "other", "own", "standing", "fallen", "roofed"}


def _rows(key: str) -> tuple[Row, ...]:
    table = built_in_table(key)
    assert table is not None
    return table.rows


def _place(book: Rulebook, key: str, text: str | None, otherwise: int) -> int:
    """Which row of the built-in table a result is. A row that the referee reworded counts if it has the same key."""
    if text is None:
        return otherwise
    rows = _rows(key)
    if (index := next((index for index, row in enumerate(rows) if row.text == text), None)) is not None:
        return index
    own = next((row.key for row in book.tables[key].rows if row.text == text), "")
    return next((index for index, row in enumerate(rows) if own and row.key == own), otherwise)
