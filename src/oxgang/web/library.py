"""The campaigns that a server offers, by name."""

import copy
import threading
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from litestar import Request
from litestar.datastructures import State

from oxgang import words
from oxgang.campaign.campaign import Campaign
from oxgang.campaign.care import filing
from oxgang.campaign.care.filing import Deleted
from oxgang.campaign.care.links import Keys, same_key
from oxgang.campaign.views.inside import Inside, inside
from oxgang.errors import Refusal
from oxgang.web.doors import Doors
from oxgang.web.feed import Feed

KEEP_UNDONE = "oxgang-keep-undone"
"""The header of a request that would rather be refused than discard undone work."""

AnyRequest = Request[object, object, State]


class Missing(Refusal):
    """No campaign has that name."""


class Renamed(Missing):
    """A campaign that was being played has another `name` now."""

    def __init__(self, old: str, name: str) -> None:
        super().__init__(f"{words.quoted(old)} is now called {words.quoted(name)}.")
        self.name = name


class Unauthorised(Refusal):
    """The key is absent, wrong or renewed."""


class Unreadable(Refusal):
    """The players' link is good, but its campaign is busy, damaged or being synced."""


class Library:
    """A folder of campaigns, and any `named` on the command line.

    A campaign is opened for each request and closed again, so its file can be moved, synced or restored at any time.
    """

    def __init__(self, folder: Path, named: Sequence[Path] = (), shared_at: Sequence[str] = ()) -> None:
        self.folder = folder
        self.doors = Doors(shared_at)
        self._closing = threading.Event()
        self._named = [path.absolute() for path in named]
        self._folders = {folder, *(path.parent for path in self._named)}
        self._feeds: dict[Path, Feed] = {}
        self._keys = Keys()
        self._played: dict[str, tuple[str, Path, set[Path]]] = {}
        """By name: its id, its file, and the campaigns that lay beside it then."""
        self._keep_undone = False
        if len(self._named) == 1:
            self._keys.play(self._named[0])

    @property
    def closing(self) -> bool:
        """Set it to stop the server. Every request's copy of the library shares it."""
        return self._closing.is_set()

    @closing.setter
    def closing(self, closing: bool) -> None:
        (self._closing.set if closing else self._closing.clear)()

    def paths(self) -> dict[str, Path]:
        kept = (path for path in self.folder.glob("*.oxgang") if not path.name.startswith(".") and path.is_file())
        paths: dict[str, Path] = {}
        for path in dict.fromkeys([*self._named, *kept]):
            paths[f"{path.stem} (kept)" if path.stem in paths else path.stem] = path
        return paths

    def path(self, name: str) -> Path:
        if (path := self.paths().get(name)) is None:
            raise Missing(f"There is no campaign called {words.quoted(name)}. Choose one on the start page.")
        return path

    def open(self, name: str) -> Campaign:
        """Use it in a `with`."""
        campaign = Campaign.open(self.path(name))
        Inside(campaign).keep_undone(self._keep_undone)
        return campaign

    def play(self, name: str) -> Campaign:
        """As `open`, for the referee's table: the players follow it, whatever copies of it there are."""
        self._follow(name)
        with ExitStack() as closing:
            campaign = closing.enter_context(self.open(name))
            with inside(campaign) as held:
                self._played[name] = held.id, campaign.path, set(campaign.path.parent.glob("*.oxgang"))
            self._keys.play(campaign.path)
            closing.pop_all()
        return campaign

    def _follow(self, name: str) -> None:
        """Raise Renamed if its file has gone and it has turned up beside that, whichever program moved it."""
        if name not in self._played or self._played[name][1].exists():
            return
        id, old, others = self._played[name]
        for new in sorted(set(old.parent.glob("*.oxgang")) - others):
            if _id_of(new) == id:
                self.withdraw(old)
                raise Renamed(name, self.offer(new))

    def for_request(self, request: AnyRequest) -> "Library":
        same = copy.copy(self)
        same._keep_undone = request.headers.get(KEEP_UNDONE) == "true"
        return same

    def new_path(self, name: str) -> Path:
        """A free file for a campaign, whose stem is `name` made safe, with a number if it is taken."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise Refusal(f"{self.folder} cannot be made ({error.strerror}). Set OXGANG_HOME to another.") from error
        return filing.free_path(self.folder, name, self.paths())

    def made(self, path: Path, typed: str) -> str:
        """Keep the name of a new campaign as it was typed, and return the one that routes know it by."""
        filing.entitle(path, typed)
        return path.stem

    def offer(self, path: Path) -> str:
        """Take in a campaign that was renamed, copied, brought back or named at a later start, and return its name."""
        if path not in self.paths().values():
            self._named.append(path)
            self._folders.add(path.parent)
        return next(name for name, other in self.paths().items() if other == path)

    def withdraw(self, path: Path) -> None:
        self._named[:] = [other for other in self._named if other != path]
        self._keys.forget(path)

    def deleted(self) -> list[Deleted]:
        found = [one for folder in self._folders for one in filing.deleted_campaigns(folder)]
        return sorted(found, key=lambda one: one.deleted, reverse=True)

    def feed(self, name: str) -> Feed:
        return self._feeds.setdefault(self.path(name), Feed())

    def players_key(self, name: str, *, renew: bool = False) -> str:
        """One that was renewed in a copy of the campaign is renewed here too."""
        with self.open(name) as campaign:
            if renew or self._keys.is_retired(_players_key(campaign), self.paths().values()):
                with inside(campaign, write=True) as held:
                    held.renew_players_key()
                self._keys.reread(campaign.path)
            return _players_key(campaign)

    def open_for_players(self, key: str) -> tuple[str, Campaign]:
        """The campaign whose players' key this is, and its name."""
        names_by_path = {path: name for name, path in self.paths().items()} if key else {}
        if key and (path := self._keys.opened_by(key, names_by_path)):
            with ExitStack() as closing:
                try:
                    campaign = closing.enter_context(Campaign.open(path))
                    if same_key(key, _players_key(campaign)):
                        found = names_by_path[path], campaign
                        closing.pop_all()
                        return found
                except (Refusal, KeyError) as error:
                    raise Unreadable("The map cannot be read just now. If it stays so, ask the referee.") from error
        raise Unauthorised("This link does not open a map, or has been renewed. Ask the referee for the players' link.")


def _id_of(path: Path) -> str | None:
    with suppress(Refusal), Campaign.open(path) as campaign, inside(campaign) as held:
        return held.id
    return None


def _players_key(campaign: Campaign) -> str:
    with inside(campaign) as held:
        return held.players_key


def key_of(request: AnyRequest) -> str:
    """From the Authorization header or, where a browser cannot set one, the query."""
    return request.headers.get("authorization", "").removeprefix("Bearer ").strip() or request.query_params.get(
        "key", ""
    )
