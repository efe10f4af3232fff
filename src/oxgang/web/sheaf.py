"""The players' writing as pages follow it. It comes down the stream of events, so a note costs no page a request."""

from functools import lru_cache
from typing import NamedTuple

import msgspec
from msgspec import Struct

from oxgang.campaign.campaign import Campaign
from oxgang.campaign.views.inside import inside
from oxgang.world.writing import Desk, Pointing, Writing

_KEPT = 8


class WritingNews(Struct, frozen=True):
    """The `whole` of the players' writing, or what differs from the last that a stream sent."""

    allowed: bool
    whole: bool
    writing: list[Writing]
    removed: list[int]
    pointing: Pointing | None


class Sheaf:
    """All of it, at one moment."""

    def __init__(self, desk: Desk, written: list[Writing]) -> None:
        self.desk = desk
        self.notes = {one.id: one for one in written}

    def since(self, old: "Sheaf | None") -> WritingNews:
        if old is None:
            return WritingNews(self.desk.allowed, True, list(self.notes.values()), [], None)
        differing = [one for id, one in self.notes.items() if old.notes.get(id) != one]
        pointing = self.desk.pointing if self.desk.pointing != old.desk.pointing else None
        return WritingNews(self.desk.allowed, False, differing, sorted(old.notes.keys() - self.notes.keys()), pointing)


class Seen(NamedTuple):
    """What one look at a followed campaign finds."""

    cursor: str
    sheaf: Sheaf | None = None


_by_desk: dict[Desk, Sheaf] = {}


def sheaf_of(campaign: Campaign) -> Sheaf:
    """The very same one, until something is written."""
    with inside(campaign) as held:
        desk = held.desk
        if (sheaf := _by_desk.get(desk)) is None:
            if len(_by_desk) >= _KEPT:
                _by_desk.clear()
            sheaf = _by_desk[desk] = Sheaf(desk, campaign.writing())
        return sheaf


@lru_cache(maxsize=_KEPT)
def news(old: Sheaf | None, new: Sheaf) -> str:
    return msgspec.json.encode(new.since(old)).decode()
