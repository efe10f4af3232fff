"""A folder of Markdown that opens as an Obsidian vault: an index, the map, the journal a note a hex or subject."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

from oxgang import words
from oxgang.campaign.views.almanac import Dated
from oxgang.campaign.views.lore import Lore
from oxgang.campaign.views.players import KnownHex
from oxgang.campaign.views.referee import HexView
from oxgang.formats.exports import floorplan, markup, svg
from oxgang.formats.exports.cast import Cast, standing_of, when
from oxgang.formats.exports.edition import (
    LINK,
    Edition,
    Happening,
    has_content,
    heading,
    passages,
    standing,
)
from oxgang.formats.exports.job import Job
from oxgang.grid.grid import COMPASS
from oxgang.progress import counted, share
from oxgang.rules.lore.prose import Span

_FOLDERS = {
    "place": "Places",
    "person": "People",
    "creature": "Creatures",
    "faction": "Factions",
    "region": "Regions",
    "room": "Rooms",
    "rumour": "Rumours",
}
_CALLOUTS = {"seen": "[!quote] Seen", "learned": "[!info] Learned", "secret": "[!warning] Secret"}


def write(edition: Edition, job: Job) -> dict[str, bytes]:
    vault = _Vault(edition)
    notes = {"Index.md": vault.index(), "Journal.md": vault.journal()}
    notes |= {f"Hexes/{label}.md": vault.note(vault.hexes[label]) for label in vault.noted}
    notes |= {f"{_FOLDERS[one.kind]}/{vault.names[one.id]}.md": vault.subject(one) for one in edition.lore}
    if edition.events:
        notes["Calendar.md"] = vault.calendar()
    files = {name: ("\n\n".join(blocks) + "\n").encode() for name, blocks in counted(notes.items(), 0.1, 0.8)}
    for one in edition.lore:
        if one.plan:
            files[f"Plans/{vault.names[one.id]}.svg"] = floorplan.drawn(one.plan, one.name)[0].encode()
    with share(0.8, 1):
        return files | {"Map.svg": svg.write(edition, job)}


class _Vault:
    def __init__(self, edition: Edition) -> None:
        self.edition, self.cast, self.names = edition, Cast(edition), markup.note_names(edition.lore)
        self.hexes: dict[str, HexView | KnownHex] = {hex.hex: hex for hex in edition.hexes}
        self.happenings = list(edition.journal())
        self.history = defaultdict[str, list[Happening]](list)
        for happening in self.happenings:
            self.history[happening.hex].append(happening)
        keyed = [hex for hex in edition.hexes if has_content(hex)]
        texts = [line for hex in keyed for line in hex.lines()]
        texts += (text for one in self.happenings for text in (one.text, *(aside for _, aside in one.asides)))
        # A hex with nothing in it still has a note if anything links to it.
        wanted = {*(hex.hex for hex in keyed), *self.history, *(group.hex for group in edition.groups)}
        wanted |= {label for text in texts for label in LINK.findall(text)}
        wanted |= {label for one in self.happenings for label, _ in one.asides}
        wanted |= set(self.cast.in_hex)
        self.noted = dict.fromkeys(label for label in self.hexes if label in wanted)

    def index(self) -> Iterator[str]:
        edition = self.edition
        yield from (f"# {self._text(edition.title)}", f"{edition.subtitle}. See also the [[Journal]].", "![[Map.svg]]")
        if edition.brief and (premise := edition.brief.premise):
            yield from self._facts(premise)
        if edition.events:
            yield "What is to come is in the [[Calendar]]."
        yield "## The party"
        yield markup.bullets(
            f"**{self._text(words.capital(group.name))}**, in {self._link(group.hex)}. {self._text(group.account)}"
            for group in edition.groups
        )
        for kind, subjects in groupby(edition.lore, lambda one: one.kind):
            if kind != "room":
                yield from (f"## {_FOLDERS[kind]}", markup.bullets(map(self._mention, subjects)))
        yield "## Hexes"
        yield markup.bullets(map(self._summary, self.noted))

    def journal(self) -> Iterator[str]:
        yield from ("# Journal", "Back to the [[Index]].")
        if not self.happenings:
            yield "Nothing has happened yet."
        for day, happenings in groupby(sorted(self.happenings, key=lambda one: one.day), lambda one: one.day):
            yield f"## Day {day}"
            yield markup.bullets(
                self._happening(f"**{one.time}**, {self._link(one.hex)}".rstrip(", "), one) for one in happenings
            )

    def calendar(self) -> Iterator[str]:
        yield from ("# Calendar", markup.bullets(map(self._event, self.edition.events)), "Back to the [[Index]].")

    def subject(self, one: Lore) -> Iterator[str]:
        cast, hex = self.cast, one.hex if one.kind != "rumour" else None
        properties = [f"kind: {one.kind}", f"aliases: [{markup.yaml(one.name)}]"] + [
            f"hex: {markup.yaml(hex or '')}"
        ] * bool(hex)
        yield from ("\n".join(["---", *properties, "---"]), f"# {markup.escaped(one.name)}")
        about = [f"Room {one.number}" if one.number else one.kind.capitalize()]
        about += [f"of {self._named(cast.by_id[one.parent])}"] if one.parent in cast.by_id else []
        about += [f"in {self._link(hex)}"] if hex else []
        yield ", ".join(filter(None, (" ".join(about), standing_of(one, self.edition)))) + "."
        things = self.hexes[hex].found if hex in self.hexes else []
        yield from (self._text(thing.sentence) for thing in things if thing.subject == one.id)
        yield from self._facts(one)
        if one.ring:
            yield f"It points to {words.listing([self._link(label) for label in one.ring], 'or')}."
        if one.plan:
            yield f"![[{self.names[one.id]}.svg]]"
        lists = {
            "Plans": [self._event(event) for event in cast.plans[one.id]],
            "Rooms": [f"Room {room.number}: {self._named(room)}" for room in cast.children[one.id] if room.number],
            "Belonging here": [self._mention(other) for other in cast.children[one.id] if not other.number],
            "Named by": [self._mention(other) for other in cast.named_by[one.id]],
        }
        for title, items in lists.items():
            yield from (f"## {title}", markup.bullets(items)) if items else ()
        yield "Back to the [[Index]]."

    def note(self, hex: HexView | KnownHex) -> Iterator[str]:
        name = heading(hex)
        properties = [f"hex: {markup.yaml(hex.hex)}"] + [f"terrain: {markup.yaml(hex.terrain or '')}"] * bool(
            hex.terrain
        )
        yield "\n".join(["---", *properties, *([f"aliases: [{markup.yaml(name)}]"] if name else []), "---"])
        yield f"# {self.edition.chart.grid.shown(hex.hex)} {self._text(name)}".rstrip()
        yield f"*{self._text(standing(hex))}.*"
        for passage in passages(hex):
            label = f"**{passage.label}:** " if passage.label else ""
            yield label + self._text(passage.sentence) + (f" *({passage.secrecy})*" if passage.secrecy else "")
            if passage.text:
                yield "> " + self._text(passage.text, "> ")
        if here := self._here(hex):
            yield from ("## Who and what is here", markup.bullets(map(self._named, here)))
        if hex.hex in self.history:
            yield "## What happened here"
            yield markup.bullets(
                self._happening(f"**Day {one.day}, {one.time}**", one) for one in self.history[hex.hex]
            )
        around = self.edition.chart.grid.neighbours(hex.hex).items()
        if near := [
            f"{COMPASS[way].capitalize()}: {self._summary(label)}" for way, label in around if label in self.hexes
        ]:
            yield from ("## Neighbours", markup.bullets(near))
        yield "Back to the [[Index]]."

    def _happening(self, when: str, one: Happening) -> str:
        who = f", {self._text(one.group)}" if one.group not in ("", "party") else ""
        asides = (f"\n  - In {self._link(label)}: {self._text(text, '    ')}" for label, text in one.asides)
        return f"{when}{who}: {self._text(one.text, '  ')}{''.join(asides)}"

    def _summary(self, label: str) -> str:
        hex = self.hexes[label]
        return f"{self._link(label)} {self._text(', '.join(filter(None, (heading(hex), hex.terrain or 'unseen'))))}"

    def _link(self, label: str) -> str:
        return f"[[{label}]]" if label in self.noted else label

    def _here(self, hex: HexView | KnownHex) -> list[Lore]:
        """With the streams and roads that only pass through."""
        ids = [*(thing.subject for thing in hex.found), *(one.id for one in self.cast.in_hex[hex.hex])]
        return [one for id in dict.fromkeys(ids) if (one := self.cast.by_id.get(id)) and not one.number]

    def _facts(self, subject: Lore) -> Iterator[str]:
        for sort, known, blocks in self.cast.passages(subject):
            title = _CALLOUTS[sort] + self.edition.secret(" (the players know)" * known, "")
            body = "\n\n".join(markup.laid_out(blocks, self._written))
            yield "\n".join(f"> {line}" if line else ">" for line in (title, *body.split("\n")))

    def _event(self, event: Dated) -> str:
        return f"**{markup.escaped(when(event))}**: {self._text(event.text, '  ')}" + " *(hidden)*" * (not event.public)

    def _mention(self, subject: Lore) -> str:
        placed = subject.hex and subject.kind != "rumour"
        return self._named(subject) + (f", {self._link(subject.hex or '')}" if placed else "")

    def _named(self, subject: Lore) -> str:
        return self._written([Span(subject.name, to=subject.id)])

    def _text(self, text: str, indent: str = "") -> str:
        """A user's text, with nothing in it that Markdown would act on but its links to hexes and subjects."""
        return markup.lines(self._written(self.cast.spans(text), typed=True), indent)

    def _written(self, spans: Iterable[Span], *, typed: bool = False) -> str:
        """A `typed` link to a hex that is not on the map keeps its brackets."""
        parts, pending = [], ""
        for span in spans:
            note = self.names.get(span.to or "") or (span.hex if span.hex in self.noted else None)
            if not (note or span.bold or span.italic):
                # Escaped together, since two harmless pieces can make a mark between them.
                pending += f"[[{span.text}]]" if span.hex and typed else span.text
                continue
            text = span.text.strip()
            if note is None:
                made = markup.escaped(text)
            elif text in (note, markup.plain(text)):
                made = f"[[{note}]]" if text == note else f"[[{note}|{text}]]"
            else:
                made = f"{markup.escaped(text)} ([[{note}]])"
            weight = "*" * (2 * span.bold + span.italic) * bool(text)
            before, after = span.text.partition(text)[::2] if text else (span.text, "")
            parts += [markup.escaped(pending + before), weight, made, weight]
            pending = after
        return "".join(parts) + markup.escaped(pending)
