"""The dice source of play: an earlier entry's rolls where they still apply, then typed faces, then seeded chance."""

import random
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence

from oxgang import words
from oxgang.dice.notation import Notation, parse
from oxgang.dice.source import Dice, How, Roll
from oxgang.dice.table import Row, Table
from oxgang.errors import NeedDie, Refusal


class Roller(Dice):
    """Records every answer in `rolls`.

    With `ask`, running out of typed faces raises NeedDie. With `keeps_hidden`, hidden rolls take no typed face and are
    never asked for, since the name of the die would give the game away.
    """

    def __init__(
        self,
        seed: str | None = None,
        typed: Iterable[int] = (),
        choose: Sequence[str] = (),
        *,
        ask: bool = False,
        keeps_hidden: bool = False,
    ) -> None:
        self.rolls: list[Roll] = []
        # Python promises the same stream in every version for random() alone.
        self._random = random.Random(seed).random
        self._typed = deque(typed)
        self._choose = choose
        self._ask = ask
        self._keeps_hidden = keeps_hidden
        self._kept: dict[tuple[str, str], deque[Roll | None]] = defaultdict(deque)

    def keep(self, rolls: Sequence[Roll], changed: int, to: Roll | None) -> None:
        """Answer with `rolls` wherever the same question comes up, but for one: picked `to`, or rolled afresh."""
        for index, roll in enumerate(rolls):
            self._kept[roll.where, roll.name].append(to if index == changed else roll)

    def settle(self, picked: Roll) -> None:
        self._kept[self.where, picked.name].append(picked)

    def finish(self) -> None:
        if self._typed:
            spare = words.listing([str(face) for face in list(self._typed)[:12]])
            count = words.counted(len(self._typed), "die", "dice")
            used = [f"{roll.name} ({_faces(roll)})" for roll in self.rolls if roll.faces and not roll.aside]
            went = "" if len(used) > 12 else f" It rolled {words.listing(used) or 'no dice'}."
            cause, fix = f"That leaves {count} over ({spare}).", "Check the order of the dice, or give fewer."
            raise Refusal(f"{cause}{went} {fix}", discreet=Refusal(f"{cause} {fix}"))

    def row(self, table: Table, extra: int = 0, *, hidden: bool = False, aside: bool = False) -> Row:
        # A dawn is the same dawn wherever it finds the group, so a reroll that changes the way keeps its weather.
        where = "" if aside else self.where
        kept = self._earlier(table.name, where) if self._kept else None
        if kept and kept.die == table.die and kept.extra == extra and kept.total in table.by_total:
            faces, total, how = kept.faces, kept.total, kept.how
        else:
            notation = table.notation
            faces, how = self._throw(table.name, notation, extra, hidden, aside)
            total = _highest(notation, faces, extra) if extra else notation.total(faces)
        row = table.by_total[total]
        self.rolls.append(
            Roll(table.name, table.die, faces, total, row.text, table.key, extra, (), how, where, hidden, aside)
        )
        return row

    def amount(self, name: str, die: str, *, hidden: bool = False) -> int:
        notation = parse(die)
        if not notation.sides:
            return notation.constant
        kept = self._earlier(name, self.where) if self._kept else None
        how: How
        if kept and kept.how == "picked" and kept.die == die:
            faces, total, how = kept.faces, kept.total, kept.how
        elif kept and kept.faces and not kept.table and _same_dice(parse(kept.die), notation):
            faces, total, how = kept.faces, notation.total(kept.faces), kept.how
        else:
            faces, how = self._throw(name, notation, 0, hidden, False)
            total = notation.total(faces)
        self.rolls.append(Roll(name, die, faces, total, str(total), how=how, where=self.where, hidden=hidden))
        return total

    def choice(self, name: str, options: Sequence[str], *, hidden: bool = False) -> str:
        kept = self._earlier(name, self.where) if self._kept else None
        chosen = next((word for word in self._choose if word in options), None)
        how: How
        if kept and kept.text in options and (chosen is None or kept.how == "picked"):
            chosen, how = kept.text, kept.how
        elif chosen is not None:
            how = "picked"
        else:
            chosen, how = options[int(self._random() * len(options))], "rolled"
        self.rolls.append(
            Roll(name, "", (), 0, chosen, options=tuple(options), how=how, where=self.where, hidden=hidden)
        )
        return chosen

    def _earlier(self, name: str, where: str) -> Roll | None:
        waiting = self._kept.get((where, name))
        return waiting.popleft() if waiting else None

    def _throw(
        self, name: str, notation: Notation, extra: int, hidden: bool, aside: bool
    ) -> tuple[tuple[int, ...], How]:
        sides = notation.sides
        if extra:
            sides = sides[:1] * extra + sides if notation.digits else sides * (extra + 1)
        by_chance = aside or not (self._typed or self._ask) or (self._keeps_hidden and (hidden or self.in_secret))
        if by_chance and not notation.handfuls:
            if len(sides) == 1:
                return (int(self._random() * sides[0]) + 1,), "rolled"
            return tuple([int(self._random() * die) + 1 for die in sides]), "rolled"
        how: How = "typed" if self._typed and not by_chance else "rolled"
        names = _die_names(f"{name}, {self.where}" if self.where else name, notation, len(sides), extra)
        if not notation.handfuls:
            return tuple(map(self._face, names, sides)), how
        faces = []
        dice = [handful for handful in notation.handfuls for _ in range(handful.count)] * (extra + 1)
        for called, die in zip(names, dice, strict=True):
            for again in range(die.depth):
                if by_chance:
                    faces.append(int(self._random() * die.sides) + die.lowest)
                else:
                    faces.append(self._face(f"{called}, exploding" if again else called, die.sides, die.lowest))
                if faces[-1] != die.sides:
                    break
        return tuple(faces), how

    def _face(self, name: str, sides: int, lowest: int = 1) -> int:
        if not self._typed:
            if self._ask:
                raise NeedDie(name, sides, fate=lowest < 0)
            return int(self._random() * sides) + lowest
        face = self._typed.popleft()
        if lowest < 0:
            if abs(face) > 1:
                raise Refusal(f"{name} is a Fate die, which has no {face}. Give 1 for plus, 0 or -1 for minus.")
            return face
        if face == 0 and sides in (10, 100):
            return sides
        if not 1 <= face <= sides:
            hint = " A d66 is two dice: give the tens, then the units." if "(tens" in name else ""
            raise Refusal(f"{name} is a d{sides}, which has no {face}. Give a face from 1 to {sides}.{hint}")
        return face


def _faces(roll: Roll) -> str:
    return " ".join(map(str, roll.faces[:12]))


def _highest(notation: Notation, faces: tuple[int, ...], extra: int) -> int:
    if notation.digits:
        return notation.total((max(faces[: extra + 1]), *faces[extra + 1 :]))
    thrown = iter(faces)
    return max(notation.read(thrown) for _ in range(extra + 1))


def _same_dice(one: Notation, other: Notation) -> bool:
    return one.sides == other.sides and one.handfuls == other.handfuls


def _die_names(name: str, notation: Notation, count: int, extra: int) -> list[str]:
    if notation.digits:
        first, *rest = ("hundreds", "tens", "units")[-len(notation.sides) :]
        places = [f"{first}, {index + 1} of {extra + 1}" for index in range(extra + 1)] if extra else [first]
        return [f"{name} ({place})" for place in places + rest]
    return [f"{name} ({index + 1} of {count})" for index in range(count)] if count > 1 else [name]
