"""The server's routes and pages, put together behind the guard."""

import logging
from pathlib import Path
from typing import Any, get_type_hints

from litestar import Litestar, Response, get
from litestar.di import Provide
from litestar.exceptions import HTTPException
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.openapi.spec import Components, OpenAPIType, Schema, SecurityScheme
from litestar.plugins import OpenAPISchemaPlugin
from litestar.types import ASGIApp
from litestar.typing import FieldDefinition

from oxgang import limits
from oxgang.campaign import commands
from oxgang.campaign.entry import WouldDiscard
from oxgang.campaign.views.tiles import Tile
from oxgang.errors import Refusal, Stale
from oxgang.web import (
    almanac,
    api,
    box,
    care,
    exporting,
    importing,
    jobs,
    lore,
    odds,
    packs,
    pictures,
    players,
    running,
    start,
    tables,
    writing,
)
from oxgang.web.guard import guarded
from oxgang.web.library import AnyRequest, Library, Missing, Renamed, Unauthorised, Unreadable
from oxgang.web.live import Watcher

_STATIC = Path(__file__).with_name("static")
_PAGES = {"/": "start.html", "/table": "table.html", "/players": "players.html", "/favicon.ico": "icon.svg"}
# Listed here because Windows takes these from its registry, where .js is often plain text.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}
_STATUS = {Stale: 409, Missing: 404, Unauthorised: 401, Unreadable: 503}


class _TilesAsArrays(OpenAPISchemaPlugin):
    """Litestar would describe a tile as an object, though it is sent as an array."""

    def is_plugin_supported_field(self, field_definition: FieldDefinition) -> bool:
        return field_definition.annotation is Tile

    def to_openapi_schema(self, field_definition: FieldDefinition, schema_creator: Any) -> Schema:
        parts = [FieldDefinition.from_annotation(hint) for hint in get_type_hints(Tile).values()]
        items = [schema_creator.for_field_definition(part) for part in parts]
        return Schema(type=OpenAPIType.ARRAY, prefix_items=items, description=", ".join(Tile.__struct_fields__))


class _AnyCommand(OpenAPISchemaPlugin):
    """The command of an offer may be any that /actions takes."""

    def is_plugin_supported_field(self, field_definition: FieldDefinition) -> bool:
        return field_definition.annotation is commands.Command

    def to_openapi_schema(self, field_definition: FieldDefinition, schema_creator: Any) -> Any:
        return schema_creator.for_field_definition(FieldDefinition.from_annotation(commands.Playing))


def routes(library: Library) -> Litestar:
    files = {f"/static/{path.relative_to(_STATIC).as_posix()}": path for path in _STATIC.rglob("*.*")}
    files |= {address: _STATIC / name for address, name in _PAGES.items()}
    files["/static/art.json"] = _STATIC.parent.parent / "world" / "art.json"
    watcher, work = Watcher(library), jobs.Jobs(library)

    @get([*_PAGES, "/static/{file:path}"], include_in_schema=False, sync_to_thread=False)
    def page(request: AnyRequest) -> Response[bytes]:
        if (path := files.get(request.scope["path"])) is None:
            raise Missing("There is no such page. Open the address that Oxgang printed.")
        return Response(path.read_bytes(), media_type=_MEDIA_TYPES[path.suffix])

    areas = (start, api, lore, almanac, box, players, odds, tables, importing, pictures, exporting, packs, care)
    return Litestar(
        [page, *(route for area in (*areas, jobs, running, writing) for route in area.ROUTES)],
        dependencies={
            "library": Provide(library.for_request, sync_to_thread=False),
            "jobs": Provide(lambda: work, sync_to_thread=False),
            "job": Provide(work.for_request),
            "watcher": Provide(lambda: watcher, sync_to_thread=False),
        },
        exception_handlers={Exception: _in_words},
        request_max_body_size=limits.REQUEST_BYTES,
        logging_config=None,
        plugins=[_TilesAsArrays(), _AnyCommand()],
        openapi_config=OpenAPIConfig(
            title="Oxgang",
            version="1",
            path="/api",
            render_plugins=[JsonRenderPlugin()],
            components=Components(security_schemes={"key": SecurityScheme(type="http", scheme="bearer")}),
            security=[{"key": []}],
        ),
    )


def create_app(library: Library, referee_key: str) -> ASGIApp:
    return guarded(routes(library), referee_key, library.doors)


def _in_words(request: AnyRequest, error: Exception) -> Response[dict[str, object]]:
    if isinstance(error, WouldDiscard):
        return Response({"error": error.on_page, "undone": error.undone}, status_code=409)
    if isinstance(error, Renamed):
        return Response({"error": error.on_page, "renamed": error.name}, status_code=404)
    if isinstance(error, RecursionError):
        return Response({"error": "That is nested too deeply to be read. Send something flatter."}, status_code=400)
    if isinstance(error, Refusal):
        return Response({"error": error.on_page}, status_code=_STATUS.get(type(error), 400))
    if isinstance(error, HTTPException) and error.status_code == 413:
        text = f"That is too large. Oxgang takes files of up to {limits.FILE_BYTES // 1_000_000} MB."
        return Response({"error": text}, status_code=413)
    if isinstance(error, HTTPException) and error.status_code < 500:
        faults = error.extra if isinstance(error.extra, list) else []
        cause = "; ".join(f"{fault.get('key')}: {fault.get('message')}" for fault in faults) or error.detail
        text = f"That request was not understood ({cause}). /api/openapi.json describes each route."
        return Response({"error": text}, status_code=error.status_code)
    logging.getLogger("oxgang").error("A request failed", exc_info=error)
    return Response(
        {"error": "Oxgang hit a fault of its own. The terminal that runs it has the details."}, status_code=500
    )
