"""A hex's thread: the one story of which its trails and clues are signs, and its next secret the end."""

from oxgang.rules.lore import subjects
from oxgang.rules.lore.teller import Teller
from oxgang.world.subject import Fact, Subject
from oxgang.world.things import Clue, Find, Secret, Thing, Trail

_SIGNS = {
    "marker": "marker",
    "old campsite": "campsite",
    "kill-site": "killsite",
    "half-buried cache": "cache",
    "trackway": "trackway",
    "unburied remains": "remains",
}
_TELLS = ("first", "then", "last")
_LAIRS_WITHIN = 3


def line(teller: Teller, label: str, thing: Thing, salt: str) -> str:
    """What is said of a trail, clue or find that has just turned up. `salt` tells it from others in the hex."""
    if isinstance(thing, Find):
        return _find(teller, label, thing, salt)
    assert isinstance(thing, Trail | Clue)
    thread = current(teller, label)
    kind = _SIGNS.get(thing.name, "") if isinstance(thing, Clue) else "trail"
    tell = next((tell for tell in _TELLS if tell in thread.lines), "") if isinstance(thing, Clue) else ""
    sign = thread.lines.get(kind) or teller.line(thread, "sign", {kind}, salt)
    subjects.change(teller.world, thread.id, lines={k: v for k, v in thread.lines.items() if k not in (kind, tell)})
    return f"{sign} {thread.lines.get(tell, '')}".strip()


def current(teller: Teller, label: str) -> Subject:
    """The thread of the secret that waits in a hex, or else the one begun there, or else a new one."""
    world = teller.world
    waiting = [thing for thing in world.hex(label).things if isinstance(thing, Secret) and thing.waits_for == "explore"]
    end = subjects.get(world, waiting[0].subject) if waiting else None
    if end and (its_own := subjects.get(world, end.cast.get("thread", ""))):
        return its_own
    if begun := subjects.under(world, f"thread {label}"):
        return begun[0]
    if waiting and (waiting[0].title or waiting[0].text):
        goal = {"goal": teller.stand_for(label, waiting[0]).id} if waiting[0].title else {}
        thread = teller.told(teller.new("thread", label, marks=["keyed"], cast=goal), only={"keyed"})
    else:
        thread = _begin(teller, label)
    subjects.relist(world, f"thread {label}", [thread.id])
    return thread


def lead_to(teller: Teller, secret: Subject) -> Subject:
    """Make a secret the end of its hex's thread, or of a new one."""
    world, heading = teller.world, f"thread {secret.hex}"
    assert secret.hex is not None
    thread = next(iter(subjects.under(world, heading)), None) or _begin(teller, secret.hex)
    subjects.relist(world, heading, ())
    subjects.change(world, thread.id, parent=secret.id, part="thread")
    subjects.with_facts(world, secret.id, Fact("thread", f"Every sign of {thread.link} leads here.", part="thread"))
    return subjects.change(world, secret.id, cast=secret.cast | {"thread": thread.id})


def end(teller: Teller, label: str, secret: Subject | None) -> None:
    """A secret has been found, so the hex's next sign is of something new."""
    if secret and "thread" not in secret.cast and subjects.listed(teller.world, f"thread {label}"):
        lead_to(teller, secret)
    subjects.relist(teller.world, f"thread {label}", ())


def _begin(teller: Teller, label: str) -> Subject:
    """Of what lairs near by, if anything does whose signs the campaign has not yet followed."""
    world, nearby = teller.world, teller.nearby(label)
    for slot in ("brute", "rivals"):
        near = next(iter(nearby.fitting(slot)), None)
        if near and near.distance <= _LAIRS_WITHIN and not subjects.under(world, f"signs of {near.site.subject}"):
            thread = teller.told(teller.new("thread", label, marks=[slot]), only={slot})
            subjects.relist(world, f"signs of {near.site.subject}", [thread.id])
            return thread
    return teller.told(teller.new("thread", label))


def _find(teller: Teller, label: str, find: Find, salt: str) -> str:
    what = find.items[0].what if find.items else ""
    here = Subject("find", "place", "", label)
    lay = teller.line(here, "find", {what, find.type}, salt)
    use = teller.line(here, "use", {what}, salt) or teller.line(here, "use", {f"other {find.type}"}, salt)
    return f"{lay} {use}".strip()
