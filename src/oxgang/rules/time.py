"""Passing time: dawns with their weather and upkeep, and the watches in between."""

from collections import Counter

from msgspec.structs import replace

from oxgang import words
from oxgang.rules import encounters, weather
from oxgang.rules.scene import Scene
from oxgang.world import clock
from oxgang.world.party import packed


def pass_time(scene: Scene, hours: int) -> None:
    world = scene.world
    end = scene.group.time + hours
    while (watch := clock.next_watch(scene.group.time)) <= end:
        world.put_group(replace(scene.group, time=watch))
        encounters.check(scene, "watch")
        if clock.is_night(watch - 1):
            encounters.check(scene, "night")
        if clock.hour(watch) == clock.DAWN:
            weather.reach_dawn(world, scene.dice, watch)
            if world.book.house.upkeep and (lacked := _eat(scene)):
                scene.short.setdefault(scene.group.name, Counter()).update(lacked)
    world.put_group(replace(scene.group, time=end))


def shortfalls(scene: Scene) -> list[str]:
    """One warning for each group that went short, however many dawns the action took."""
    warnings = []
    for name, short in scene.short.items():
        lacking = words.listing([f"{words.counted(meals, 'meal')} of {what}" for what, meals in short.items()])
        warnings.append(f"{words.capital(name)}: short of {lacking} at dawn.")
    return warnings


def camp(scene: Scene) -> None:
    encounters.check(scene, "camp")
    pass_time(scene, clock.next_dawn(scene.group.time) - scene.group.time)
    scene.world.put_group(replace(scene.group, marched=0))


def _eat(scene: Scene) -> dict[str, int]:
    """Feed the group, and return the meals that it lacked."""
    group = scene.group
    mouths = len(group.members)
    scene.world.put_group(replace(group, pack=packed(group.pack, {"food": -mouths, "water": -mouths})))
    return {what: mouths - group.pack.get(what, 0) for what in ("food", "water") if group.pack.get(what, 0) < mouths}
