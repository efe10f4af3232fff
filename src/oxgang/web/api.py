"""The referee's routes for playing one campaign. In solo play they give only the players' view."""

from collections.abc import Callable
from typing import Annotated

from litestar import get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, FromQuery, JSONBody, QueryParameter
from litestar.response import ServerSentEvent
from msgspec import Struct
from msgspec.structs import replace

from oxgang.campaign import commands, reroll
from oxgang.campaign.campaign import Campaign, Options
from oxgang.campaign.commands.base import Manner
from oxgang.campaign.commands.contents import BODIES, CATEGORIES, FIELDS
from oxgang.campaign.commands.second_thoughts import ROLLS, ThingRoll, thing_rolls
from oxgang.campaign.entry import Entry
from oxgang.campaign.rolling import rulebook_of
from oxgang.campaign.views.inside import Inside, inside
from oxgang.campaign.views.players import JournalEntry
from oxgang.campaign.views.status import Route
from oxgang.campaign.views.view import Match
from oxgang.dice.table import Table
from oxgang.errors import NeedDie, Refusal
from oxgang.rules import survey, water, weather
from oxgang.rules.house import HouseRule
from oxgang.rules.picking import Pick, picks_for
from oxgang.rules.rulebook import built_in
from oxgang.web.library import Library
from oxgang.web.live import Watcher
from oxgang.web.sheaf import Seen, sheaf_of
from oxgang.web.updates import (
    LOG_LENGTH,
    HexPage,
    KnownHexPage,
    Need,
    Outcome,
    TableUpdate,
    outcome,
    page_of,
    table_update,
)

CAMPAIGN = "/api/campaigns/{name:str}"
"""The prefix of every route that concerns one campaign."""

Count = Annotated[int, QueryParameter(ge=1, le=100_000_000)]


class Step(Struct, kw_only=True, forbid_unknown_fields=True):
    """With `revision` or `state`, it is refused (409) unless the campaign is still there. `since` is a cursor."""

    revision: int | None = None
    state: str | None = None
    since: str | None = None
    players: bool = False


class Rolling(Step, kw_only=True):
    dice: tuple[int, ...] = ()
    ask: bool = False
    asked: bool = False
    choose: tuple[str, ...] = ()


class Action(Rolling):
    command: commands.Playing | commands.Preparing


class Reroll(Rolling):
    roll: int | str
    pick: int | str | None = None


class Vocabulary(Struct):
    """What can be edited in each kind of thing, with the words that the tables offer for it."""

    fields: dict[str, dict[str, list[str]]]
    weather: list[str]
    terrains: list[str] = []
    rolled: list[str] = []
    """The kinds of thing that can be rolled again at any time."""
    manners: dict[str, Manner] = {}
    """By action."""


@get(f"{CAMPAIGN}/table", sync_to_thread=True, summary="The map, groups and log, or what changed since a cursor")
def table(
    library: NamedDependency[Library], name: FromPath[str], since: FromQuery[str] = "", players: FromQuery[bool] = False
) -> TableUpdate:
    with library.play(name) as campaign:
        return table_update(campaign, library.feed(name), since, players=players)


@get(f"{CAMPAIGN}/events", sync_to_thread=True, summary="Server-sent events: the revision, with the state as its id")
def events(
    library: NamedDependency[Library],
    watcher: NamedDependency[Watcher],
    name: FromPath[str],
    writing: FromQuery[bool] = False,
) -> ServerSentEvent:
    def state() -> Seen:
        with library.open(name) as campaign, inside(campaign) as held:
            return Seen(held.state, sheaf_of(campaign) if writing else None)

    state()
    return watcher.events(f"referee {writing} {name}", state, told=lambda state: state.partition(".")[0])


@post(f"{CAMPAIGN}/actions", status_code=200, sync_to_thread=True, summary="Do one command")
def act(library: NamedDependency[Library], name: FromPath[str], data: JSONBody[Action]) -> Outcome:
    return _step(library, name, data, lambda campaign: campaign.do(data.command, **_options(data)))


@post(f"{CAMPAIGN}/reroll", status_code=200, sync_to_thread=True, summary="Reroll or pick one roll of the latest entry")
def roll_again(library: NamedDependency[Library], name: FromPath[str], data: JSONBody[Reroll]) -> Outcome:
    return _step(library, name, data, lambda campaign: campaign.reroll(data.roll, data.pick, **_options(data)))


@post(f"{CAMPAIGN}/undo", status_code=200, sync_to_thread=True, summary="Take back the latest entry")
def undo(library: NamedDependency[Library], name: FromPath[str], data: JSONBody[Step]) -> Outcome:
    return _step(library, name, data, lambda campaign: campaign.undo(revision=data.revision), undone=True)


@post(f"{CAMPAIGN}/redo", status_code=200, sync_to_thread=True, summary="Bring back what was last undone")
def redo(library: NamedDependency[Library], name: FromPath[str], data: JSONBody[Step]) -> Outcome:
    return _step(library, name, data, lambda campaign: campaign.redo(revision=data.revision))


@get(f"{CAMPAIGN}/hexes/{{hex:str}}", sync_to_thread=True, summary="All that a hex holds, and what happened there")
def hex_page(
    library: NamedDependency[Library], name: FromPath[str], hex: FromPath[str], players: FromQuery[bool] = False
) -> HexPage | KnownHexPage:
    with library.open(name) as campaign:
        return page_of(campaign.view(players=players), hex)


@get(f"{CAMPAIGN}/log", sync_to_thread=True, summary="The latest entries, oldest first")
def log(
    library: NamedDependency[Library], name: FromPath[str], limit: Count = LOG_LENGTH, players: FromQuery[bool] = False
) -> list[Entry | JournalEntry]:
    with library.open(name) as campaign:
        return list(campaign.view(players=players).log(limit))


@get(f"{CAMPAIGN}/log/{{number:int}}", sync_to_thread=True, summary="One entry, with every roll")
def log_entry(library: NamedDependency[Library], name: FromPath[str], number: FromPath[int]) -> Entry:
    with library.open(name) as campaign:
        unnumbered = Refusal("In solo play the log has no numbered entries. Read the journal instead.")
        campaign.view().audience.referee_only(unnumbered)
        return campaign.entry(number)


@get(f"{CAMPAIGN}/rolls/{{number:int}}", sync_to_thread=True, summary="The results that a latest roll could be given")
def picks(
    library: NamedDependency[Library], name: FromPath[str], number: FromPath[int], players: FromQuery[bool] = False
) -> list[Pick]:
    with library.open(name) as campaign, inside(campaign) as held:
        if not (latest := held.latest()):
            raise Refusal("Nothing has been rolled yet. Survey, explore or move first.")
        roll = latest.rolls[reroll.which(latest, number, campaign.view(players=players).audience)]
        return picks_for(held.world.book, roll)


@get(f"{CAMPAIGN}/hexes/{{hex:str}}/rolls", sync_to_thread=True, summary="What can be rolled again of a thing in a hex")
def rolls_of_thing(
    library: NamedDependency[Library], name: FromPath[str], hex: FromPath[str], id: FromQuery[str]
) -> list[ThingRoll]:
    with library.open(name) as campaign, inside(campaign) as held, (audience := campaign.view().audience).hearing():
        return thing_rolls(held.world, audience, hex, id)


@get(f"{CAMPAIGN}/route", sync_to_thread=True, summary="The way to a hex and its price")
def route(
    library: NamedDependency[Library],
    name: FromPath[str],
    to: FromQuery[str],
    group: FromQuery[str | None] = None,
    force: FromQuery[bool] = False,
    camp: FromQuery[bool] = False,
    players: FromQuery[bool] = False,
) -> Route:
    with library.open(name) as campaign:
        return campaign.view(players=players).route(to, group=group, force=force, camp=camp)


@get(f"{CAMPAIGN}/search", sync_to_thread=True, summary="Find places, leads and notes by their words")
def search(
    library: NamedDependency[Library], name: FromPath[str], text: FromQuery[str], players: FromQuery[bool] = False
) -> list[Match]:
    with library.open(name) as campaign:
        return campaign.view(players=players).search(text)


@get(f"{CAMPAIGN}/rules", sync_to_thread=True, summary="The house rules, each with its meaning")
def house_rules(library: NamedDependency[Library], name: FromPath[str]) -> list[HouseRule]:
    with library.open(name) as campaign:
        return campaign.house_rules()


@get(f"{CAMPAIGN}/vocabulary", sync_to_thread=True, summary="The fields of each kind of thing, and words for them")
def vocabulary(library: NamedDependency[Library], name: FromPath[str]) -> Vocabulary:
    with library.open(name) as campaign:
        book = rulebook_of(campaign)
        tables = campaign.view().audience.secret(book.tables, dict[str, Table]())
        terrains = dict.fromkeys(
            [*(one.name for one in built_in().terrains), *(one.name for one in campaign.view().terrains())]
        )
    fixed = {
        "category": CATEGORIES,
        "crossing": water.CROSSINGS,
        "leads_to": ("clue", "find", "secret"),
        "road": survey.ROADS,
        "water": BODIES,
    }

    def offered(key: str) -> list[str]:
        return list(fixed.get(key) or (row.text for row in (tables[key].rows if key in tables else ())))

    fields = {
        kind: {
            field: [] if field in ("title", "text") else offered(kind if field == "name" else field) for field in names
        }
        for kind, names in FIELDS.items()
    }
    manners = {str(kind.__struct_config__.tag): kind.manner for kind in commands.KINDS if kind.manner}
    return Vocabulary(fields, weather.kinds(book.pack), list(terrains), list(ROLLS), manners)


def _options(data: Rolling) -> Options:
    return Options(
        dice=data.dice, ask=data.ask, asked=data.asked, choose=data.choose, players=data.players, revision=data.revision
    )


def _step(library: Library, name: str, data: Step, do: Callable[[Campaign], Entry], undone: bool = False) -> Outcome:
    with library.play(name) as campaign:
        Inside(campaign).expect(data.state)
        asker = campaign.view(players=data.players)
        try:
            entry = do(campaign)
        except NeedDie as need:
            return Outcome(need=Need(need.name, need.sides, need.fate))
        feed, since = library.feed(name), data.since
        table = None if since is None else table_update(campaign, feed, since, players=data.players)
        return replace(outcome(campaign, asker, entry, undone=undone), table=table)


ROUTES = [
    table,
    events,
    act,
    roll_again,
    undo,
    redo,
    hex_page,
    log,
    log_entry,
    picks,
    rolls_of_thing,
    route,
    search,
    house_rules,
    vocabulary,
]
