"""Laying a drawing into a world, as its whole map or over the one that is there."""

import re
from collections import Counter
from itertools import product
from typing import Literal

from msgspec.structs import replace

from oxgang import limits, words
from oxgang.campaign import founding, wording
from oxgang.errors import Refusal
from oxgang.formats.maps import merging, own_key, terrains
from oxgang.formats.maps.drawing import Drawing, Keyed, refuse_long_lines, refuse_too_many, some, told_grid
from oxgang.formats.maps.report import MapOptions, MapReport, Mode
from oxgang.grid.grid import Grid
from oxgang.progress import counted, share, tell
from oxgang.rules import sight
from oxgang.rules.audience import audience_of
from oxgang.rules.land import cover
from oxgang.rules.lines import draw_line, waypoints_filled
from oxgang.rules.lore import paragraphs
from oxgang.rules.scene import World
from oxgang.world.hex import Hex
from oxgang.world.party import Group, Party
from oxgang.world.things import Road, Site, Thing, Water

_MOST_NAMED = 200
_LINK = re.compile(r"\[\[(?:hex )?([-#0-9., ]{1,20})\]\]", re.IGNORECASE)


def lay(world: World, drawing: Drawing, file: str, options: MapOptions, mode: Mode | None) -> MapReport:
    """With no `mode`, a map replaces the world's, and a key is added to it unless that is still as it was made."""
    return _Laying(world, drawing, file, options, mode).run()


def grid_words(grid: Grid) -> str:
    shape = (
        f"pointy-topped, {grid.shift} rows to the right" if grid.pointy else f"flat-topped, {grid.shift} columns low"
    )
    return f"{shape}, numbered {'row then column' if grid.row_first else 'column then row'}"


class _Laying:
    def __init__(self, world: World, drawing: Drawing, file: str, options: MapOptions, mode: Mode | None) -> None:
        self._world, self._drawing, self._file, self._options = world, drawing, file, options
        self._old = {hex.label: hex for hex in world.hexes()}
        self._changes: list[str] = []
        moved = sum(hex.visited for hex in self._old.values()) > 1
        self._used = {
            label
            for label, hex in self._old.items()
            if hex.things or hex.name or hex.surveyed or hex.clues or (moved and hex.visited)
        }
        has_terrain = any(hex.terrain for hex in drawing.hexes.values())
        self._drawn_on = replace(drawing.grid or world.grid, numbering=world.grid.numbering)
        same_grid = told_grid(self._drawn_on, options) == world.grid
        self._own = drawing.exported and same_grid and drawing.hexes.keys() == self._old.keys()
        usual: Mode = "add" if drawing.is_key and (self._own or not (has_terrain and self._as_made())) else "replace"
        self._mode: Literal["new", "add", "replace"] = (mode or usual) if self._old else "new"

    def run(self) -> MapReport:
        world, drawing = self._world, self._drawing
        grid = told_grid(self._drawn_on, self._options)
        if drawing.grid is None and self._options.get("pointy") is None and self._options.get("shift") is None:
            drawing.assumed.add(f"A key has no grid, so it is {grid_words(grid)}. Change that with --pointy or --shift")
        gaps = self._gaps()
        lost = self._add_to(grid) if self._mode == "add" or self._own else self._clear(grid)
        names, terrain_words = terrains.translate(world, drawing, self._options.get("read_as") or {})
        self._hexes(names)
        self._lines()
        self._party()
        with share(0.9, 1):
            tables = self._tables()
            tell(1, 1)
        told = audience_of(world).secret
        return MapReport(
            format=drawing.format,
            mode=self._mode,
            hexes=len(drawing.hexes),
            grid=grid,
            read=[*self._read(), *_prose_read(drawing, self._options, tables)],
            terrains=terrain_words,
            lines=drawing.lines,
            columns=drawing.columns,
            part=drawing.part,
            parts=drawing.parts,
            assumed=drawing.assumed.sentences(),
            skipped=drawing.skipped.sentences(_MOST_NAMED) if drawing.entries else drawing.skipped.sentences(),
            changes=self._changes,
            lost=lost,
            gaps=gaps,
            prose=bool(drawing.entries),
            entries=told(drawing.entries, []),
            left_over=told(drawing.left_over, []),
            tables=tables,
            map_pages=drawing.map_pages,
        )

    def _gaps(self) -> int:
        """Count the hexes that lie between the file's, and add them if that is wanted."""
        drawing, staying = self._drawing, self._old if self._mode == "add" else {}
        across, down = zip(*map(Grid().cell, drawing.hexes), strict=True)
        cells = product(range(min(across), max(across) + 1), range(min(down), max(down) + 1))
        gaps = [label for label in map(Grid().label, cells) if label not in drawing.hexes and label not in staying]
        if self._options.get("fill"):
            for label in gaps:
                drawing.at(label)
        elif gaps and drawing.entries:
            fix = "To make them blank land, add --fill."
            drawing.assumed.add(f"The {_hexes(len(gaps))} between those keyed are not on the map", fix=fix)
        return len(gaps)

    def _tables(self) -> list[str]:
        if not self._drawing.markdown:
            return []
        from oxgang.formats.maps.prose import tables

        return tables.offer(self._world, self._drawing, take=bool(self._options.get("tables")))

    def _as_made(self) -> bool:
        """Whether the map is still generated land, or all one terrain, with nothing done in it."""
        if self._used or self._world.sheet.picture:
            return False
        if self._world.sheet.land is None:
            return len({hex.terrain for hex in self._old.values()}) <= 1
        made = World(self._world.sheet, self._world.book, Party())
        cover(made, [made.grid.cell(label) for label in self._old], None)
        return all(hex.visited or hex.terrain == made.hex(label).terrain for label, hex in self._old.items())

    def _add_to(self, grid: Grid) -> int:
        if grid != self._world.grid:
            raise Refusal(
                f"That {self._drawing.format} is {grid_words(grid)}, and the campaign's map is "
                f"{grid_words(self._world.grid)}, so it cannot be added.",
                terminal="Put it in the map's place with --replace.",
                page="Choose to replace the map, or change how the file's hexes lie.",
            )
        new = sum(label not in self._old for label in self._drawing.hexes)
        refuse_too_many(len(self._old) + new)
        grown = f", which grows by {_hexes(new)}" if new else ""
        self._changes.append(f"Added to the map{grown}. For this file's hexes alone, use --replace.")
        return 0

    def _clear(self, grid: Grid) -> int:
        """Take off the old map, keeping what was played or written in the hexes that the new one has too."""
        world, kept = self._world, self._drawing.hexes
        turned = grid != world.grid
        world.sheet = replace(world.sheet, grid=grid, land=None)
        if not self._old:
            return 0
        lost = sorted(self._used - kept.keys())
        merging.forget(world, self._old.keys() - (kept.keys() if self._used else ()))
        self._changes.append(f"In place of the old map of {_hexes(len(self._old))}. To keep that too, use --add.")
        for label, hex in self._old.items():
            if label not in kept:
                world.remove(label)
            elif self._used:
                things = tuple(self._carried(thing, turned) for thing in hex.things if not _is_drawn(thing))
                world.put(replace(hex, terrain="blank", things=things))
            else:
                world.put(Hex(label, "blank"))
        if stay := len(self._used) - len(lost):
            self._changes.append(f"What was found or written in {_hexes(stay)} stays under the same hex numbers.")
        if any(_is_drawn(thing) for hex in self._old.values() for thing in hex.things):
            self._changes.append("Roads and rivers drawn on the old map go with it.")
        if lost:
            which = audience_of(world).secret(f": {some(lost)}", "")
            self._changes.append(
                f"The new map lacks {_hexes(len(lost))} with play or notes, lost until you undo{which}."
            )
        return len(lost)

    def _carried(self, thing: Thing, turned: bool) -> Thing:
        """On another grid the ways out of a hex lead elsewhere, so a stream's stretches no longer join."""
        if isinstance(thing, Water):
            thing = replace(thing, course=tuple(part for part in thing.course if part.hex in self._drawing.hexes))
            return replace(thing, joins=(), direction=None) if turned else thing
        return replace(thing, joins=()) if turned and isinstance(thing, Road) else thing

    def _hexes(self, names: dict[str, str]) -> None:
        world, drawing = self._world, self._drawing
        repainted, renamed, merge = [], [], merging.Merging(world, self._file, exported=drawing.exported)
        for label, drawn in counted(drawing.hexes.items(), 0.1, 0.7):
            old = world.hex(label) if label in self._old else Hex(label, "blank")
            terrain = names.get(drawn.terrain, "blank")
            hex = replace(old, terrain=old.terrain if terrain == "blank" else terrain, name=drawn.name or old.name)
            if old.terrain not in ("blank", hex.terrain):
                repainted.append(label)
            if old.name not in ("", hex.name):
                renamed.append(label)
            world.put(hex)
            if drawn.entries or old.things:
                merge.take(label, map(self._keyed, drawn.entries))
        changes = [
            f"The file changes the {what} of {_hexes(len(labels))}: {some(labels)}."
            for what, labels in (("terrain", repainted), ("name", renamed))
            if labels
        ]
        self._changes += audience_of(world).secret(changes + merge.finish(drawing.hexes), ())

    def _keyed(self, entry: Keyed) -> Keyed:
        thing = entry.thing
        if "[[" in thing.text:
            thing = replace(thing, text=_LINK.sub(self._link, thing.text))
        if self._options.get("private") and isinstance(thing, Site) and thing.name == "place" and not entry.paragraphs:
            thing = own_key.private(thing)
        return replace(entry, thing=thing)

    def _link(self, link: re.Match[str]) -> str:
        try:
            label = self._world.grid.parse(link[1])
        except Refusal:
            return link[0]
        if label not in self._drawing.hexes and not (self._mode == "add" and label in self._old):
            self._drawing.skipped.add("Links to hexes that are not on the map lead nowhere", label, "hex")
        return f"[[{label}]]"

    def _lines(self) -> None:
        world, strokes = self._world, self._drawing.strokes
        refuse_long_lines(world.grid, strokes)
        # Secret lines are drawn apart, or they would become branches of those that the players see.
        apart = World(world.sheet, world.book, Party(), lambda at: (hex := world.get(at)) and Hex(at, hex.terrain))
        for stroke in counted(strokes, 0.7, 0.8):
            title = stroke.title[: limits.NAME_LENGTH]
            draw_line(apart if stroke.secret else world, stroke.line, waypoints_filled(world, stroke.waypoints), title)
        for hex in filter(None, apart.changed.values()):
            there = {_gist(thing) for thing in world.hex(hex.label).things if thing.keyed}
            for thing in hex.things:
                if _gist(thing) not in there:
                    world.add(hex.label, replace(thing, id="", known=False, reveal="", keyed=True))

    def _party(self) -> None:
        world, start = self._world, self._options.get("start")
        afresh = self._mode != "add" and not (self._used or self._own)
        home = world.hex(start).label if start else None
        if not world.party.groups:
            world.party = Party((Group(1, "party", ""),))
        for group in world.party.groups:
            hex, old = world.get(group.hex), self._old.get(group.hex)
            flooded = hex and old and world.is_water(hex) and not world.is_water(old)
            if start or afresh or hex is None or flooded:
                home = home or self._middle()
                world.put_group(replace(group, hex=home))
                sight.enter(world, home)
                paragraphs.begin_in(world, home)
                who = wording.subject(group.name)
                self._changes.append(
                    f"{who} starts at {home}." if afresh else f"{who} moves from {group.hex} to {home}."
                )
            else:
                sight.look_round(world, group.hex)

    def _middle(self) -> str:
        """Land near the centre: if there is any, land that is drawn, and out of sight of referee-only terrain."""
        world = self._world
        fogged = [label for label, drawn in self._drawing.hexes.items() if drawn.fogged]
        near = {near for label in fogged for near in world.grid.within(label, min(2, world.book.house.sight))}
        hexes = list(world.hexes())
        for unwanted in (set(fogged), near, {hex.label for hex in hexes if hex.terrain == "blank"}):
            rest = [hex for hex in hexes if hex.label not in unwanted]
            hexes = rest if not all(map(world.is_water, rest)) else hexes
        return founding.central_land(World(world.sheet, world.book, Party(), world.get, lambda: iter(hexes))).label

    def _read(self) -> list[str]:
        drawing = self._drawing
        things = [one.thing for drawn in drawing.hexes.values() for one in drawn.entries if not one.paragraphs]
        sites = [thing for thing in things if isinstance(thing, Site)]
        described = sum(site.name == "place" for site in sites)
        secret = sum(not site.reveal for site in sites) + sum(stroke.secret for stroke in drawing.strokes)
        counts = {
            "name": sum(bool(drawn.name) for drawn in drawing.hexes.values()),
            "site": len(sites) - described,
            "description": described,
            "private note": len(things) - len(sites),
            **Counter(str(stroke.line) for stroke in drawing.strokes),
        }
        read = [f"{_hexes(len(drawing.hexes))}: {grid_words(self._world.grid)}."]
        if any(counts.values()):
            read.append(f"{words.listing([words.counted(count, what) for what, count in counts.items() if count])}.")
        if described and self._options.get("private"):
            read.append("Descriptions are private notes, which the players never read.")
        elif described:
            read.append(
                "Descriptions are hidden until their hex is surveyed, and then the players read them in full. "
                "To keep them to yourself, use --private."
            )
        if secret:
            read.append(f"Referee-only icons and lines stay hidden until you show them: {secret:,}.")
        if fogged := sum(drawn.fogged for drawn in drawing.hexes.values()):
            read.append(f"{_hexes(fogged)} of referee-only terrain, hidden until the party comes in sight.")
        return read


def _prose_read(drawing: Drawing, options: MapOptions, tables: list[str]) -> list[str]:
    if not drawing.entries:
        return []
    given = Counter(paragraph.given for entry in drawing.entries for paragraph in entry.paragraphs)
    when = {"entry": "on entering", "survey": "on a survey", "search": "on a search"}
    counts = words.listing([f"{count:,} {when[moment]}" for moment, count in given.items()])
    players = {
        "plain": "The players read the plain ones too, on entering.",
        "all": "The players read each then too, unless it is marked for the referee only.",
    }.get(
        options.get("players_read") or "", "The players read none until you show it. For solo play, add --players-read."
    )
    read = [f"{words.counted(len(drawing.entries), 'entry', 'entries')} in prose."]
    read += [f"Paragraphs that you are given: {counts}.", players] * bool(given)
    if tables:
        taken = "They come in too." if options.get("tables") else "To bring them in too, add --tables."
        read.append(f"Tables among the prose: {some(tables, _MOST_NAMED)}. {taken}")
    return read


def _hexes(count: int) -> str:
    return words.counted(count, "hex", "hexes")


def _is_drawn(thing: Thing) -> bool:
    rolled = isinstance(thing, Water) and bool(thing.source)
    return isinstance(thing, Road | Water) and bool(thing.joins) and not (thing.keyed or rolled)


def _gist(thing: Thing) -> tuple[str, str, str, str]:
    """What makes a line the same one, when a file is imported again."""
    return thing.kind, getattr(thing, "name", ""), thing.title, thing.text
