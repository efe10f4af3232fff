"""Telling which kind of map a file holds."""

import re
from pathlib import PurePath

from oxgang import limits
from oxgang.errors import Refusal
from oxgang.formats import foreign, pdf
from oxgang.formats import text as text_files
from oxgang.formats.maps import columns, key, prose, sheets, textmapper, worldographer
from oxgang.formats.maps.drawing import Drawing
from oxgang.formats.maps.picture import media_type
from oxgang.formats.maps.prose import notes, printed
from oxgang.formats.maps.prose.lines import bare
from oxgang.formats.maps.report import MapOptions
from oxgang.grid.grid import Grid
from oxgang.progress import share
from oxgang.rules.scene import World

_OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": "That is an old or locked Office file. Save it as xlsx or CSV, with no password.",
    b"version https://git-lfs": "That is only a pointer to a file kept in Git LFS. Download the file itself.",
}


_NUMBERED = re.compile(r"\W{0,6}(?:\w{0,4} ?)[0-9]")
_TABLE_RULE = re.compile(r"^ *\|? *:?-+:? *\|[-:| ]*$", re.MULTILINE)


def read(data: bytes | notes.Notes, name: str, options: MapOptions, world: World) -> Drawing:
    """By what it holds where that is plain, since names lose their endings. A key takes the grid of `world`."""
    if isinstance(data, bytes):
        foreign.refuse(text_files.checked(data, name), name, "map")
        data = (notes.from_zip(data) if data.startswith(b"PK\x03\x04") else None) or data
    if not isinstance(data, bytes):
        drawing = Drawing("notes", is_key=True)
        with share(0, 0.3):
            texts = notes.read(drawing, data)
        with share(0.3, 1):
            prose.read(drawing, texts, options, world)
    elif pdf.is_pdf(data):
        drawing = Drawing("PDF", is_key=True)
        with share(0, 0.8):
            document = printed.read(drawing, data)
        with share(0.8, 1):
            prose.read(drawing, [prose.scan(document)], options, world)
    else:
        drawing = _read(data, name, options, world)
    if options.get("columns") and not drawing.columns:
        raise Refusal("That file has no columns to name.", terminal="Leave out --columns.")
    if options.get("part") and not drawing.parts:
        raise Refusal("That file holds only one map.", terminal="Leave out --part.")
    _refuse_far_flung(drawing)
    return drawing


def _read(data: bytes, name: str, options: MapOptions, world: World) -> Drawing:
    suffix, usual = PurePath(name).suffix.lower(), world.grid
    if media_type(data):
        raise Refusal(
            "That is a picture.",
            terminal="Lay it under a campaign's grid, to trace over, with: oxgang picture FILE",
            page="To trace it, drop it on a campaign's map, which can begin as blank land.",
        )
    if data.startswith(b"SQLite format"):
        raise Refusal(
            "That is a campaign, not a map.",
            terminal="Open it with: oxgang serve FILE",
            page="Put it in the folder that the start page names, and it will be listed there.",
        )
    for start, refusal in _OTHER_FILES.items():
        if data.startswith(start):
            raise Refusal(refusal)
    if data.startswith(b"PK\x03\x04"):
        with share(0, 0.7):
            workbook = sheets.workbook(data)
        with share(0.7, 1):
            return key.read(workbook, options, usual)
    text = text_files.decode(worldographer.unpack(data) if data.startswith(b"\x1f\x8b") else data)
    head = text[:2000].lstrip().lower()
    if head.startswith(("<!doctype html", "<html")):
        raise Refusal("That is a web page, as a failed download often is. Download the file itself.")
    if head.startswith(("<?xml", "<map", "<!doctype")):
        return worldographer.read(text, options)
    if suffix in (".wxx", ".xlsx", ".ods") and not textmapper.HEX_LINE.search(text) and "hex" not in head:
        raise Refusal(f"That is not what a {suffix} file holds, so it may be damaged. Download or save it again.")
    if re.match(r'\{\s*"', head):
        raise Refusal(
            "That is JSON, not a map.",
            terminal="If it is a campaign's export, restore it with: oxgang new NAME --from FILE",
            page="If it is a campaign's export, drop it on the start page.",
        )
    if suffix in (".csv", ".tsv") or options.get("columns"):
        drawing = key.read({"1": sheets.delimited(text)}, options, usual)
    else:
        drawing = _text(text.replace("\r\n", "\n").replace("\r", "\n"), name, options, world)
    if guess := text_files.guessed(data, text):
        drawing.assumed.add(guess)
    return drawing


def _text(text: str, name: str, options: MapOptions, world: World) -> Drawing:
    """A Text Mapper map, a key in columns, or one in prose."""
    if textmapper.FENCE.search(text):
        drawing = textmapper.read(text, options)
        if entries := notes.note(text, name).entries:
            drawing.skipped.add(
                f"The note's {entries:,} entries in prose. To bring them in too, paste them without the map"
            )
        return drawing
    mark = _column_mark(text)
    if not mark and textmapper.is_one(text):
        return textmapper.read(text, options)
    rows = sum(bool(_NUMBERED.match(line)) and mark in line for line in text.split("\n"))
    to_beat = rows / 2 if mark == "|" else 2 * rows if mark else 0
    # A line starts one entry at most, so a file that is nearly all rows need not be read as prose.
    could_be_prose = text.count("\n") + 1 > to_beat and (mark != "\t" or not rows)
    if could_be_prose and (found := notes.note(text, name)).entries > to_beat:
        return prose.read(Drawing("key in prose", is_key=True), [found], options, world)
    if mark == "|" and _TABLE_RULE.search(text):
        return key.read({"1": _markdown_rows(text)}, options, world.grid)
    return key.read({"1": sheets.delimited(text)}, options, world.grid)


def _column_mark(text: str) -> str:
    """What parts its columns, if it plainly has any."""
    lines = [line.strip() for line in text[:20_000].splitlines() if not line.startswith("#")]
    if 2 * sum(bool(re.match(r'[0-9]+\t[^\t]*\t[^"“]', line)) for line in lines) > len(lines):
        return "\t"
    headed = (
        mark
        for mark in "\t,;|"
        if columns.header([(0, line.split(mark)) for line in lines if mark in line]) is not None
    )
    return next(headed, "")


def _markdown_rows(text: str) -> list[columns.Row]:
    rows = ((number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip())
    links = re.compile(r"(\[\[[0-9., ]+\]\])")

    def plain(cell: str) -> str:
        parts = enumerate(links.split(cell))
        return "".join(part if at % 2 else bare(f".{part}.")[1:-1] for at, part in parts).strip()

    return [(number, list(map(plain, re.split(r"(?<!\\)\|", line)))) for number, line in rows]


def _refuse_far_flung(drawing: Drawing) -> None:
    cells = {label: Grid().cell(label) for label in drawing.hexes}
    across, down = (sorted(cell[axis] for cell in cells.values()) for axis in (0, 1))
    if (across[-1] - across[0] + 1) * (down[-1] - down[0] + 1) > limits.MAP_SPAN:
        middle = across[(len(across) - 1) // 2], down[(len(down) - 1) // 2]
        far = max(cells, key=lambda label: abs(cells[label][0] - middle[0]) + abs(cells[label][1] - middle[1]))
        raise Refusal(
            f"Hex {far} lies so far from the rest that the map would span over {limits.MAP_SPAN:,} hexes. "
            "Correct its number, or take it out."
        )
