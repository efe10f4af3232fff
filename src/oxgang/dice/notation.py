"""Dice as they are written: d6, 2d6+1, d66, d%, 3d6x10."""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from oxgang import limits, words
from oxgang.errors import Refusal

_TERM = re.compile(r"([-+])(?:([0-9]*)d([0-9]+|%)|([0-9]+))(?:[x*]([0-9]+))?")
_DIGIT_DICE = {"66": (10, 1), "666": (100, 10, 1)}


class Notation(Struct, frozen=True):
    """Each die's sides and what its face is multiplied by, so that d66 is two d6 worth 10 and 1."""

    sides: tuple[int, ...]
    worth: tuple[int, ...]
    constant: int
    digits: bool

    def total(self, faces: Sequence[int]) -> int:
        return self.constant + sum(map(int.__mul__, self.worth, faces))

    @property
    def span(self) -> int:
        return 1 + sum((sides - 1) * abs(worth) for sides, worth in zip(self.sides, self.worth, strict=True))

    def totals(self) -> list[int]:
        """Every total that can come up, lowest first. The work grows with `span`."""
        if all(abs(worth) == 1 for worth in self.worth):
            low = self.total([1 if worth > 0 else sides for sides, worth in zip(self.sides, self.worth, strict=True)])
            return list(range(low, low + self.span))
        found = {self.constant}
        for sides, worth in zip(self.sides, self.worth, strict=True):
            found = {total + face * worth for total in found for face in range(1, sides + 1)}
        return sorted(found)


@lru_cache(maxsize=1024)
def parse(text: str) -> Notation:
    wrong = Refusal(f"{words.quoted(text)} is not a roll. Write dice as in d6, 2d6+1, d66, d100 or 3d6x10.")
    if len(text) > limits.NOTATION_LENGTH:
        raise wrong
    rest = re.sub(r"\s*([-+x*])\s*", r"\1", text.strip().lower().replace("×", "x").replace("−", "-").replace("–", "-"))
    rest = rest if rest.startswith(("+", "-")) else f"+{rest}"
    sides: list[int] = []
    worth: list[int] = []
    constant, digits = 0, False
    while rest:
        if not (term := _TERM.match(rest)):
            raise wrong
        rest = rest[term.end() :]
        sign, count, die, number, times = term.groups()
        factor = int(f"{sign}{times or 1}")
        if max(abs(factor), int(number or 0)) > limits.AMOUNT:
            raise Refusal(f"{words.quoted(text)} has too large a number. The most is {limits.AMOUNT:,}.")
        if number:
            constant += factor * int(number)
            continue
        places = _DIGIT_DICE.get(die, (1,))
        faces = 6 if die in _DIGIT_DICE else 100 if die == "%" else int(die)
        if len(sides) + int(count or 1) * len(places) > limits.DICE:
            raise Refusal(f"{words.quoted(text)} rolls too many dice. The most is {limits.DICE:,}.")
        if not 1 <= faces <= limits.SIDES or int(count or 1) == 0 or factor == 0:
            raise Refusal(
                f"{words.quoted(text)} cannot be rolled. Roll at least one die of 1 to {limits.SIDES:,} sides."
            )
        digits = die in _DIGIT_DICE and not sides and not rest and int(count or 1) == 1
        sides += [faces] * len(places) * int(count or 1)
        worth += [factor * place for place in places] * int(count or 1)
    return Notation(tuple(sides), tuple(worth), constant, digits)


def parse_faces(text: str) -> list[int]:
    """Faces as typed at the table: 1,4,3 or 1 4 3, with or without brackets round a handful."""
    typed = [part for part in re.split(r"[\s,;()]+", text) if part]
    for part in typed:
        if not re.fullmatch(r"[0-9]{1,9}", part):
            raise Refusal(f"{words.quoted(part)} is not the face of a die. Give whole numbers, as in 1,4,3.")
    return [int(part) for part in typed]
