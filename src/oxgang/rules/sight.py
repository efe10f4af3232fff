"""What a group learns just by being somewhere."""

from msgspec.structs import replace

from oxgang.rules.scene import Sighted, World
from oxgang.world.hex import Hex
from oxgang.world.things import Reveal, Site, Thing


def uncover(hex: Hex, *by: Reveal) -> tuple[Hex, list[Thing]]:
    """`hex` with all that was waiting on one of these made known, and what that was."""
    learned = []
    for thing in (thing for thing in hex.things if thing.reveal in by):
        # A keyed thing stays obvious until its hex is surveyed, so that hiding it by then only puts it back.
        obvious = thing.keyed and thing.reveal == "entry" and not hex.surveyed
        hex = hex.changing(now := replace(thing, known=True, reveal="entry" if obvious else ""))
        if not thing.known:
            learned.append(now)
    return hex, learned


def enter(world: World, label: str, *, arriving: bool = True) -> list[Sighted]:
    """Mark a hex visited and those round it seen. Returns what was obvious in the hex itself, or has changed there."""
    here, obvious = uncover(world.hex(label), "sight", "entry")
    for site in [thing for thing in here.things if isinstance(thing, Site) and thing.was]:
        here = here.changing(changed := replace(site, was=None))
        obvious += [changed] * site.known
    world.put(replace(here, seen=True, charted=True, visited=True, hidden_again=False))
    look_round(world, label, arriving=arriving)
    return [Sighted(label, thing) for thing in obvious]


def look_round(world: World, label: str, *, arriving: bool = False) -> None:
    """A group that was here already does not see again what the referee has hidden."""
    for near in world.grid.within(label, world.book.house.sight):
        if (hex := world.get(near)) and not hex.seen and (arriving or not hex.hidden_again):
            world.put(replace(uncover(hex, "sight")[0], seen=True))
