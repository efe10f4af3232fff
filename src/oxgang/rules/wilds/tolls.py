"""What a row costs or gives: it may end with "Costs: 2 hours, 1 food." or "Gives: 3 fuel."."""

import re

from msgspec.structs import replace

from oxgang import limits, words
from oxgang.rules.scene import Scene
from oxgang.world import clock
from oxgang.world.party import plus

_CLAUSE = re.compile(r"\b(Costs|Gives): ([^.:]+)")
_AMOUNT = re.compile(r"([0-9]{1,6}) (.+)")
_AND = re.compile(", | and ")
_TIMES = {"minute": 1, "hour": clock.HOUR, "day": clock.DAY}


def pay(scene: Scene, text: str) -> None:
    """Goods change hands at once, and what the pack lacks is not owed. Time is spent when the action is done."""
    for verb, listed in _CLAUSE.findall(text):
        for amount, what in (part.groups() for item in _AND.split(listed) if (part := _AMOUNT.match(item))):
            group, what = scene.group, what.strip()
            if unit := _TIMES.get(what.lower().removesuffix("s")):
                scene.delay = min(scene.delay + int(amount) * unit * (verb == "Costs"), 7 * clock.DAY)
            else:
                what = words.find(what, group.goods) or what[: limits.NAME_LENGTH]
                change = int(amount) if verb == "Gives" else -int(amount)
                scene.world.put_group(replace(group, goods=plus(group.goods, {what: change})))


def worded(text: str, group: str) -> str:
    """With each clause that `pay` settles in full told as a sentence. Any other is the referee's own, and stays."""
    who = "the party" if group == "party" else group

    def sentence(clause: re.Match[str]) -> str:
        verb, listed = clause.groups()
        if not all(_AMOUNT.match(item) for item in _AND.split(listed)):
            return clause[0]
        return f"This costs {who} {listed}" if verb == "Costs" else f"This leaves {who} better off by {listed}"

    return _CLAUSE.sub(sentence, text)
