"""Letters names over the map: whole, inside the picture, and clear of each other where there is room."""

import math
import textwrap
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from oxgang.formats.exports.cartography.art import INKS, paint
from oxgang.formats.exports.cartography.drawing import Drawing, escaped, stroked
from oxgang.formats.exports.cartography.land import Box, Cell
from oxgang.formats.exports.cartography.plans import Plans, lettered

_LINE_LETTERS = 15
_BOLD, _ITALIC = 'font-weight="bold"', 'font-style="italic"'
_PATCH = 4
"""Names are filed in squares of this many map units, so that each is compared only with those near it."""


@cache
def _letter_width(letter: str) -> float:
    if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
        return 0
    if unicodedata.east_asian_width(letter) in "WF" or ord(letter) > 0x2000:
        return 1.15
    if letter in "WMmw@%ÆŒæœЖШЩЮМФжшщюф":
        return 1.1
    if letter in " iljtf.,'!:;I":
        return 0.38
    return 0.84 if letter.isupper() or ord(letter) > 0x52F else 0.62


def width_of(text: str) -> float:
    """In ems, and on the generous side, since the viewer chooses the font."""
    return sum(map(_letter_width, text))


def wrapped(text: str, ems: float) -> list[str]:
    """`text` in lines of about equal length, none wider than `ems`."""
    letters = math.ceil(len(text) / math.ceil(max(width_of(text), 1) / ems) * 1.25)
    letters = max(letters, *map(len, text.split() or [" "]))
    while max(map(width_of, lines := textwrap.wrap(text, letters) or [""])) > ems and letters > 1:
        letters -= 1
    return lines


def draw_names(drawing: Drawing, plans: Plans, cells: Sequence[Cell], frame: Box) -> None:
    """From far out, names are lettered larger than their hexes, and one with no room is left out."""
    size, close = drawing.at_least(27, 12) / 100, drawing.zoom >= 28
    named = [(*_style(cell, name), cell, name) for cell in cells if (name := lettered(cell)) and frame.holds(cell.at)]
    taken, texts = defaultdict[tuple[int, int], list[Box]](list), defaultdict[tuple[str, str], list[str]](list)
    for _, face, ink, cell, name in sorted(named, key=lambda entry: entry[0]):
        plan = plans.of(cell) if close else None
        sites = [pin for pin in plan.pins if pin.kind == "site"] if plan else []
        at, r = (cell.at + sites[0].at, sites[0].r) if len(sites) == 1 else (cell.at, 0.6 * bool(cell.tile.marks))
        for layout in _layouts(name, at, r, size, frame, close):
            lines, em, box = layout
            patches = _patches(box)
            if not any(_overlap(box, other) for patch in patches for other in taken[patch]):
                break
        else:
            if not close:
                continue
        for patch in patches:
            taken[patch].append(box if close else box.grown(size * 0.6))
        own = f' font-size="{em * 100:.1f}"' if em != size else ""
        x = round((box.left + box.right) * 50)
        texts[face, ink] += (
            f'<text x="{x}" y="{round((box.top + em * (index + 0.8)) * 100)}"{own}>{escaped(text)}</text>'
            for index, text in enumerate(lines)
        )
    halo = stroked(INKS["halo"], size * 28, strength=0.88)
    for (face, ink), parts in texts.items():
        # The halo is a second copy beneath, since not every viewer reads paint-order.
        style, name = f'{face} font-size="{size * 100:.1f}" text-anchor="middle"', f"names{len(drawing.body)}"
        drawing.add(f'<use xlink:href="#{name}" {halo}/>')
        drawing.add(f'<g {paint("fill", INKS[ink])}><g id="{name}" {style}>{"".join(parts)}</g></g>')


def _style(cell: Cell, name: str) -> tuple[int, str, str]:
    """Its rank in the contest for room, its face and its ink."""
    site = next(
        (mark for mark in cell.tile.marks if mark.kind == "site" and (mark.label == name or not mark.hidden)), None
    )
    if site and site.hidden and not cell.tile.name:
        return 3, _ITALIC, "hidden"
    if site:
        return int(site.glyph != "settlement"), _BOLD, "ink"
    return 2, _ITALIC, "bank" if cell.ground.water else "ink"


def _layouts(
    name: str, at: complex, r: float, size: float, frame: Box, close: bool
) -> Iterator[tuple[list[str], float, Box]]:
    """Ways to letter a name below a disc, best first: its lines, their size and their box."""
    whole = width_of(name)
    natural = size * min(1, (24 / max(whole, 1)) ** 0.4)
    for em, ems in ((natural, max(_LINE_LETTERS * 0.6, whole**0.5 * 1.9)), (natural * 0.85, 7.5), (natural * 0.7, 7.5)):
        lines = [name] if whole <= ems else wrapped(name, max(ems, whole**0.5 * 1.5))
        widest = whole if len(lines) == 1 else max(map(width_of, lines))
        em = min(em, frame.width / (widest + 0.5), frame.height / (len(lines) + 0.5))
        wide, high, edge = widest * em, len(lines) * em, em * 0.2
        left = min(max(at.real - wide / 2, frame.left + edge), frame.right - edge - wide)
        top = min(max(at.imag + (r * 0.88 if r else -high / 2), frame.top + edge), frame.bottom - edge - high)
        yield lines, em, Box(left, top, left + wide, top + high)
        if not close:
            return


def _patches(box: Box) -> list[tuple[int, int]]:
    columns = range(int(box.left // _PATCH), int(box.right // _PATCH) + 1)
    return [(x, y) for x in columns for y in range(int(box.top // _PATCH), int(box.bottom // _PATCH) + 1)]


def _overlap(a: Box, b: Box) -> bool:
    return a.left < b.right and b.left < a.right and a.top < b.bottom and b.top < a.bottom
