"""Bringing in a map made elsewhere. docs/import.md is the guide.

Readers are imported only when a file is read, so that importing Oxgang stays quick.
"""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Unpack

from oxgang import words
from oxgang.campaign import founding
from oxgang.campaign.campaign import Campaign
from oxgang.campaign.commands.base import Command, Result
from oxgang.campaign.views.inside import inside
from oxgang.errors import Refusal
from oxgang.formats.maps.report import MapOptions, MapReport, Mode
from oxgang.formats.text import read_file
from oxgang.grid.grid import Grid
from oxgang.progress import share, tell, told_to
from oxgang.rules.house import Value
from oxgang.rules.rulebook import Ruleset
from oxgang.rules.scene import Progress, Scene, World

__all__ = ["MapOptions", "MapReport", "create_from_map", "import_map"]


def create_from_map(
    path: str | os.PathLike[str],
    map: str | os.PathLike[str],
    *,
    seed: int | None = None,
    rules: Mapping[str, Value] | None = None,
    ruleset: Ruleset | None = None,
    preview: bool = False,
    progress: Progress | None = None,
    sandbox: bool = False,
    **options: Unpack[MapOptions],
) -> MapReport:
    """Make a campaign at `path` from `map`, a file or a folder of notes, ready for Campaign.open.

    A `preview` makes nothing. A `sandbox` adds a home, places, factions and rumours round what the map holds. `seed`,
    `rules` and `ruleset` are as for Campaign.create, and `options` are MapOptions. Returns a report of what was read.
    Raises Refusal if `map` cannot be read, or there is a file at `path`.
    """
    if not preview:
        founding.refuse_existing(Path(path))
    world = founding.empty_world(Grid(), rules or {}, ruleset)
    with told_to(progress):
        with share(0, 1 if preview else 0.6 if sandbox else 0.85):
            report = _on_disk(Path(map), options).lay(world)
        if not preview:
            seed = founding.new_seed() if seed is None else seed
            if sandbox:
                with share(0.6, 0.85):
                    founding.people(world, seed, rules or {}, stay=options.get("start") is not None, progress=tell)
            with share(0.85, 1):
                founding.found(Path(path), seed, world)
    return report


def import_map(
    campaign: Campaign,
    map: str | os.PathLike[str],
    *,
    mode: Mode | None = None,
    preview: bool = False,
    progress: Progress | None = None,
    **options: Unpack[MapOptions],
) -> MapReport:
    """Bring `map`, a file or a folder of notes, into a campaign, as one entry. A `preview` changes nothing.

    With no `mode`, a map replaces the campaign's, unless play would be lost, which is refused; a key is added to the
    campaign's map, unless that is still as it was made. `options` are MapOptions. Returns a report of what was read.
    Raises Refusal if `map` cannot be read.
    """
    file = _on_disk(Path(map), options)
    with told_to(progress):
        if not preview:
            return file.commit(campaign, mode)
        with inside(campaign) as held:
            return file.lay(held.world, mode)


def _on_disk(path: Path, options: MapOptions) -> "MapFile":
    if not path.is_dir():
        return MapFile(path.name, read_file(path), options)
    from oxgang.formats.maps.prose import notes

    return MapFile(path.resolve().name, notes.from_folder(path), options)


class MapFile:
    """A map's bytes or notes, and what the referee says of them. Not part of the public API."""

    def __init__(self, name: str, data: bytes | Mapping[str, bytes], options: MapOptions) -> None:
        self.name, self.data, self.options = words.printable(name), data, options

    def lay(self, world: World, mode: Mode | None = None) -> MapReport:
        from oxgang.formats.maps import laying, reading

        if mode not in (None, "add", "replace"):
            raise Refusal(f"There is no way to import called {words.quoted(str(mode))}. Choose add or replace.")
        if self.options.get("players_read") not in (None, "plain", "all"):
            raise Refusal("The players can be handed the plain paragraphs, or all. Give players_read as one of those.")
        with share(0, 0.7):
            drawing = reading.read(self.data, self.name, self.options, world)
        with share(0.7, 1):
            return laying.lay(world, drawing, self.name, self.options, mode)

    def commit(self, campaign: Campaign, mode: Mode | None, revision: int | None = None) -> MapReport:
        reports: list[MapReport] = []
        laying, saving = share(0, 0.65), share(0.65, 1)

        def work(world: World) -> str:
            with laying:
                report = self.lay(world, mode)
            if report.lost and mode is None:
                raise Refusal(
                    f"That map lacks {words.counted(report.lost, 'hex', 'hexes')} that hold play or notes here.",
                    terminal="Keep them with --add, or let them go with --replace. --preview shows either.",
                    page="Choose whether to add to the map that is there, or replace it.",
                )
            reports.append(report)
            how = "added to the map" if report.mode == "add" else "in place of the old map"
            return f"Imported {self.name}: {words.counted(report.hexes, 'hex', 'hexes')}, {how}."

        with saving:
            campaign.do(_Import(work), revision=revision)
        return reports[0]


class _Import(Command, frozen=True, tag="import"):
    work: Callable[[World], str]

    def apply(self, scene: Scene) -> Result:
        return Result(text=self.work(scene.world))
