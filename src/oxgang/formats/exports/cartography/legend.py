"""The legend and the scale. The legend lists only what is on the map, so it gives away no more than the map does."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

from oxgang import words
from oxgang.campaign.views import tiles
from oxgang.formats.exports.cartography.art import ART, INKS, UNSEEN, Ground, paint
from oxgang.formats.exports.cartography.drawing import Drawing, circle, escaped, line, stroked, use
from oxgang.formats.exports.cartography.features import ringed, token
from oxgang.formats.exports.cartography.ground import frame
from oxgang.formats.exports.cartography.land import ROOT_3, Land
from oxgang.formats.exports.cartography.plans import glyph_of
from oxgang.formats.exports.cartography.wrapping import width_of, wrapped

_CATEGORIES = {"religious": "Religious site", "other": "Other site"}
_GLYPHS = {
    "spring": "Spring",
    "ford": "Ford",
    "bridge": "Bridge",
    "secret": "Secret",
    "lead": "Lead",
    "encounter": "Encounter",
    "note": "Note",
}
_SIGHTS = {tiles.SEEN: "Seen", tiles.VISITED: "Visited", tiles.SURVEYED: "Surveyed"}
_WAVE = 'd="M-75 25C-35-55 25 60 75-25"'
_COLUMN, _ROW, _TEXT = 385, 104, 36


def legend(drawing: Drawing, land: Land, groups: Sequence[str], width: float) -> tuple[str, float]:
    """Markup with its top left corner at the origin, and its height. Both lengths are in hundredths."""
    entries = list(_entries(drawing, land, groups))
    rows = math.ceil(len(entries) / max(1, width // _COLUMN))
    columns = math.ceil(len(entries) / rows) if rows > 1 else max(len(entries), int(width // (_COLUMN * 1.3)))
    step, top, parts = width / columns, 0.0, []
    for first in range(0, len(entries), columns):
        row = [(icon, wrapped(label, (step - 125) / _TEXT * 1.1)) for icon, label in entries[first : first + columns]]
        height = max(_ROW, max(len(lines) for _, lines in row) * _TEXT * 1.1 + 20)
        for column, (icon, lines) in enumerate(row):
            x, y = column * step, top + height / 2
            parts.append(f'<g transform="translate({x + 48:.0f} {y:.0f})scale(.48)">{icon}</g>')
            for index, text in enumerate(lines):
                drop = (index - (len(lines) - 1) / 2) * _TEXT * 1.1 + _TEXT * 0.32
                parts.append(
                    _text(x + 114, y + drop, min(_TEXT, round((step - 125) * 1.1 / width_of(text or " "))), text)
                )
        top += height
    return "".join(parts), top


def scale(hex_size: float, room: float) -> str:
    """A bar of leagues that ends at the origin, and a north point. `hex_size` is a map unit's length here."""
    league = hex_size * ROOT_3
    steps = (digit * 10**power for power in range(5) for digit in (1, 2, 5))
    step = next((step for step in steps if step * league >= 95), 100_000)
    count = max(1, min(5, int((room - 130) // (step * league))))
    length, left = step * league, -130 - count * step * league
    parts = []
    for index in range(count):
        fill = INKS["halo" if index % 2 else "ink"]
        box = f'x="{left + index * length:.1f}" y="-46" width="{length:.1f}" height="13"'
        parts.append(f'<rect {box} fill="{fill}" {stroked(INKS["ink"], 2)}/>')
    parts += (_text(left + i * length, -60, 28, f"{i * step:,}", "middle") for i in range(count + 1))
    parts.append(_text(left + count * length / 2, 2, 29, "Leagues: one to a hex", "middle", ' font-style="italic"'))
    needle = f'<path d="M-30-72l-19 76 19-17 19 17z" fill="{INKS["halo"]}" {stroked(INKS["ink"], 2.5)}/>'
    return "".join(
        [*parts, needle, f'<path d="M-30-72v59l19 17z" fill="{INKS["ink"]}"/>', _text(-30, -82, 34, "N", "middle")]
    )


def _text(x: float, y: float, size: float, text: str, anchor: str = "start", more: str = "") -> str:
    place = f'x="{x:.0f}" y="{y:.0f}" font-size="{size}" text-anchor="{anchor}"'
    return f'<text {place} fill="{INKS["ink"]}"{more}>{escaped(text)}</text>'


def _sites(drawing: Drawing, sites: Sequence[tiles.Mark]) -> Iterator[tuple[str, str]]:
    """Each glyph, then each state as it looks on a cottage."""
    labels = defaultdict[str, set[str]](set)
    for site in sites:
        glyph = glyph_of(site)
        labels[glyph].add(site.site if site.site in ART.sites else _CATEGORIES.get(glyph, glyph).lower())
    for glyph in dict.fromkeys((*ART.sites.values(), *sorted(labels))):
        if glyph in labels:
            yield use(drawing.glyph(glyph, 2), 0, 0), words.capital(" or ".join(sorted(labels[glyph])))
    states = {state for site in sites for state in site.states}
    for state, drawn in ART.states.items():
        if state in states:
            yield use(drawing.glyph("cottage", 2, (state,)), 0, 0), drawn.label


def _entries(drawing: Drawing, land: Land, groups: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each icon, drawn the size of a hex, and its label."""

    def swatch(ground: Ground, inside: str = "") -> str:
        return f'<path d="{line(land.corners)}z" fill="{ground.fills[0]}" {stroked(INKS["border"], 3)}/>{inside}'

    terrains, alike = {cell.tile.terrain for cell in land.cells}, dict[object, tuple[Ground, list[str]]]()
    for name, ground in land.grounds.items():
        if name in terrains:
            alike.setdefault((ground.look.light, ground.fills[0]), (ground, []))[1].append(name)
    for ground, names in alike.values():
        motifs = ground.look.icon or tuple((*motif[:3], 1.8) for motif in ground.look.variants[0][:1])
        yield swatch(ground, use(drawing.scenery(ground, motifs), 0, 0)), words.capital(" or ".join(names))
    marks = [mark for cell in land.cells for mark in cell.tile.marks]
    present = {mark.glyph or mark.kind for mark in marks} | {mark.crossing for mark in marks}
    for kind in ("river", "creek"):
        if kind in present:
            width = ART.widths[kind] * 1.7
            strokes = stroked(INKS["bank"], width + 7), stroked(INKS["stream"], width)
            yield "".join(f'<path {_WAVE} {style} stroke-linecap="butt"/>' for style in strokes), kind.capitalize()
    if present & {"pond", "lake"}:
        pond = f'<path d="{circle(0, 0.62)}" fill="{INKS["stream"]}" {stroked(INKS["bank"], 4)}/>'
        yield pond + use(drawing.glyph("ripple", 1.8), 0, 0), "Pond or lake"
    if "marsh" in present:
        marsh = f'<path d="{circle(0, 0.66)}" {paint("fill", INKS["marsh"])}/>'
        yield marsh + use(drawing.glyph("marsh", 2.2), 0, 0), "Marsh"
    for kind in ("road", "path"):
        if kind in present:
            style = stroked(INKS["road"], ART.widths[kind] * 1.8, [part * 1.8 for part in ART.dashes[kind]])
            yield f"<path {_WAVE} {style}/>", kind.capitalize()
    yield from _sites(drawing, [mark for mark in marks if mark.kind == "site"])
    for glyph, label in _GLYPHS.items():
        if glyph in present:
            yield use(drawing.glyph(glyph, 2.9), 0, 0), label
    if any(mark.hidden for mark in marks):
        ring = use(ringed(drawing, drawing.glyph("other", 0.7), 0.36), 0, 0)
        yield f'<g transform="scale(2.1)">{ring}</g>', "Hidden from the players"
    if None in terrains:
        yield swatch(UNSEEN), "Unseen"
    sights = {cell.tile.sight for cell in land.cells}
    for sight, label in _SIGHTS.items():
        if sight in sights:
            inside = use(frame(drawing, land, sight), 0, 0)
            yield swatch(UNSEEN, f'<g transform="scale(.88)">{inside * 3}</g>'), label
    for name in groups:
        yield token(-0.2j, -1j, 0.62, name), words.capital(name)
