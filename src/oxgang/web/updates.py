"""What the referee's page is sent: the table as it stands, less what the page has already."""

from msgspec import Struct

from oxgang.campaign.campaign import Campaign
from oxgang.campaign.entry import Entry
from oxgang.campaign.views.inside import Inside, inside
from oxgang.campaign.views.lore import Lore
from oxgang.campaign.views.players import JournalEntry, KnownHex, PlayersView
from oxgang.campaign.views.referee import HexView
from oxgang.campaign.views.status import Status
from oxgang.campaign.views.tiles import Region, Swatch, Tile
from oxgang.campaign.views.view import swatches, tiles_since
from oxgang.grid.grid import Grid
from oxgang.web.feed import Feed, PlayersUpdate
from oxgang.world.picture import Picture

LOG_LENGTH = 30
HISTORY_LENGTH = 50


class RefereeUpdate(Struct, frozen=True):
    """The `whole` map, or the tiles written since the cursor that was given. `log` is the newest entries."""

    cursor: str
    whole: bool
    grid: Grid
    terrains: list[Swatch] | None
    tiles: list[Tile]
    removed: list[str]
    status: Status[HexView]
    log: list[Entry]
    picture: Picture | None
    players_picture: Picture | None
    regions: list[Region]
    rumours: list[Lore]


class TableUpdate(Struct, frozen=True):
    """It has the `referee`'s view or, in solo play or when asked, the `players`' view: never both."""

    revision: int
    can_undo: bool
    can_redo: bool
    can_reroll: bool
    referee: RefereeUpdate | None
    players: PlayersUpdate | None
    state: str
    """Unlike `revision`, no copy that was played on elsewhere has the same."""
    title: str


class Need(Struct, omit_defaults=True):
    name: str
    sides: int
    fate: bool = False
    """Its faces are -1, 0 and 1."""


class Outcome(Struct):
    """The `entry` made, undone or redone, or what the players are `told` of it, or the die that is needed next.

    `table` comes too if `since` was given.
    """

    entry: Entry | None = None
    told: JournalEntry | None = None
    need: Need | None = None
    table: TableUpdate | None = None


class HexPage(Struct):
    hex: HexView
    log: list[Entry]
    lore: list[Lore]
    elsewhere: list[Lore]


class KnownHexPage(Struct):
    hex: KnownHex
    log: list[JournalEntry]
    lore: list[Lore]
    elsewhere: list[Lore]


def page_of(view: Campaign | PlayersView, hex: str) -> HexPage | KnownHexPage:
    if isinstance(view, PlayersView):
        return known_hex_page(view, hex)
    with inside(view):
        return HexPage(view.hex(hex), view.log(HISTORY_LENGTH, hex=hex), view.lore(hex=hex), view.said_of(hex))


def known_hex_page(players: PlayersView, hex: str) -> KnownHexPage:
    with inside(players):
        log = players.log(HISTORY_LENGTH, hex=hex)
        return KnownHexPage(players.hex(hex), log, players.lore(hex=hex), players.said_of(hex))


def outcome(campaign: Campaign, asker: Campaign | PlayersView, entry: Entry, *, undone: bool = False) -> Outcome:
    """What the `asker` is told of `entry`. Undo may have brought solo play back since they asked."""
    told = (campaign.view() if asker is campaign else asker).told(entry)
    if isinstance(told, Entry):
        return Outcome(told)
    if undone:
        action = entry.action if entry.public else "change"
        told = JournalEntry(action=action, text=f"The last {action}.", day=told.day, hour=told.hour)
    return Outcome(told=told)


def table_update(campaign: Campaign, feed: Feed, since: str, *, players: bool) -> TableUpdate:
    with inside(campaign) as held:
        view, latest = campaign.view(players=players), campaign.log(1)
        blind = isinstance(view, PlayersView)
        return TableUpdate(
            held.revision,
            bool(latest),
            held.can_redo,
            any(entry.roll_count and (entry.public or not blind) for entry in latest),
            None if blind else _referee_update(campaign, held, since),
            feed.update(campaign, since) if blind else None,
            held.state,
            held.title,
        )


def _referee_update(campaign: Campaign, held: Inside, since: str) -> RefereeUpdate:
    revision, sheet = held.revision, held.world.sheet
    is_revision = since.isdecimal() and len(since) < 12 and int(since) <= revision
    known = int(since) if is_revision else held.revision_at(since)
    if known is None:
        tiles, removed, terrains, entries = campaign.chart().tiles, list[str](), True, LOG_LENGTH
    else:
        tiles, removed = tiles_since(campaign, known)
        # Each revision moves the head by one, and a reroll marks the entry before it too.
        terrains, entries = held.rules_changed_since(known), min(LOG_LENGTH, revision - known + 1)
    return RefereeUpdate(
        held.state,
        known is None,
        sheet.grid,
        swatches(campaign, tiles) if terrains else None,
        tiles,
        removed,
        campaign.status(),
        campaign.log(entries),
        sheet.picture,
        sheet.players_picture,
        campaign.regions(),
        campaign.rumours(),
    )
