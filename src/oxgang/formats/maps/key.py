"""Hex keys: a row for each hex, or for each thing in one."""

import html
import re
from collections.abc import Callable, Sequence
from operator import itemgetter

from msgspec.structs import replace

from oxgang import limits, words
from oxgang.errors import Refusal
from oxgang.formats.maps import columns, vocabulary
from oxgang.formats.maps.columns import Row
from oxgang.formats.maps.drawing import Drawing, Stroke, numbered, one_line, refuse_too_many, told_grid
from oxgang.formats.maps.report import MapOptions
from oxgang.grid.grid import COMPASS, Grid
from oxgang.progress import counted
from oxgang.rules.lines import Line

_EXPORTED = ["Hex", "Terrain", "Name", "Site", "Description", "Notes"]
_GUARDED = re.compile(r"'(?=[' ]*[=+\-@\t\r\n])")
_TRIMMINGS = re.compile(r"^(?:hex|[#'\[(\s])+|[\]).:\s]{1,9}$", re.IGNORECASE)
_WEB_MARKUP = re.compile(r"(<br ?/?>)|(&(?:quot|amp|nbsp|#[0-9]{2,4});)|<a href=[^<>]*>|</a>")
_PAIR = re.compile(r"(-?[0-9]{1,20})(?:\s?[.,;:/x_]\s?|\s|-)(-?[0-9]{1,20})")
_PACKED = re.compile(r"(-?[0-9]{2})(-?[0-9]{2})")
_WHOLE = re.compile(r"(-?[0-9]{1,20})(?:[.,]0+)?")
_YES, _NO = ("yes", "y", "true", "x", "1", "✓", "✔"), ("", "no", "n", "false", "0", "-", "none")


def read(sheets: dict[str, list[Row]], options: MapOptions, usual: Grid) -> Drawing:
    """`usual` is the grid to take where the key does not give one."""
    drawing = Drawing("hex key", is_key=True)
    headed = next((name for name, rows in sheets.items() if columns.header(rows) is not None), None)
    rows = sheets[drawing.choose(list(sheets), options.get("part"), "sheet", headed)]
    if not rows:
        raise Refusal("That file has nothing in it but blank rows. Choose the one that holds the map.")
    start, drawing.columns = columns.read(rows, options.get("columns"))
    exported = drawing.exported = start > 0 and rows[start - 1][1][: len(_EXPORTED)] == _EXPORTED
    _Key(drawing, rows[start:], options, usual, exported=exported).read()
    if not drawing.hexes:
        where = f"Row {rows[start][0]} has no hex number" if rows[start:] else "That key has headings, but no hexes"
        raise Refusal(
            f"{where}. Write each as column then row, as in 0505.",
            terminal="Or point to another column with --columns.",
            page="Or head the right column Hex.",
        )
    for number, _ in rows[: max(0, start - any(column.heading for column in drawing.columns))]:
        drawing.skipped.add("Text above the key", number, "row")
    if unread := [column.heading or column.letter for column in drawing.columns if not column.role]:
        drawing.skipped.add(
            f'Columns not read: {words.listing(unread)}. To keep one, add --columns "notes={unread[0]}"'
        )
    if exported:
        # Oxgang's own key: "woods" there is a terrain that the referee added, not a word for forest.
        drawing.meanings = {hex.terrain: hex.terrain for hex in drawing.hexes.values()}
    return drawing


class _Key:
    def __init__(
        self, drawing: Drawing, rows: Sequence[Row], options: MapOptions, usual: Grid, *, exported: bool
    ) -> None:
        self._drawing, self._rows, self._exported = drawing, rows, exported
        self._at: dict[str, list[int]] = {}
        for column in drawing.columns:
            self._at.setdefault(column.role, []).append(columns.index(column.letter))
        headings = [column.heading for column in drawing.columns if column.role == "site"]
        self._categories = [vocabulary.site(heading) or "other" for heading in headings]
        if "grid" in self._at:
            drawing.grid = next(filter(None, (_stated(self._one(cells, "grid")) for _, cells in rows)), None)
        self._grid = told_grid(drawing.grid or usual, options)

    def read(self) -> None:
        drawing, last = self._drawing, None
        if len(self._rows) > limits.HEXES:
            places = [at for role in ("hex", "x", "y") for at in self._at.get(role, ())]
            place = itemgetter(*places)
            refuse_too_many(len({place(cells) for _, cells in self._rows if len(cells) > max(places)}))
        numbers = _numbering(drawing, [self._one(cells, "hex") for _, cells in self._rows])
        for number, cells in counted(self._rows):
            typed, x, y = (self._one(cells, role) for role in ("hex", "x", "y"))
            printed, pair = numbers(typed), [int(whole[1]) for whole in map(_WHOLE.fullmatch, (x, y)) if whole]
            if len(pair) == 2:
                placed = (pair[1], pair[0]) if self._grid.row_first else (pair[0], pair[1])
                if printed not in (None, placed):
                    drawing.assumed.add("Where the hex number disagrees with X and Y, X and Y are right", number, "row")
                printed = placed
            if printed:
                last = numbered(*printed, f"Row {number}")
            elif last and not (typed or x or y) and any(self._all(cells, "description") + self._all(cells, "site")):
                drawing.assumed.add("A row with no hex number belongs to the hex above it", number, "row")
            else:
                last = None
                if "".join(cells).strip("-: "):
                    drawing.skipped.add("Rows with no hex number that can be read", number, "row")
            if last:
                self._row(last, number, cells)

    def _row(self, label: str, number: int, cells: list[str]) -> None:
        drawing, hex = self._drawing, self._drawing.at(label)
        terrain = one_line(self._one(cells, "terrain"))
        if not hex.terrain:
            hex.terrain = terrain
        elif terrain and words.fold(terrain) != words.fold(hex.terrain):
            drawing.assumed.add("Where the rows of one hex differ on its terrain, the first is right", number, "row")
        secrets = self._all(cells, "secret")
        secret = any(mark.lower() in _YES for mark in secrets)
        names = [name for name in self._all(cells, "name") if name]
        sites = [pair for pair in zip(self._all(cells, "site"), self._categories, strict=True) if pair[0]]
        texts = [self._plain(text, number) for text in self._all(cells, "description") if text]
        if secret:
            drawing.note(label, "\n".join([*names, *(title for title, _ in sites), *texts]))
        else:
            for name in names:
                if hex.name and one_line(name) != hex.name and not sites:
                    sites = [(name, "other")]
                else:
                    drawing.name(label, name)
            for at in range(max(len(sites), len(texts))):
                title, category = sites[at] if at < len(sites) else ("", "other")
                drawing.describe(label, title, texts[at] if at < len(texts) else "", category)
        for text in (*self._all(cells, "notes"), *(mark for mark in secrets if mark.lower() not in _YES + _NO)):
            drawing.note(label, text)
        lines: tuple[Line, ...] = ("road", "river")
        for line in lines:
            for text in self._all(cells, line):
                self._line(label, line, text, secret=secret)

    def _plain(self, text: str, number: int) -> str:
        """Less what is left of a web page's markup in text that was copied from one."""
        if self._exported or not _WEB_MARKUP.search(text):
            return text
        self._drawing.assumed.add("Web markup such as &quot; and <br> stands for plain text", number, "row")
        return _WEB_MARKUP.sub(lambda found: "\n" if found[1] else html.unescape(found[2] or ""), text)

    def _line(self, label: str, line: Line, text: str, *, secret: bool) -> None:
        """A cell that says yes, gives the line's name, or lists the edges that it crosses."""
        if text.lower() in _NO[:2] + _NO[3:]:
            return
        short = {name: way for way, name in COMPASS.items()}
        ways = [short.get(word, word) for word in re.findall(r"\w+", text.lower()) if word not in ("to", "and")]
        stroke = Stroke(line, [label], secret=secret)
        if text.lower() == "n":
            self._drawing.assumed.add(f"N under {line} means no, not north")
        elif ways and all(way in self._grid.directions for way in ways):
            self._drawing.strokes += [
                replace(stroke, waypoints=[label, self._grid.neighbour(label, way)]) for way in ways
            ]
        else:
            self._drawing.strokes.append(replace(stroke, title="" if text.lower() in _YES else one_line(text)))

    def _all(self, cells: list[str], role: str) -> list[str]:
        return [_cell(cells, at) for at in self._at[role]] if role in self._at else []

    def _one(self, cells: list[str], role: str) -> str:
        return _cell(cells, self._at[role][0]) if role in self._at else ""


def _cell(cells: list[str], at: int) -> str:
    """Less the apostrophe that keeps a spreadsheet from taking it for a formula."""
    cell = cells[at] if at < len(cells) else ""
    return cell[1:] if cell[:1] == "'" and _GUARDED.match(cell) else cell


def _stated(text: str) -> Grid | None:
    said = text.lower().split()
    if not {"flat", "pointy"} & set(said):
        return None
    return Grid("pointy" in said, "odd" if "odd" in said else "even", "row-first" in said)


def _numbering(drawing: Drawing, cells: list[str]) -> Callable[[str], tuple[int, int] | None]:
    """How to read a hex number, judging by the whole column, since spreadsheets drop zeros at either end."""

    def trimmed(cell: str) -> str:
        return _TRIMMINGS.sub("", cell[:60])

    typed = [text for text in map(trimmed, cells) if any(map(str.isdecimal, text))]

    def every(pattern: str) -> bool:
        return bool(typed) and all(re.fullmatch(pattern, text) for text in typed)

    floats = every(r"[0-9]{1,4}[.,]0+") and any(len(text) > 4 for text in typed)
    thousands = any(re.fullmatch("[0-9]{3}", text) for text in typed) and every(r"[0-9]{1,3}|[0-9][,. ][0-9]{3}")
    triples = every("[0-9]{4,6}") and 2 * sum(len(text) > 4 for text in typed) > len(typed)
    lettered = every("[A-Za-z]{1,2}[ -]?[0-9]{1,4}")
    decimals = every(r"[0-9]+([.,][0-9]{1,2})?") and any(re.search("[.,]0[1-9]", text) for text in typed)
    if triples:
        drawing.assumed.add("Hex numbers have three digits for the column and three for the row")
    if lettered:
        drawing.assumed.add("Letters are columns, so that B3 is 0203")
    if every("[0-9]{1,2}") and not any(column.role == "x" for column in drawing.columns):
        drawing.assumed.add("No hex number is over 99, so all are in column 00. If they only count hexes, add X and Y")

    def read(cell: str) -> tuple[int, int] | None:
        if not cell:
            return None
        text = trimmed(cell)
        if lettered and (parts := re.fullmatch("([A-Za-z]{1,2})[ -]?([0-9]+)", text)):
            return columns.index(parts[1]) + 1, int(parts[2])
        if floats or thousands:
            text = re.sub("[.,].*" if floats else "[,. ]", "", text)
        elif decimals and re.fullmatch("[0-9]+[.,][1-9]", text):
            drawing.assumed.add("A number such as 1.1, among others such as 1.01, has lost its last zero")
            text += "0"
        if re.fullmatch("[0-9]+", text):
            return divmod(int(text), 1000 if triples else 100) if len(text) <= 4 or triples or len(text) > 6 else None
        parts = _PACKED.fullmatch(text) if text.startswith("-") else None
        parts = parts or _PAIR.fullmatch(text)
        return (int(parts[1]), int(parts[2])) if parts else None

    return read
