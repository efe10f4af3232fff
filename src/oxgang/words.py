"""Reading what people type, and small pieces of English."""

import re
import unicodedata
from collections.abc import Container, Iterable, Mapping, Sequence

from oxgang import limits
from oxgang.errors import Refusal

_UNPRINTABLE = "[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]"
_UNMARKED = dict(zip("øłđħı’‘“”æœ", [*"oldhi''\"\"", "ae", "oe"], strict=True))
_MARKED = f"[\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u064b-\u065f{''.join(_UNMARKED)}]"
"""Accents, Hebrew and Arabic vowel points, and letters whose mark is part of them."""


def fold(word: str) -> str:
    """The form in which two spellings of one word are equal: no case, spaces, hyphens or underscores."""
    return re.sub(r"[\s_-]+", "", word).casefold()


def find(word: str, options: Iterable[str]) -> str | None:
    """The option that `word` spells, if any. An exact spelling wins over a loose one."""
    listed, folded = list(options), fold(word)
    return word if word in listed else next((option for option in listed if fold(option) == folded), None)


def match(
    word: str,
    options: Iterable[str],
    what: str,
    aliases: Mapping[str, str] | None = None,
    *,
    unspoken: Container[str] = (),
    fix: str = "",
) -> str:
    """The option that `word` spells, or a refusal that suggests the nearest, and ends with `fix` or else lists them.

    To players, the refusal names none of `unspoken`.
    """
    listed, aliases = list(options), aliases or {}
    if (found := find(word, listed)) is not None:
        return found
    if aliases.get(fold(word)) in listed:
        return aliases[fold(word)]
    spoken = [option for option in listed if option not in unspoken]
    discreet = Refusal(_no_such(word, spoken, what, aliases, fix)) if spoken != listed else None
    raise Refusal(_no_such(word, listed, what, aliases, fix), discreet=discreet)


def _no_such(word: str, listed: list[str], what: str, aliases: Mapping[str, str], fix: str) -> str:
    import difflib

    spellings = {alias: option for alias, option in aliases.items() if option in listed}
    spellings |= {fold(option): option for option in listed}
    near = difflib.get_close_matches(fold(word)[: limits.NAME_LENGTH], spellings, n=1)
    hint = f" Did you mean {spellings[near[0]]}?" if near else ""
    shown = [*listed[:24], f"{len(listed) - 24} more"] if len(listed) > 25 else listed
    choices = f" {fix}" if fix else f" Choose from {listing(shown, 'or')}." if listed else ""
    return f"There is no {what} {quoted(word)}.{hint}{choices}"


def printable(text: str) -> str:
    """`text` without the characters that would steer a terminal or break a file."""
    return text if text.replace("\n", "").isprintable() else re.sub(_UNPRINTABLE, "", text)


def quoted(text: str) -> str:
    """What was typed, cut short, to name it in a message."""
    return f"“{printable(text[:60])}{'…' if len(text) > 60 else ''}”"


def clean_text(text: str, what: str = "text") -> str:
    if len(text) > limits.TEXT_LENGTH:
        raise Refusal(f"That {what} has {len(text):,} characters. Split it into parts of {limits.TEXT_LENGTH:,}.")
    return printable(text).strip()


def clean_name(name: str, what: str, *, required: bool = True) -> str:
    cleaned = " ".join(printable(name).split())
    if required and not cleaned:
        raise Refusal(f"The {what} is empty. Type a word or two.")
    if len(cleaned) > limits.NAME_LENGTH:
        raise Refusal(f"That {what} is too long. Keep it to {limits.NAME_LENGTH} characters.")
    return cleaned


def whole(value: int | str, what: str, low: int, high: int) -> int:
    """A whole number within bounds, typed or given."""
    text = str(value).strip()
    if not re.fullmatch(r"[-+]?[0-9]{1,20}", text) or not low <= int(text) <= high:
        raise Refusal(f"{capital(what)} must be a whole number from {low:,} to {high:,}, not {quoted(text)}.")
    return int(text)


def switch(value: object, what: str) -> bool:
    aliases = {"yes": "true", "on": "true", "1": "true", "no": "false", "off": "false", "0": "false"}
    return match(str(value), ("true", "false"), f"{what} setting", aliases) == "true"


def searchable(text: str) -> str:
    """Without case or accents."""
    if text.isascii():
        return text.lower()
    return re.sub(_MARKED, lambda one: _UNMARKED.get(one[0], ""), unicodedata.normalize("NFKD", text).casefold())


def listing(items: Sequence[str], joiner: str = "and") -> str:
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def with_article(noun: str) -> str:
    if re.match(r"(an?|the|some|\d+)\b", noun, re.IGNORECASE):
        return noun
    return f"{'an' if noun[:1].lower() in tuple('aeiou') else 'a'} {noun}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def title(text: str) -> str:
    """With a capital on each word but the small ones."""
    return " ".join(word if word in ("of", "the", "and") else capital(word) for word in text.split())


def sentence(text: str) -> str:
    return capital(text) + ("" if text.endswith((".", "!", "?", "…", ".”")) else ".")
