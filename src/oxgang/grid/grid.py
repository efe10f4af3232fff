"""A map's orientation and numbering: from printed labels to neighbours, distances and places on a page."""

import math
import re
from collections.abc import Container
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from oxgang import limits, words
from oxgang.errors import Refusal
from oxgang.grid import axial
from oxgang.grid.axial import Axial
from oxgang.grid.numbering import IN_TEXT, LETTERED, Numbering, column_of, is_hex, letters

Cell = tuple[int, int]
"""Column and row, as the map numbers them."""

COMPASS = {
    "n": "north",
    "ne": "northeast",
    "e": "east",
    "se": "southeast",
    "s": "south",
    "sw": "southwest",
    "w": "west",
    "nw": "northwest",
}
OPPOSITE = {"n": "s", "ne": "sw", "e": "w", "se": "nw", "s": "n", "sw": "ne", "w": "e", "nw": "se"}

_FLAT = {"n": (0, -1), "ne": (1, -1), "se": (1, 0), "s": (0, 1), "sw": (-1, 1), "nw": (-1, 0)}
# A pointy-topped grid is a flat-topped one with its axes swapped.
_POINTY = {"ne": (-1, 1), "e": (0, 1), "se": (1, 0), "sw": (1, -1), "w": (0, -1), "nw": (-1, 0)}
_ROOT_3 = math.sqrt(3)
_PARTED = re.compile(r"(-?[0-9]{1,9})(?:\s*[.,;:/]\s*|\s+)(-?[0-9]{1,9})")
_SIGNED = re.compile(r"(-?[0-9]{2})(-?[0-9]{2})")


class Grid(Struct, frozen=True):
    """`shift` says which columns sit half a hex lower or, if `pointy`, which rows sit half a hex to the right."""

    pointy: bool = False
    shift: Literal["odd", "even"] = "even"
    row_first: bool = False
    numbering: Numbering = "0101"
    """How people see a hex's number. A label is the same whichever it is."""

    def label(self, cell: Cell) -> str:
        """The label of a `cell`, which is a column and a row."""
        a, b = cell[::-1] if self.row_first else cell
        return f"{a:02}{b:02}" if 0 <= a <= 99 and 0 <= b <= 99 else f"{a}.{b}"

    def cell(self, label: str) -> Cell:
        """The cell of a label as `label` or `parse` wrote it."""
        a, b = label.split(".") if "." in label else (label[:2], label[2:])
        return (int(b), int(a)) if self.row_first else (int(a), int(b))

    def numbered_like(self, example: str) -> "Grid":
        """With the numbering in which `example` is written."""
        if re.fullmatch(LETTERED, example):
            return replace(self, numbering="A1")
        return replace(self, numbering="01.01") if re.fullmatch(r"[0-9]{2}\.[0-9]{2}", example) else self

    def shown(self, label: str) -> str:
        """A label in the map's `numbering`, where that can write it."""
        if self.numbering == "01.01":
            return label if "." in label else f"{label[:2]}.{label[2:]}"
        column, row = self.cell(label) if self.numbering == "A1" else (0, 0)
        return f"{letters(column)}{row}" if column > 0 <= row else label

    def written(self, text: str, labels: Container[str]) -> str:
        """`text` with its hexes as they are shown. `labels` are those on the map."""

        def show(found: re.Match[str]) -> str:
            return found[1] + (found[2] or "") + self.shown(found[3]) if is_hex(found, labels) else found[0]

        return text if self.numbering == "0101" else re.sub(IN_TEXT, show, text)

    def parse(self, text: str) -> str:
        """The label for a hex as someone typed it: 0505, 505, 5.5, 05,05, 100.7 or, on a lettered map, E5.

        Raises Refusal if `text` is none of those, or too far out.
        """
        typed = text.strip().removeprefix("#")
        if self.numbering == "A1" and (lettered := re.fullmatch(LETTERED, typed)):
            typed = self.label((column_of(lettered[1]), int(lettered[2])))
        parts = _PARTED.fullmatch(typed) or _SIGNED.fullmatch(typed.zfill(4) if typed.isdecimal() else typed)
        if parts is None:
            order = "row then column" if self.row_first and self.numbering != "A1" else "column then row"
            raise Refusal(f"{words.quoted(text)} is not a hex number. Write {order}, as in 0505, or 100.7 past 99.")
        a, b = int(parts[1]), int(parts[2])
        if max(abs(a), abs(b)) > limits.COORDINATE:
            raise Refusal(f"Hex {words.quoted(text)} is too far out. Columns and rows stop at {limits.COORDINATE:,}.")
        return self.label((b, a) if self.row_first else (a, b))

    @property
    def directions(self) -> dict[str, Axial]:
        """The six ways out of a hex, clockwise."""
        return _POINTY if self.pointy else _FLAT

    def direction(self, word: str) -> str:
        """The short name of a direction as someone typed it. Raises Refusal if `word` is not one on this grid."""
        return words.match(word, self.directions, "direction", {name: short for short, name in COMPASS.items()})

    def axial(self, label: str) -> Axial:
        """The axial coordinates of the hex `label`."""
        across, along = self.cell(label)[::-1] if self.pointy else self.cell(label)
        return across, along - self._drift(across)

    def at(self, place: Axial) -> str:
        """The label of the hex at the axial coordinates `place`."""
        across, along = place[0], place[1] + self._drift(place[0])
        return self.label((along, across) if self.pointy else (across, along))

    def neighbour(self, label: str, direction: str) -> str:
        """The label next to `label`, on the map or not. Raises KeyError unless `direction` is one of `directions`."""
        (q, r), (dq, dr) = self.axial(label), self.directions[direction]
        return self.at((q + dq, r + dr))

    def neighbours(self, label: str) -> dict[str, str]:
        """The six labels round `label`, on the map or not, by direction."""
        q, r = self.axial(label)
        return {name: self.at((q + dq, r + dr)) for name, (dq, dr) in self.directions.items()}

    def distance(self, a: str, b: str) -> int:
        """How many steps it is from the hex `a` to the hex `b`."""
        return axial.distance(self.axial(a), self.axial(b))

    def within(self, label: str, radius: int) -> list[str]:
        """Every label up to `radius` steps from `label`, itself included."""
        return [self.at(place) for place in axial.within(self.axial(label), radius)]

    def line(self, a: str, b: str) -> list[str]:
        """The labels on the straight way from `a` to `b`, both included."""
        return [self.at(place) for place in axial.line(self.axial(a), self.axial(b))]

    def centre(self, label: str) -> tuple[float, float]:
        """The x and y of `label` in map units: a hex is 1 from its centre to a corner, and y runs down the page."""
        return self.centre_at(self.axial(label))

    def centre_at(self, place: Axial) -> tuple[float, float]:
        """The centre of the hex at the axial coordinates `place`."""
        q, r = place
        x, y = 1.5 * q, _ROOT_3 * (r + q / 2 + (self.shift == "even") / 2)
        return (y, x) if self.pointy else (x, y)

    def nearest(self, x: float, y: float) -> str:
        """The hex that holds a point given in map units."""
        across, along = (y, x) if self.pointy else (x, y)
        q = across / 1.5
        return self.at(axial.nearest(q, along / _ROOT_3 - q / 2 - (self.shift == "even") / 2))

    def _drift(self, across: int) -> int:
        return (across + (self.shift == "even")) // 2
