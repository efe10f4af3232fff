"""The routes that bring in a map. Files come as base64 in JSON."""

from collections.abc import Callable
from pathlib import PurePath
from typing import Literal, cast

from litestar import post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody
from msgspec import Struct, field

from oxgang import limits
from oxgang.campaign import founding
from oxgang.campaign.sighting import sighting
from oxgang.campaign.views import tiles
from oxgang.campaign.views.inside import inside
from oxgang.campaign.views.tiles import Chart, Tile
from oxgang.errors import Refusal
from oxgang.formats import archive
from oxgang.formats.maps import MapFile, MapOptions, MapReport
from oxgang.formats.maps.report import Column, Mode, NeedColumns
from oxgang.formats.text import checked
from oxgang.grid.grid import Grid
from oxgang.progress import told_to
from oxgang.rules.audience import audience_of
from oxgang.rules.pack import TravelPack
from oxgang.rules.scene import Progress, World
from oxgang.web.api import CAMPAIGN
from oxgang.web.jobs import Job
from oxgang.web.library import Library
from oxgang.web.start import house_rules

_READING = "Reading the file"
_BODY_BYTES = limits.FILE_BYTES * 4 // 3 + 1_000_000


class MapUpload(Struct, kw_only=True, forbid_unknown_fields=True):
    """A file's `data`, pasted `text` or several `notes`, and how to read them. A `preview` changes nothing."""

    file: str
    data: bytes = b""
    text: str = ""
    notes: dict[str, bytes] = field(default_factory=dict)
    preview: bool = False
    read_as: dict[str, str] = field(default_factory=dict)
    columns: str | None = None
    part: str | None = None
    pointy: bool | None = None
    shift: Literal["odd", "even"] | None = None
    row_first: bool | None = None
    private: bool = False
    start: str | None = None
    players_read: Literal["plain", "all"] | None = None
    tables: bool = False
    fill: bool = False

    def map_file(self) -> MapFile:
        options = {key: getattr(self, key) for key in MapOptions.__annotations__}
        return MapFile(
            self.file, self.notes or self.data or self.text.encode(errors="replace"), cast(MapOptions, options)
        )


class MapForNew(MapUpload, kw_only=True):
    name: str = ""
    solo: bool = False
    pack: str | TravelPack | None = None
    full_game: bool | None = None
    sandbox: bool = False
    """Add places, factions and rumours round what the map has."""
    seed: int | None = None


class MapForOld(MapUpload, kw_only=True):
    mode: Mode | None = None
    revision: int | None = None


class MapOutcome(Struct, kw_only=True):
    """A preview has the `chart`, except in solo play. A key that must be told its columns has `fault` and a guess."""

    name: str = ""
    report: MapReport | None = None
    chart: Chart | None = None
    start: str = ""
    terrains: list[str] = field(default_factory=list)
    """Those that a word can be read as."""
    archive: bool = False
    """The file is a whole campaign, to be restored as it was."""
    fault: str = ""
    columns: list[Column] = field(default_factory=list)


@post(
    "/api/maps",
    status_code=200,
    sync_to_thread=True,
    request_max_body_size=_BODY_BYTES,
    summary="Make a campaign from a map or a JSON export, or preview it",
)
def create_from_upload(
    library: NamedDependency[Library], job: NamedDependency[Job], data: JSONBody[MapForNew]
) -> MapOutcome:
    reading = job.stage(_READING)
    is_archive = bool(data.data) and archive.is_archive(checked(data.data, data.file))
    rules = house_rules(data)
    world = founding.empty_world(Grid(), rules, pack=data.pack)
    seed = founding.new_seed() if data.seed is None else data.seed

    def people() -> None:
        if data.sandbox:
            founding.people(world, seed, rules, stay=data.start is not None, progress=job.stage("Making the sandbox"))

    if data.preview and is_archive:
        archive.check(data.data)
    if data.preview:
        return MapOutcome(archive=True) if is_archive else _preview(world, data, None, reading, people)
    path = library.new_path(typed := data.name or PurePath(data.file).stem)
    if is_archive:
        with told_to(job.stage("Restoring")):
            archive.restore(data.data, path).close()
        return MapOutcome(name=library.made(path, typed), archive=True)
    with told_to(reading):
        report = data.map_file().lay(world)
    people()
    with told_to(job.stage("Saving")):
        founding.found(path, seed, world)
    return MapOutcome(name=library.made(path, typed), report=report)


@post(
    f"{CAMPAIGN}/import",
    status_code=200,
    sync_to_thread=True,
    request_max_body_size=_BODY_BYTES,
    summary="Bring a map or key into a campaign, or preview it",
)
def import_upload(
    library: NamedDependency[Library], job: NamedDependency[Job], name: FromPath[str], data: JSONBody[MapForOld]
) -> MapOutcome:
    if archive.is_archive(data.data):
        archive.check(data.data)
        raise Refusal("That is a whole campaign, not a map. Drop it on the start page to restore it.")
    reading = job.stage(_READING if data.preview else "Bringing it in")
    with library.open(name) as campaign:
        if not data.preview:
            with told_to(reading):
                return MapOutcome(name=name, report=data.map_file().commit(campaign, data.mode, data.revision))
        with inside(campaign) as held:
            return _preview(held.world, data, data.mode, reading)


def _preview(
    world: World, upload: MapUpload, mode: Mode | None, progress: Progress, then: Callable[[], None] = lambda: None
) -> MapOutcome:
    audience, own = audience_of(world), {terrain.name for terrain in world.book.own.terrains}
    offered = audience.secret(list(world.book.terrains), [name for name in world.book.terrains if name not in own])
    try:
        with told_to(progress):
            report = upload.map_file().lay(world, mode)
    except NeedColumns as need:
        return MapOutcome(fault=str(need), columns=need.columns)
    then()
    start = world.party.groups[0].hex
    return MapOutcome(report=report, chart=audience.secret(_chart(world), None), start=start, terrains=offered)


def _chart(world: World) -> Chart:
    swatches = list(map(tiles.swatch, world.book.terrains.values()))
    drawn = [
        Tile(hex.label, hex.terrain, tiles.SEEN, hex.name, tuple(tiles.mark(sighting(thing)) for thing in hex.things))
        for hex in world.hexes()
    ]
    return Chart(world.grid, swatches, drawn)


ROUTES = [create_from_upload, import_upload]
