"""Tables to roll on, in the shape in which they are written in TOML."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from oxgang import limits, words
from oxgang.dice.notation import Notation, parse
from oxgang.errors import Refusal

_NUMBER = r"([-+]?[0-9]{1,9})"
_BETWEEN = rf"{_NUMBER}(?:(?:--??|to|~|\.\.){_NUMBER})??"
_UPWARDS = rf"{_NUMBER}(?:\+|(?:or|and)(?:more|higher|above|over|up|greater))|(?:≥|>=){_NUMBER}"
_DOWNWARDS = rf"{_NUMBER}(?:-|(?:or|and)(?:less|lower|below|under|fewer))|(?:≤|<=|upto){_NUMBER}"
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))
_NAMED_MODIFIER = r"(?i)(.*?) *(?:[-+±]|\+/-) *(?![dwktкд](?:[0-9%]|f\b))[^\W\d_]+(?: [^\W\d_]+)?\.?"

When = Literal["watch", "night", "enter", "camp", "site", "dawn"]
REGION = "region "
"""How `Moment.only` begins when it names a region."""


class Row(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """`roll` is the numbers that give this row (4, "1-3", "11+"), or `weight` its share of a table with no dice.

    A procedure acts on `key` and rolls `amount`. `text` and `detail` are the referee's to reword.
    """

    roll: int | str = ""
    weight: int = 1
    key: str = ""
    text: str = ""
    detail: str = ""
    amount: str = ""


class Moment(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """When a table rolls itself in play. `only` narrows it to a terrain, "road", a region or a kind of site."""

    when: When
    chance: str = "1 in 6"
    only: str = ""

    def odds(self) -> tuple[int, int]:
        """The highest face that brings the table in, and the die's sides."""
        typed = self.chance.strip().lower()
        if typed == "always":
            return 1, 1
        parts = re.fullmatch(r"([0-9]{1,6})\s*(?:(?:-?in-?|/)\s*([0-9]{1,6})|%)", typed)
        if not parts or not 1 <= int(parts[1]) <= int(parts[2] or 100):
            raise Refusal(f"{words.quoted(self.chance)} is not a chance. Write it as 1 in 6, 15% or always.")
        return int(parts[1]), int(parts[2] or 100)


class Table(Struct, frozen=True, omit_defaults=True, dict=True, kw_only=True, forbid_unknown_fields=True):
    """Rows by `dice`, or by weight if that is empty. With a built-in table's `key`, it takes that one's place.

    It also answers to its `aliases`, such as the block id that it had in a note. Dice that end in a
    word, as "2d6+modifier" does, may have rows past their range, which come up only on a table that is `modified`.
    """

    key: str = ""
    name: str = ""
    dice: str = ""
    rows: tuple[Row, ...] = ()
    moments: tuple[Moment, ...] = ()
    aliases: tuple[str, ...] = ()

    @cached_property
    def die(self) -> str:
        named = None if self.dice.isalnum() else re.fullmatch(_NAMED_MODIFIER, self.dice[: limits.NOTATION_LENGTH])
        return (named and named[1]) or self.dice or f"d{sum(row.weight for row in self.rows)}"

    @cached_property
    def notation(self) -> Notation:
        # Weights that sum to 66 are one die of 66 sides, not tens and units.
        notation = parse(self.die) if self.dice else Notation((sum(row.weight for row in self.rows),), (1,), 0, False)
        if notation.span > limits.TABLE_SPAN:
            raise Refusal(f"{self.die} has too many results. A table may have {limits.TABLE_SPAN:,}.")
        if not notation.sides:
            raise Refusal(f"{words.quoted(self.dice)} rolls no dice. Write dice as in d6, 2d6 or d66.")
        return notation

    @cached_property
    def totals(self) -> list[int]:
        return self.notation.totals()

    @cached_property
    def ranges(self) -> list[tuple[int, int]]:
        """Each row's lowest and highest number."""
        ranges: list[tuple[int, int]] = []
        has_zero = self.dice != self.die and bool(self.rows) and 0 in (ends(self.rows[0].roll) or ())
        for row in self.rows:
            if self.dice:
                ranges.append(_range(row.roll, self.totals, has_zero))
            elif row.weight < 1:
                raise Refusal(f"{words.quoted(row.text)} has a weight of {row.weight}. Give it 1 or more.")
            else:
                last = ranges[-1][1] if ranges else 0
                ranges.append((last + 1, last + row.weight))
        return ranges

    @cached_property
    def by_total(self) -> dict[int, Row]:
        """The row for each total. Only a table without faults has them all."""
        return {total: row for index, row in enumerate(self.rows) for total in self.numbers(index)}

    def numbers(self, index: int) -> list[int]:
        """The totals that give the row at `index`."""
        low, high = self.ranges[index]
        return self.totals[bisect_left(self.totals, low) : bisect_right(self.totals, high)]

    @cached_property
    def spare(self) -> frozenset[int]:
        """The indexes of the rows that only a modifier can reach."""
        if self.dice in ("", self.die):
            return frozenset()
        least, most = self.totals[0], self.totals[-1]
        return frozenset(index for index, (low, high) in enumerate(self.ranges) if high < least or low > most)

    def modified(self, by: int) -> "Table":
        """As it is rolled with `by` added. A total that no row has gives the row below it, or else the lowest."""
        if not by:
            return self
        # The zero keeps weights that sum to 66 one die.
        die = self.die if self.dice or self.die not in ("d66", "d666") else self.die.replace("d", "d0")
        order = sorted(range(len(self.rows)), key=self.ranges.__getitem__)
        starts = [self.ranges[index][0] for index in order]
        runs = groupby((total + by for total in self.totals), lambda total: max(0, bisect_right(starts, total) - 1))
        listed = ((self.rows[order[place]], list(totals)) for place, totals in runs)
        rows = tuple(replace(row, roll=numbered(totals[0], totals[-1])) for row, totals in listed)
        return replace(self, dice=f"{die}{by:+}", rows=rows)

    def faults(self) -> list[str]:
        """Why this table cannot be rolled: nothing, if every total gives exactly one row."""
        if not 1 <= len(self.rows) <= limits.TABLE_SPAN:
            return [f"{self.name} has {len(self.rows):,} rows. Give it from 1 to {limits.TABLE_SPAN:,}."]
        try:
            ranges = self.ranges
            starts = [0] * (len(self.totals) + 1)
            beyond = []
            for index, (row, (low, high)) in enumerate(zip(self.rows, ranges, strict=True)):
                first, after = bisect_left(self.totals, low), bisect_right(self.totals, high)
                starts[first] += 1
                starts[after] -= 1
                if first == after and index not in self.spare:
                    beyond.append(str(row.roll))
        except Refusal as refusal:
            return [f"{self.name}: {refusal}"]
        by_count: dict[int, list[int]] = {}
        count = 0
        for total, start in zip(self.totals, starts, strict=False):
            count += start
            by_count.setdefault(count, []).append(total)
        wrong = [
            f"{'two' if count == 2 else count} rows numbered {'each of ' * (len(totals) > 1)}{spans(totals)}"
            for count, totals in sorted(by_count.items())
            if count > 1
        ]
        if 0 in by_count:
            wrong.append(f"{'none' if wrong else 'no row'} numbered {spans(by_count[0])}")
        if beyond:
            listed = words.listing(beyond if len(beyond) <= 12 else [*beyond[:12], "more"])
            wrong.append(f"{'a row' if len(beyond) == 1 else 'rows'} numbered {listed}, which {self.die} cannot roll")
        return [f"{self.name} ({self.die}) has {words.listing(wrong)}."] if wrong else []


def spans(numbers: Sequence[int]) -> str:
    """Ascending numbers as people write them: 1-3 and 7."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    written = [str(low) if low == high else f"{low}-{high}" for low, high in runs]
    return words.listing(written if len(written) <= 12 else [*written[:12], "more"])


def ends(roll: int | str) -> tuple[int | None, int | None] | None:
    """The lowest and highest number as written, with None for an open end. None if it is no row's number."""
    text = str(roll)[: limits.NOTATION_LENGTH]
    if re.search(r"[0-9]\s+[0-9]", text):
        return None
    text = "".join(unicodedata.normalize("NFKC", text).translate(_DASHES).lower().split())
    if found := re.fullmatch(_BETWEEN, text):
        return int(found[1]), int(found[2] or found[1])
    if found := re.fullmatch(_UPWARDS, text):
        return int(found[1] or found[2]), None
    if found := re.fullmatch(_DOWNWARDS, text):
        return None, int(found[1] or found[2])
    if found := re.fullmatch(rf"([<>]){_NUMBER}", text):
        return (None, int(found[2]) - 1) if found[1] == "<" else (int(found[2]) + 1, None)
    return None


def numbered(low: int, high: int) -> int | str:
    """A row's `roll`."""
    return low if low == high else f"{low}-{high}" if low >= 0 else f"{low} to {high}"


def _range(roll: int | str, totals: list[int], has_zero: bool) -> tuple[int, int]:
    if (written := ends(roll)) is None:
        cause = f"{words.quoted(str(roll))} is not a row's number" if str(roll).strip() else "A row has no number"
        raise Refusal(f"{cause}. Write it as 3, 1-2 or 11+.")
    # Percentile dice show 00 for 100, and a d10 shows 0 for 10.
    zero = totals[-1] if totals[0] > 0 and totals[-1] in (10, 100, 1000) and not has_zero else 0
    first, last = written
    low = min(totals[0], last or 0) if first is None else first or zero
    high = max(totals[-1], low) if last is None else last if first is None else last or zero
    if high < low:
        raise Refusal(f"{words.quoted(str(roll))} runs backwards. Put the lower number first.")
    return low, high
