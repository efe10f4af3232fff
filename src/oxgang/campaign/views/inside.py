"""All that formats and front ends may ask of an open campaign beyond its public API. They never hold the store."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from oxgang.campaign.entry import Entry
from oxgang.campaign.storage import database, keys, soundness
from oxgang.campaign.views.view import View
from oxgang.dice.source import Roll
from oxgang.rules.records import Kind
from oxgang.rules.scene import World
from oxgang.world.picture import Picture

if TYPE_CHECKING:
    from oxgang.world.writing import Desk


class Inside:
    """Only `world` is masked. All else is for the referee alone: even a revision tells of hidden work."""

    def __init__(self, view: View[Any]) -> None:
        self._view, self._store = view, view._store

    @property
    def world(self) -> World:
        """As the view's audience knows it. Changes to it are not saved: only a command's are."""
        with self._view._reading() as world:
            return world

    def labels(self) -> list[str]:
        return self._store.labels()

    def picture(self, picture: Picture) -> bytes:
        """The whole file of the map's picture, or of its players' version."""
        laid = self._store.world().sheet.picture
        key = keys.PICTURE if laid and laid.digest == picture.digest else keys.PLAYERS_PICTURE
        return soundness.picture(self._store.record(key))

    @property
    def desk(self) -> "Desk":
        from oxgang.campaign.storage import writing

        return writing.desk(self._store.db)

    # Which campaign this is.

    @property
    def id(self) -> str:
        return self._store.identity.id

    @property
    def title(self) -> str:
        return self._store.title

    @property
    def saved(self) -> float:
        """When it was last changed, in seconds since 1970, or 0."""
        return self._store.identity.changed

    @property
    def players_key(self) -> str:
        return self._store.players_key

    def renew_players_key(self) -> None:
        self._store.renew_players_key()

    # Where it is in its history.

    @property
    def state(self) -> str:
        return self._store.state

    @property
    def revision(self) -> int:
        return self._store.revision

    def revision_at(self, state: str) -> int | None:
        """None for a state of a copy's history, or one long past."""
        return self._store.revision_at(state)

    def rules_changed_since(self, revision: int) -> bool:
        return keys.RULES in self._store.changed_since(revision)

    def ids_since(self, revision: int, kind: Kind[Any]) -> list[str]:
        """Of the records of `kind` that were written or removed after `revision`."""
        prefix = keys.of(kind, "")
        return [key.removeprefix(prefix) for key in self._store.changed_since(revision) if key.startswith(prefix)]

    def latest(self) -> Entry | None:
        """With all its rolls, however many."""
        return next(iter(self._store.entries(1)), None)

    @property
    def can_redo(self) -> bool:
        return self._store.can_redo

    def undone_rolls(self) -> tuple[Roll, ...]:
        """Those of the entry that could be redone."""
        return self._store.entry(self._store.head + 1).rolls if self.can_redo else ()

    # Guards on later changes. These alone need no `inside`.

    def expect(self, state: str | None) -> None:
        """Have a change to any other state raise Stale."""
        self._store.expected = state

    def keep_undone(self, keep: bool) -> None:
        """Have a change that would discard undone work raise WouldDiscard."""
        self._store.keep_undone = keep

    @property
    def discarded(self) -> bool:
        """Undone work has been discarded, and a backup has it."""
        return self._store.discarded


@contextmanager
def inside(view: View[Any], *, write: bool = False) -> Iterator[Inside]:
    """Holds the campaign still, so that all read within is of one moment. `write` is for what no entry holds."""
    with view._store.transaction(write=write):
        yield Inside(view)


def is_campaign(path: Path) -> bool:
    """By its first bytes, whatever it is called."""
    with path.open("rb") as file:
        header = file.read(72)
    return header.startswith(b"SQLite") and int.from_bytes(header[68:]) == database.APPLICATION_ID
