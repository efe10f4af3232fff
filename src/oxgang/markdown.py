"""Users' text and Markdown's marks: putting text where no mark is acted on, and taking links out."""

import re


def inert(text: str, also: str = "") -> str:
    """With a backslash before each of Markdown's marks, and before each character of `also`.

    Obsidian's marks count too: tags, highlights, comments, mathematics, block ids and inline fields.
    """
    return re.sub(rf"[\\`*_\[\]#|~$^{also}]|=(?==)|(?<==)=|%(?=%)|(?<=%)%|(?<=:):|!$", r"\\\g<0>", text)


def inert_start(line: str) -> str:
    """So that it opens no list, and underlines no heading."""
    return re.sub(r"^([0-9]+(?=[.)](?:\s|$))|(?=[-+=]))", r"\1\\", line)


def unlinked(text: str) -> str:
    """With each [[link]] as its words, for where nothing can be pressed."""
    return re.sub(r"\[\[([^\[\]]+)\]\]", r"\1", text)
