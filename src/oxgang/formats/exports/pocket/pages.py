"""The atlas's pages: the index, each hex and subject, and the journal. Every word passes through `escaped`."""

import html
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from oxgang import words
from oxgang.campaign.views.lore import Lore
from oxgang.campaign.views.players import KnownHex
from oxgang.campaign.views.referee import HexView
from oxgang.formats.exports import edition as editions
from oxgang.formats.exports import floorplan
from oxgang.formats.exports.cast import Cast, standing_of, when
from oxgang.formats.exports.edition import Edition
from oxgang.progress import counted
from oxgang.rules.lore.prose import Block, Span

_TITLES = {"place": "Places", "person": "People", "creature": "Creatures", "faction": "Factions", "region": "Regions"}
_PLACES = ("site", "secret")


def escaped(text: str) -> str:
    return html.escape(words.printable(text))


class Pages:
    def __init__(self, edition: Edition) -> None:
        self._edition, self._cast = edition, Cast(edition)
        self._shown = edition.chart.grid.shown
        told_of = {*self._cast.in_hex, *(one.hex for one in edition.writing)}
        self._hexes = [hex for hex in edition.hexes if editions.has_content(hex) or hex.hex in told_of]
        self._labels = {hex.hex for hex in edition.hexes}
        self._mentioned = defaultdict[str, list[str]](list)

    def all(self) -> Iterator[str]:
        journal = self._journal()
        yield self._index()
        yield from map(self._hex, counted(self._hexes, 0.6, 0.75))
        yield from map(self._subject, counted(self._edition.lore, 0.75, 1))
        yield journal

    def _index(self) -> str:
        edition = self._edition
        under: dict[str, list[tuple[str, str]]] = {
            title: [] for title in (*_TITLES.values(), "Open rumours", "Open leads")
        }
        for one in edition.lore:
            title = "Open rumours" if one.ring and one.found and not one.settled else _TITLES.get(one.kind)
            if title:
                under[title].append((one.name, f"{self._to(one)} {self._at(one.hex)}"))
        for hex in self._hexes:
            sites = (
                one.title or getattr(one, "name", "") for one in hex.found if one.kind in _PLACES and not one.subject
            )
            for title, names in (("Places", (hex.name, *sites)), ("Open leads", [one.sentence for one in hex.leads])):
                for name in filter(None, names):
                    under[title].append((name, f"{_link(f'h{hex.hex}', words.capital(name))} {self._at(hex.hex)}"))
        parts = [
            f"<p><b>{escaped(words.capital(one.name))}</b> {self._at(one.hex)} {escaped(one.account)}</p>"
            for one in edition.groups
        ]
        for title, lines in under.items():
            lines.sort(key=lambda line: words.searchable(line[0]).removeprefix("the "))
            parts += [_folded(title, [markup for _, markup in lines])]
        parts += [_folded("To come", [f"{escaped(when(one))}: {self._text(one.text)}" for one in edition.events])]
        return _page("index", "Index", parts)

    def _hex(self, hex: HexView | KnownHex) -> str:
        name = editions.heading(hex)
        parts = [f"<small>{escaped(editions.standing(hex))}</small>"]
        for passage in editions.passages(hex):
            label = f"<b>{passage.label}:</b> " * bool(passage.label)
            secrecy = f" <small>({escaped(passage.secrecy)})</small>" * bool(passage.secrecy)
            text = self._text(f"{passage.sentence} {passage.text}".strip())
            parts.append(f"<p{_secret(bool(passage.secrecy))}>{label}{text}{secrecy}</p>")
        parts += [f"<p>{escaped(line)}</p>" for line in self._edition.writing_on(hex.hex)]
        here = [one for one in self._cast.in_hex[hex.hex] if not one.number]
        parts.append(_list("Here", [f"{self._to(one)} <small>{one.kind}</small>" for one in here]))
        return _page(f"h{hex.hex}", f"{self._shown(hex.hex)} {name}".strip(), parts, hex.hex)

    def _subject(self, subject: Lore) -> str:
        cast = self._cast
        about = [words.capital(subject.kind), standing_of(subject, self._edition)]
        about += ["true" if subject.true is True else "false" if subject.true is False else ""]
        parent = cast.by_id.get(subject.parent or "")
        where = [self._to(parent) if parent else "", *map(self._hex_link, subject.ring or filter(None, [subject.hex]))]
        parts = [f"<small>{' · '.join(filter(None, (*about, *where)))}</small>"]
        for sort, known, blocks in cast.passages(subject):
            label = "" if known else f"<small>{words.capital(sort)}, and hidden</small>"
            parts.append(f"<div{_secret(not known)}>{label}{''.join(self._blocks(blocks))}</div>")
        belonging = cast.children[subject.id]
        if subject.plan:
            parts.append(f"<figure>{floorplan.drawn(subject.plan, f'Plan of {subject.name}')[0]}</figure>")
        parts += [
            _list("Rooms", [f"{one.number}. {self._to(one)}" for one in belonging if one.number]),
            _list("With it", [f"{self._to(one)} <small>{one.kind}</small>" for one in belonging if not one.number]),
            _list("Named by", list(map(self._to, cast.named_by[subject.id]))),
            _list("Mentioned", self._mentioned[subject.id]),
        ]
        return _page(f"s{subject.id}", subject.name, parts, subject.hex)

    def _journal(self) -> str:
        parts = []
        in_order = sorted(self._edition.journal(), key=lambda one: one.day)
        for day, happenings in groupby(enumerate(in_order), lambda pair: pair[1].day):
            parts.append(f"<h3>Day {day}</h3>")
            for number, one in happenings:
                asides = "".join(f"<br>{self._at(hex)} {self._text(text)}" for hex, text in one.asides)
                group = f" {escaped(one.group)}" * (len(self._edition.groups) > 1 or one.group != "party")
                stamp = f"<small>{escaped(one.time)}{group}</small> {self._at(one.hex)}"
                parts.append(f'<p id="j{number}" data-day="{day}">{stamp} {self._text(one.text)}{asides}</p>')
                for id in dict.fromkeys(span.to for span in self._cast.spans(one.text) if span.to):
                    self._mentioned[id].append(_link(f"j{number}", f"Day {day}, {one.time}"))
        return _page("journal", "Journal", parts or ["<small>Nothing has happened yet.</small>"])

    def _blocks(self, blocks: Sequence[Block]) -> Iterator[str]:
        for is_table, run in groupby(blocks, lambda block: block.kind in ("head", "row")):
            if is_table:
                rows = ("".join(f"<td>{self._spans(cell)} </td>" for cell in block.cells) for block in run)
                yield f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"
                continue
            for block in run:
                bullet = f"{escaped(block.bullet)} " * bool(block.bullet)
                yield f'<p class="{block.kind}">{bullet}{self._spans(block.spans)}</p>'

    def _text(self, text: str) -> str:
        return self._spans(self._cast.spans(text))

    def _spans(self, spans: Iterable[Span]) -> str:
        return "".join(map(self._span, spans))

    def _span(self, span: Span) -> str:
        markup = escaped(span.text.replace("[[", "").replace("]]", ""))
        if span.to in self._cast.by_id:
            markup = _link(f"s{span.to}", span.text)
        elif span.hex in self._labels:
            markup = self._hex_link(span.hex or "")
        markup = f"<i>{markup}</i>" if span.italic else markup
        return f"<b>{markup}</b>" if span.bold else markup

    def _to(self, subject: Lore) -> str:
        return _link(f"s{subject.id}", subject.name, _secret(not subject.known))

    def _hex_link(self, label: str) -> str:
        return _link(f"h{label}", self._shown(label))

    def _at(self, label: str | None) -> str:
        return f"<small>{self._hex_link(label)}</small>" if label else ""


def _page(id: str, title: str, parts: Iterable[str], hex: str | None = None) -> str:
    where = f' data-hex="{escaped(hex)}"' if hex else ""
    return f'<article id="{escaped(id)}"{where}><h2>{escaped(title)}</h2>{"".join(parts)}</article>\n'


def _link(id: str, text: str, more: str = "") -> str:
    return f'<a href="#{escaped(id)}"{more}>{escaped(text)}</a>'


def _secret(hidden: bool) -> str:
    return ' class="secret"' * hidden


def _items(lines: Sequence[str]) -> str:
    return f"<ul>{''.join(f'<li>{line}</li>' for line in lines)}</ul>"


def _list(title: str, lines: Sequence[str]) -> str:
    return f"<h3>{title}</h3>{_items(lines)}" if lines else ""


def _folded(title: str, lines: Sequence[str]) -> str:
    return f"<details><summary>{title} ({len(lines)})</summary>{_items(lines)}</details>" if lines else ""
