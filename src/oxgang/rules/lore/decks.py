"""Tables whose rows are drawn like cards. A row's `key` says where it fits, and its text has parts and slots."""

import re
import zlib
from collections.abc import Set
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from oxgang.dice.table import Row, Table

PREFIX = "detail-"
"""How the key of a deck's table begins."""
SLOT = re.compile(r"\{([^{}]*)\}")
_FOLDER = Path(__file__).with_name("decks")
_PART = (
    r"(?:^|(?<=\s))(Seen|Learned|Secret|Rumour|Name|Kind|Who|Number|Danger|Habit|Mark|Rival|Sign|Token|Marker|Campsite"
    r"|Killsite|Cache|Trackway|Remains|First|Then|Last|Lair|Dungeon|Hoard|One|Many|Prize|Mood|Costs|Gives):\s"
)


class Card(NamedTuple):
    fits: str
    text: str
    weight: int = 1

    @property
    def id(self) -> str:
        """By its words, so that what has been drawn stays drawn when rows are added round it."""
        return _id(self.text)


class _File(Struct, forbid_unknown_fields=True):
    name: str
    about: str
    rows: dict[str, list[str]]


@cache
def every_key() -> tuple[str, ...]:
    return tuple(sorted(PREFIX + path.stem for path in _FOLDER.glob("*.toml")))


def is_deck(key: str) -> bool:
    return key.startswith(PREFIX) and key in every_key()


def about(key: str) -> str:
    """What a referee needs to know to add a row to this table. Empty if it is no deck."""
    return _file(key.removeprefix(PREFIX)).about if is_deck(key) else ""


@cache
def table(key: str) -> Table:
    """A built-in deck as Tables shows it."""
    file = _file(key.removeprefix(PREFIX))
    rows = tuple(Row(key=fits, text=text) for fits, texts in file.rows.items() for text in texts)
    return Table(key=key, name=file.name, rows=rows)


@cache
def groups(name: str) -> dict[str, str]:
    """The TOML of each group of a built-in deck's rows, by where they fit.

    A draw wants a few groups out of hundreds, and reading whole decks would add a fifth to a survey's time.
    """
    text = (_FOLDER / f"{name}.toml").read_text(encoding="utf-8")
    _, *pieces = re.split(r'\n"([^"\n]*)" = ', text)
    return dict(zip(pieces[::2], pieces[1::2], strict=True))


@cache
def cards(name: str, fits: str) -> list[Card]:
    """A built-in deck has one row to a line, as a literal string."""
    return [Card(fits, text) for text in re.findall("'''(.*)'''", groups(name)[fits])]


def fit(key: str, tags: Set[str]) -> bool:
    for barred, options in conditions(key):  # noqa: SIM110 (this runs for every group of every deck drawn from)
        if options.isdisjoint(tags) != barred:
            return False
    return True


@lru_cache(maxsize=4096)
def conditions(key: str) -> tuple[tuple[bool, frozenset[str]], ...]:
    """Commas are "and" and strokes "or", as in "mine/quarry, not dry". Each is whether it is barred, and its tags."""
    return tuple(filter(None, map(_condition, key.split(","))))


@lru_cache(maxsize=4096)
def _condition(written: str) -> tuple[bool, frozenset[str]] | None:
    if (part := " ".join(written.lower().split())) in ("", "any"):
        return None
    return part.startswith("not "), frozenset(map(str.strip, part.removeprefix("not ").split("/")))


def parts(text: str) -> dict[str, str]:
    """By label, in lower case. What comes before any label is under ""."""
    opening, *rest = re.split(_PART, text)
    labelled = {"": opening} | {label.lower(): part for label, part in zip(rest[::2], rest[1::2], strict=True)}
    return {label: part.strip() for label, part in labelled.items() if part.strip()}


@lru_cache(maxsize=8192)
def slots(text: str) -> frozenset[str]:
    """Without their pronouns: {local.he} is "local"."""
    return frozenset(slot.partition(".")[0].lower() for slot in SLOT.findall(text))


@lru_cache(maxsize=8192)
def length(text: str) -> int:
    """About how many words its facts come to. A slot is mostly a name, of two or three."""
    said = " ".join(part for label, part in parts(text).items() if label in ("", "seen", "learned", "secret"))
    return len(said.split()) + 3 * said.count("{") // 2


@lru_cache(maxsize=8192)
def _id(text: str) -> str:
    return f"{zlib.crc32(text.encode()):x}"


@cache
def _file(name: str) -> _File:
    return msgspec.toml.decode((_FOLDER / f"{name}.toml").read_bytes(), type=_File)
