"""Rerolling one rolled fact, or picking its row."""

from msgspec import Struct
from msgspec.structs import replace

from oxgang import words
from oxgang.errors import Refusal
from oxgang.rules.lore import premises, subjects
from oxgang.rules.lore.decks import Card
from oxgang.rules.lore.teller import Teller
from oxgang.world.subject import Fact, Subject


class Option(Struct, frozen=True):
    """A row that could be picked, as its table has it."""

    number: int
    text: str
    current: bool


def options(teller: Teller, subject: Subject, fact: Fact | None) -> list[Option]:
    """The rows that fit, for a fact or, with None, for the name."""
    source, part = _source(teller, subject, fact)
    drawn = source.drawn.get(part)
    cards = _cards(teller, source, part)
    return [Option(number, card.text, bool(drawn and drawn.row == card.id)) for number, card in enumerate(cards, 1)]


def redraw(teller: Teller, subject: Subject, fact: Fact | None, pick: int | str | None, salt: str) -> None:
    world = teller.world
    if fact is None and subject.kind == "person" and subject.role != "thread" and pick is None:
        chance = teller.chance(subject.id, "name", salt)
        subjects.rename(world, subject.id, teller.somebody(chance, subject.pronoun).text)
        return
    if fact and subject.rumour and pick is None:
        from oxgang.rules.lore import rumours

        rumours.retell(teller, subject, salt)
        return
    source, part = _source(teller, subject, fact)
    cards = _cards(teller, source, part)
    if fact:
        subjects.with_facts(world, subject.id, replace(fact, kept=False))
    else:
        subjects.change(world, subject.id, own=False)
    teller.look_afresh()
    teller.draw(source.id, part, salt=salt, card=None if pick is None else _picked(cards, pick))
    if source.role == "premise":
        premises.join_up(world, source.id)


def _source(teller: Teller, subject: Subject, fact: Fact | None) -> tuple[Subject, str]:
    """The subject and part whose row gave this. A creature's number and habit come with its site's story."""
    if fact and fact.key in ("number", "habit") and (site := subjects.get(teller.world, subject.parent)):
        return site, "story"
    return subject, fact.part if fact else "name"


def _cards(teller: Teller, subject: Subject, part: str) -> list[Card]:
    if not (subject.role and (choices := teller.choices(subject, part))):
        raise Refusal("That came from no table, or no row fits it now, so it cannot be rolled. Rewrite it instead.")
    return choices[1]


def _picked(cards: list[Card], pick: int | str) -> Card:
    if isinstance(pick, int) or pick.strip().isdecimal():
        return cards[words.whole(pick, "the row", 1, len(cards)) - 1]
    wanted = words.searchable(pick).split()
    meant = [card for card in cards if wanted and all(word in words.searchable(card.text) for word in wanted)]
    if len(meant) != 1:
        raise Refusal(f"{words.counted(len(meant), 'row')} that fit here have {words.quoted(pick)}. Give its number.")
    return meant[0]
