"""The routes by which players write, and the referee's over what they wrote."""

import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Any, TypeVar

from litestar import Response, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody
from msgspec import Struct

from oxgang import limits
from oxgang.campaign.player import NotWritten, Player
from oxgang.campaign.views.inside import inside
from oxgang.errors import Refusal
from oxgang.web.api import CAMPAIGN
from oxgang.web.library import AnyRequest, Library, Unreadable, key_of
from oxgang.web.players import opened
from oxgang.web.sheaf import WritingNews, sheaf_of
from oxgang.world.writing import Pointing, Writing

T = TypeVar("T")
_MINUTE = 60


class Signed(Struct, forbid_unknown_fields=True):
    """`token` is a secret of 16 characters or more that the player makes up and keeps. It is what owns her writing."""

    name: str = ""
    token: str = ""


class NewWriting(Signed):
    """With no `hex`, it goes in the journal."""

    text: str = ""
    hex: str | None = None


class Rewording(Signed):
    text: str = ""


class Point(Signed):
    hex: str = ""


class Oversight(Struct, forbid_unknown_fields=True):
    allowed: bool | None = None
    remove: list[int] = []


class TooFast(NotWritten):
    """It would be taken a little later."""


class Pace:
    """The last minute's changes. Anyone with the link can make up tokens, so each link has a limit too."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._recent: deque[tuple[float, str, str]] = deque()

    def count(self, key: str, writer: str) -> None:
        with self._lock:
            now = time.monotonic()
            while self._recent and self._recent[0][0] <= now - _MINUTE:
                self._recent.popleft()
            writers = [who for _, link, who in self._recent if link == key]
            if writers.count(writer) >= limits.WRITES_A_MINUTE:
                raise TooFast(f"You can write or point {limits.WRITES_A_MINUTE} times a minute. Wait a little.")
            if len(writers) >= limits.ALL_WRITES_A_MINUTE:
                raise TooFast(
                    f"The players can write {limits.ALL_WRITES_A_MINUTE} times a minute in all. Wait a little."
                )
            self._recent.append((now, key, writer))


_pace = Pace()


def _as_player(library: Library, request: AnyRequest, signed: Signed, do: Callable[[Player], T]) -> T:
    _, campaign = library.open_for_players(key := key_of(request))
    try:
        with campaign:
            player = campaign.player(signed.name, signed.token)
            _pace.count(key, player.writer)
            return do(player)
    except NotWritten:
        raise
    except Refusal as refusal:
        raise Unreadable("That could not be saved just now. If it stays so, ask the referee.") from refusal


def _too_fast(request: AnyRequest, error: Exception) -> Response[dict[str, str]]:
    return Response({"error": str(error)}, status_code=429)


def _too_long(request: AnyRequest, error: Exception) -> Response[dict[str, str]]:
    return Response({"error": f"That is too long. Keep it to {limits.WRITING_LENGTH:,} characters."}, status_code=413)


_BY_A_PLAYER: dict[str, Any] = {
    "status_code": 200,
    "sync_to_thread": True,
    "request_max_body_size": limits.WRITING_REQUEST,
    "exception_handlers": {TooFast: _too_fast, 413: _too_long},
}


@get("/api/players/writing", sync_to_thread=True, summary="All that the players have written, oldest first")
def players_writing(library: NamedDependency[Library], request: AnyRequest) -> WritingNews:
    with opened(library, key_of(request)) as (_, campaign):
        return sheaf_of(campaign).since(None)


@post("/api/players/writing", summary="Pin a note to a hex, or write in the journal", **_BY_A_PLAYER)
def write(library: NamedDependency[Library], request: AnyRequest, data: JSONBody[NewWriting]) -> Writing:
    return _as_player(library, request, data, lambda player: player.write(data.text, data.hex))


@post("/api/players/writing/{id:int}/edit", summary="Reword a note of one's own", **_BY_A_PLAYER)
def reword(
    library: NamedDependency[Library], request: AnyRequest, id: FromPath[int], data: JSONBody[Rewording]
) -> Writing:
    return _as_player(library, request, data, lambda player: player.edit(id, data.text))


@post("/api/players/writing/{id:int}/remove", summary="Remove a note of one's own", **_BY_A_PLAYER)
def withdraw(
    library: NamedDependency[Library], request: AnyRequest, id: FromPath[int], data: JSONBody[Signed]
) -> Writing:
    return _as_player(library, request, data, lambda player: player.remove(id))


@post("/api/players/point", summary="Point at a hex, for every open page to see", **_BY_A_PLAYER)
def point(library: NamedDependency[Library], request: AnyRequest, data: JSONBody[Point]) -> Pointing:
    return _as_player(library, request, data, lambda player: player.point(data.hex))


@get(f"{CAMPAIGN}/writing", sync_to_thread=True, summary="All that the players have written, oldest first")
def all_writing(library: NamedDependency[Library], name: FromPath[str]) -> WritingNews:
    with library.open(name) as campaign:
        return sheaf_of(campaign).since(None)


@post(f"{CAMPAIGN}/writing", status_code=200, sync_to_thread=True, summary="Remove notes, or turn writing on or off")
def oversee(library: NamedDependency[Library], name: FromPath[str], data: JSONBody[Oversight]) -> WritingNews:
    with library.open(name) as campaign:
        with inside(campaign, write=True):
            if data.remove:
                campaign.remove_writing(*data.remove)
            if data.allowed is not None:
                campaign.allow_writing(data.allowed)
        return sheaf_of(campaign).since(None)


ROUTES = [players_writing, write, reword, withdraw, point, all_writing, oversee]
