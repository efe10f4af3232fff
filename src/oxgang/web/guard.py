"""What every request must pass before any route sees it."""

from collections.abc import Callable
from typing import cast
from urllib.parse import urlsplit

import msgspec
from litestar import Request
from litestar.types import ASGIApp, HTTPScope, Message, Receive, Scope, Send

from oxgang.campaign.care.links import same_key
from oxgang.web.doors import Doors
from oxgang.web.library import AnyRequest, key_of

_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_PLAYERS_PAGES = ("/players", "/favicon.ico")
_PAGES = ("/", "/table", *_PLAYERS_PAGES)
_FORWARDING = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")
# These hold no campaign's data, or check the players' key themselves. All else needs the referee's.
_OPEN_PREFIXES = ("/static/", "/api/players/")
_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cache-control", b"no-store"),
]


def guarded(app: ASGIApp, referee_key: str, doors: Doors) -> ASGIApp:
    return _behind(app, lambda scope: _refusal(scope, doors, referee_key))


def players_only(app: ASGIApp, doors: Doors) -> ASGIApp:
    """For the tunnel's port. No key is looked at here, so none can open more."""
    return _behind(app, lambda scope: _tunnel_refusal(scope, doors))


def _behind(app: ASGIApp, refuse: Callable[[HTTPScope], tuple[int, str] | None]) -> ASGIApp:
    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = [pair for pair in message["headers"] if pair[0].lower() != b"cache-control"]
                message["headers"] = [*own, *_HEADERS]
            await send(message)

        refusal = refuse(cast(HTTPScope, scope))
        if refusal is None:
            return await app(scope, receive, send_with_headers)
        headers = [(b"content-type", b"application/json")]
        await send_with_headers({"type": "http.response.start", "status": refusal[0], "headers": headers})
        await send(
            {"type": "http.response.body", "body": msgspec.json.encode({"error": refusal[1]}), "more_body": False}
        )

    return guard


def _tunnel_refusal(scope: HTTPScope, doors: Doors) -> tuple[int, str] | None:
    """The Host is whatever the proxy likes, and is not checked: nothing here answers without the players' key."""
    request: AnyRequest = Request(scope)
    if scope["path"] not in _PLAYERS_PAGES and not scope["path"].startswith(_OPEN_PREFIXES):
        return 403, "Only the players' map is at this address. Ask the referee for the players' link."
    if "origin" in request.headers and not (doors.tunnel and request.headers["origin"] == doors.tunnel.origin):
        return 403, "This is not the address that Oxgang was given with --public-url. Ask the referee for the link."
    try:
        key_of(request)
    except ValueError:
        return 400, "That address cannot be read. Ask the referee for the players' link."
    return None


def _refusal(scope: HTTPScope, doors: Doors, referee_key: str) -> tuple[int, str] | None:
    request: AnyRequest = Request(scope)
    host = request.headers.get("host", "")
    try:
        known = urlsplit(f"//{host}").hostname in (*_LOOPBACK, *doors.shared_at) and "@" not in host
        key = key_of(request)
    except ValueError:
        return 400, "That address cannot be read. Open the one that Oxgang printed."
    if doors.tunnel and (host == urlsplit(doors.tunnel.origin).netloc or any(map(request.headers.get, _FORWARDING))):
        return 403, f"The tunnel leads to the referee's own port. Point it at port {doors.tunnel.port} instead."
    if not known:
        return 403, "Oxgang does not answer to that host name. Open the address that it printed."
    if request.headers.get("origin", f"http://{host}") != f"http://{host}":
        return 403, "Oxgang answers only its own pages. Open the address that it printed."
    if scope["path"] in _PAGES or scope["path"].startswith(_OPEN_PREFIXES) or same_key(key, referee_key):
        return None
    return 401, "This needs the referee's link. Open the address that Oxgang printed when it started."
