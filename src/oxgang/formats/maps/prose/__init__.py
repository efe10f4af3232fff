"""Hex keys in prose: Markdown, plain text, a PDF's text, or a note to a hex."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from oxgang import limits, words
from oxgang.errors import Refusal
from oxgang.formats.maps import vocabulary
from oxgang.formats.maps.drawing import Drawing, Paragraph
from oxgang.formats.maps.prose import heads, paragraphs, starts
from oxgang.formats.maps.prose.lines import BULLET, HEADING, RULE, Document, Line, bare
from oxgang.formats.maps.prose.starts import Start
from oxgang.formats.maps.report import LeftOver, MapOptions, ProseEntry, ProseParagraph
from oxgang.progress import counted, share, tell
from oxgang.rules.scene import World
from oxgang.world.things import Site

_BACK_MATTER = re.compile(r"(?:APPENDIX|Appendix|CHAPTER|Chapter|INDEX|CREDITS)\b[^.]{0,60}")


class Text(Struct):
    """A document, and the lines in it that look like the starts of entries."""

    document: Document
    starts: list[Start]

    @property
    def entries(self) -> int:
        return sum(not start.doubt for start in self.starts)


class _Entry(Struct):
    start: Start
    place: str
    head: heads.Head
    lines: list[str]


def scan(document: Document) -> Text:
    return Text(document, starts.find(document.lines))


def read(drawing: Drawing, texts: Sequence[Text], options: MapOptions, world: World) -> Drawing:
    """Fill `drawing`. Entries may name the terrains of `world`, and mention its hexes."""
    terrains = set(map(words.fold, (*world.book.terrains, *(options.get("read_as") or ()))))

    def is_terrain(phrase: str) -> bool:
        folded = words.fold(phrase)
        return folded != "blank" and (folded in terrains or vocabulary.is_terrain(phrase))

    entries, expected = list[_Entry](), sum(text.entries for text in texts)
    with share(0.1, 0.3):
        for text in texts:
            for entry in _entries(drawing, text, is_terrain):
                entries.append(entry)
                tell(len(entries), expected)
    if not entries:
        raise Refusal(
            "No hexes were found. Each entry must start with its hex number, as in “0505 The Old Mill”, "
            "or be a note that is named for its hex."
        )
    _unknown_terrain(entries)
    families = {entry.start.family for entry in entries}
    if "lettered" in families:
        drawing.assumed.add("Letters are columns, so that B3 is 0203")
    for entry in entries:
        for label in entry.start.labels:
            drawing.at(label)
    titles = {words.fold(entry.head.title): entry.start.labels[0] for entry in entries if entry.head.title}

    def link(label: str, sure: bool) -> bool:
        there = label in drawing.hexes or world.get(label) is not None
        if sure and not there:
            drawing.skipped.add("Links to hexes that are not on the map lead nowhere", label, "hex")
        return sure or there

    handed = {"plain": ("", "landmark"), "all": ("", "landmark", "hidden", "secret")}.get(
        options.get("players_read") or "", ()
    )
    for entry in counted(entries, 0.3, 1):
        written = [
            Paragraph(paragraphs.linked(one.text, families, titles, link), one.mark, one.mark in handed)
            for one in paragraphs.read(entry.lines, entry.head.mark)
        ]
        _key(drawing, entry, tuple(written))
    drawing.markdown = [(text.document.name, "\n".join(line.text for line in text.document.lines)) for text in texts]
    return drawing


def _entries(drawing: Drawing, text: Text, is_terrain: heads.IsTerrain) -> Iterator[_Entry]:
    document, lines = text.document, text.document.lines
    for start in text.starts:
        if start.doubt and (start.plain or start.says_hex or start.style == "heading" or start.family == "packed"):
            where = document.name or lines[start.at].number
            unit = "note" if document.name else document.unit
            drawing.skipped.add(
                f"Lines that begin like entries, but {start.doubt}", f"{where} ({start.labels[0]})", unit
            )
    taken, done = [start for start in text.starts if not start.doubt], 0
    for start, limit in zip(taken, [*(one.at for one in taken[1:]), len(lines)], strict=False):
        _leave(drawing, document, lines[done : start.at])
        done = _end(start, lines, limit)
        body = [replace(line) for line in lines[start.at + 1 : done]]
        head, rest = heads.read(start.rest, body, is_terrain, heading=start.style == "heading")
        if start.says_hex and rest[:1].islower() and start.rest == f" {rest}":
            rest = f"Hex {start.labels[0]} {rest}"
        yield _Entry(start, document.place(lines[start.at]), head, [rest, *(line.text for line in body)])
    _leave(drawing, document, lines[done:])


def _end(start: Start, lines: Sequence[Line], limit: int) -> int:
    """An entry runs to the next, or to a heading that is no part of it. A list's item ends with its list."""
    listed = not start.level and BULLET.match(lines[start.at].text)
    for at in range(start.at + 1, limit):
        text = lines[at].text
        if heading := HEADING.match(text):
            is_mark = vocabulary.mark(bare(heading[2]).strip(":"))
            if not is_mark and (not start.level or len(heading[1]) <= start.level):
                return at
        elif text and not lines[at - 1].text and not start.level:
            after_list = listed and limit == len(lines) and not text[0].isspace()
            if after_list or _BACK_MATTER.fullmatch(text):
                return at
    return limit


def _leave(drawing: Drawing, document: Document, lines: Sequence[Line]) -> None:
    if said := [line for line in lines if line.text and not RULE.fullmatch(line.text)]:
        text = "\n".join(bare(line.text.lstrip("#")) for line in lines if not RULE.fullmatch(line.text))
        drawing.left_over.append(LeftOver(document.place(said[0]), re.sub("\n{3,}", "\n\n", text).strip()))


def _unknown_terrain(entries: Sequence[_Entry]) -> None:
    """Where most entries give a terrain, words that stand in its place again and again are one too."""
    lacking = [entry for entry in entries if not entry.head.terrain]
    if 2 * len(lacking) > len(entries):
        return
    titled = 2 * sum(bool(entry.head.title) for entry in entries if entry.head.terrain) > len(entries) - len(lacking)
    repeats = Counter(entry.head.title for entry in lacking)
    for entry in lacking:
        head = entry.head
        if aside := next((one for one in head.asides if re.fullmatch(r"[^\W\d_]+(?:[ /-][^\W\d_]+){0,2}", one)), ""):
            head.terrain = aside
            without = re.compile(rf" ?[(\[]{re.escape(aside)}[)\]][.:]?")
            head.title, entry.lines[0] = (without.sub("", text, 1).strip() for text in (head.title, entry.lines[0]))
        elif not titled and 0 < len(head.title.split()) <= 2 and repeats[head.title] > 1:
            head.title, head.terrain = "", head.title


def _labelled(paragraph: Paragraph) -> Paragraph:
    """The referee's own paragraphs are given with the plain ones, so they have to say which they are."""
    if paragraph.mark != "referee":
        return paragraph
    gap = " " if paragraph.text[0].isalpha() else "\n\n"
    return replace(paragraph, text=f"**Referee only:**{gap}{paragraph.text}")


def _key(drawing: Drawing, entry: _Entry, written: tuple[Paragraph, ...]) -> None:
    head = entry.head
    if len(written) > limits.HEX_ENTRIES:
        raise Refusal(
            f"The entry at {entry.place} has over {limits.HEX_ENTRIES:,} paragraphs. Put a heading where it ends."
        )
    for label in entry.start.labels:
        hex = drawing.at(label)
        if head.terrain and hex.terrain and words.fold(head.terrain) != words.fold(hex.terrain):
            drawing.assumed.add("Where the entries of one hex differ on its terrain, the first is right", label, "hex")
        hex.terrain = hex.terrain or head.terrain
        if head.title and not (hex.name or head.mark):
            drawing.name(label, head.title)
        if written or (head.title and head.title != hex.name):
            site = Site(title=head.title, keyed=True, known=False, reveal="survey")
            if head.mark in ("secret", "referee"):
                site = replace(site, reveal="")
            elif head.title and head.title == hex.name:
                site = replace(site, reveal="entry")
            drawing.hold(label, site, tuple(map(_labelled, written)))
        shown = [
            ProseParagraph(bare(one.text.removeprefix("### ")), one.mark, one.given, one.handed) for one in written
        ]
        drawing.entries.append(ProseEntry(label, head.title, head.terrain, entry.place, shown))
