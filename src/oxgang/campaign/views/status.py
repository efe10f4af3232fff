"""Where each group stands, and the price of what it could do next."""

import re
from collections.abc import Callable, Mapping
from itertools import pairwise, starmap
from typing import TYPE_CHECKING, Generic, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from oxgang import words
from oxgang.campaign import commands
from oxgang.campaign.commands.base import Command, Offer, Standing
from oxgang.campaign.commands.party import Place
from oxgang.campaign.views.almanac import date_in_words
from oxgang.dice.roller import Roller
from oxgang.errors import Refusal
from oxgang.rules import explore, sight, time, travel, weather
from oxgang.rules.audience import Audience
from oxgang.rules.pack import TravelPack
from oxgang.rules.prices import Prices
from oxgang.rules.rulebook import Rulebook
from oxgang.rules.scene import Scene, World
from oxgang.world import clock
from oxgang.world.clock import Hours
from oxgang.world.hex import Hex
from oxgang.world.party import Group

if TYPE_CHECKING:
    from oxgang.rules.odds.travelling import Outlook

HexT = TypeVar("HexT")


class Neighbour(Struct, frozen=True):
    """`hours` is None where the way is barred. For players, both it and `terrain` are None until the hex is seen."""

    direction: str
    hex: str
    terrain: str | None
    hours: Hours | None
    after_dark: bool = False
    minutes: int | None = None
    price: str = ""
    lost_on: str | None = None


class Price(Struct, frozen=True):
    hours: Hours
    after_dark: bool


class Watch(Struct, frozen=True):
    """One watch of a group's day. Its `command` waits for it or, once it has begun, sets the clock back to it."""

    hour: int
    label: str
    night: bool
    state: Literal["past", "now", "ahead"]
    title: str
    command: Command | None


class GroupStatus(Struct, Generic[HexT], frozen=True):
    name: str
    hex: str
    day: int
    hour: int
    night: bool
    weather: str
    members: tuple[str, ...]
    pack: dict[str, int]
    next: bool
    """It is the group furthest behind."""
    marched: Hours
    clue_dice: int
    follows: str | None
    """The lead that exploring would follow."""
    lost_on: str | None
    """The faces on which it would get lost leaving this hex, by the riskiest way."""
    prices: dict[str, Price]
    here: HexT
    neighbours: list[Neighbour]
    when: str = ""
    watches: list[Watch] = []
    offers: list[Offer] = []
    """What it could do now, the likeliest first, and then what it cannot."""
    minute: int = 0
    date: str = ""
    """With the season and the moon, if there is a calendar."""
    going: str = ""
    """How it travels, if not as the rules suppose: "by horse, at a fast pace"."""
    skies: list[str] = []
    """Each kind of weather that there can be."""
    unlisted: list[Offer] = []
    """The offers that are kept off the bar."""


class Status(Struct, Generic[HexT], frozen=True):
    groups: list[GroupStatus[HexT]]
    solo: bool


class Route(Struct, frozen=True):
    """A move as it would go if nobody got lost. With `unseen` land on the way, it may take longer."""

    hexes: list[str]
    """From the group's own hex on."""
    hours: Hours
    day: int
    hour: int
    after_dark: bool
    unseen: bool
    text: str
    minute: int = 0
    minutes: int = 0
    days: int = 1
    """On how many days the group would be on its way."""
    meals: int = 0
    """Of food, eaten at the dawns on the way."""
    brief: str = ""
    """Its time alone."""
    lost: float | None = None
    """With camping, the chance of getting lost at least once."""
    encounter: float | None = None
    """With camping, the chance that the pack brings at least one encounter."""


def route(world: World, name: str | None, to: str, *, force: bool, camp: bool = False) -> Route:
    group, book, trial = world.group(name), world.book, world.fork()
    quiet = replace(book.house, daily_weather=False, encounters=False)
    trial.book = Rulebook(replace(book.own, house=quiet, tables=()))
    scene = Scene(trial, Roller(""))
    scene.act(group.name)
    journey = travel.travel(scene, to, force=force, camp=camp, sure=True)
    hexes, end = [group.hex, *journey.route], scene.group.now
    unseen, dark = not all(world.hex(label).terrain for label in hexes[1:]), book.pack.is_night(end)
    dawns = clock.waking_day(end) - clock.waking_day(group.now)
    meals = dawns * len(group.members) * book.pack.upkeep.get("food", 0) * book.house.upkeep
    took = words.counted(dawns + 1, "day") if journey.camps else clock.brief(end - group.now)
    parts = [took + " or more" * unseen]
    if journey.camps and meals:
        parts.append(f"{words.counted(meals, 'meal')} ({group.goods.get('food', 0)} in the pack)")
    if journey.camps or dark:
        parts.append(f"arrives {clock.written(end).replace(',', ' at')}" if journey.camps else "arrives after dark")
    if hexes[-1] != journey.goal:
        parts.append(f"stopped by {journey.stopped}")
    if not journey.camps and (risk := _risk(world, group, hexes)):
        parts.append(risk)
    return Route(
        hexes,
        clock.hours(end - group.now),
        clock.day(end),
        clock.hour(end),
        dark,
        unseen,
        ", ".join(parts),
        clock.minute(end),
        end - group.now,
        dawns + 1,
        meals,
        re.sub(r"([0-9]+)(?=[^0-9]*$)", r"\1+", took) if unseen else took,
    )


def outlook(world: World, name: str | None, hexes: list[str], *, force: bool, camp: bool) -> "Outlook":
    """For a group that keeps to `hexes`, in the weather that it has now."""
    from oxgang.rules.odds import travelling

    group, trial, legs = world.group(name), world.fork(), []
    for start, end in pairwise(hexes):
        legs.append((trial.hex(start), trial.hex(end)))
        sight.enter(trial, end)
    return travelling.outlook(Prices.of(world, group, force=force), group, legs, camping=camp and len(legs) > 1)


def _risk(world: World, group: Group, hexes: list[str]) -> str:
    prices = Prices.of(world, group)
    spots = [prices.spot(world.hex(label)) for label in hexes]
    risks = [] if travel.is_sure(prices, group) else list(filter(None, starmap(prices.lost_on, pairwise(spots))))
    if not risks[1:] or prices.pack.lost.each == "day":
        return f"lost on {risks[0]}" if risks else ""
    return f"lost on {words.listing(sorted(set(risks)), 'or')} at each of {len(risks):,} hexes"


def _neighbour(prices: Prices, group: Group, here: Hex, direction: str, hex: Hex) -> Neighbour:
    start, end = prices.spot(here), prices.spot(hex)
    lost_on = None if travel.is_sure(prices, group) else prices.lost_on(start, end) or None
    if not hex.terrain:
        return Neighbour(direction, hex.label, None, None, lost_on=lost_on)
    if prices.sky.bars or prices.bars(hex):
        why = "in this weather" if prices.sky.bars else f"by {group.travel.by}" if prices.way else "on foot"
        return Neighbour(direction, hex.label, hex.terrain, None, price=f"no way {why}", lost_on=lost_on)
    minutes = prices.price(start.rate, end.rate, group.now)
    dark = prices.pack.is_night(group.now + minutes)
    return Neighbour(
        direction, hex.label, hex.terrain, clock.hours(minutes), dark, minutes, clock.brief(minutes), lost_on
    )


def group_status(world: World, group: Group, view: Callable[[Hex], HexT]) -> GroupStatus[HexT]:
    here, now, pack, prices = world.hex(group.hex), group.now, world.book.pack, Prices.of(world, group)
    around = ((direction, world.get(label)) for direction, label in world.grid.neighbours(group.hex).items())
    neighbours = [_neighbour(prices, group, here, direction, hex) for direction, hex in around if hex]
    open_ways = (
        [near for near in neighbours if near.minutes] or neighbours or [_neighbour(prices, group, here, "", here)]
    )
    costs = {"survey": pack.watch, "explore": time.turn(world.book), "camp": clock.next_dawn(now) - now}
    lead = explore.own_lead(here, group)
    return GroupStatus(
        name=group.name,
        hex=group.hex,
        day=clock.day(now),
        hour=clock.hour(now),
        night=pack.is_night(now),
        weather=world.party.weather_at(now),
        members=group.members,
        pack=group.goods,
        next=group.id == world.party.next_up.id,
        marched=group.marched,
        clue_dice=explore.clue_dice(world.book, explore.clues_in_hand(here, group)),
        follows=lead.id if lead else None,
        lost_on=max(near.lost_on or "" for near in open_ways) or None,
        prices={action: Price(clock.hours(cost), pack.is_night(now + cost)) for action, cost in costs.items()},
        here=view(here),
        neighbours=neighbours,
        when=words.capital(clock.written(now)),
        watches=_watches(pack, group),
        minute=clock.minute(now),
        skies=weather.kinds(pack),
        date=date_in_words(world, now),
        going=travel.going(pack, group.travel),
    )


def with_offers(
    status: GroupStatus[HexT], world: World, audience: Audience, clue_dice_behind: Callable[[str], Mapping[str, int]]
) -> GroupStatus[HexT]:
    from oxgang.rules.odds.standing import odds_here

    group = next(one for one in world.party.groups if one.name == status.name)
    try:
        odds = odds_here(world, group, clue_dice_behind)
    except Refusal:
        odds = None
    at = Standing(world, group, odds)
    made = [offer for kind in commands.KINDS for offer in kind.offers(at)]
    made = audience.secret(made, [offer for offer in made if not offer.overrules])
    made.sort(key=lambda offer: (offer.command is None, -offer.likelihood))
    return replace(
        status, offers=[one for one in made if not one.unlisted], unlisted=[one for one in made if one.unlisted]
    )


def _watches(pack: TravelPack, group: Group) -> list[Watch]:
    dawn, watches = clock.next_dawn(group.now) - clock.DAY, []
    for start in range(dawn, dawn + clock.DAY, pack.watch):
        hour, ahead = clock.hour(start), start - group.now
        command: Command | None
        if ahead > 0:
            title, command = "Wait until", commands.Wait(*divmod(ahead, clock.HOUR), group=group.name)
        elif ahead < 0:
            title, command = "Set the clock back to", Place(None, clock.day(start), hour, group=group.name)
        else:
            title, command = "It is", None
        state: Literal["past", "now", "ahead"] = "ahead" if ahead > 0 else "now" if ahead > -pack.watch else "past"
        watches.append(Watch(hour, f"{hour:02}", pack.is_night(start), state, f"{title} {hour:02}:00", command))
    return watches
