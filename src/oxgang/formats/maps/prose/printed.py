"""A PDF's text as Markdown: paragraphs and headings, with no running heads, page numbers or hyphens at line ends."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median

from msgspec import Struct

from oxgang import words
from oxgang.errors import Refusal
from oxgang.formats import pdf
from oxgang.formats.maps import vocabulary
from oxgang.formats.maps.drawing import Drawing
from oxgang.formats.maps.prose import pages, starts
from oxgang.formats.maps.prose.lines import BULLET, Document, Line
from oxgang.formats.maps.prose.pages import Row, Word
from oxgang.progress import counted, share, tell

_NUMBER = re.compile(starts.NUMBER)
_FOLIO = re.compile(r"(?i)\W*(?:(?:page|p\.) )?(?:[1-9][0-9]{0,2}|[ivx]{1,6})(?: ?(?:of|/) ?[0-9]{1,3})?\W*")
_COUNTERS = re.compile(r"[0-9.]{4,5} ?[-–—] ?[0-9.]{4,5}|(?<![\w.,])[0-9]{1,3}(?![\w.,])")
_TABLE_HEAD = re.compile(r"([0-9]?[dD](?:[0-9]{1,3}|%)) ([^.!?]{1,60})")
_TABLE_ROW = re.compile(r"([0-9]{1,3}(?: ?[-–] ?[0-9]{1,3}|\+)?)[.:)]? (.+)")
_AS_MARKDOWN = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_AS_MARKDOWN |= {ord(mark): f"\\{mark}" for mark in "\\*_`|<"}
_SENTENCE_END = re.compile(r"[.!?:…][)”’\"']?$")


class _Block(Struct):
    page: int
    rows: list[Row]


class _Printed(Struct):
    document: Document
    pictures: list[int]
    """The pages with no running text: first those with hex numbers on them."""
    running_head: str


_last: dict[bytes, _Printed] = {}
"""A preview reads the same book again for each choice that the referee makes."""


def read(drawing: Drawing, data: bytes) -> Document:
    digest = hashlib.sha256(data).digest()
    printed = _last.get(digest) or _read(data)
    _last.clear()
    _last[digest] = printed
    drawing.map_pages = list(printed.pictures)
    for page in sorted(printed.pictures):
        drawing.skipped.add("Pages that are pictures or maps", page, "page")
    if head := printed.running_head:
        drawing.assumed.add(f"Running heads and page numbers are left out, such as {words.quoted(head)}")
    return printed.document


def _read(data: bytes) -> _Printed:
    sheets = _sheets(data)
    if not any(sheets):
        raise Refusal(
            "That PDF is scanned: its pages are pictures, with no text in them. "
            "Run it through text recognition (OCR), or type or paste the key."
        )
    running_head = _strip_margins(sheets)
    maps, pictures, rows = list[int](), list[int](), list[tuple[int, Row]]()
    for number, sheet in enumerate(counted(sheets, 0.65, 0.85), 1):
        numbers = sum(bool(_NUMBER.fullmatch(word.text)) for word in sheet)
        if not sheet or (numbers > 11 and 2 * numbers > len(sheet)):
            (maps if sheet else pictures).append(number)
        else:
            rows += ((number, row) for row in pages.in_order(sheet))
    sizes = Counter[float]()
    for _, row in rows:
        sizes[row.size] += len(row.words)
    body = max(sizes, key=sizes.__getitem__, default=0)
    levels = sorted((size for size in sizes if size > 1.08 * body), reverse=True)
    spellings = {word.text.lower().strip(".,;:!?()“”\"'") for _, row in rows for word in row.words}
    lines: list[Line] = []
    with share(0.85, 1):
        for line in _lines(list(_blocks(rows)), levels, spellings):
            tell(line.number, len(sheets))
            lines.append(line)
    return _Printed(Document(lines, "page"), maps + pictures, running_head)


def _sheets(data: bytes) -> list[list[Word]]:
    sheets = []
    with pdf.opened(data) as document:
        for number in counted(range(len(document)), 0, 0.65):
            page = document[number]
            sheets.append(pages.words_on(page))
            page.close()
    return sheets


def _strip_margins(sheets: Sequence[list[Word]]) -> str:
    """Take out running heads and page numbers, and return one of them.

    They stand apart at the top or foot, and either recur or lie at a height where no page has running text.
    """
    laid = [(sheet, pages.rows(sheet)) for sheet in sheets if sheet]
    outer = [(sheet, row) for sheet, rows in laid for row in _outermost(rows)]
    body = median(row.size for _, rows in laid for row in rows) if laid else 0
    said, apart = Counter(_gist(row) for _, row in outer), Counter(_height(row) for _, row in outer)
    every, example = Counter(_height(row) for _, rows in laid for row in rows), ""
    for sheet, row in outer:
        height = _height(row)
        in_margin = 2 * apart[height] >= max(4, len(laid)) and apart[height] >= 0.9 * every[height]
        if (
            said[_gist(row)] > 1
            or _FOLIO.fullmatch(row.text)
            or (in_margin and row.size < 1.08 * body and not _keys(row))
        ):
            ids = set(map(id, row.words))
            sheet[:] = [word for word in sheet if id(word) not in ids]
            example = max(example, row.text, key=len)
    return example


def _outermost(rows: list[Row]) -> Iterator[Row]:
    seen: list[Row] = []
    for run in (rows[:3], rows[:-4:-1]):
        gaps = [abs(a.y - b.y) > 1.7 * min(a.size, b.size) for a, b in pairwise(run)] or [True]
        for row in run[: gaps.index(True) + 1] if True in gaps else ():
            if row not in seen and len(row.words) < 16 and not row.text.endswith((".", "!", "?")):
                seen.append(row)
    return iter(seen)


def _height(row: Row) -> int:
    return round(row.y / 3)


def _keys(row: Row) -> bool:
    """Whether it may start an entry, as it does at the top of each page where a hex has a page to itself."""
    start = starts.candidate(row.text) or starts.candidate(f"# {row.text}")
    return start is not None and start.family != "short" and not start.labels[1:]


def _gist(row: Row) -> tuple[int, str]:
    recurs_in_entries = _keys(row) or vocabulary.is_terrain(row.text.rpartition(":")[2])
    return _height(row), str(id(row)) if recurs_in_entries else _COUNTERS.sub("", row.text).strip()


def _blocks(rows: Sequence[tuple[int, Row]]) -> Iterator[_Block]:
    steps = Counter(
        round((b.y - a.y) / a.size, 1) for (_, a), (_, b) in pairwise(rows) if 0.9 < (b.y - a.y) / a.size < 2.5
    )
    leading = min((step for step, count in steps.items() if 5 * count >= max(steps.values())), default=1.2)
    block: _Block | None = None
    for page, row in rows:
        if block is None or _breaks(block, row, leading):
            yield from [block] if block else ()
            block = _Block(page, [])
        block.rows.append(row)
    yield from [block] if block else ()


def _breaks(block: _Block, row: Row, leading: float) -> bool:
    above, text = block.rows[-1], row.text
    first, last = row.words[0], above.words[-1]
    if abs(row.size - above.size) > 0.06 * row.size:
        return True
    same_column = row.edges == above.edges and row.y > above.y
    if same_column and row.y - above.y > (leading + 0.25) * row.size:
        return True
    if last.text.endswith("-") and last.text != "-":
        return False
    ended = bool(_SENTENCE_END.search(last.text))
    room = above.edges[1] - last.right > first.right - first.left + 1.5 * row.size
    bold = first.style == "**" and last.style != "**"
    start = starts.candidate(text)
    if start and (start.plain or start.says_hex) and (ended or room or (bold and not starts.runs_on(above.text))):
        return True
    if first.text[0] in "•◦▪‣●" or (ended and vocabulary.mark(text.partition(":")[0])):
        return True
    if _TABLE_ROW.fullmatch(text) and (_TABLE_ROW.fullmatch(block.rows[0].text) or _TABLE_HEAD.fullmatch(above.text)):
        return True
    indent = first.left - row.edges[0] - (above.words[0].left - above.edges[0])
    indented = indent > 0.6 * row.size and len(block.rows) > 1
    return not first.text[0].islower() and (room or (ended and (indented or bold)))


def _lines(blocks: Sequence[_Block], levels: list[float], spellings: set[str]) -> Iterator[Line]:
    tabled = False
    for block, after in zip(blocks, [*blocks[1:], None], strict=False):
        found = _joined(block.rows, spellings)
        plain, size = " ".join(word.text for word in found), block.rows[0].size
        if tabled and (row := _TABLE_ROW.fullmatch(plain)):
            yield Line(f"| {row[1]} | {row[2]} |", block.page)
            continue
        if tabled or not BULLET.match(plain):
            yield Line("", block.page)
        head = _TABLE_HEAD.fullmatch(plain)
        tabled = bool(head and after and _TABLE_ROW.fullmatch(after.rows[0].text))
        if head and tabled:
            yield from (Line(text, block.page) for text in (f"| {head[1]} | {head[2]} |", "|---|---|"))
        elif size in levels and len(found) < 16:
            yield Line(f"{'#' * min(6, levels.index(size) + 1)} {plain}", block.page)
        else:
            runs = (
                (style, " ".join(word.text for word in run)) for style, run in groupby(found, lambda word: word.style)
            )
            yield Line(" ".join(f"{style}{text}{style}" for style, text in runs), block.page)


def _joined(rows: Sequence[Row], spellings: set[str]) -> list[Word]:
    """A hyphen at a line's end stays only where the book has the word with one, or a capital follows."""
    found: list[Word] = []
    for row in rows:
        for at, word in enumerate(row.words):
            if not word.text.isalpha() or not word.text.isascii():
                word.text = words.printable(word.text).translate(_AS_MARKDOWN)
            if at == 0 and found and re.search(r"\w[-‐]$", found[-1].text):
                head, tail = found[-1].text[:-1], word.text
                halves = [re.sub(r"^\W+|\W+$", "", half.lower()) for half in (head, tail)]
                kept = "-".join(halves) in spellings or not (tail[:1].islower() or head.isupper())
                found[-1].text = f"{head}{'-' * kept}{tail}"
            elif word.text:
                found.append(word)
    return found
