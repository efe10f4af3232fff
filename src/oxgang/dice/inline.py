"""Dice and calls as they stand among the words of a row."""

import re
from functools import cache, lru_cache

_LATIN = "0-9A-Za-zÀ-ÖØ-ž_"
_USUAL = "(?:100|20|12|10|[3468])(?![0-9])"
# W, K, T and the Cyrillic letters are the d of other languages. With no count, W4 or K6 could as well be a room.
_DIE = rf"(?:[0-9]*[dD](?:[0-9]+|%)|[0-9]+[dD]F|[0-9]+[WwKkTt]{_USUAL}|(?<![Ѐ-ӿ])[0-9]*[кКдД]{_USUAL})"
# After dice, an exclamation mark may only be ending the sentence.
_EXPLODES = r"(?:!!?(?=k[hl]?[0-9]|d[hl]|k[hl]|[-+x×*][0-9]| [a-zß-ÿа-я]))?"
_HANDFUL = rf"{_DIE}{_EXPLODES}(?:[kd][hl][0-9]*|k[0-9]+)?"
_ENDED = rf"(?:(?![{_LATIN}])|(?=(?:[cegps]p|ft)\b))"
_TIMES = r" ?[x×*] ?[0-9]+(?![,.]?[0-9]|[dD][0-9])"

_SPOKEN_BEFORE = r"(?i)(?:\b(?:an?|the|room|area|hex) d|\b(?:rolls?|rolling|HD:?) .|[0-9] \(.)$"
_KEY_AFTER = r"\)?: ?1(?: ?[-–] ?[0-9]+)?[ .):=]|,? \(?1(?: ?[-–] ?[0-9]+)? ?[=:]"


@cache
def inline() -> re.Pattern[str]:
    """In a row's text: [[another table]], [[this|that]], or dice such as 2d6+1."""
    return re.compile(
        r"\[\[(?P<call>[^\[\]]+)\]\]"
        # Only Latin letters make dice part of a word: some scripts put no space between a number and what it counts.
        rf"|(?<![{_LATIN}/#])(?P<dice>{_HANDFUL}(?: ?[-+x×*] ?(?:(?=[0-9]){_HANDFUL}|[0-9]+)(?![,.][0-9]){_ENDED})*"
        rf"(?:{_TIMES}|{_ENDED}))"
    )


@lru_cache(maxsize=4096)
def has_inline(text: str) -> bool:
    """Most rows have no dice, and the whole pattern takes a fortieth of a command's time to compile."""
    return bool(re.search(r"\[\[|[dDWwKkTtкКдД][0-9%F]", text) and inline().search(text))


def is_spoken_of(found: re.Match[str]) -> bool:
    """Whether a row only speaks of these dice: "roll a d20", "room D4", "7 (2d6) damage", "d6: 1=north", “d6”."""
    text, start = found.string, found.start()
    if text[start - 1 : start] in ("“", '"') and text.startswith(("”", '"'), found.end()):
        return True
    before = re.compile(_SPOKEN_BEFORE).search(text, max(0, start - 10), start + 1)
    return bool(before or re.compile(_KEY_AFTER).match(text, found.end()))


def is_dice(text: str) -> bool:
    """Whether it is dice and nothing else."""
    found = inline().fullmatch(text.strip().rstrip("!"))
    return bool(found and found["dice"])
