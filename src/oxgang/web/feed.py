"""The players' view as a series of changes, none of which is caused by a hidden one."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from oxgang.campaign.campaign import Campaign
from oxgang.campaign.views.inside import inside
from oxgang.campaign.views.lore import Lore
from oxgang.campaign.views.players import JournalEntry, KnownHex
from oxgang.campaign.views.status import Status
from oxgang.campaign.views.tiles import SEEN, Region, Swatch, Tile
from oxgang.campaign.views.view import swatches, tiles_since
from oxgang.grid.grid import Grid
from oxgang.rules.kinds import SUBJECTS
from oxgang.rules.state import World
from oxgang.world.subject import Subject

JOURNAL_LENGTH = 30


class PlayersUpdate(Struct, frozen=True):
    """What the players know: the `whole` map, or the tiles that differ since the cursor that was given."""

    cursor: str
    whole: bool
    grid: Grid
    terrains: list[Swatch]
    tiles: list[Tile]
    removed: list[str]
    status: Status[KnownHex]
    log: list[JournalEntry]
    regions: list[Region]
    rumours: list[Lore]
    backdrop: str = ""
    """Empty unless they are shown a picture, whose pieces they can then ask for. It changes when the picture does."""


class Feed:
    """Remembers what the players knew, and counts its own versions.

    The campaign's revision, or the list of hexes that an entry touched, would show where the referee is at work.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._epoch = secrets.token_hex(4)
        self._version = 0
        self._source: tuple[str, str] = "", ""
        self._tiles: dict[str, Tile] = {}
        self._details: dict[str, int] = {}
        self._changed_at: dict[str, int] = {}
        self._backdrop: tuple[object, str] = None, ""
        self._subjects: dict[str, int] = {}
        self._rest: PlayersUpdate | None = None
        """All but the cursor and the tiles."""

    def cursor(self, campaign: Campaign) -> str:
        with self._caught_up(campaign):
            return f"{self._epoch}.{self._version}"

    def update(self, campaign: Campaign, since: str) -> PlayersUpdate:
        with self._caught_up(campaign):
            assert self._rest is not None
            epoch, _, version = since.partition(".")
            whole = epoch != self._epoch or not (version.isdecimal() and len(version) < 12)
            labels = self._tiles if whole else [label for label, at in self._changed_at.items() if at > int(version)]
            tiles = [self._tiles[label] for label in labels if label in self._tiles]
            removed = [label for label in labels if label not in self._tiles]
            cursor = f"{self._epoch}.{self._version}"
            return replace(self._rest, cursor=cursor, whole=whole, tiles=tiles, removed=removed)

    @contextmanager
    def _caught_up(self, campaign: Campaign) -> Iterator[None]:
        """The file's lock comes first, as everywhere. The other way round, a waiting writer would stop them both."""
        with inside(campaign), self._lock:
            self._catch_up(campaign)
            yield

    def _catch_up(self, campaign: Campaign) -> None:
        players = campaign.players
        with inside(players) as held:
            source = held.id, held.state
            if source == self._source:
                return
            if held.id != self._source[0]:
                self._epoch, self._details, self._changed_at = secrets.token_hex(4), {}, {}
                self._tiles = {tile.hex: tile for tile in players.chart().tiles}
                for tile in self._tiles.values():
                    if tile.sight or tile.marks:
                        self._details[tile.hex] = _digest(campaign, tile)
                revision, differing = None, []
            else:
                revision = held.revision_at(self._source[1])
                differing = self._compare(campaign, revision)
            retold = self._compare_lore(held.world, None if revision is None else held.ids_since(revision, SUBJECTS))
            terrains = swatches(players, (self._tiles[label] for label in self._details))
            told = players.status(), players.log(JOURNAL_LENGTH), players.regions(), players.rumours()
            rest = PlayersUpdate("", False, held.world.grid, terrains, [], [], *told)
            # A digest would say something of the hexes that they have not seen.
            if (sheet := held.world.sheet) != self._backdrop[0]:
                self._backdrop = sheet, secrets.token_hex(4) if sheet.players_picture else ""
            rest = replace(rest, backdrop=self._backdrop[1])
            if differing or retold or rest != self._rest:
                self._version += 1
            self._changed_at |= dict.fromkeys(differing, self._version)
            self._source, self._rest = source, rest

    def _compare(self, campaign: Campaign, revision: int | None) -> list[str]:
        """Take in the hexes written since `revision`, or all, and return those that players would see differently."""
        if revision is None:
            tiles = campaign.players.chart().tiles
            removed = list(self._tiles.keys() - {tile.hex for tile in tiles})
        else:
            tiles, removed = tiles_since(campaign.players, revision)
        differing = [label for label in removed if self._tiles.pop(label, None)]
        for label in removed:
            self._details.pop(label, None)
        for tile in tiles:
            before = self._tiles.get(tile.hex), self._details.pop(tile.hex, None)
            self._tiles[tile.hex] = tile
            if tile.sight or tile.marks:
                self._details[tile.hex] = _digest(campaign, tile)
            if before != (tile, self._details.get(tile.hex)):
                differing.append(tile.hex)
        return sorted(differing)

    def _compare_lore(self, known: World, written: list[str] | None) -> bool:
        """Take in the subjects whose ids are in `written`, or all, and say whether players know anything different."""
        records, before = known.records(SUBJECTS), self._subjects
        if written is None:
            self._subjects = {subject.id: _digest_of_subject(subject) for subject in records}
            return self._subjects != before
        differs = False
        for id in written:
            was = before.pop(id, None)
            if subject := records.get(id):
                before[id] = _digest_of_subject(subject)
            differs |= was != before.get(id)
        return differs


def _digest_of_subject(known: Subject) -> int:
    """Less what follows from other records: that would go stale, and the next hidden change would seem to alter it."""
    hex = None if known.role in ("region", "water", "road") else known.hex
    return hash(msgspec.json.encode(replace(known, hex=hex, extent=(), parent="")))


def _digest(campaign: Campaign, tile: Tile) -> int:
    """Of what is known beyond the tile. Of a hex that has only been seen, as most are, there is nothing more."""
    return hash(msgspec.json.encode(campaign.players.hex(tile.hex))) if tile.marks or tile.sight > SEEN else 0
