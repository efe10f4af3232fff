"""The party's groups, and what they share."""

from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from oxgang.world import clock
from oxgang.world.clock import Hours

FOOT = "foot"


class Travel(Struct, frozen=True, omit_defaults=True):
    """How a group gets about, and what it has done lately. An empty `pace` or `speed` is the rules' own."""

    by: str = FOOT
    pace: str = ""
    speed: Annotated[int, Meta(ge=0, le=1_000)] = 0
    bonus: Annotated[int, Meta(ge=-100, le=100)] = 0
    days: int = 0
    """How many days running it has travelled."""
    last: dict[str, int] = field(default_factory=dict)
    """The waking day on which it last did each thing that counts by the day."""


class Group(Struct, frozen=True):
    id: int
    name: str
    hex: str
    time: Hours = clock.hours(clock.START)
    members: tuple[str, ...] = ()
    goods: dict[str, int] = field(default_factory=dict, name="pack")
    """What it carries."""
    marched: Hours = 0
    """Hours on the move since it last camped."""
    joined: tuple[int, ...] = ()
    """The ids of the groups that it has taken in, whose leads are now its own."""
    travel: Travel = field(default_factory=Travel)

    @property
    def now(self) -> int:
        """Its clock, in minutes."""
        return clock.minutes(self.time)

    def did_today(self, deed: str) -> bool:
        return self.travel.last.get(deed) == clock.waking_day(self.now)

    def having_done(self, deed: str) -> "Group":
        return replace(self, travel=replace(self.travel, last=self.travel.last | {deed: clock.waking_day(self.now)}))


class Party(Struct, frozen=True):
    groups: tuple[Group, ...] = ()
    weather: tuple[tuple[Hours, str], ...] = ((0, "clear"),)
    """From which hour each weather holds, back to the earliest group's clock."""
    last_dawn: Hours = clock.hours(clock.START)
    """The latest dawn that any group has reached."""
    last_group: int = 1
    last_lead: int = 0

    def weather_at(self, time: int) -> str:
        hours = clock.hours(time)
        return next((kind for since, kind in reversed(self.weather) if since <= hours), self.weather[0][1])

    @property
    def next_up(self) -> Group:
        """The group furthest behind."""
        return min(self.groups, key=lambda group: group.time)


def plus(goods: dict[str, int], changes: dict[str, int]) -> dict[str, int]:
    """`goods` with amounts added or taken. What runs out is dropped."""
    total = goods | {what: goods.get(what, 0) + amount for what, amount in changes.items()}
    return {what: amount for what, amount in total.items() if amount > 0}
