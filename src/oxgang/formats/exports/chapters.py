"""The gazetteer's words, chapter by chapter, as the items that gazetteer.typ sets."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Any

from msgspec.structs import replace

from oxgang import words
from oxgang.campaign.sighting import Sighting
from oxgang.campaign.views.almanac import Dated
from oxgang.campaign.views.lore import FactView, Lore
from oxgang.campaign.views.players import KnownHex
from oxgang.campaign.views.referee import HexView
from oxgang.formats.exports import floorplan
from oxgang.formats.exports.cartography.drawing import SERIF
from oxgang.formats.exports.cast import SORTS, Cast, standing_of, when
from oxgang.formats.exports.edition import NAMED_LINK, Edition, has_content, heading, passages, standing
from oxgang.rules.lore.prose import Span
from oxgang.world.things import Thing

Item = tuple[Any, ...]
"""The name of a function in gazetteer.typ, then its arguments."""
Run = tuple[str, str, str]
"""Words, the key of what they link to, and their style."""

_LONG_WORD = re.compile(r"[!-\u02ff\u0370-\u052f]{25,}")


class Chapters:
    """Each subject is printed once, in the chapter that `_chapter_of` gives it."""

    def __init__(self, edition: Edition) -> None:
        self.edition, self.cast, self.grid = edition, Cast(edition), edition.chart.grid
        self._on_map = {tile.hex for tile in edition.chart.tiles}
        self._lines = {one.subject for hex in edition.hexes for one in hex.found if getattr(one, "joins", ())}
        written_on = {one.hex for one in edition.writing}
        self._keyed = {
            hex.hex: hex
            for hex in edition.hexes
            if self._in_key(hex.hex) or hex.hex in written_on or (has_content(hex) and not self._only_lines(hex))
        }

    def brief(self) -> Iterator[Item]:
        brief = self.edition.brief
        if not (brief and brief.premise):
            return

        def told(facts: Iterable[FactView]) -> list[Run]:
            return [
                (text, key, style + "v" * (fact.sort == "secret" and not fact.known))
                for fact in sorted(facts, key=lambda fact: (fact.incidental, SORTS.index(fact.sort)))
                for block in self.cast.blocks(fact)
                for text, key, style in self._runs([*block.spans, Span(" ")])
            ]

        lists: list[tuple[str, list[Lore], Callable[[Lore], list[FactView]]]] = [
            ("Home", [brief.home] if brief.home else [], lambda one: [f for f in one.facts if f.part != "built"]),
            ("Rumours", brief.rumours, lambda one: one.facts),
            ("Factions", brief.factions, lambda one: one.facts),
            ("Villages" if brief.home else "Settlements", brief.villages, Lore.gist),
            ("Dungeons", brief.dungeons, Lore.gist),
            ("Lairs", brief.lairs, Lore.gist),
        ]
        behind = [fact for fact in brief.premise.facts if fact.sort != "seen"]
        items: list[Item] = [("head", "Behind it"), ("line", "", told(behind), "")] if behind else []
        for title, subjects, facts in lists:
            items += [("head", title)] * bool(subjects)
            for one in subjects:
                aside = [Span(" (not yet heard)")] * (not one.found) if one.kind == "rumour" else self._where(one)
                name = self._runs([Span(one.name, to=one.id, bold=True), *aside, Span(". ")])
                items.append(("line", "", name + told(facts(one)), ""))
        yield "brief", told(fact for fact in brief.premise.facts if fact not in behind), items

    def places(self) -> Iterator[Item]:
        if not self._keyed:
            yield "aside", "No hex holds anything yet."
        elif self.edition.secret(self.edition.lore, []):
            yield ("guide",)
        for label, hex in self._keyed.items():
            here = {one.id: one for one in self._in_key(label)}
            name = heading(hex) or next((one.name for one in here.values() if one.kind == "place"), "")
            yield "entry", f"hex{label}", self.grid.shown(label), _breakable(name), _breakable(standing(hex))
            for one in passages(hex):
                subject = here.pop(one.subject, None)
                if one.subject in self._lines and one.subject and not (subject or one.text):
                    yield "line", "", self._runs([Span(one.sentence, to=one.subject, italic=True)], quiet=True), ""
                    continue
                sentence = "" if one.text and one.sentence == words.sentence(name) else one.sentence
                yield "line", one.label, self._typed(sentence), one.secrecy, subject.id if subject else ""
                yield from [("quoted", self._typed(one.text))] * bool(one.text)
                yield from self._facts(subject) if subject else ()
            for subject in here.values():
                yield from self._besides(subject, name)
            for written in self.edition.writing_on(label):
                yield "line", "Note", self._typed(written), ""
            if people := [one for one in self.cast.in_hex[label] if one.kind in ("person", "faction")]:
                named = [span for one in people for span in (Span(", "), Span(one.name, to=one.id))]
                yield "line", "Here", self._runs([*named[1:], Span(".")]), ""

    def dungeons(self) -> Iterator[Item]:
        for dungeon in self.edition.lore:
            if dungeon.plan:
                svg, wide, high = floorplan.drawn(dungeon.plan, "")
                yield "entry", f"plan{dungeon.id}", "", _breakable(dungeon.name), "", self._runs(self._where(dungeon))
                yield "plan", svg.replace(SERIF, "'Libertinus Serif'"), wide, high
                for room in self.cast.children[dungeon.id]:
                    if room.number:
                        yield "room", room.id, str(room.number), _breakable(room.name)
                        yield from self._facts(room)

    def people(self) -> Iterator[Item]:
        return self._subjects("people")

    def factions(self) -> Iterator[Item]:
        yield from self._subjects("factions")
        if events := self.cast.plans[None]:
            yield from (("head", "Other days to come"), *map(self._event, events))

    def rumours(self) -> Iterator[Item]:
        return self._subjects("rumours")

    def country(self) -> Iterator[Item]:
        return self._subjects("country")

    def journal(self) -> Iterator[Item]:
        happenings = sorted(self.edition.journal(), key=lambda one: one.day)
        yield from [("aside", "Nothing has happened yet.")] * (not happenings)
        for day, of_the_day in groupby(happenings, lambda one: one.day):
            yield "head", f"Day {day}"
            for one in of_the_day:
                where = self._typed(f"[[{one.hex}]]" if one.hex else "")
                asides = [self._typed(f"In [[{label}]]: {text}") for label, text in one.asides]
                who = "" if one.group == "party" else words.capital(one.group)
                yield "happening", one.time, where, who, self._typed(one.text), asides
        yield "head", "Where things stand"
        for group in self.edition.groups:
            name = self._runs([Span(words.capital(group.name), bold=True)])
            yield "line", "", name + self._typed(f". In [[{group.hex}]]. {group.account}"), ""

    def index(self, page_of: Callable[[str], int | None]) -> Iterator[Item]:
        """A campaign with no subjects has none, since its map is index enough."""
        named = [(one.name, one.id, one.hex) for one in self.edition.lore if one.kind not in ("rumour", "room")]
        known = {(name, label) for name, _, label in named}
        hexes = [(heading(hex), f"hex{label}", label) for label, hex in self._keyed.items() if named and heading(hex)]
        named += [one for one in hexes if (one[0], one[2]) not in known]
        listed = sorted((_filed(name), name, key, label or "") for name, key, label in named if page_of(key))
        for letter, entries in groupby(listed, lambda entry: entry[0][:1].upper() * entry[0][:1].isalpha()):
            yield from [("head", letter)] * bool(letter)
            for _, name, key, label in entries:
                shown = f"{name[4:]}, the" if name.startswith("The ") else name
                yield "listed", key, _breakable(shown), label and self.grid.shown(label), page_of(key)

    def _chapter_of(self, one: Lore) -> str:
        if one.number and (dungeon := self.cast.by_id.get(one.parent or "")) and dungeon.plan:
            return "dungeons"
        if one.kind in ("place", "creature", "room") and one.hex in self._on_map and one.id not in self._lines:
            return "places"
        if one.role == "premise":
            return "brief"
        kinds = {"person": "people", "creature": "people", "faction": "factions", "rumour": "rumours"}
        return kinds.get(one.kind, "country")

    def _only_lines(self, hex: HexView | KnownHex) -> bool:
        """Whether it holds only a road or river that the map shows already, with nothing to say of it here."""

        def begins(stream: Thing | Sighting) -> bool:
            """Its direction and length are told in the hex where it was rolled, if that is known."""
            subject = self.cast.by_id.get(stream.subject)
            first = getattr(stream, "source", "").partition(" ")[0] or (subject and subject.hex)
            return bool(getattr(stream, "direction", None)) and hex.hex == (first or hex.hex)

        return not (hex.name or hex.leads or hex.notes or hex.clues) and all(
            getattr(thing, "joins", ())
            and (thing.subject or not thing.title)
            and not (thing.text or getattr(thing, "crossing", None) or begins(thing))
            for thing in hex.found
        )

    def _in_key(self, label: str) -> list[Lore]:
        return [one for one in self.cast.in_hex.get(label, ()) if self._chapter_of(one) == "places"]

    def _subjects(self, chapter: str) -> Iterator[Item]:
        def group_of(one: Lore) -> str:
            if chapter == "country":
                return "" if one.kind == "region" else "Roads, waters and places farther off"
            return "Builders of old" * (one.role == "builders")

        among = [one for one in self.edition.lore if self._chapter_of(one) == chapter]
        for title, subjects in groupby(sorted(among, key=lambda one: (group_of(one), _filed(one.name))), group_of):
            yield from [("head", title)] * bool(title)
            for one in subjects:
                known = standing_of(one, self.edition)
                where = [] if one.kind == "rumour" else self._runs(self._where(one))
                yield "entry", one.id, "", _breakable(one.name), known, where
                yield from self._facts(replace(one, facts=one.facts + self._part_played(one)))
                if one.ring:
                    ring = [span for label in one.ring for span in (Span(", "), Span(label, hex=label))]
                    yield "line", "Points to", self._runs([*ring[1:], Span(".")]), ""
                yield from map(self._event, self.cast.plans[one.id])

    def _part_played(self, one: Lore) -> list[FactView]:
        """For someone who has only a manner, the first thing that a story says of them."""
        if one.kind != "person" or any(fact.sort != "seen" for fact in one.facts):
            return []
        told = (fact for other in self.cast.named_by[one.id] if other.kind != "rumour" for fact in other.facts)
        naming = (fact for fact in told if not fact.given and one.id in (span.to for span in fact.spans))
        return [fact for fact in naming if fact.sort != "seen"][:1]

    def _facts(self, subject: Lore) -> Iterator[Item]:
        # Where someone lives is the one thing about them that is not to be read aloud.
        homes = [fact for fact in subject.facts if fact.key == "home" and subject.kind == "person"]
        for sort, known, blocks in self.cast.passages(
            replace(subject, facts=[f for f in subject.facts if f not in homes])
        ):
            laid = [
                (one.kind, self._runs(one.spans), one.bullet, one.depth, [self._runs(cell) for cell in one.cells])
                for one in blocks
            ]
            yield "facts", sort, self.edition.secret(known, False), laid
        yield from (("line", "", self._runs(home.spans), "") for home in homes)
        if subject.plan:
            yield "line", "", [("Its plan and rooms are under Dungeons.", f"plan{subject.id}", "i")], ""

    def _besides(self, one: Lore, heading: str) -> Iterator[Item]:
        """What is in a hex and stands for nothing on its map. What is seen of a creature follows its name."""
        facts = [fact for fact in one.facts if fact.key != "home" or one.kind != "creature"]
        seen = [fact for fact in facts if one.kind == "creature" and fact.sort == "seen" and not fact.blocks]
        spans = [Span(f"{one.name}.", bold=True)] * (one.name != heading)
        spans += [span for fact in seen for span in (Span(" "), *self.cast.blocks(fact)[0].spans)]
        if not self.edition.secret(True, one.found):
            spans.append(Span(" Heard of." if spans else "Heard of.", italic=True))
        yield "line", "", self._runs(spans), "", one.id
        yield from self._facts(replace(one, facts=[fact for fact in facts if fact not in seen]))

    def _event(self, event: Dated) -> Item:
        runs = [(text, key, style + "v" * (not event.public)) for text, key, style in self._typed(event.text)]
        return "line", when(event), runs, "" if event.public or event.faction else "hidden"

    def _where(self, one: Lore) -> list[Span]:
        return [Span(" ("), Span(one.hex, hex=one.hex), Span(")")] if one.hex else []

    def _typed(self, text: str) -> list[Run]:
        return self._runs(self.cast.spans(text))

    def _runs(self, spans: Iterable[Span], *, quiet: bool = False) -> list[Run]:
        runs = []
        for span in spans:
            style = "b" * span.bold + "i" * span.italic
            if span.hex:
                keyed = span.hex in self._keyed
                shown = self.grid.shown(span.text) if span.text in self._on_map else span.text
                runs.append((shown, f"hex{span.hex}" * keyed, style + "r" * keyed))
            else:
                text = NAMED_LINK.sub(lambda link: link[1].rpartition("|")[2], span.text)
                style += "n" * bool(span.to and not quiet)
                runs.append((_breakable(self.grid.written(text, self._on_map)), span.to or "", style))
        return runs


def _filed(name: str) -> str:
    return words.searchable(name).removeprefix("the ")


def _breakable(text: str) -> str:
    """With places to break in any word that is too long for its column."""
    return _LONG_WORD.sub(lambda word: "\u200b".join(re.findall(".{1,12}", word[0])), text)
