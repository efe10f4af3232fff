"""A session in brief. It is made from the players' journal and the known world, whoever asks."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Protocol

from oxgang import markdown, words
from oxgang.campaign import wording
from oxgang.campaign.views.memory.results import GameSession, Logged, Recap
from oxgang.rules.kinds import SESSIONS
from oxgang.rules.known import known_world
from oxgang.rules.lore import subjects
from oxgang.rules.scene import World
from oxgang.world.session import numbered
from oxgang.world.things import Lead
from oxgang.world.writing import Writing

_BEINGS = ("person", "creature", "faction")


class Lived(Logged, Protocol):
    @property
    def group(self) -> str | None: ...
    @property
    def route(self) -> Sequence[str]: ...
    @property
    def hour(self) -> int: ...
    @property
    def minute(self) -> int: ...


def recap(
    world: World, number: int | None, lived: Callable[[int, int | None], Sequence[Lived]], written: Sequence[Writing]
) -> Recap:
    """`lived` gives the journal from one entry's number up to another's, or to its end.

    Unless the session is the latest, what is open is only what it turned up itself.
    """
    marked = list(world.records(SESSIONS))
    number = len(marked) if number is None else number
    own, latest = numbered(marked, number) if number else None, number == len(marked)
    entries = lived(own.entry if own else 1, None if latest else marked[number].entry)
    closing = () if latest else lived(marked[number].entry, marked[number].entry + 1)
    known, session = known_world(world), GameSession(number, own.title, own.who, own.date, own.day) if own else None
    sections = {
        "The way": _ways(known, own.stood if own else {}, entries),
        "Found": _found(entries),
        "Met": _met(known, entries),
        "Along the way": _along(entries),
        "The players wrote": _written(written, entries[:1] if own else (), closing),
        "Still open": _open(known, entries, latest=latest),
    }
    told = {title: kept for title, lines in sections.items() if (kept := [*dict.fromkeys(map(_unlinked, lines))])}
    days = sorted({entry.day for entry in entries})
    summary = [f"Days {days[0]} to {days[-1]}." if days[1:] else f"Day {days[0]}." if days else "Nothing yet."]
    heading = "The story so far"
    if session:
        heading = f"Session {session.number}" + f": {session.title}" * bool(session.title)
        summary += [f"Played {session.date}."] * bool(session.date)
        summary += [f"With {words.listing(session.who)}."] * bool(session.who)
    parts = [f"# {_escaped(heading)}", _escaped(" ".join(summary))]
    for title, lines in told.items():
        parts += [f"## {title}", "\n".join(f"- {_escaped(line)}" for line in lines)]
    return Recap(session, heading, " ".join(summary), told, "\n\n".join(parts) + "\n")


def _ways(known: World, stood: dict[str, str], entries: Sequence[Lived]) -> Iterator[str]:
    walked: dict[str, list[str]] = {}
    for entry in entries:
        if entry.group and entry.hex:
            walked.setdefault(entry.group, [stood.get(entry.group, "")]).extend((*entry.route, entry.hex))
    for group, labels in walked.items():
        stops = [_place(known, label) for label, _ in groupby(labels) if label]
        way = " → ".join(stops) if stops[1:] else f"Stayed in {stops[0]}"
        yield f"{words.capital(group)}: {way}" if len(walked) > 1 else way


def _place(known: World, label: str) -> str:
    hex = known.get(label)
    name = hex and (hex.name or next((one.title for one in hex.things if one.kind == "site" and one.title), ""))
    return f"{name} ({label})" if name else label


def _found(entries: Sequence[Lived]) -> Iterator[str]:
    for entry in entries:
        for hex, thing in (
            *((one.hex, one.thing) for one in entry.noticed),
            *((entry.hex, one) for one in entry.found),
        ):
            if thing.kind not in ("trail", "clue", "encounter"):
                yield f"{thing.sentence} ({hex})" if hex else thing.sentence


def _met(known: World, entries: Sequence[Lived]) -> Iterator[str]:
    for entry in entries:
        yield from (f"{one.thing.sentence} ({one.hex})" for one in entry.encounters)
        ids = [one.subject for one in entry.learned]
        for thing in (*entry.found, *(one.thing for one in entry.noticed if one.hex in (*entry.route, entry.hex))):
            ids += subjects.listed(known, f"of {thing.subject}")
        for one in filter(None, (subjects.get(known, id) for id in ids)):
            if one.found and one.kind in _BEINGS:
                yield f"{one.name} ({one.hex})" if one.hex else one.name


def _along(entries: Sequence[Lived]) -> Iterator[str]:
    for entry in entries:
        yield from (f"Day {entry.day}: {event.text}" for event in entry.events)
        if entry.action == "journal":
            yield f"Day {entry.day}: {entry.text}"
        elif entry.action in ("look", "pry", "delve", "search", "show-fact"):
            yield from (f"{one.name}: {one.text}" for one in entry.learned)


def _written(written: Sequence[Writing], opening: Sequence[Lived], closing: Sequence[Lived]) -> Iterator[str]:
    """Writing has no place in the log, only the game's time. At a minute that two sessions share, it is in both."""
    for one in written:
        if all(_when(mark) <= _when(one) for mark in opening) and all(_when(one) <= _when(mark) for mark in closing):
            yield f"Day {one.day}, {one.author}: {one.text}" + f" ({one.hex})" * bool(one.hex)


def _when(dated: Lived | Writing) -> tuple[int, int, int]:
    return dated.day, dated.hour, dated.minute


def _open(known: World, entries: Sequence[Lived], *, latest: bool) -> Iterator[str]:
    heard = {one.subject for entry in entries for one in entry.learned}
    for rumour in subjects.under(known, "open rumours"):
        if latest or rumour.id in heard:
            said = (subjects.reading(known, fact.text) for fact in rumour.facts)
            yield f"Rumour: {' '.join(said) or rumour.name}"
    turned_up = {(entry.hex, thing.id) for entry in entries for thing in entry.found}
    for hex, lead in _leads(known):
        if latest or (hex, lead.id) in turned_up:
            yield f"Lead: {wording.phrase(wording.worded_sighting(lead))} ({hex})"


def _leads(known: World) -> Iterable[tuple[str, Lead]]:
    return ((hex.label, lead) for hex in known.hexes() for lead in hex.leads)


def _unlinked(text: str) -> str:
    return " ".join(markdown.unlinked(text).split())


def _escaped(text: str) -> str:
    """A recap is pasted into chats, where an @ would summon someone."""
    return markdown.inert_start(markdown.inert(text, also="<>&@"))
