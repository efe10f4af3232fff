"""TOML as people type it."""

import re
import tomllib
from typing import Any

from oxgang import words
from oxgang.errors import Refusal


def parsed(text: str) -> dict[str, Any]:
    text = re.sub(r"\r\n?", "\n", text).replace("\xa0", " ")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        lines = text.rstrip().split("\n")
        place = re.search(r"at line ([0-9]+)", str(error))
        number = min(int(place[1]), len(lines)) if place else len(lines)
        line, cause = lines[number - 1].strip(), str(error).partition(" (at ")[0]
        if re.search("= *[“”‘’]", line):
            fix = 'Use straight quotation marks ("), not curly ones.'
        elif re.search(r"overwrite|twice|Duplicate", cause):
            fix = "Give each setting once, and begin each table with [[table]], in double brackets."
        elif "Unclosed array" in cause:
            fix = "Put a comma after each row, the one above too, and ] after the last."
        else:
            fix = 'Write name = value, with words, dice and ranges in quotation marks, as in roll = "1-3".'
        raise Refusal(f"Line {number} is not TOML ({words.printable(cause)}): {words.quoted(line)}. {fix}") from None


def section(value: object, what: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Refusal(f"{words.capital(what)} must be made of settings, each written as name = value.")
    return value


def several(value: object) -> list[Any]:
    """One value needs no brackets round it."""
    return value if isinstance(value, list) else [value]


def word(value: object, place: str = "") -> str:
    """One value, as text. With no `place` to name, a refusal quotes it."""
    if isinstance(value, list | dict):
        raise Refusal(f"{place or words.quoted(str(value))} is a list. Give one value there.")
    return words.printable(str(value))
