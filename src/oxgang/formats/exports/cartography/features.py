"""Draws what lies on the ground: water, roads, scenery, sites and the party's groups."""

import cmath
import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from oxgang.formats.exports.cartography.art import ART, INKS, paint
from oxgang.formats.exports.cartography.drawing import Drawing, circle, escaped, fine_line, line, stroked
from oxgang.formats.exports.cartography.land import ROOT_3, Cell, Land, unit
from oxgang.formats.exports.cartography.plans import Disc, Plan, Plans, coast_discs, exits, is_stream, scenery

Planned = Sequence[tuple[complex, Plan]]
"""Plans, each with the centre of its hex."""

_CROWDED = 1500
_STANDS = [cmath.rect(1, math.radians(degrees)) for degrees in ART.layout.stands]


class Token(NamedTuple):
    at: complex
    way: complex
    r: float
    name: str


def draw_water(drawing: Drawing, planned: Planned, shores: Sequence[str]) -> None:
    """All banks are inked before any water is filled, so that waters which meet have no line between them."""
    paths, bank = defaultdict[str, list[str]](list), drawing.at_least(ART.widths["bank"], 0.7) / 100
    for centre, plan in planned:
        for stream in plan.streams:
            points = [(centre + at, r) for at, r in stream.points]
            mouth = [(centre + stream.mouth[0], stream.mouth[1])] if stream.mouth else []
            paths["water"] += [_ribbon(points + mouth, 0), *(circle(at, r * 0.97) for at, r in (points[0], points[-1]))]
            if stream.hidden:
                paths["dashed"] += map(fine_line, _banks(points, bank / 2))
            else:
                paths["banks"] += [_ribbon(points, bank), circle(points[0][0], points[0][1] + bank)]
        for pool in plan.pools:
            shore = fine_line([centre + at for at in pool.shore]) + "z"
            paths[f"{'hidden ' * pool.hidden}{'marsh' if pool.kind == 'marsh' else 'pond'}"].append(shore)
            paths["dashed"] += [shore] * pool.hidden
    drawing.path(paths["hidden marsh"], paint("fill", INKS["marsh"], ART.ghost))
    drawing.path(paths["hidden pond"], paint("fill", INKS["stream"], ART.ghost))
    drawing.path(paths["marsh"], paint("fill", INKS["marsh"]))
    coast = stroked(INKS["coast"], drawing.at_least(ART.widths["coast"], 0.9))
    drawing.add(*(f'<use xlink:href="#{shore}" {coast}/>' for shore in shores))
    drawing.path(paths["dashed"], stroked(INKS["hidden"], ART.widths["bank"], ART.dashes["hidden"]))
    drawing.path(paths["banks"], paint("fill", INKS["bank"]))
    drawing.path(paths["pond"], stroked(INKS["bank"], bank * 200))
    for style in ("water", "pond"):
        drawing.path(paths[style], paint("fill", INKS["stream"]))


def draw_roads(drawing: Drawing, planned: Planned) -> None:
    verges, styles = [], defaultdict[tuple[str, bool, float], list[str]](list)
    for centre, plan in planned:
        for road in plan.roads:
            points = [centre + at for at, _ in road.points]
            # A whole number of dashes to each arm keeps the rhythm even from hex to hex.
            dashes = sum(abs(b - a) for a, b in pairwise(points)) * 100 / sum(ART.dashes[road.kind])
            data = fine_line(points)
            styles[road.kind, road.hidden, max(0.3, round(dashes / max(1, round(dashes)), 2))].append(data)
            verges += [data] * (not road.hidden)
    drawing.path(verges, stroked(INKS["verge"], ART.widths["verge"]) + ' stroke-linecap="butt"')
    for (kind, hidden, stretch), parts in styles.items():
        width, pattern = ART.widths[kind], [part * stretch for part in ART.dashes[kind]]
        # A road unknown to the players has hollow dashes.
        for ink, share in (("hidden", 1.25), ("halo", 0.65)) if hidden else (("road", 1),):
            drawing.path(
                parts, f'{stroked(INKS[ink], width * share, pattern)} stroke-dashoffset="{pattern[0] / 2:.1f}"'
            )


def draw_sketch(drawing: Drawing, land: Land, cells: Sequence[Cell]) -> None:
    """From far out, streams and roads are plain lines, and ponds and sites are dots."""
    paths = defaultdict[str, list[str]](list)
    for cell in cells:
        for mark in cell.tile.marks:
            if mark.kind == "road" or (is_stream(mark) and not cell.ground.water):
                ends = (cell.at + land.normals[side] * ROOT_3 / 2 for side in exits(land, cell, mark))
                paths["road" if mark.kind == "road" else mark.glyph] += (line([cell.at, end]) for end in ends)
            elif mark.kind == "site":
                paths["hidden" if mark.hidden else "ink"].append(circle(cell.at, 0.3))
            elif mark.oxgangs:
                paths["stream"].append(circle(cell.at, 0.26 * math.sqrt(min(abs(mark.oxgangs), 12))))
    drawing.path(paths["stream"], paint("fill", INKS["stream"]))
    for kind, ink, width in (("creek", "bank", 7), ("river", "bank", 18), ("road", "road", 9)):
        drawing.path(paths[kind], stroked(INKS[ink], drawing.at_least(width, 0.6)))
    for ink in ("ink", "hidden"):
        drawing.path(paths[ink], paint("fill", INKS[ink], 0.7))


def draw_scenery(drawing: Drawing, land: Land, plans: Plans, cells: Sequence[Cell]) -> None:
    stamps, made = defaultdict[str, list[complex]](list), dict[object, str]()
    for cell in cells:
        ground, plan = cell.ground, plans.of(cell)
        index = int(cell.chance(0) * len(ground.look.variants))
        if (name := made.get(key := (ground, index, cell.coasts, plan))) is None:
            placed = scenery(
                ground.look.variants[index], [*coast_discs(land, cell.coasts), *(plan.taken if plan else ())]
            )
            name = made[key] = drawing.scenery(ground, placed) if placed else ""
        if name:
            stamps[name].append(cell.at if plan else cell.at + complex(0.05 * cell.sway(60), 0.04 * cell.sway(61)))
        for pool in plan.pools if plan else ():
            tuft = drawing.glyph("marsh" if pool.kind == "marsh" else "ripple", 0.9)
            stamps[tuft] += (cell.at + at for at in pool.sprinkled())
    for name, points in stamps.items():
        drawing.stamp(name, points, crowded=len(cells) > _CROWDED)


def draw_icons(drawing: Drawing, cells: Sequence[Cell]) -> None:
    """One motif stands for the scenery of a hex that has no marks."""
    stamps = defaultdict[str, list[complex]](list)
    for cell in cells:
        if cell.ground.look.icon and not cell.tile.marks:
            stamps[drawing.scenery(cell.ground, cell.ground.look.icon)].append(cell.at)
    for name, points in stamps.items():
        drawing.stamp(name, points, crowded=len(cells) > _CROWDED)


def draw_pins(drawing: Drawing, planned: Planned) -> None:
    stamps, crossings = defaultdict[str, list[complex]](list), []
    for centre, plan in planned:
        for pin in plan.pins:
            at = centre + pin.at
            if pin.kind == "crossing":
                degrees = math.degrees(cmath.phase(pin.way))
                turn = f"translate({at.real * 100:.0f} {at.imag * 100:.0f})rotate({degrees:.0f})"
                ghost = f' opacity="{ART.ghost_glyph}"' * pin.hidden
                crossings.append(f'<use xlink:href="#{drawing.glyph(pin.glyph, pin.size)}" transform="{turn}"{ghost}/>')
            else:
                name = drawing.glyph(pin.glyph, pin.size, pin.states)
                stamps[ringed(drawing, name, pin.r) if pin.hidden else name].append(at)
    drawing.add(*crossings)
    for name, points in stamps.items():
        drawing.stamp(name, points, crowded=len(planned) > _CROWDED)


def ringed(drawing: Drawing, glyph: str, r: float) -> str:
    """A glyph paled and ringed, for what the players do not know."""

    def markup() -> str:
        disc, veil = circle(0, r + 0.035), paint("fill", INKS["veil"])
        ring = stroked(INKS["hidden"], ART.widths["hidden"], ART.dashes["hidden"])
        # A wash of the veil over it pales the glyph, and spares every viewer a transparency group for each.
        wash = paint("fill", INKS["veil"][:7], 1 - ART.ghost_glyph)
        return (
            f'><path {veil} d="{disc}"/><use xlink:href="#{glyph}"/>'
            f'<path {wash} {ring} stroke-linecap="butt" d="{disc}"/></g>'
        )

    return drawing.define((glyph, "ringed"), "g", markup)


def stand_tokens(drawing: Drawing, plans: Plans, groups: Sequence[tuple[str, Cell]]) -> list[Token]:
    """Tokens stand round the rim of their hex and point in, clear of its sites."""
    r, standing, tokens = drawing.at_least(27, 9) / 100, defaultdict[Cell, int](int), []
    for name, cell in groups:
        plan, far = plans.of(cell), 0.5 + r * 1.5
        pins = plan.pins if plan else []
        ways = sorted(_STANDS, key=lambda way: any(abs(pin.at - way * far) < pin.r + r for pin in pins))
        way = ways[standing[cell] % len(ways)]
        standing[cell] += 1
        tokens.append(Token(cell.at + way * far, way, r, name))
    return tokens


def token(at: complex, way: complex, r: float, name: str) -> str:
    rim = [at - way * cmath.rect(r, 0.92 + step * (math.tau - 1.84) / 32) for step in range(33)]
    drop = fine_line([at - way * r * 1.65, *rim]) + "z"
    letter = escaped((name[4:] if name.lower().startswith("the ") else name)[:1].upper())
    return (
        f'<path d="{drop}" fill="{INKS["token"]}" {stroked(INKS["halo"], r * 16)}/>'
        f'<text x="{at.real * 100:.0f}" y="{(at.imag + r * 0.44) * 100:.0f}" font-size="{r * 130:.0f}" '
        f'font-weight="bold" text-anchor="middle" fill="{INKS["halo"]}">{letter}</text>'
    )


def _banks(points: Sequence[Disc], extra: float) -> tuple[list[complex], list[complex]]:
    last = len(points) - 1
    outs = [unit(points[min(i + 1, last)][0] - points[max(i - 1, 0)][0]) * 1j for i in range(len(points))]
    left, right = (
        [at + hand * out * (r + extra) for (at, r), out in zip(points, outs, strict=True)] for hand in (1, -1)
    )
    return left, right


def _ribbon(points: Sequence[Disc], extra: float) -> str:
    left, right = _banks(points, extra)
    return fine_line([*right, *reversed(left)])
