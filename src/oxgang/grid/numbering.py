"""Hex numbers as a book prints them. They are for people: what is stored, and all JSON, keeps to 0101."""

import re
from collections.abc import Container
from typing import Literal

Numbering = Literal["0101", "01.01", "A1"]

LETTERED = r"([A-Za-z]{1,3})[-. ]?([0-9]{1,4})"

IN_TEXT = (
    r"(^|[^\w.,:/=-]|\.\.)((?:[Dd]ay|[Yy]ear) )?([0-9]{4})(?!\w|[.,:][0-9])"
    r"(?=( (?!(?:is|has|and|or|to|as|in|by|from|that|instead|bars|[a-z])\b)[a-z])?)"
)
"""Four digits, with what would make them a date or an amount. static/map/grid.js has the same."""


def letters(column: int) -> str:
    """1 is A, and 27 is AA."""
    return letters((column - 1) // 26) + chr(ord("A") + (column - 1) % 26) if column else ""


def column_of(typed: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(typed.upper())))


def is_hex(found: re.Match[str], labels: Container[str]) -> bool:
    """No amount begins with a nought. Other digits are a hex only if it is on the map, and they count nothing."""
    return found[3].startswith("0") or (found[3] in labels and not found[2] and not found[4])
