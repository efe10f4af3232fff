"""A PDF to print: the map, split over sheets when it is large, and the chapters, set a few pages at a time."""

import math
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import msgspec
from msgspec.structs import replace
from pypdf import PdfReader

from oxgang import limits
from oxgang.errors import Refusal
from oxgang.formats.exports.binding import Binding, opened
from oxgang.formats.exports.cartography import legend
from oxgang.formats.exports.cartography.art import INKS
from oxgang.formats.exports.cartography.atlas import MARGIN, Atlas
from oxgang.formats.exports.cartography.drawing import SERIF, Drawing, stroked
from oxgang.formats.exports.cartography.land import Box
from oxgang.formats.exports.chapters import Chapters, Item
from oxgang.formats.exports.edition import Edition
from oxgang.formats.exports.job import SECTIONS, Job
from oxgang.formats.exports.typesetting import typeset

# Lengths on paper are in points. A size is the length of a map unit, from a hex's centre to its corner.
_PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0), "a3": (841.89, 1190.55)}
_SIDES, _ENDS = 72, 96
_TITLE, _SHEET_HEAD, _SCALE = 90, 26, 40
_LEAST_SIZE, _SHEET_SIZE, _MOST_SIZE = 15.5, 19, 42
_WORTH_A_SHEET = 1.2
"""How much larger than on the cover a map must be, to be printed whole a second time."""
_LEGEND_SIZE = 21
_DOTS = 1.9
"""How many of the screen's pixels a point is worth, for choosing what detail to draw."""
_OVERLAP = 1.0
_FEW_LINES = 2_500
_PART_BYTES, _PART_SHEETS = 120_000, 6
"""How much typst is given at once: some fifteen pages of words."""


class _Sheet(NamedTuple):
    place: tuple[int, int]
    own: Box
    """The part of the map that is its own. It shows a little more on every side."""


def write(edition: Edition, job: Job) -> bytes:
    chapters, binding = Chapters(edition), Binding()
    worded = [name for name in job.sections if name not in ("map", "index")]
    parts = {name: _parts(getattr(chapters, name)()) for name in worded}
    if (size := sum(len(item) for cut in parts.values() for part in cut for item in part)) > limits.PDF_BYTES:
        raise Refusal(
            f"This gazetteer has {size / 1e6:.1f} MB of text, and a PDF takes {limits.PDF_BYTES // 10**6} MB. "
            "Export it a region at a time, or with fewer sections: the journal is often the longest."
        )
    # A campaign with no subjects has only a key and a journal, and each keeps its own pages.
    _run_together(parts, apart=("brief",) if edition.lore else ("brief", "journal"))
    maps = _Maps(edition, job) if "map" in job.sections else None
    common = {"title": edition.title, "subtitle": edition.subtitle, "paper": _PAPERS[job.paper], "inks": INKS}
    done, steps = 0, sum(map(len, parts.values())) + (math.ceil(len(maps.sheets) / _PART_SHEETS) if maps else 0) + 3

    def set_in_type(section: str, part: list[msgspec.Raw], first: int, opens: bool) -> bytes:
        data = {"section": section, "name": SECTIONS.get(section, ""), "opens": opens, "first": first, "items": part}
        return typeset("gazetteer", common | data, "pdf")

    # The cover's map is the slowest thing to set, so that goes on beside the rest. Cancelling does not wait for it.
    press = ThreadPoolExecutor(1)
    cover = press.submit(set_in_type, "cover", [_raw(("cover", *(maps.cover() if maps else ())))], 1, True)
    press.shutdown(wait=False)
    for name in job.sections:
        if name == "index":
            parts[name] = _parts(chapters.index(binding.page_of))
        cut = maps.parts() if maps and name == "map" else parts[name]
        for made in _pressed(cut, binding.next_page, partial(set_in_type, name)):
            binding.add(made)
            job.progress(done := min(done + 1, steps - 2), steps)
    pages = [(name, SECTIONS[name], page) for name in job.sections if (page := binding.page_of(name))]
    contents = set_in_type("contents", [_raw(("contents", pages, bool(maps)))], 1, True)
    binding.add(opened(contents), cover=opened(cover.result()))
    job.progress(steps - 1, steps)
    return binding.bound(edition.title, [(name, title) for name, title, _ in pages])


def _pressed(
    parts: Iterable[list[msgspec.Raw]], first: int, set_in_type: Callable[[list[msgspec.Raw], int, bool], bytes]
) -> Iterator[PdfReader]:
    """The parts of a chapter, from page `first`. typst sets each while the last is bound and the next is drawn."""
    setting: Future[bytes] | None = None
    with ThreadPoolExecutor(1) as press:
        for part in parts:
            last = opened(setting.result()) if setting else None
            first += len(last.pages) if last else 0
            setting = press.submit(set_in_type, part, first, last is None)
            if last:
                yield last
        if setting:
            yield opened(setting.result())


def _run_together(parts: dict[str, list[list[msgspec.Raw]]], apart: tuple[str, ...]) -> None:
    """A chapter of a few lines follows on from the one before, instead of having a page to itself."""
    before = None
    for name, cut in parts.items():
        if name in apart or not cut:
            continue
        if before and sum(len(item) for part in cut for item in part) < _FEW_LINES:
            before += [_raw(("chapter", name, SECTIONS[name])), *cut.pop()]
        else:
            before = cut[-1]


def _raw(item: Item) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(item))


def _parts(items: Iterator[Item]) -> list[list[msgspec.Raw]]:
    """A part ends its page, so it is cut only before an entry."""
    parts: list[list[msgspec.Raw]] = []
    weight, headed = 0, False
    for item in items:
        opening = item[0] in ("entry", "head", "happening", "listed") and not headed
        if not parts or (weight > _PART_BYTES and opening) or weight > 3 * _PART_BYTES:
            parts.append([])
            weight = 0
        parts[-1].append(_raw(item))
        weight, headed = weight + len(parts[-1][-1]), item[0] == "head"
    return parts


class _Maps:
    def __init__(self, edition: Edition, job: Job) -> None:
        labels = {tile.hex for tile in edition.chart.tiles}
        atlas = self._atlas = Atlas(replace(edition, groups=[one for one in edition.groups if one.hex in labels]))
        width, height = _PAPERS[job.paper][0] - _SIDES, _PAPERS[job.paper][1] - _ENDS
        self._legend, depth = _legend(atlas, width, height - 10)
        self._apart = depth > height / 3
        self._whole = atlas.land.box.grown(MARGIN * max(1, atlas.land.box.width / 60))
        room = height - _TITLE - _SCALE - (0 if self._apart else depth)
        size = self._size = min(_MOST_SIZE, width / self._whole.width, room / self._whole.height)
        self.sheets, self._sheet_size = _sheets(atlas, width, height - _SHEET_HEAD - _SCALE)
        if size >= _LEAST_SIZE or (len(self.sheets) == 1 and self._sheet_size < size * _WORTH_A_SHEET):
            self.sheets = []

    def cover(self) -> tuple[object, ...]:
        size, sheets = self._size, self.sheets
        detail = (size * 1.6 if size > 3 else size) if sheets else max(size, _LEAST_SIZE)
        overview = self._atlas.map(detail * _DOTS, self._whole)
        if len(sheets) > 1:
            _outline(overview, sheets, size)
        return _picture(overview, self._whole, size), _scale(size), None if self._apart else self._legend

    def parts(self) -> Iterator[list[msgspec.Raw]]:
        if self._apart:
            yield [_raw(("legend", self._legend))]
        numbered = list(enumerate(self.sheets, 1))
        for first in range(0, len(numbered), _PART_SHEETS):
            yield [_raw(self._sheet(*one)) for one in numbered[first : first + _PART_SHEETS]]

    def _sheet(self, number: int, sheet: _Sheet) -> Item:
        numbers = {one.place: at for at, one in enumerate(self.sheets, 1)}
        (column, row), box, size = sheet.place, sheet.own.grown(_OVERLAP), self._sheet_size
        around = {"north": (column, row - 1), "east": (column + 1, row), "south": (column, row + 1)}
        around["west"] = column - 1, row
        near = [(way, numbers[place]) for way, place in around.items() if place in numbers]
        picture = _picture(self._atlas.map(size * _DOTS, box), box, size)
        return "sheet", number, len(self.sheets), near, picture, _scale(size)


def _sheets(atlas: Atlas, width: float, height: float) -> tuple[list[_Sheet], float]:
    """The map cut into equal parts, less those of which nothing is known, and the size at which they fill a page."""
    box = atlas.land.box
    if (size := min(width / (box.width + 2 * _OVERLAP), height / (box.height + 2 * _OVERLAP))) >= _LEAST_SIZE:
        return [_Sheet((0, 0), box)], min(size, _MOST_SIZE)
    columns = math.ceil(box.width / (width / _SHEET_SIZE - 2 * _OVERLAP))
    rows = math.ceil(box.height / (height / _SHEET_SIZE - 2 * _OVERLAP))
    wide, high = box.width / columns, box.height / rows
    known = (cell.at - complex(box.left, box.top) for cell in atlas.land.cells if cell.tile.terrain or cell.tile.marks)
    places = sorted({(int(at.imag / high), int(at.real / wide)) for at in known})
    sheets = [
        _Sheet(
            (c, r), Box(box.left + c * wide, box.top + r * high, box.left + (c + 1) * wide, box.top + (r + 1) * high)
        )
        for r, c in places
    ]
    return sheets, min(_MOST_SIZE, width / (wide + 2 * _OVERLAP), height / (high + 2 * _OVERLAP))


def _outline(overview: Drawing, sheets: list[_Sheet], size: float) -> None:
    point = 100 / size
    for number, (_, box) in enumerate(sheets, 1):
        x, y, wide, high = (length * 100 for length in (box.left, box.top, box.width, box.height))
        r = min(9 * point, min(wide, high) * 0.3)
        style = stroked(INKS["select"], min(0.7 * point, r / 8))
        overview.add(
            f'<rect x="{x:.0f}" y="{y:.0f}" width="{wide:.0f}" height="{high:.0f}" {style}/>',
            f'<circle cx="{x + r * 1.4:.0f}" cy="{y + r * 1.4:.0f}" r="{r:.0f}" fill="{INKS["halo"]}" {style}/>',
            f'<text x="{x + r * 1.4:.0f}" y="{y + r * 1.76:.0f}" font-size="{r * 1.15:.0f}" text-anchor="middle" '
            f'font-weight="bold" fill="{INKS["select"]}">{number}</text>',
        )


def _picture(drawing: Drawing, box: Box, size: float, *, paper: bool = True) -> dict[str, object]:
    svg = drawing.svg(box, "", (round(box.width * size, 2), round(box.height * size, 2)), paper=paper)
    return {"svg": svg.replace(SERIF, "'Libertinus Serif'", 1), "width": box.width * size}


def _legend(atlas: Atlas, width: float, most_height: float) -> tuple[dict[str, object], float]:
    drawing = Drawing(_LEGEND_SIZE)
    markup, depth = atlas.legend(drawing, width / _LEGEND_SIZE * 100)
    drawing.add(markup)
    box = Box(-0.05, 0, width / _LEGEND_SIZE - 0.05, depth / 100)
    size = min(_LEGEND_SIZE, most_height / box.height)
    return _picture(drawing, box, size, paper=False), box.height * size + 12


def _scale(size: float) -> dict[str, object]:
    drawing, unit = Drawing(1), 24
    drawing.add(legend.scale(size / unit * 100, 1000))
    return _picture(drawing, Box(-11.5, -1.15, 0, 0.15), unit, paper=False)
