"""Foraging, hunting, and whatever else a pack or a referee gives a group to do."""

from msgspec.structs import replace

from oxgang import words
from oxgang.dice.source import Dice
from oxgang.errors import Refusal
from oxgang.rules import time
from oxgang.rules.pack import Activity, Keys
from oxgang.rules.prices import keys_of
from oxgang.rules.rulebook import Rulebook
from oxgang.rules.scene import Scene
from oxgang.world.party import Group, plus


def named(book: Rulebook, word: str) -> Activity:
    aliases = {words.fold(alias): one.name for one in book.activities.values() for alias in one.also}
    return book.activities[words.match(word, book.activities, "activity", aliases)]


def why_not(activity: Activity, group: Group) -> str:
    if activity.once_a_day and group.did_today(_deed(activity)):
        return f"A group can {activity.name} once a day. Try again after dawn."
    if lacking := [f"{amount} {what}" for what, amount in activity.takes.items() if group.goods.get(what, 0) < amount]:
        return f"To {activity.name} takes {words.listing(lacking)}, and the pack has less. Add some first."
    return ""


def yields(activity: Activity, group: Group) -> dict[str, str]:
    """The dice for each thing that it gives, for a group of this size."""
    return {what: dice[min(max(len(group.members), 1), len(dice)) - 1] for what, dice in activity.gives.items()}


def succeeds(dice: Dice, activity: Activity, keys: Keys, bonus: int) -> bool:
    checked = activity.on or activity.dc
    return not checked or activity.roll(dice, words.capital(activity.name), keys, bonus)


def perform(scene: Scene, activity: Activity) -> dict[str, int] | None:
    """What the acting group gained, or None if its check failed."""
    world, group, gained = scene.world, scene.group, None
    if cause := why_not(activity, group):
        raise Refusal(cause)
    if succeeds(scene.dice, activity, keys_of(world.book, scene.here), group.travel.bonus):
        rolls = yields(activity, group).items()
        gained = {what: max(0, scene.dice.amount(words.capital(what), dice)) for what, dice in rolls}
    group = group.having_done(_deed(activity)) if activity.once_a_day else group
    world.put_group(replace(group, goods=plus(group.goods, {what: -some for what, some in activity.takes.items()})))
    time.spend(scene, activity.minutes)
    world.put_group(replace(scene.group, goods=plus(scene.group.goods, gained or {})))
    return gained


def _deed(activity: Activity) -> str:
    return f"did {activity.name}"
