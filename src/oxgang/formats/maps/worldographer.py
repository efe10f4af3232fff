"""Worldographer's .wxx maps, of the 2017 and 2025 editions."""

import gzip
import io
import math
import re
import zlib
from html.parser import HTMLParser
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from oxgang import limits, words
from oxgang.errors import Refusal
from oxgang.formats.maps import vocabulary
from oxgang.formats.maps.drawing import Drawing, Stroke, numbered, one_line, refuse_too_many
from oxgang.formats.maps.report import MapOptions
from oxgang.formats.text import read_past
from oxgang.grid.grid import Grid
from oxgang.progress import counted

_AGAIN = "Download it again, or save it again from Worldographer."
_ORNAMENT = re.compile(r"(?i)(?:^|/)(?:coasts?|coastlines?)\b|\bcompass\b")
_LEVELS = ("WORLD", "CONTINENT", "KINGDOM", "PROVINCE")
# XML 1.1 allows references to control characters, which the 1.0 parser does not.
_NOT_XML_1_0 = re.compile(r"\A\s*<\?xml[^>]*>|&#(?:[0-8]|1[124-9]|2[0-9]|3[01]|x0?[0-8bcef]|x1[0-9a-f]);", re.I)


def unpack(data: bytes) -> bytes:
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as stream:
            unpacked = read_past(stream, limits.UNPACKED_BYTES)
    except (EOFError, OSError, zlib.error) as error:
        raise Refusal(f"That file is cut short or damaged. {_AGAIN}") from error
    if len(unpacked) > limits.UNPACKED_BYTES:
        raise Refusal(
            f"That file unpacks to over the limit of {limits.UNPACKED_BYTES // 1_000_000} MB. Save a smaller map."
        )
    return unpacked


def read(text: str, options: MapOptions) -> Drawing:
    root = _parse(text)
    if "CONFIG" in root.get("type", "").upper():
        raise Refusal("That is a Worldographer icon pack, not a map. Choose a map that was saved as .wxx.")
    levels = {tiles.get("viewLevel", "WORLD"): tiles for tiles in root.findall("tiles") if len(tiles)}
    if root.tag != "map" or not levels or root.find("terrainmap") is None:
        raise Refusal("That XML is not a Worldographer map. If it is Hexographer's, let Worldographer convert it.")
    orientation = root.get("hexOrientation", "COLUMNS").upper()
    if orientation not in ("COLUMNS", "ROWS"):
        raise Refusal("That is a square map, and Oxgang plays on hexes. Choose a hex map, or trace a picture of it.")
    drawing = Drawing("Worldographer map")
    level = drawing.choose(list(levels), options.get("part"), "level")
    sheet = _Sheet(drawing, root, level, pointy=orientation == "ROWS")
    sheet.tiles(levels[level])
    sheet.extra_terrain()
    sheet.notes(secret=sheet.features())
    sheet.labels()
    sheet.shapes(options)
    if root.find("informations/information") is not None:
        drawing.skipped.add("The world's nations, cultures and religions, which belong to no hex")
    return drawing


def _parse(text: str) -> Element:
    if text.count("<") > limits.XML_TAGS:
        raise Refusal(f"That file is over the limit of {limits.XML_TAGS:,} XML tags. Save a smaller map.")
    try:
        return ElementTree.fromstring(
            words.printable(_NOT_XML_1_0.sub("", text).replace("\r\n", "\n").replace("\r", "\n")), forbid_dtd=True
        )
    except DefusedXmlException as error:
        raise Refusal(f"That file declares XML entities or a DTD, which no map needs. {_AGAIN}") from error
    except ParseError as error:
        raise Refusal(f"That file is cut short or damaged at line {error.position[0]}. {_AGAIN}") from error


def _number(text: str | None, what: str) -> float:
    try:
        if math.isfinite(number := float(text or 0)):
            return number
    except ValueError:
        pass
    raise Refusal(f"That file has {words.quoted(text or '')} for {what}, where a number belongs. {_AGAIN}")


def _plain(name: str) -> str:
    """A terrain's or icon's name, less the set that it comes from, as in "Classic/"."""
    return one_line(name.rpartition("/")[2])


class _Sheet:
    """One level of a map, being read into a drawing."""

    def __init__(self, drawing: Drawing, root: Element, level: str, *, pointy: bool) -> None:
        self._drawing, self._root, self._level = drawing, root, level
        numbering = next((found.attrib for found in root.findall("gridandnumbering")), {})
        self._first = [int(_number(numbering.get(f"numberFirst{axis}"), "its numbering")) for axis in ("Col", "Row")]
        # The second column or row is the shifted one, whatever number it is printed with.
        shift_even = self._first[pointy] % 2
        self._grid = Grid(pointy, "even" if shift_even else "odd", numbering.get("numberOrder") == "ROW_COL")
        self._from_zero = Grid(pointy, "odd")
        self._unseen = {layer.get("name") for layer in root.findall("maplayer") if layer.get("isVisible") == "false"}
        drawing.grid = self._grid

    def tiles(self, tiles: Element) -> None:
        wide, high = (int(_number(tiles.get(side), "its size")) for side in ("tilesWide", "tilesHigh"))
        refuse_too_many(wide * high)
        pairs = (self._root.findtext("terrainmap") or "").strip().split("\t")
        names = {index.strip(): _plain(name) for name, index in zip(pairs[::2], pairs[1::2], strict=False)}
        for column, tilerow in enumerate(counted(tiles.findall("tilerow"), 0, 0.4)):
            for row, line in enumerate(filter(str.strip, io.StringIO(tilerow.text or ""))):
                fields, label = line.split(maxsplit=4), self._label(column, row)
                hex = self._drawing.at(label)
                hex.terrain = names.get(fields[0], f"terrain {one_line(fields[0])}")
                hex.fogged = fields[3:4] in (["1"], ["true"])
        if len(self._drawing.hexes) < max(1, wide * high):
            raise Refusal(f"That map says it is {wide}x{high}, but holds {len(self._drawing.hexes):,} hexes. {_AGAIN}")

    def extra_terrain(self) -> None:
        for extra in self._root.iterfind("extraTerrain/mapLayer/terrainAndLocation"):
            x, _, y = extra.get("location", "").partition(",")
            label = self._nearest(_number(x, "a position") + 150, _number(y, "a position") + 150)
            hex = self._drawing.hexes.get(label)
            if hex and hex.terrain == "Blank" and extra.get("gmOnly") != "true":
                hex.terrain = _plain(extra.get("name", ""))
                self._drawing.assumed.add("Terrain on an upper layer fills a blank hex under it", label, "hex")
            else:
                self._drawing.skipped.add("Terrain on an upper layer", label, "hex")

    def features(self) -> set[str]:
        """Returns the ids of those that are the referee's alone."""
        secrets = set()
        for feature in counted(self._root.findall("features/feature"), 0.4, 0.7):
            if secret := self._secret(feature):
                secrets.add(feature.get("uuid", ""))
            if not (label := self._hex_of(feature.find("location"), "Icons")):
                continue
            kind, lettering = _plain(feature.get("type", "")).lower(), feature.find("label")
            title = "" if lettering is None else "".join(lettering.itertext())
            if lettering is not None and not secret and self._secret(lettering):
                self._drawing.note(label, title)
                title = ""
            if _ORNAMENT.search(feature.get("type", "")):
                self._drawing.skipped.add("Coastlines and other ornaments", label, "hex")
                (self._drawing.note if secret else self._drawing.name)(label, title)
                continue
            name = re.sub(r"^(settlement|building|military|natural|symbol|structure) ", "", kind) or "place"
            self._drawing.icon(label, vocabulary.site(kind) or "other", name, title, secret=secret)
        return secrets - {""}

    def labels(self) -> None:
        for lettering in counted(self._root.findall("labels/label"), 0.8, 0.9):
            text = "".join(lettering.itertext())
            if text.strip() and (label := self._hex_of(lettering.find("location"), "Labels")):
                (self._drawing.note if self._secret(lettering) else self._drawing.name)(label, text)

    def notes(self, secret: set[str]) -> None:
        for note in counted(self._root.findall("notes/note"), 0.7, 0.8):
            place = dict(zip(("viewLevel", "x", "y"), note.get("key", "").split(","), strict=False)) | note.attrib
            if label := self._hex_of(Element("location", place), "Notes"):
                title, text = note.get("title", ""), _Prose.of("".join(note.itertext()))
                if self._secret(note) or note.get("parent") in secret:
                    self._drawing.note(label, f"{title}\n{text}")
                else:
                    self._drawing.describe(label, title, text)

    def shapes(self, options: MapOptions) -> None:
        for number, shape in enumerate(counted(self._root.findall("shapes/shape"), 0.9, 1), 1):
            if shape.get("type") != "Path":
                self._drawing.skipped.add("Shapes that are not lines", number, "shape")
                continue
            word, layer = shape.get("tags", "").strip(), shape.get("mapLayer", "")
            word = word or (layer if vocabulary.line(layer) else "")
            usual = vocabulary.line(word)
            if not word and _is_blue(shape.get("strokeColor", "")):
                word, usual = "untagged blue", "river"
            line = self._drawing.line(word or "untagged", usual, options, number, "shape")
            if word == "untagged blue" and line == usual:
                self._drawing.assumed.add("A blue line with no tag is a river", number, "shape")
            if line and (scale := self._scale(shape.get("currentShapeViewLevel"), "Lines")):
                runs: list[list[str]] = []
                for point in shape.iterfind("p"):
                    if point.get("type") == "m" or not runs:
                        runs.append([])
                    label = self._point(point, scale)
                    # A line along the edges of hexes dithers between those on either side.
                    if label in runs[-1][-2:-1]:
                        runs[-1].pop()
                    elif label not in runs[-1][-1:]:
                        runs[-1].append(label)
                self._drawing.strokes += [Stroke(line, run, secret=self._secret(shape)) for run in runs]

    def _secret(self, element: Element) -> bool:
        return element.get("isGMOnly", "").lower() == "true" or element.get("mapLayer", "") in self._unseen

    def _hex_of(self, location: Element | None, what: str) -> str | None:
        if location is not None and (scale := self._scale(location.get("viewLevel"), what)):
            if (label := self._point(location, scale)) in self._drawing.hexes:
                return label
            self._drawing.skipped.add(f"{what} that lie off the map", label, "hex")
        return None

    def _scale(self, level: str | None, what: str) -> float | None:
        """From positions on another level to those on this one, where the two have the same origin."""
        if level == self._level or level not in _LEVELS or self._level not in _LEVELS:
            return 1.0
        there, here = _LEVELS.index(level), _LEVELS.index(self._level)
        steps = [name.lower() for name in _LEVELS[min(there, here) + 1 : max(there, here) + 1]]
        factor = math.prod(max(1.0, _number(self._root.get(f"{step}Factor"), "a scale")) for step in steps)
        offsets = (self._root.get(key) for key in self._root.attrib for step in steps if f"To{step.title()}" in key)
        if any(_number(offset, "an offset") for offset in offsets):
            self._drawing.skipped.add(f"{what} on the {level} level, which is offset from this one")
            return None
        self._drawing.assumed.add(f"{what} on the {level} level are in the nearest hex of this one")
        return factor if there < here else 1 / factor

    def _point(self, point: Element, scale: float) -> str:
        return self._nearest(*(_number(point.get(axis), "a position") * scale for axis in "xy"))

    def _nearest(self, x: float, y: float) -> str:
        """A hex is 300 units each way. The nudge settles a point on an edge or a corner to one side."""
        if not max(abs(x), abs(y)) < 300 * limits.COORDINATE:
            raise Refusal("That map has something drawn too far out. Delete it in Worldographer, and save again.")
        across, along = (y, x) if self._grid.pointy else (x, y)
        across, along = (across - 152) / 150, (along - 153) / 300 * math.sqrt(3)
        label = self._from_zero.nearest(*((along, across) if self._grid.pointy else (across, along)))
        return self._label(*self._from_zero.cell(label))

    def _label(self, column: int, row: int) -> str:
        column, row = column + self._first[0], row + self._first[1]
        return numbered(*((row, column) if self._grid.row_first else (column, row)), "That map")


def _is_blue(colour: str) -> bool:
    if not (parts := re.match(r"([01]\.[0-9]+),([01]\.[0-9]+),([01]\.[0-9]+)", colour)):
        return False
    red, green, blue = map(float, parts.groups())
    return blue > red + 0.2 and blue >= green >= red


class _Prose(HTMLParser):
    """The text of a note, with a line for each of its paragraphs."""

    _BREAKS = frozenset(("p", "div", "br", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6"))

    def __init__(self) -> None:
        super().__init__()
        self._parts: list[str] = []

    @classmethod
    def of(cls, markup: str) -> str:
        prose = cls()
        # The parser fails on a marked section that it does not know, as Word leaves in pasted text.
        prose.feed(markup.replace("<![", "<!"))
        prose.close()
        return "\n".join(filter(None, map(one_line, "".join(prose._parts).split("\0"))))

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        self._parts.append("\0" if tag in self._BREAKS else " " if tag in ("td", "th") else "")

    def handle_data(self, data: str) -> None:
        if not self.cdata_elem:
            self._parts.append(data)
