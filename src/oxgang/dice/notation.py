"""Dice as they are written: d6, 2d6+1, d66, d%, 3d6x10, 4d6kh3, d6!, 4dF."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import Struct

from oxgang import limits, words
from oxgang.dice.handful import Handful
from oxgang.errors import Refusal

_TERM = re.compile(
    r"(?P<sign>[-+])(?:(?P<count>[0-9]*)[dwktкд](?P<die>[0-9]+|%|f)(?P<explodes>!!?|[xe](?![0-9]))?"
    r"(?:(?P<keep>[kd][hl]?)(?P<some>[0-9]*))?|(?P<number>[0-9]+))(?:[x*](?P<times>[0-9]+))?"
)
_DIGIT_DICE = {"66": (10, 1), "666": (100, 10, 1)}
_IN_WORDS = {
    r"[ ,]*(k)eep *(?:the *)?(?:high(?:est)?|best) *": r"\1h",
    r"[ ,]*(k)eep *(?:the *)?(?:low(?:est)?|worst) *": r"\1l",
    r"[ ,]*(d)rop *(?:the *)?(?:high(?:est)?|best) *": r"\1h",
    r"[ ,]*(d)rop *(?:the *)?(?:low(?:est)?|worst) *": r"\1l",
    r"^[12]?(d[0-9]+)(.*?) *(?:with )?dis(?:adv(?:antage)?)?\b": r"2\1kl\2",
    r"^[12]?(d[0-9]+)(.*?) *(?:with )?adv(?:antage)?\b": r"2\1kh\2",
    r" *explod(?:ing|es?)": "!",
    r" +([kd][hl])": r"\1",
}


class Notation(Struct, frozen=True):
    """Each die's sides and what its face is multiplied by, so that d66 is two d6 worth 10 and 1."""

    sides: tuple[int, ...]
    worth: tuple[int, ...]
    constant: int
    digits: bool
    handfuls: tuple[Handful, ...] = ()
    """All the dice again, if any are more than added up. These then say what they come to."""

    def total(self, faces: Sequence[int]) -> int:
        if self.handfuls:
            return self.read(iter(faces))
        if len(faces) == 1 and self.worth:
            return self.constant + self.worth[0] * faces[0]
        return self.constant + sum(map(int.__mul__, self.worth, faces))

    def read(self, faces: Iterator[int]) -> int:
        """The total of one throw, taking from `faces` as many as that was."""
        if self.handfuls:
            return self.constant + sum(handful.total(faces) for handful in self.handfuls)
        return self.constant + sum(map(int.__mul__, self.worth, faces))

    @property
    def explodes(self) -> bool:
        return any(handful.explodes for handful in self.handfuls)

    @property
    def lowest(self) -> int:
        if self.handfuls:
            return self.constant + sum(handful.bounds[0] for handful in self.handfuls)
        return self.total([1 if worth > 0 else sides for sides, worth in zip(self.sides, self.worth, strict=True)])

    @property
    def span(self) -> int:
        if self.handfuls:
            return 1 + self.constant + sum(handful.bounds[1] for handful in self.handfuls) - self.lowest
        return 1 + sum((sides - 1) * abs(worth) for sides, worth in zip(self.sides, self.worth, strict=True))

    def totals(self) -> list[int]:
        """Every total that can come up, lowest first. The work grows with `span`."""
        if all(abs(worth) == 1 for worth in self.worth) and not self.explodes:
            return list(range(low := self.lowest, low + self.span))
        plain = (range(worth, worth * (sides + 1), worth) for sides, worth in zip(self.sides, self.worth, strict=True))
        found = {self.constant}
        for part in [list(handful.ways()) for handful in self.handfuls] or plain:
            found = {total + more for total in found for more in part}
        return sorted(found)


def tidied(text: str) -> str:
    """In small letters, with no spaces, and with "keep highest" and the like as their marks."""
    text = text.strip().lower().replace("×", "x").replace("−", "-").replace("–", "-")
    for said, mark in _IN_WORDS.items() if re.search("[a-z]{2}", text) else ():
        text = re.sub(said, mark, text)
    return re.sub(r"\s*([-+x*])\s*", r"\1", text)


def looks_like_dice(text: str) -> bool:
    """Whether it is meant as a roll, sound or not, rather than as a name."""
    if re.fullmatch(r"[-+0-9d%x×* ]*[0-9%][-+0-9d%x×* ]*", text.lower()):
        return True
    rest = tidied(text[: limits.NOTATION_LENGTH])
    return re.fullmatch(r"[-+]?[0-9]*(?:[dwktкд][0-9%]|df)(?:[-+*!<>=0-9%dkhlxef]|[wtкд][0-9])*", rest) is not None


@lru_cache(maxsize=1024)
def parse(text: str) -> Notation:
    wrong = Refusal(
        f"{words.quoted(text)} is not a roll. Write dice as in d6, 2d6+1, d66, d100 or 3d6x10; or 4d6kh3, d6! or 4dF."
    )
    if len(text) > limits.NOTATION_LENGTH:
        raise wrong
    rest = tidied(text)
    rest = rest if rest.startswith(("+", "-")) else f"+{rest}"
    handfuls: list[Handful] = []
    constant, digits = 0, False
    while rest:
        if not (term := _TERM.match(rest)):
            raise wrong
        rest = rest[term.end() :]
        factor, count, die = int(f"{term['sign']}{term['times'] or 1}"), int(term["count"] or 1), term["die"]
        if max(abs(factor), int(term["number"] or 0)) > limits.AMOUNT:
            raise Refusal(f"{words.quoted(text)} has too large a number. The most is {limits.AMOUNT:,}.")
        if term["number"]:
            constant += factor * int(term["number"])
            continue
        places = _DIGIT_DICE.get(die, (1,))
        faces = 6 if die in _DIGIT_DICE else {"%": 100, "f": 3}.get(die) or int(die)
        if sum(handful.count for handful in handfuls) + count * len(places) > limits.DICE:
            raise Refusal(f"{words.quoted(text)} rolls too many dice. The most is {limits.DICE:,}.")
        if not 1 <= faces <= limits.SIDES or count == 0 or factor == 0:
            raise Refusal(
                f"{words.quoted(text)} cannot be rolled. Roll at least one die of 1 to {limits.SIDES:,} sides."
            )
        digits = die in _DIGIT_DICE and not handfuls and not rest and count == 1
        if die not in _DIGIT_DICE:
            handfuls.append(_handful(text, term, count, faces, factor))
        elif term["keep"] or term["explodes"]:
            raise Refusal(f"A d{die} is read digit by digit, so it cannot be kept or explode. Roll it plain.")
        else:
            handfuls += [Handful(1, 6, 1, factor * place) for place in places] * count
    sides = tuple(handful.sides for handful in handfuls for _ in range(handful.count))
    worth = tuple(handful.worth for handful in handfuls for _ in range(handful.count))
    return Notation(sides, worth, constant, digits, () if all(one.plain for one in handfuls) else tuple(handfuls))


def _handful(text: str, term: re.Match[str], count: int, sides: int, worth: int) -> Handful:
    keep, some, fate = term["keep"] or "", int(term["some"] or 1), term["die"] == "f"
    kept = some if keep.startswith("k") else count - some if keep else count
    if not 1 <= kept <= count:
        raise Refusal(f"{words.quoted(text)} would keep {kept} of {count}. Keep from 1 to {count}, as in 4d6kh3.")
    if term["explodes"] and (fate or sides == 1):
        raise Refusal(f"{words.quoted(text)} cannot explode. Leave out the mark, or use a d2 or larger.")
    if term["explodes"] not in (None, "!!") and keep and kept < count:
        raise Refusal(
            f"Games differ on what {words.quoted(text)} keeps. To count a die and its explosions as one, write !!."
        )
    return Handful(count, sides, kept, worth, keep in ("kl", "dh"), bool(term["explodes"]), -1 if fate else 1)


def parse_faces(text: str, *, signed: bool = False) -> list[int]:
    """Faces as typed at the table: 1,4,3 or 1 4 3, with or without brackets round a handful. `signed` is for +,0,-."""
    signs = {"+": "1", "+1": "1", "-": "-1", "−": "-1", "-1": "-1"} if signed else {}
    typed = [part for part in re.split(r"[\s,;()]+", text) if part]
    for part in typed:
        if part not in signs and not re.fullmatch(r"[0-9]{1,9}", part):
            raise Refusal(f"{words.quoted(part)} is not the face of a die. Give whole numbers, as in 1,4,3.")
    return [int(signs.get(part, part)) for part in typed]
