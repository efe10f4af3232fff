"""A dungeon's rooms: five to nine, on a plan that has a loop in it."""

from oxgang.rules.lore import decks, subjects
from oxgang.rules.lore.dealing import Chance
from oxgang.rules.lore.teller import Teller
from oxgang.rules.scene import World
from oxgang.world.subject import PITCH, STEPS, Fact, Room, Subject

Cell = tuple[int, int]

_LOOPS = (
    ((0, 0), (1, 0), (1, 1), (0, 1)),
    ((0, 0), (1, 0), (2, 0), (2, 1), (1, 1), (0, 1)),
)
_COLUMNS, _ROWS = 4, 3
_SHOWING = 3
_HELD = {
    "guard": "The guard of {} waits here.",
    "trap": "The trap of {} is set here.",
    "prize": "The prize of {} lies here.",
}


def rooms(world: World, dungeon: Subject) -> list[Subject]:
    """In the order of their numbers."""
    return sorted(
        (child for child in subjects.children(world, dungeon) if child.room),
        key=lambda child: child.room.number if child.room else 0,
    )


def furnish(teller: Teller, id: str) -> None:
    """Give a dungeon its rooms, unless the referee wrote it herself, or take them from what is one no longer."""
    world, dungeon = teller.world, subjects.the(teller.world, id)
    if not decks.fit("dungeon, not written", teller.tags(dungeon)):
        teller.clear(dungeon, "rooms")
        subjects.relist(world, f"way into {id}", ())
        return
    chance = teller.chance(id, "rooms")
    if not rooms(world, dungeon):
        plan = _plan(chance)
        marks = ["entrance", *["middle"] * (len(plan) - 2), "heart"]
        # The first rooms show what the dice said of the place. Those beyond may be older, and forgotten.
        its = teller.tags(dungeon)
        dice = {"foundations"} & its or {"in use"} & its
        shown = [dice] * _SHOWING + [set()] * (len(plan) - _SHOWING)
        made = [
            teller.new("room", dungeon.hex, marks=[mark, *more], parent=id, part="rooms", room=room)
            for room, mark, more in zip(plan, marks, shown, strict=True)
        ]
        for room in made:
            other = chance.pick([other for other in made if other is not room])
            teller.told(subjects.change(world, room.id, cast={"place": id, "room": other.id}), only=dice)
        subjects.relist(world, f"way into {id}", [made[0].id])
        teller.introduce(id, "rooms", "The way in is by {}.", made[:1])
    _station(teller, id)


def _station(teller: Teller, id: str) -> None:
    """Say in which rooms its guard, trap and prize are, and whoever holds it."""
    world, dungeon = teller.world, subjects.the(teller.world, id)
    all_rooms = rooms(world, dungeon)
    inner = teller.chance(id, "stations").shuffled(all_rooms[1:-1]) or all_rooms
    places = {"guard": inner[0], "trap": inner[-1], "prize": all_rooms[-1], "resident": inner[0]}
    said = {part: text.format(dungeon.link) for part, text in _HELD.items() if part in dungeon.drawn}
    if chief := next((dungeon.cast[slot] for slot in ("keeper", "band", "monster") if slot in dungeon.cast), ""):
        said["resident"] = f"This is the usual haunt of [[#{chief}]]."
    for room in all_rooms:
        facts = [fact for fact in room.facts if fact.key not in places or fact.kept]
        old = {fact.key: fact for fact in room.facts}
        for part, text in said.items():
            if places[part] is room and not (part in old and old[part].kept):
                facts.append(Fact(part, text, "learned", part in old and old[part].known))
        subjects.change(world, room.id, facts=tuple(facts))


def _plan(chance: Chance) -> list[Room]:
    """A loop of rooms on a grid, and others off it, numbered outwards from the way in."""
    count = 5 + chance.below(5)
    cells = list(chance.pick([loop for loop in _LOOPS if len(loop) < count]))
    joined: dict[Cell, set[Cell]] = {cell: {cells[i - 1], cells[(i + 1) % len(cells)]} for i, cell in enumerate(cells)}
    while len(cells) < count:
        beside = [(cell, (cell[0] + x, cell[1] + y)) for cell in cells for x, y in STEPS.values()]
        old, new = chance.pick([(old, new) for old, new in beside if new not in joined and _fits([*cells, new])])
        cells.append(new)
        joined[old].add(new)
        joined[new] = {old}
    # The way in is on the south side, from which nothing else is drawn.
    order = [chance.pick([cell for cell in cells if cell[1] == max(y for _, y in cells)])]
    for cell in order:
        order += [other for other in sorted(joined[cell]) if other not in order]
    return [
        Room(
            number,
            (cell[0] - order[0][0]) * PITCH,
            (cell[1] - order[0][1]) * PITCH,
            chance.pick((3, 3, 5, 5, 7 if number == count else 5)),
            chance.pick((3, 3, 5)),
            {
                way: order.index(other) + 1
                for way, (x, y) in STEPS.items()
                if (other := (cell[0] + x, cell[1] + y)) in joined[cell]
            },
        )
        for number, cell in enumerate(order, 1)
    ]


def _fits(cells: list[Cell]) -> bool:
    columns, rows = ({cell[axis] for cell in cells} for axis in (0, 1))
    return len(columns) <= _COLUMNS and len(rows) <= _ROWS
