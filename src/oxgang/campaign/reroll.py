"""Changing one roll of the latest entry, by playing its command again from the world as it was."""

from oxgang import words
from oxgang.campaign.entry import Entry
from oxgang.campaign.storage.store import Store
from oxgang.dice.source import Roll
from oxgang.dice.table import spans
from oxgang.errors import Refusal
from oxgang.rules.audience import Audience
from oxgang.rules.picking import picked

__all__ = ["first_try", "open_to", "picked", "rewind", "same_dice", "which"]

_ANY_TIME = "To roll what a hex holds again, add --hex."


def first_try(store: Store, entry: Entry) -> int:
    """The number of the entry with which a run of rerolls began, `entry` being the last of them."""
    while entry.replaces is not None and (earlier := store.entries(1, entry.number, brief=True)):
        entry = earlier[0]
    return entry.number


def rewind(store: Store, entry: Entry) -> dict[str, bytes | None]:
    """The records as they were before `entry`, and before each entry that it replaced."""
    old: dict[str, bytes | None] = {}
    for number in reversed(range(first_try(store, entry), entry.number + 1)):
        old |= store.changes(number)
    return old


def open_to(entry: Entry, audience: Audience) -> list[int]:
    """The indexes of the rolls that `audience` may see, and so change."""
    public = [index for index, roll in enumerate(entry.rolls) if entry.public and not roll.hidden]
    return audience.secret(list(range(len(entry.rolls))), public)


def which(entry: Entry, typed: int | str, audience: Audience) -> int:
    """The index of the roll meant by a name, or by a number counted from 1 among those that the asker can see."""
    rolls, visible = entry.rolls, open_to(entry, audience)
    if not visible:
        raise Refusal(
            "The latest entry rolled no dice. Only the latest can be rerolled: undo back to the one you mean.",
            terminal=_ANY_TIME,
            page="What a hex holds can be rolled again from its panel.",
        )
    if isinstance(typed, int) or typed.strip().lstrip("-").isdecimal():
        return visible[words.whole(typed, "the roll", 1, len(visible)) - 1]
    names = [rolls[index].name for index in visible]
    keys = {words.fold(rolls[index].table): rolls[index].name for index in visible if rolls[index].table}
    try:
        name = words.match(typed, dict.fromkeys(names), "roll in the latest entry called", keys)
    except Refusal as refusal:
        raise Refusal(f"{refusal} The clock has moved on from earlier entries.", terminal=_ANY_TIME) from None
    numbers = [number for number, other in enumerate(names, 1) if other == name]
    if len(numbers) > 1:
        raise Refusal(f"{name} was rolled {len(numbers)} times. Say which by its number: {spans(numbers)}.")
    return visible[numbers[0] - 1]


def same_dice(entry: Entry, undone: tuple[Roll, ...], audience: Audience) -> bool:
    """Whether `entry` rolled just what had been `undone`, as an action done again does. That looks like a fault."""
    seen = (entry.rolls[index] for index in open_to(entry, audience))
    return entry.rolls == undone and any(roll.faces and roll.how == "rolled" and not roll.aside for roll in seen)
