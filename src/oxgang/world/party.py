"""The party's groups, and what they share."""

from msgspec import Struct, field

from oxgang.world import clock


class Group(Struct, frozen=True):
    id: int
    name: str
    hex: str
    time: int = clock.START
    members: tuple[str, ...] = ()
    pack: dict[str, int] = field(default_factory=dict)
    marched: int = 0
    """Hours on the move since it last camped."""
    joined: tuple[int, ...] = ()
    """The ids of the groups that it has taken in, whose leads are now its own."""


class Party(Struct, frozen=True):
    groups: tuple[Group, ...] = ()
    weather: tuple[tuple[int, str], ...] = ((0, "clear"),)
    """From which hour each weather holds, back to the earliest group's clock."""
    last_dawn: int = clock.START
    """The latest dawn that any group has reached."""
    last_group: int = 1
    last_lead: int = 0

    def weather_at(self, time: int) -> str:
        return next((kind for since, kind in reversed(self.weather) if since <= time), self.weather[0][1])

    @property
    def next_up(self) -> Group:
        """The group furthest behind."""
        return min(self.groups, key=lambda group: group.time)


def packed(pack: dict[str, int], changes: dict[str, int]) -> dict[str, int]:
    """`pack` with amounts added or taken. What runs out leaves the pack."""
    total = pack | {what: pack.get(what, 0) + amount for what, amount in changes.items()}
    return {what: amount for what, amount in total.items() if amount > 0}
