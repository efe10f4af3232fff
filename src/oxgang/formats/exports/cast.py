"""An edition's subjects, and how they hang together."""

import re
from collections import defaultdict
from collections.abc import Iterator

from oxgang.campaign.views.almanac import Dated
from oxgang.campaign.views.lore import FactView, Lore
from oxgang.formats.exports.edition import LINK, NAMED_LINK, Edition, name_linker
from oxgang.rules.lore.prose import Block, Span
from oxgang.rules.lore.subjects import spelling
from oxgang.world.subject import Sort

SORTS: tuple[Sort, ...] = ("seen", "learned", "secret")
_WHERE = re.compile(r" \(([-0-9.]{3,11})\)")


class Cast:
    def __init__(self, edition: Edition) -> None:
        self.edition, self._linked = edition, name_linker(edition)
        self.by_id = {one.id: one for one in edition.lore}
        self._by_name = {spelling(one.name): one for one in reversed(edition.lore)}
        self.in_hex, self.children, self.named_by = (defaultdict[str, list[Lore]](list) for _ in range(3))
        for one in sorted(edition.lore, key=lambda one: one.number or 0):
            if one.parent:
                self.children[one.parent].append(one)
            if one.hex and one.kind != "rumour":
                self.in_hex[one.hex].append(one)
            for link in one.links:
                self.named_by[link.to].append(one)
        self.plans = defaultdict[str | None, list[Dated]](list)
        """Events by the faction whose work they are."""
        for event in edition.events:
            self.plans[event.faction if event.faction in self.by_id else None].append(event)

    def spans(self, text: str) -> Iterator[Span]:
        """A user's text, cut at its links to subjects and hexes. A [[link]] to neither stays as it was typed."""
        for at, part in enumerate(NAMED_LINK.split(text)):
            name, _, shown = part.partition("|")
            if at % 2 and not LINK.fullmatch(f"[[{part}]]") and (named := self._by_name.get(spelling(name))):
                yield Span(shown or name, to=named.id)
                continue
            for index, piece in enumerate(LINK.split(self._linked(f"[[{part}]]") if at % 2 else part)):
                if piece:
                    yield Span(piece, hex=piece if index % 2 else None)

    def blocks(self, fact: FactView) -> list[Block]:
        """A book's paragraph as it is laid out. Any other fact is one paragraph."""
        return fact.blocks or [Block("paragraph", [cut for span in fact.spans for cut in self._cut(span)])]

    def passages(self, subject: Lore) -> list[tuple[Sort, bool, list[Block]]]:
        """Its story, then the rest, run together where of one sort and alike in being known. A book keeps its order."""

        def alike(fact: FactView) -> tuple[bool, int, bool]:
            return fact.incidental, SORTS.index(fact.sort), not fact.known

        facts = subject.facts
        if not any(fact.given for fact in facts):
            facts = sorted(facts, key=alike)
        made: list[tuple[Sort, bool, list[Block]]] = []
        for before, fact in zip([None, *facts], facts, strict=False):
            blocks = self.blocks(fact)
            if before is None or alike(before) != alike(fact) or fact.part == "prize":
                made.append((fact.sort, fact.known, list(blocks)))
            elif fact.blocks or before.blocks:
                made[-1][2].extend(blocks)
            else:
                made[-1][2][-1].spans.extend([Span(" "), *blocks[0].spans])
        return made

    def _cut(self, span: Span) -> Iterator[Span]:
        if span.to:
            yield span
        elif where := _WHERE.fullmatch(span.text):
            yield from (Span(" ("), Span(where[1], hex=where[1]), Span(")"))
        else:
            yield from self.spans(span.text)


def standing_of(subject: Lore, edition: Edition) -> str:
    """How well the party knows it."""
    if subject.kind == "rumour":
        return "settled" if subject.settled else edition.secret("heard" if subject.found else "not yet heard", "")
    if subject.found:
        return edition.secret("met" if subject.kind in ("person", "creature", "faction") else "found", "")
    return "heard of" if subject.known else ""


def when(event: Dated) -> str:
    again = f", then every {event.every} days" if event.every > 1 else ", then daily" * event.every
    return f"Day {event.day}" + (f" ({event.date.rpartition(',')[0]})" if event.date else "") + again
