"""Text Mapper maps, plain or in a fenced block of a Markdown note."""

import html
import io
import re
from collections.abc import Iterator
from functools import partial
from urllib.parse import unquote

from msgspec.structs import replace

from oxgang import limits, words
from oxgang.errors import Refusal
from oxgang.formats.exports.textmapper import LOOKALIKES
from oxgang.formats.maps import vocabulary
from oxgang.formats.maps.drawing import (
    Drawing,
    Stroke,
    numbered,
    one_line,
    refuse_crowded,
    refuse_long_lines,
    refuse_too_many,
)
from oxgang.formats.maps.report import MapOptions
from oxgang.grid.grid import Grid
from oxgang.progress import counted

_POINT = r"(-?[0-9]{1,20})\.(-?[0-9]{1,20})(?:\.([0-9]{1,4})?)?|(-?[0-9]{1,2})(-?[0-9]{2})([0-9]{2})??"
_HEX = re.compile(rf"(?:{_POINT})(?:\s+(.*))?")
_WAYPOINT = re.compile(rf"(?:{_POINT})(?:-|$)")
_LINE = re.compile(r"(-?[0-9][0-9.-]+)\s+(.*)")
_LABEL = re.compile(r"""(?:\b([a-z]{1,20})=)?(?:"([^"]*)"|[“„]([^"“”„]*)["“”])\s*[0-9]*(?:\s*[a-z]{1,20}\([^()]*\))*""")
_STYLE = re.compile(r"[#<]|(text|glow|label|license|url|other)\s|\S+\s+(attributes|path|lib|xml)\s", re.IGNORECASE)
FENCE = re.compile(r"(```|~~~) *(text-?mapper|crawl-mapper)", re.IGNORECASE)
HEX_LINE = re.compile(r"^[ \t]*-?[0-9][0-9.-]{2,42}[ \t]+[^\W\d]", re.MULTILINE)
_AS_MEANT = str.maketrans({like: meant for meant, like in LOOKALIKES.items()})
_OWN = "terrain-"
_PROSE_WORDS = 8
_JOINING = {"a", "an", "the", "of", "is", "are", "in", "on", "with", "here"}
_TIES = ("nw", "w", "n", "ne", "e", "se", "s", "sw")
"""Of two steps that come equally near, Text Mapper takes the first of these."""


def is_one(text: str) -> bool:
    """Whether its lines that begin with numbers are strings of icons, and not sentences."""
    hexes = sentences = signs = others = 0
    for line in filter(None, map(str.strip, text[:100_000].split("\n")[:2000])):
        if hex := _HEX.fullmatch(line[:1000].replace(". ", " . ", 1)):
            said = _LABEL.sub(" ", hex[7] or "").partition("#")[0]
            hexes += 1
            signs += bool(_LABEL.search(line[:1000])) and said.islower() and not _is_wordy(said)
            sentences += bool(re.search(r"[:;,!?*(—–。、，]|\.(?: |$)| - ", said)) or _is_wordy(said)
        elif line.startswith(("include ", "option ")) or re.match(r"-?[0-9][0-9.]+-[0-9.-]+\s+[a-z]", line):
            signs += 1
        else:
            others += bool(re.match(r"#+ (?i:hex )?[0-9]{2}\.?[0-9]{2}\b.*[A-Z]", line)) or not _STYLE.match(line)
    return bool(HEX_LINE.search(text)) and (2 * sentences <= hexes if signs else not sentences and others < hexes)


def _is_wordy(said: str) -> bool:
    found = said.split()
    titled = sum(word[0].isupper() and not (vocabulary.terrain(word) or vocabulary.site(word)) for word in found) > 1
    joined = len(found) > 2 and bool(_JOINING & set(map(str.lower, found)))
    return titled or joined or len(found) > _PROSE_WORDS


def read(text: str, options: MapOptions) -> Drawing:
    if max(text.count("\n"), text.count("\r")) > limits.ROWS:
        raise Refusal(f"That file is over the limit of {limits.ROWS:,} lines. Save one region of the map.")
    drawing = Drawing("Text Mapper map")
    flags: set[str] = set()
    levels: dict[int, dict[str, list[str]]] = {}
    strokes: list[tuple[int, Stroke]] = []
    part, first = options.get("part"), 1
    if blocks := _blocks(text):
        first, text = blocks[drawing.choose(list(blocks), part, "block")]
        part = part if len(blocks) == 1 else None
    for number, line in counted(list(_lines(text, first)), 0, 0.3):
        lower = line.lower().split(maxsplit=3)
        if hex := _HEX.fullmatch(line):
            label, level = _place(hex, number)
            hexes = levels.setdefault(level, {})
            hexes.setdefault(label, []).append(hex[7] or "")
            refuse_too_many(len(hexes))
            refuse_crowded(label, len(hexes[label]))
        elif (path := _LINE.fullmatch(line)) and (points := _waypoints(path[1], number)):
            kind = _LABEL.sub(" ", path[2]).strip().partition(" ")[0]
            if known := drawing.line(kind, vocabulary.line(kind), options, number, "line"):
                title = next((text for _, text in _labels(path[2])), "")
                strokes.append((points[0][1], Stroke(known, [label for label, _ in points], title)))
        elif lower[0] == "option":
            flags.add(" ".join(lower[1:]))
        elif lower[0] == "include":
            if "gridmapper" in line.lower():
                flags.add("map-type dungeon")
            drawing.skipped.add(f"{words.quoted(line)}, since other files are never opened", number, "line")
        elif not _STYLE.match(line):
            drawing.skipped.add("Text that is neither a hex nor a line", number, "line")
    if any(flag.startswith("map-type") and flag != "map-type hex" for flag in flags):
        raise Refusal("That is a square or point map, and Oxgang plays on hexes. Choose a hex map.")
    if not levels:
        raise Refusal('No hexes were found. A Text Mapper map has a line for each, as in: 0101 forest "Old Wood"')
    level = min(levels)
    if len(levels) > 1:
        level = int(drawing.choose([str(level) for level in sorted(levels)], part, "level"))
    row_first = any(re.match(r"coordinates-format [^{]*\{y\}", flag) for flag in flags)
    grid = drawing.grid = Grid("horizontal" in flags, "odd" if "swap-even-odd" in flags else "even", row_first)

    def printed(label: str) -> str:
        return grid.label(Grid().cell(label)) if row_first else label

    strokes = [(height, replace(one, waypoints=list(map(printed, one.waypoints)))) for height, one in strokes]
    drawing.strokes = [stroke for height, stroke in strokes if height == level]
    refuse_long_lines(grid, drawing.strokes)
    drawing.strokes = [replace(stroke, waypoints=_stepped(grid, stroke.waypoints)) for stroke in drawing.strokes]
    for label, rests in counted(levels[level].items(), 0.3, 1):
        _fill(drawing, printed(label), rests)
    return drawing


def _stepped(grid: Grid, waypoints: list[str]) -> list[str]:
    """Each step is to the neighbour nearest the goal in plain column and row numbers, which is no straight line."""
    course = waypoints[:1]
    for goal in waypoints[1:]:
        while course[-1] != goal:
            near = grid.neighbours(course[-1])
            course.append(min((near[way] for way in _TIES if way in near), key=partial(_apart, grid, goal)))
    return course


def _apart(grid: Grid, a: str, b: str) -> int:
    return sum((one - other) ** 2 for one, other in zip(grid.cell(a), grid.cell(b), strict=True))


def _blocks(text: str) -> dict[str, tuple[int, str]]:
    """Each map in a note, by its number from 1, with the line that it starts on."""
    if not FENCE.search(text):
        return {}
    from markdown_it import MarkdownIt

    tokens = MarkdownIt("commonmark").disable(["inline", "html_block"]).parse(text)
    fences = [token for token in tokens if token.type == "fence" and FENCE.match(f"```{token.info}")]
    return {str(n): (token.map[0] + 2 if token.map else 1, token.content) for n, token in enumerate(fences, 1)}


def _lines(text: str, first: int) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(io.StringIO(text, newline=None), first):
        if len(line) > limits.TEXT_LENGTH and re.match(r"\s*-?[0-9]", line):
            raise Refusal(f"Line {number} is over the limit of {limits.TEXT_LENGTH:,} characters. Split it.")
        if line := words.printable(line).strip():
            yield number, line


def _place(point: re.Match[str], number: int) -> tuple[str, int]:
    column, row, level = point.groups()[:3] if point[1] else point.groups()[3:6]
    return numbered(int(column), int(row), f"Line {number}"), int(level or 0)


def _waypoints(text: str, number: int) -> list[tuple[str, int]]:
    points, at = [], 0
    while at < len(text) and (point := _WAYPOINT.match(text, at)):
        points.append(_place(point, number))
        at = point.end()
    return points if at == len(text) else []


def _labels(text: str) -> Iterator[tuple[str | None, str]]:
    for label in _LABEL.finditer(text):
        shown = (label[2] or label[3] or "").split("|", 1)[-1]
        parts = re.split(r"(&#?\w{1,10};)", shown)
        meant = (html.unescape(part) if at % 2 else part.translate(_AS_MEANT) for at, part in enumerate(parts))
        yield label[1], one_line("".join(meant))


def _fill(drawing: Drawing, label: str, rests: list[str]) -> None:
    """Sort what is said of one hex into terrain, sites and names."""
    backgrounds, hex = vocabulary.vocabulary().background, drawing.at(label)
    own, icons, colours, unknown = "", list[str](), list[str](), list[str]()
    for rest in rests:
        bare = _LABEL.sub(" ", rest).partition("#")[0]
        if cut := re.search('["“„](.*)', bare):
            drawing.assumed.add("A label with no closing quote runs to the end of its line", label, "hex")
            bare, rest = bare[: cut.start()], f'"{cut[1]}"'
        for typed in bare.split():
            word = typed.lower()
            if word.startswith(_OWN):
                own = one_line(unquote(typed[len(_OWN) :]))
            elif word in backgrounds:
                colours.append(word)
            elif vocabulary.terrain(word):
                icons.append(word)
            elif category := vocabulary.site(word):
                name = " ".join(re.findall(r"[^\W\d_]+", word)).removesuffix(" small scale")
                drawing.icon(label, category, f"shrine of {name}" if name in ("law", "chaos") else name)
            elif not word.isdecimal():
                unknown.append(word)
        for tag, text in _labels(rest):
            if tag in (None, "name"):
                drawing.name(label, text)
            else:
                drawing.note(label, f"{tag}: {text}")
    strange = [word for word in unknown if not vocabulary.is_ornament(word)]
    if own:
        hex.terrain = drawing.meanings[own] = own
        if look := vocabulary.terrain(" ".join(icons)) or ("water" if "water" in colours else None):
            drawing.looks[own] = look
    elif icons:
        # A background and its icon may say the same thing: "barren_lands barren_land".
        hex.terrain = " ".join({vocabulary.stems(icon): icon for icon in icons}.values())
    elif colours and (not strange or backgrounds[colours[-1]] == "water"):
        hex.terrain = colours[-1]
        drawing.meanings.setdefault(hex.terrain, backgrounds[hex.terrain])
    else:
        hex.terrain = " ".join(dict.fromkeys(strange))
        unknown = [word for word in unknown if word not in strange]
    for word in unknown:
        icon = words.quoted(word.rstrip("0123456789"))
        drawing.skipped.add(f"The icon {icon}, which is neither terrain nor a site", label, "hex")
