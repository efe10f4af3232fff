"""The odds of what a group could do next. They use nothing that would tell a player a secret."""

from msgspec import Struct

from oxgang.campaign.campaign import Campaign
from oxgang.campaign.views import status
from oxgang.rules import travel
from oxgang.rules.odds.charts import about, percent
from oxgang.rules.odds.standing import OddsHere, odds_here


class RouteOdds(Struct, frozen=True):
    text: str
    hexes: list[str]
    mean_hours: float
    lost: float
    before_dark: float
    encounter: float = 0.0


def here(campaign: Campaign, group: str | None = None, *, players: bool = False) -> OddsHere:
    view = campaign.view(players=players)
    world = view._unlocked()
    return odds_here(world, world.group(group), view._clue_dice_behind)


def route(
    campaign: Campaign,
    to: str,
    group: str | None = None,
    *,
    force: bool = False,
    camp: bool = False,
    players: bool = False,
) -> RouteOdds:
    """For a group that keeps to the previewed way, in the weather that it has now."""
    world = campaign.view(players=players)._unlocked()
    way = status.route(world, group, to, force=force, camp=camp)
    ahead = status.outlook(world, group, way.hexes, force=force, camp=camp)
    arrives = way.hexes[-1] == travel.destination(world, way.hexes[0], to).label
    camps, delays = camp and way.days > 1, world.book.pack.lost.then == "delay"
    mean = about(ahead.mean_hours / 24, "day") if camps and ahead.mean_hours >= 48 else about(ahead.mean_hours, "hour")
    hoped = " or more" * (way.unseen and not world.book.pack.lost.table)
    parts = [mean + " or more" * way.unseen] * delays + [f"lost {percent(ahead.lost)}{hoped}"]
    if world.book.house.encounters:
        parts.append(f"an encounter {percent(ahead.encounter)}")
    if not arrives:
        parts.append("stopped short" if world.book.pack.way(world.group(group).travel.by) else "stopped by open water")
    elif ahead.before_dark:
        parts.append(f"there before dark {percent(ahead.before_dark)}{' at best' if way.unseen else ''}")
    elif not camps:
        parts.append("not there before dark")
    before_dark = ahead.before_dark if arrives else 0.0
    return RouteOdds(", ".join(parts), way.hexes, ahead.mean_hours, ahead.lost, before_dark, ahead.encounter)
