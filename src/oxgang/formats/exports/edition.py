"""What an export may say, gathered from one view of a campaign at one moment. The writers see nothing else."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from oxgang import words
from oxgang.campaign import wording
from oxgang.campaign.campaign import Campaign
from oxgang.campaign.commands import land
from oxgang.campaign.entry import Entry
from oxgang.campaign.sighting import Sighting
from oxgang.campaign.views.almanac import Dated
from oxgang.campaign.views.inside import inside
from oxgang.campaign.views.lore import Brief, Lore
from oxgang.campaign.views.players import JournalEntry, KnownHex, PlayersView
from oxgang.campaign.views.referee import HexView
from oxgang.campaign.views.status import GroupStatus
from oxgang.campaign.views.tiles import Chart
from oxgang.errors import Refusal
from oxgang.progress import share
from oxgang.rules.lore import subjects
from oxgang.rules.state import World
from oxgang.world.things import Site, Thing

if TYPE_CHECKING:
    from oxgang.formats.maps.fog import Backdrop

LINK = re.compile(r"\[\[([-0-9.]{3,11})\]\]")
"""In a user's text: a link to a hex."""

NAMED_LINK = re.compile(r"\[\[([^\[\]]+)\]\]")

T = TypeVar("T")


class Company(Struct, frozen=True):
    """A group of the party."""

    name: str
    hex: str
    day: int
    time: str
    members: tuple[str, ...]
    goods: dict[str, int]

    @property
    def account(self) -> str:
        """Its time, its members and its pack."""
        parts = [f"Day {self.day}, {self.time}."]
        if self.members:
            parts.append(f"Members: {words.listing(self.members)}.")
        if self.goods:
            parts.append(f"Pack: {', '.join(f'{amount} {what}' for what, amount in self.goods.items())}.")
        return " ".join(parts)


class Passage(Struct, frozen=True):
    """One thing in a hex's key. `secrecy` says how much of it is hidden from the players, if any is."""

    kind: str
    label: str
    site: str
    sentence: str
    text: str
    secrecy: str
    subject: str = ""


class Happening(Struct, frozen=True):
    """One entry of the journal. `asides` are what was noticed or met on the way, each with its hex."""

    day: int
    time: str
    group: str
    hex: str
    text: str
    asides: list[tuple[str, str]]


class Edition(Struct, frozen=True):
    title: str
    players: bool
    chart: Chart
    groups: list[Company]
    hexes: list[HexView] | list[KnownHex]
    log: list[Entry] | list[JournalEntry]
    backdrop: "Backdrop | None" = None
    lore: list[Lore] = []
    events: list[Dated] = []
    """Those still to come."""
    brief: Brief | None = None
    writing: list[Happening] = []
    """What the players wrote themselves, with its author as the `group`."""
    part: str = ""
    """The region to which it is confined, if any."""

    @property
    def subtitle(self) -> str:
        whose = "Players’" if self.players else "Referee’s"
        return f"{whose} edition, day {max(group.day for group in self.groups)}" + f": {self.part}" * bool(self.part)

    def secret(self, value: T, instead: T) -> T:
        """`value` is for the referee's edition alone."""
        return instead if self.players else value

    def journal(self) -> Iterator[Happening]:
        """What the party lived through. The referee's work on the map, and results rerolled away, are no part of it."""
        for entry in self.log:
            if isinstance(entry, Entry) and (entry.replaced or not entry.public):
                continue
            asides = [(one.hex, _told(one.thing)) for one in (*entry.noticed, *entry.encounters)]
            yield Happening(entry.day, _time(entry), entry.group or "", entry.hex or "", entry.text, asides)
        yield from self.writing

    def writing_on(self, label: str) -> list[str]:
        return [f"{one.group}: {one.text}" for one in self.writing if one.hex == label]


def gather(view: Campaign | PlayersView, *, map_only: bool = False, lore: bool = False, region: str = "") -> Edition:
    with inside(view) as held:
        groups = [Company(g.name, g.hex, g.day, _time(g), g.members, g.pack) for g in view.status(offers=False).groups]
        with share(0, 0.2 if lore else 0.7):
            hexes, log = ([], []) if map_only else (view.hexes(), view.log())
        title = words.capital(" ".join(words.printable(held.title).split()))
        edition = Edition(title, view.audience.name == "players", view.chart(), groups, hexes, log)
        if lore:
            events = [event for event in view.almanac().events if event.waiting]
            writing = [
                Happening(one.day, f"{one.hour:02}:{one.minute:02}", one.author, one.hex or "", one.text, [])
                for one in view.writing()
            ]
            with share(0.3, 1):
                edition = replace(edition, writing=writing, lore=view.lore(), events=events, brief=view.brief())
        if region:
            edition = _only(edition, *_region(held.world, region))
        if held.world.sheet.players_picture is None:
            return edition
        from oxgang.formats.maps.fog import backdrop

        return replace(edition, backdrop=backdrop(view))


def _region(world: World, typed: str) -> tuple[str, set[str]]:
    """The name and hexes of a named region, or of a rectangle."""
    named = {one.name: one for one in subjects.under(world, "region") if one.extent}
    if found := [name for name in named if subjects.spelling(name) == subjects.spelling(typed)]:
        return found[0], set(named[found[0]].extent)
    if ".." in typed or re.fullmatch(r"[-0-9. ]+", typed):
        labels = [hex.label for hex in land.region(world, [typed])]
        return f"{world.grid.shown(labels[0])} to {world.grid.shown(labels[-1])}", set(labels)
    some = f"{words.listing(sorted(named)[:20], 'or')}; or else " if named else ""
    raise Refusal(f"No region is known as {words.quoted(typed)}. Give {some}two corners, as in 0101..0808.")


def _only(edition: Edition, name: str, labels: set[str]) -> Edition:
    """What lies in these hexes, passes through them or is rumoured of them, and what lies nowhere."""
    chart, brief = edition.chart, edition.brief
    hexes: Any = [hex for hex in edition.hexes if hex.hex in labels]
    log: Any = [entry for entry in edition.log if entry.hex in labels]
    passing = {thing.subject for hex in hexes for thing in hex.found}
    lore = [
        one
        for one in edition.lore
        if one.id in passing or one.hex is None or labels.intersection(one.ring or (one.hex,))
    ]
    ids = {None, *(one.id for one in lore)}
    tiles = [tile for tile in chart.tiles if tile.hex in labels]
    return replace(
        edition,
        part=name,
        chart=replace(chart, tiles=tiles, regions=[one for one in chart.regions if one.hex in labels]),
        hexes=hexes,
        log=log,
        lore=lore,
        writing=[one for one in edition.writing if one.hex in labels],
        events=[event for event in edition.events if event.faction in ids],
        brief=brief if brief and brief.home and brief.home.hex in labels else None,
    )


def name_linker(edition: Edition, *, bare: bool = False) -> Callable[[str], str]:
    """Rewrites each [[name of a place]] in a text as that name and a link to its hex; if `bare`, others as words."""
    labels = {
        name.casefold(): hex.hex
        for hex in edition.hexes
        for name in (hex.name, *(one.title for one in hex.found))
        if name
    }

    def link(found: re.Match[str]) -> str:
        if LINK.fullmatch(found[0]):
            return found[0]
        name, _, shown = found[1].partition("|")
        if label := labels.get(name.casefold()):
            return f"{shown or name} ([[{label}]])"
        return (shown or name) if bare else found[0]

    return partial(NAMED_LINK.sub, link)


def has_content(hex: HexView | KnownHex) -> bool:
    return bool(hex.name or hex.found or hex.leads or hex.notes or hex.clues)


def standing(hex: HexView | KnownHex) -> str:
    """Its terrain, and how well the party knows it."""
    known = wording.acquaintance(seen=hex.seen, visited=hex.visited, surveyed=hex.surveyed)
    clues = words.counted(hex.clues, "clue") + " gathered" if hex.clues else ""
    return words.capital(", ".join(filter(None, (hex.terrain, known, clues))))


def heading(hex: HexView | KnownHex) -> str:
    """Its name, or else that of its first named site."""
    return hex.name or next((thing.title for thing in hex.found if thing.kind == "site" and thing.title), "")


def passages(hex: HexView | KnownHex) -> list[Passage]:
    hidden_again = isinstance(hex, HexView) and hex.veiled
    things: list[Thing | Sighting] = [*hex.found, *hex.leads, *hex.notes]
    things.sort(key=lambda thing: thing.kind != "site")
    return [replace(_passage(thing, hidden_again), subject=thing.subject) for thing in things]


def _passage(thing: Thing | Sighting, hidden_again: bool) -> Passage:
    label = {"note": "Note", "encounter": "Encounter", "trail": "Lead", "clue": "Lead"}.get(thing.kind, "")
    site = (thing.title or thing.name) if isinstance(thing, Site | Sighting) and thing.kind == "site" else ""
    secrecy = "" if isinstance(thing, Sighting) else wording.secrecy(thing, hidden_again=hidden_again)
    if thing.kind in ("note", "encounter"):
        return Passage(thing.kind, label, "", thing.text or thing.title, "", secrecy)
    if site == "place" and thing.text and (thing.sentence.endswith("…") or not wording.more(thing)):
        # A bare description's sentence is only its own opening.
        return Passage(thing.kind, label, "", thing.text, "", secrecy)
    return Passage(thing.kind, label, site, thing.sentence, thing.text, secrecy)


def _time(moment: Entry | JournalEntry | GroupStatus[Any]) -> str:
    return f"{moment.hour:02}:{moment.minute:02}"


def _told(thing: Thing | Sighting) -> str:
    return thing.sentence + ("" if isinstance(thing, Sighting) or thing.known else " (Hidden.)")
