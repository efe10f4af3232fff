"""A map as its file has it: the one value that every reader gives."""

from collections.abc import Sequence
from itertools import pairwise
from typing import get_args

from msgspec import Struct, field

from oxgang import limits, words
from oxgang.errors import Refusal
from oxgang.formats.maps.report import Column, LeftOver, MapOptions, Mark, ProseEntry
from oxgang.grid.grid import Grid
from oxgang.rules.lines import Line
from oxgang.world.subject import Moment
from oxgang.world.things import Note, Reveal, Site

_MOST_REMARKS = 30
_MOST_PLACES = 6


class Remarks:
    """Things to tell the referee, each said once with the places that it concerns."""

    def __init__(self) -> None:
        self._places: dict[tuple[str, str, str], list[str]] = {}

    def add(self, text: str, place: object = "", unit: str = "", fix: str = "") -> None:
        places = self._places.setdefault((text, unit, fix), [])
        if place != "" and str(place) not in places[-1:]:
            places.append(str(place))

    def sentences(self, most: int = _MOST_PLACES) -> list[str]:
        said = []
        for (text, unit, fix), places in list(self._places.items())[:_MOST_REMARKS]:
            places = list(dict.fromkeys(places))
            units = unit if len(places) == 1 else "hexes" if unit == "hex" else f"{unit}s"
            said.append(f"{words.sentence(f'{text} ({units} {some(places, most)})' if places else text)} {fix}".strip())
        more = len(self._places) - len(said)
        return [*said, f"And {more:,} more."] if more else said


def some(items: Sequence[str], most: int = _MOST_PLACES) -> str:
    more = len(items) - most
    return words.listing([*items[:most], f"{more:,} more"] if more > 1 else items)


_GIVEN: dict[Mark, Moment] = {"hidden": "survey", "secret": "search"}


class Paragraph(Struct, frozen=True, gc=False):
    text: str
    """In Markdown."""
    mark: Mark = ""
    handed: bool = False
    """The players read it when the referee is given it."""

    @property
    def given(self) -> Moment:
        return _GIVEN.get(self.mark, "entry")


class Keyed(Struct, frozen=True, gc=False):
    """One entry. Only a key in prose has `paragraphs`."""

    thing: Site | Note
    paragraphs: tuple[Paragraph, ...] = ()


class DrawnHex(Struct, gc=False):
    terrain: str = ""
    """In the file's own words. Empty if it does not say."""
    name: str = ""
    entries: tuple[Keyed, ...] = ()
    fogged: bool = False
    """The file marks its terrain as the referee's alone."""


class Stroke(Struct, frozen=True):
    line: Line
    waypoints: list[str]
    title: str = ""
    secret: bool = False


class Drawing(Struct):
    format: str
    grid: Grid | None = None
    """None if the file does not say."""
    is_key: bool = False
    exported: bool = False
    """Oxgang wrote it."""
    hexes: dict[str, DrawnHex] = field(default_factory=dict)
    strokes: list[Stroke] = field(default_factory=list)
    meanings: dict[str, str] = field(default_factory=dict)
    """The terrain of words that have a meaning of their own in this file, whatever the synonym table says."""
    looks: dict[str, str] = field(default_factory=dict)
    """The built-in terrain that the file draws some of its own like."""
    lines: dict[str, str] = field(default_factory=dict)
    columns: list[Column] = field(default_factory=list)
    part: str = ""
    parts: list[str] = field(default_factory=list)
    entries: list[ProseEntry] = field(default_factory=list)
    left_over: list[LeftOver] = field(default_factory=list)
    markdown: list[tuple[str, str]] = field(default_factory=list)
    """Each document of a key in prose, with its name."""
    map_pages: list[int] = field(default_factory=list)
    assumed: Remarks = field(default_factory=Remarks)
    skipped: Remarks = field(default_factory=Remarks)

    def at(self, label: str) -> DrawnHex:
        """The hex, added if it is new."""
        if label not in self.hexes:
            refuse_too_many(len(self.hexes) + 1)
            self.hexes[label] = DrawnHex()
        return self.hexes[label]

    def name(self, label: str, name: str) -> None:
        """Name a hex. A second name, or one too long to letter, is kept as a note."""
        hex, name = self.at(label), one_line(name)
        if name and not hex.name and len(name) <= limits.NAME_LENGTH:
            hex.name = name
        elif name not in ("", hex.name):
            self.assumed.add("A hex has one short name, so other labels are private notes", label, "hex")
            self.note(label, name)

    def note(self, label: str, text: str) -> None:
        for piece in _pieces(text):
            self.hold(label, Note(known=False, text=piece))

    def describe(self, label: str, title: str, text: str, category: str = "other") -> None:
        """Key a description, to wait for a survey."""
        title = one_line(title)
        if len(title) > limits.NAME_LENGTH:
            title, text = "", f"{title}\n{text}"
        for piece in _pieces(text) or [""] * bool(title):
            self.hold(label, Site(category, title=title, text=piece, keyed=True, known=False, reveal="survey"))

    def icon(self, label: str, category: str, name: str, title: str = "", *, secret: bool = False) -> None:
        """Key what an icon stands for. Nobody can enter a hex and miss its town or castle."""
        obvious = category in ("settlement", "fortification")
        name, title = (one_line(text)[: limits.NAME_LENGTH] for text in (name, title))
        reveal: Reveal = "" if secret else "entry" if obvious else "survey"
        self.hold(label, Site(category, name, title=title, keyed=True, known=False, reveal=reveal))

    def line(self, word: str, usual: Line | None, options: MapOptions, place: int, unit: str) -> Line | None:
        """The kind of line that the referee says `word` means, or else the `usual` one. Without one it is skipped."""
        word, told, kinds = one_line(word).lower()[:60], options.get("read_as") or {}, get_args(Line)
        typed = words.find(word, told)
        kind = usual if typed is None else words.match(told[typed], (*kinds, "skip"), "kind of line")
        line: Line | None = next((known for known in kinds if known == kind), None)
        if len(self.lines) < _MOST_REMARKS or typed:
            self.lines[word] = line or ""
        if line is None:
            fix = f'To keep them, add --read-as "{word}=road".'
            self.skipped.add(f"Lines marked {words.quoted(word)}", place, unit, fix)
        return line

    def choose(self, parts: Sequence[str], wanted: str | None, what: str, default: str | None = None) -> str:
        """Which of a file's sheets, levels or blocks to read."""
        self.parts = list(parts)
        self.part = words.match(wanted, parts, what) if wanted else default or parts[0]
        if others := [part for part in parts if part != self.part]:
            self.skipped.add(f"Only {what} {self.part} was read, not {some(others)}. Choose another with --part")
        return self.part

    def hold(self, label: str, thing: Site | Note, paragraphs: tuple[Paragraph, ...] = ()) -> None:
        hex = self.at(label)
        refuse_crowded(label, len(hex.entries) + 1)
        hex.entries += (Keyed(thing, paragraphs),)


def told_grid(grid: Grid, options: MapOptions) -> Grid:
    """`grid`, with what the referee has said of it."""
    pointy, shift, row_first = options.get("pointy"), options.get("shift"), options.get("row_first")
    return Grid(
        grid.pointy if pointy is None else pointy,
        shift or grid.shift,
        grid.row_first if row_first is None else row_first,
        grid.numbering,
    )


def numbered(first: int, second: int, where: str) -> str:
    """The label of the hex that is printed with these two numbers."""
    if max(abs(first), abs(second)) > limits.COORDINATE:
        raise Refusal(f"{where} has a hex too far out. Columns and rows stop at {limits.COORDINATE:,}: correct it.")
    return Grid().label((first, second))


def refuse_too_many(hexes: int) -> None:
    if hexes > limits.HEXES:
        raise Refusal(f"That map is over the limit of {limits.HEXES:,} hexes. Save one region of it, and import that.")


def refuse_long_lines(grid: Grid, strokes: Sequence[Stroke]) -> None:
    if sum(grid.distance(a, b) for stroke in strokes for a, b in pairwise(stroke.waypoints)) > limits.MAP_SPAN:
        raise Refusal(f"That map's roads and rivers run over {limits.MAP_SPAN:,} hexes. Check their far points.")


def refuse_crowded(label: str, entries: int) -> None:
    if entries > limits.HEX_ENTRIES:
        raise Refusal(f"Hex {label} has over {limits.HEX_ENTRIES:,} entries. Join some, or check the hex numbers.")


def one_line(text: str) -> str:
    return " ".join(words.printable(text.replace("\r", " ")).split())


def _pieces(text: str) -> list[str]:
    text = words.printable(text.replace("\r\n", "\n").replace("\r", "\n")).strip()
    return [text[start : start + limits.TEXT_LENGTH] for start in range(0, len(text), limits.TEXT_LENGTH)]
