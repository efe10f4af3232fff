"""What a group meets: by the pack's chances, and by the referee's own tables at their moments."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from oxgang import words
from oxgang.dice.source import Dice
from oxgang.dice.table import REGION, Moment, Table
from oxgang.errors import in_confidence, withheld
from oxgang.rules.audience import has_referee
from oxgang.rules.lore import in_play, subjects
from oxgang.rules.pack import Keys, Meeting
from oxgang.rules.rulebook import Rulebook, Stopped
from oxgang.rules.scene import Scene, Sighted
from oxgang.rules.wilds import tolls
from oxgang.world import clock
from oxgang.world.things import Encounter

_NOTHING = ("", "–", "—", "none", "nothing", "nothinghappens", "noencounter")


def due(book: Rulebook, since: int, until: int) -> Iterator[tuple[int, Meeting]]:
    """Each of the pack's checks for an encounter that falls after `since` and by `until`, with its time."""
    if book.house.encounters:
        for hour in range(since // clock.HOUR + 1, until // clock.HOUR + 1):
            time = hour * clock.HOUR
            yield from ((time, meeting) for meeting in book.pack.meetings if meeting.is_due(time))


def chance(scene: Scene, meeting: Meeting, keys: Keys) -> None:
    if meeting.roll(scene.dice, "Encounter", keys, hidden=_is_hidden(scene)):
        meet(scene)


def events_due(book: Rulebook, marched: int, time: int, minutes: int) -> int:
    """How many events to roll for a move of `minutes` that sets off at `time`, with so much `marched` already."""
    pack = book.pack
    if not book.house.encounters or not pack.events.table:
        return 0
    ends = range(time + pack.watch - marched % pack.watch, time + minutes + 1, pack.watch)
    return sum(pack.events.at_night if pack.is_night(end - 1) else 1 for end in ends)


def roll_event(book: Rulebook, dice: Dice) -> str | None:
    """What befalls a group in a watch of travel. None is an encounter."""
    row = book.roll(dice, book.pack.table_key(book.pack.events.table))
    return None if row.key == "encounter" else row.text


def event(scene: Scene) -> tuple[str, ...]:
    if (text := roll_event(scene.world.book, scene.dice)) is None:
        meet(scene)
    return (text,) if text and not _is_nothing(text) else ()


def meet(scene: Scene) -> None:
    """The pack's chance has come up: the acting group meets someone, here and now."""
    from oxgang.rules.wilds import meeting

    group = scene.group
    _record(scene, meeting.meet(in_play.teller(scene), group.hex, group.now, f"{scene.number}/{len(scene.encounters)}"))
    scene.halted = True


def check(scene: Scene, when: str, *kinds: str) -> None:
    """Roll each table attached to this moment, if it is for any place, for here, or for one of `kinds`."""
    book = scene.world.book
    if when == "enter":
        scene.encounters = [_brought_along(scene, met) for met in scene.encounters]
    for moment, table in book.attached:
        if moment.when != when or not _is_for(scene, moment.only, kinds):
            continue
        hidden = _is_hidden(scene)
        with in_confidence(withheld("One of the referee's own rolls went wrong.") if hidden else None):
            text = _roll(scene, moment, table, hidden=hidden)
        if not _is_nothing(text):
            _record(scene, Encounter(name=table.name, text=text))


def _is_for(scene: Scene, only: str, kinds: Sequence[str]) -> bool:
    """Whether a table that is `only` for somewhere is for here."""
    here = scene.here
    if only.startswith(REGION):
        return any(here.label in one.extent for one in subjects.called(scene.world, only.removeprefix(REGION)))
    return not only or words.find(only, (here.terrain, *kinds, *["road"] * here.has_known_road)) is not None


def _is_hidden(scene: Scene) -> bool:
    """With no referee to show it, a solo player has to see an encounter at once."""
    return has_referee(scene.world)


def _is_nothing(text: str) -> bool:
    return words.fold(text).rstrip(".") in _NOTHING


def _record(scene: Scene, encounter: Encounter) -> None:
    label = scene.group.hex
    if scene.world.book.house.encounters:
        tolls.pay(scene, encounter.text)
        encounter = replace(encounter, text=tolls.worded(encounter.text, scene.group.name))
    scene.encounters.append(Sighted(label, scene.world.add(label, encounter, known=not _is_hidden(scene))))


def _roll(scene: Scene, moment: Moment, table: Table, *, hidden: bool) -> str:
    most, sides = moment.odds()
    # The zero makes it one die of 66 sides, not tens and units.
    die = f"d0{sides}" if sides in (66, 666) else f"d{sides}"
    if most < sides and scene.dice.amount(f"{table.name}, {most} in {sides}", die, hidden=hidden) > most:
        return ""
    try:
        return scene.world.book.roll(scene.dice, table.key, hidden=hidden).text
    except Stopped as stopped:
        # An action done again rolls the same dice, so refusing it would hold the party here for good.
        return str(stopped)


def _brought_along(scene: Scene, met: Sighted) -> Sighted:
    """What a group meets between two hexes belongs to the one in which it stops."""
    world, label = scene.world, scene.group.hex
    if met.hex == label:
        return met
    world.put(world.hex(met.hex).without(met.thing))
    return Sighted(label, world.add(label, replace(met.thing, id=""), known=met.thing.known))
