"""Writing Markdown for Obsidian, in which nothing that a user wrote is ever acted on."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby

from oxgang import markdown, words
from oxgang.campaign.views.lore import Lore
from oxgang.rules.lore.prose import Block, Span

_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_TAKEN = re.compile(r"index|journal|calendar|[-0-9]*|con|prn|aux|nul|(com|lpt)\w")
"""Our own notes' names, a hex's, and those that Windows keeps for devices."""


def escaped(text: str) -> str:
    return markdown.inert(text).translate(_ENTITIES)


def lines(markup: str, indent: str = "") -> str:
    """Escaped text, with its line breaks kept and no line that would open a list or a heading."""
    kept = filter(None, map(str.strip, markup.replace("]](", "]]\\(").splitlines()))
    return f"  \n{indent}".join(map(markdown.inert_start, kept))


def yaml(text: str) -> str:
    quoted = json.dumps(text, ensure_ascii=False)
    return re.sub(r"[<>\[\]`\u2028\u2029]", lambda found: f"\\u{ord(found[0]):04x}", quoted)


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def plain(name: str) -> str:
    """What of a name can stand in a link, and in a file's name on any system."""
    kept = (one if one in "'’,-" or unicodedata.category(one)[0] in "LMN" else " " for one in name)
    return " ".join("".join(kept)[:50].split())


def note_names(lore: Sequence[Lore]) -> dict[str, str]:
    """By id. Obsidian finds a note by its name in any folder, so those that would share one add their ids."""
    names = {one.id: unicodedata.normalize("NFC", plain(one.name)) for one in lore}
    uses = Counter(map(words.searchable, names.values()))
    return {
        id: f"{name} ({id})".strip() if uses[words.searchable(name)] > 1 or _TAKEN.fullmatch(name.lower()) else name
        for id, name in names.items()
    }


def laid_out(blocks: Sequence[Block], written: Callable[[Iterable[Span]], str]) -> Iterator[str]:
    """Each paragraph, list and table. `written` gives a run of words as escaped text with its links."""
    for kind, run in groupby(blocks, lambda block: "row" if block.kind == "head" else block.kind):
        if kind == "row":
            rows = [[written(cell).replace("\n", " ") for cell in block.cells] for block in run]
            rows.insert(1, ["---"] * len(rows[0]))
            yield "\n".join("| " + " | ".join(re.sub(r"(?<!\\)\|", r"\\|", one) for one in row) + " |" for row in rows)
        elif kind == "item":
            marks = {"•": "-", "": " "}
            yield "\n".join(
                f"{'    ' * one.depth}{marks.get(one.bullet, one.bullet)} {lines(written(one.spans))}" for one in run
            )
        else:
            opening = {"heading": "### ", "quote": "> "}.get(kind, "")
            yield from (opening + lines(written(one.spans)) for one in run)
