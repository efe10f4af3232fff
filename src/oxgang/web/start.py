"""The start page's routes: the campaigns that there are, and new ones."""

import tempfile
from pathlib import Path
from typing import Annotated, Protocol

from litestar import get, post
from litestar.di import NamedDependency
from litestar.params import FromQuery, JSONBody, QueryParameter
from msgspec import Struct

from oxgang.campaign import founding
from oxgang.campaign.campaign import Campaign
from oxgang.campaign.care.filing import Deleted
from oxgang.campaign.founding import valley
from oxgang.campaign.views.inside import inside
from oxgang.campaign.views.lore import Lore
from oxgang.campaign.views.tiles import UNSEEN, Chart, Tile, swatch
from oxgang.errors import Refusal
from oxgang.grid.grid import Grid
from oxgang.rules.house import FULL_GAME, Value
from oxgang.rules.pack import TravelPack
from oxgang.web.library import Library

PreviewSide = Annotated[int, QueryParameter(ge=1, le=120)]
SandboxSide = Annotated[int, QueryParameter(ge=1, le=60)]


class Listed(Struct):
    """`saved` is in seconds since 1970. A file that does not open has a `fault`, and no day.

    Routes know it by `name`, and people by `title`.
    """

    name: str
    saved: float
    day: int | None = None
    solo: bool = False
    fault: str = ""
    title: str = ""


class Shelf(Struct):
    folder: str
    campaigns: list[Listed]
    deleted: list[Deleted]


class NewCampaign(Struct, forbid_unknown_fields=True):
    """Generated land, one `terrain` throughout, a `sandbox`, or the ready-made `valley`.

    `full_game` turns details, encounters and drinking at water all on, or all off. A sandbox has them unless told.
    """

    name: str = ""
    valley: bool = False
    columns: int = 20
    rows: int = 15
    seed: int | None = None
    terrain: str | None = None
    grid: Grid = Grid()
    solo: bool = False
    pack: str | TravelPack | None = None
    sandbox: bool = False
    full_game: bool | None = None
    players_write: bool = False
    first: str = "0101"
    """The top left hex. Written as A1 or 01.01, it sets the numbering too."""


class Made(Struct):
    name: str


class Preview(Struct):
    chart: Chart
    start: str


class SandboxPreview(Preview):
    premise: Lore | None


class _Game(Protocol):
    solo: bool
    full_game: bool | None


def house_rules(game: _Game) -> dict[str, Value]:
    """Those that the start page sets."""
    return {"solo": game.solo, **({} if game.full_game is None else dict.fromkeys(FULL_GAME, game.full_game))}


@get("/api/campaigns", sync_to_thread=True, summary="The campaigns, the last played first")
def shelf(library: NamedDependency[Library]) -> Shelf:
    listed = []
    for name, path in library.paths().items():
        saved = path.stat().st_mtime if path.exists() else 0
        try:
            with Campaign.open(path) as campaign, inside(campaign) as held:
                status, title = campaign.players.status(offers=False), held.title
                saved = held.saved or saved
            listed.append(Listed(name, saved, max(group.day for group in status.groups), status.solo, title=title))
        except Refusal as refusal:
            listed.append(Listed(name, saved, fault=refusal.on_page, title=name))
    return Shelf(str(library.folder), sorted(listed, key=lambda campaign: -campaign.saved), library.deleted())


@post("/api/campaigns", sync_to_thread=True, summary="Make a campaign")
def create(library: NamedDependency[Library], data: JSONBody[NewCampaign]) -> Made:
    path = library.new_path(typed := data.name or (valley.NAME if data.valley else "New campaign"))
    rules = house_rules(data)
    if data.valley:
        founding.found(path, founding.new_seed() if data.seed is None else data.seed, valley.valley(rules, data.pack))
    else:
        size, grid = (data.columns, data.rows), data.grid.numbered_like(data.first)
        Campaign.create(
            path,
            size=size,
            seed=data.seed,
            terrain=data.terrain,
            rules=rules,
            grid=grid,
            first=grid.cell(grid.parse(data.first)),
            pack=data.pack,
            sandbox=data.sandbox,
        ).close()
    if data.players_write and not data.solo:
        with Campaign.open(path) as campaign:
            campaign.allow_writing()
    return Made(library.made(path, typed))


@get("/api/land", sync_to_thread=True, summary="The land that a seed would give")
def land(
    seed: FromQuery[int], columns: PreviewSide = 20, rows: PreviewSide = 15, pointy: FromQuery[bool] = False
) -> Preview:
    world = founding.empty_world(Grid(pointy), {})
    founding.lay_out(world, (columns, rows), (1, 1), seed, None)
    swatches = list(map(swatch, world.book.terrains.values()))
    tiles = [Tile(hex.label, hex.terrain, UNSEEN, "", ()) for hex in world.hexes()]
    return Preview(Chart(world.grid, swatches, tiles), founding.central_land(world).label)


@get("/api/sandbox", sync_to_thread=True, summary="The sandbox that a seed would give; if solo, what the party knows")
def sandbox(
    seed: FromQuery[int],
    columns: SandboxSide = 20,
    rows: SandboxSide = 15,
    pointy: FromQuery[bool] = False,
    solo: FromQuery[bool] = False,
) -> SandboxPreview:
    with (
        tempfile.TemporaryDirectory() as folder,
        Campaign.create(
            Path(folder, "preview.oxgang"), size=(columns, rows), seed=seed, grid=Grid(pointy), sandbox=True
        ) as campaign,
    ):
        view = campaign.view(players=solo)
        return SandboxPreview(view.chart(), view.status(offers=False).groups[0].hex, view.brief().premise)


ROUTES = [shelf, create, sandbox, land]
