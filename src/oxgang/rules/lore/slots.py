"""Filling a row's {slots} with numbers, names, pronouns and links."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from oxgang import words
from oxgang.dice.notation import parse
from oxgang.errors import Refusal
from oxgang.rules.lore import decks, subjects
from oxgang.rules.lore.dealing import Chance
from oxgang.rules.lore.nearby import LINKS

RESIDENTS = ("keeper", "leader", "monster", "band")
NAME_PARTS = ("front", "back", "given", "family")
BARE_NAMES = {"name": "", "woman": "she", "man": "he"}
"""Slots for a name that is no subject's, with the pronoun that it must take."""
_OTHERS = ("place", "site", "who", "number", "someone", "builders", "mark", "token", "goal", "room", "them")
_SANDBOX = ("seat", "rival", "faction", "home", "region")
_PRONOUNS = {
    "he": ("he", "him", "his", "himself"),
    "she": ("she", "her", "her", "herself"),
    "it": ("it", "it", "its", "itself"),
    "they": ("they", "them", "their", "themselves"),
}
_FORMS = _PRONOUNS["he"]
_KNOWN = (*RESIDENTS, *LINKS, *NAME_PARTS, *BARE_NAMES, *_OTHERS, *_SANDBOX, *_FORMS)
_UNITS = "no one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
_SMALL = (*_UNITS.split(), "eighteen", "nineteen")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")


class Filling(NamedTuple):
    text: str
    pronoun: str = "it"
    home: str = ""


def fill(text: str, chance: Chance, filling: Callable[[str], Filling]) -> str:
    """`filling` gives what a named slot stands for, and under "" whom a bare {he} means."""

    def one(found: re.Match[str]) -> str:
        slot = found[1].strip()
        name, _, form = slot.lower().partition(".")
        if "|" in slot:
            said = chance.pick(found[1].split("|"))
        elif _is_dice(name):
            said = spelled(chance.amount("Number", name))
        elif name in _FORMS or form in _FORMS:
            said = _PRONOUNS[filling(name if form else "").pronoun][_FORMS.index(form or name)]
        else:
            said = filling(name).home if form else filling(name).text
        before = text[: found.start()]
        return _capital(said) if subjects.opens_sentence(before) else subjects.in_sentence(said, before)

    return decks.SLOT.sub(one, text)


def faults(text: str) -> Iterator[str]:
    """What is wrong with a row's slots, each as the end of a sentence about the row."""
    if re.search("[{}]", decks.SLOT.sub("", text)):
        yield "has a { or } with no partner. Close each slot, and put none inside another."
    number = decks.parts(text).get("number", "2").strip("{}.")
    for slot in (number, *(slot for slot in decks.SLOT.findall(text) if "|" not in slot)):
        name, _, form = slot.strip().lower().partition(".")
        try:
            if slot is number or _is_dice(name):
                parse(name)
            else:
                words.match(name, _KNOWN, "slot", fix="The manual's page on lore lists them.")
                words.match(form or "he", (*_FORMS, "home"), f"form of {{{name}}} called")
        except Refusal as refusal:
            yield f"cannot be filled in. {refusal}"


def spelled(number: int) -> str:
    if not 0 <= number < 100:
        return f"{number:,}"
    tens, units = divmod(number, 10)
    return _SMALL[number] if number < 20 else _TENS[tens - 2] + (f"-{_SMALL[units]}" if units else "")


def _is_dice(slot: str) -> bool:
    return re.match(r"[0-9]|d[0-9%]", slot) is not None


def _capital(said: str) -> str:
    """Of a link that has words of its own, too."""
    return re.sub(r"^(\[\[#\w+\|)?(.)", lambda start: (start[1] or "") + start[2].upper(), said)
