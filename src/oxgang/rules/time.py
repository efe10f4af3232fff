"""Passing time: dawns with their weather and upkeep, and the watches in between."""

from collections import Counter

from msgspec.structs import replace

from oxgang import words
from oxgang.rules import encounters, weather
from oxgang.rules.prices import keys_of
from oxgang.rules.rulebook import Rulebook
from oxgang.rules.scene import Scene
from oxgang.rules.wilds import days
from oxgang.world import clock
from oxgang.world.party import plus
from oxgang.world.things import Water

_DAYS_OF_WATER = 3


def turn(book: Rulebook) -> int:
    """The minutes that a Turn takes. A survey takes `book.pack.watch`."""
    return book.house.turn_hours * clock.HOUR


def spend(scene: Scene, minutes: int, *, until_halted: bool = False) -> None:
    """Move the acting group's clock on. All time passes here, from one moment that matters to the next."""
    end = scene.group.now + minutes
    drink(scene)
    days.fall_due(scene, scene.group.now)
    while (now := scene.group.now) < end and not (until_halted and scene.halted):
        then = min(end, _next_moment(scene, now))
        scene.world.put_group(replace(scene.group, time=clock.hours(then)))
        _strike(scene, then)


def _next_moment(scene: Scene, now: int) -> int:
    book = scene.world.book
    watch = now + book.pack.watch - (now - clock.DAWN) % book.pack.watch
    return min(next((time for time, _ in encounters.due(book, now, watch)), watch), days.next_due(scene) or watch)


def _strike(scene: Scene, now: int) -> None:
    """Whatever happens at this moment."""
    world, book = scene.world, scene.world.book
    if (now - clock.DAWN) % book.pack.watch == 0:
        encounters.check(scene, "watch")
        if book.pack.is_night(now - 1):
            encounters.check(scene, "night")
    for _, meeting in encounters.due(book, now - 1, now):
        encounters.chance(scene, meeting, keys_of(book, scene.here))
    if now % clock.DAY == clock.DAWN:
        weather.reach_dawn(world, scene.dice, now)
        if book.house.upkeep and (lacked := _eat(scene)):
            scene.short.setdefault(scene.group.name, Counter()).update(lacked)
        drink(scene)
        encounters.check(scene, "dawn")
    days.fall_due(scene, now)


def shortfalls(scene: Scene) -> list[str]:
    """One warning for each group that went short, however many dawns the action took."""
    warnings = []
    for name, short in scene.short.items():
        lacking = words.listing([f"{words.counted(meals, 'meal')} of {what}" for what, meals in short.items()])
        warnings.append(f"{words.capital(name)}: short of {lacking} at dawn.")
    return warnings


def camp(scene: Scene) -> None:
    encounters.check(scene, "camp")
    spend(scene, clock.next_dawn(scene.group.now) - scene.group.now)
    scene.world.put_group(replace(scene.group, marched=0))


def drink(scene: Scene) -> None:
    """Under the house rule, fill the group's skins at known fresh water. A marsh is not fresh."""
    book = scene.world.book
    if book.house.drink_at_water and any(isinstance(one, Water) and one.body != "marsh" for one in scene.here.known):
        group = scene.group
        room = _DAYS_OF_WATER * len(group.members) * book.pack.upkeep.get("water", 0) - group.goods.get("water", 0)
        scene.world.put_group(replace(group, goods=plus(group.goods, {"water": max(0, room)})))


def _eat(scene: Scene) -> dict[str, int]:
    """Feed the group, and return the meals that it lacked."""
    group = scene.group
    needs = {what: each * len(group.members) for what, each in scene.world.book.pack.upkeep.items()}
    scene.world.put_group(replace(group, goods=plus(group.goods, {what: -need for what, need in needs.items()})))
    return {what: need - group.goods.get(what, 0) for what, need in needs.items() if group.goods.get(what, 0) < need}
