"""Handing members and goods from one group to another."""

from msgspec import field
from msgspec.structs import replace

from oxgang import words
from oxgang.campaign.commands.base import GroupCommand, Result
from oxgang.campaign.wording import subject
from oxgang.errors import Refusal
from oxgang.rules import groups
from oxgang.rules.scene import Scene
from oxgang.world import clock
from oxgang.world.party import plus


class Give(GroupCommand, frozen=True, tag="give"):
    """Hand members and goods to the group `to`, in the same hex.

    It takes no time, unless a member would cross a dawn, and so eat twice or not at all. The group behind then waits.
    """

    to: str
    members: tuple[str, ...] = ()
    goods: dict[str, int] = field(default_factory=dict)

    def apply(self, scene: Scene) -> Result:
        giver, taker = scene.act(self.group), scene.world.group(self.to)
        if taker.id == giver.id or taker.hex != giver.hex:
            raise Refusal(f"Things change hands between two groups in one hex. Name another that is in {giver.hex}.")
        if not self.members and not self.goods:
            raise Refusal("Nothing to hand over. Name a member, or an item and its amount.")
        waited = ""
        if self.members and clock.next_dawn(giver.now) != clock.next_dawn(taker.now):
            behind = min(giver, taker, key=lambda group: group.now)
            groups.meet(scene, taker)
            waited, taker = (
                f"{subject(behind.name)} waited until {clock.written(scene.group.now)}. ",
                scene.world.group(taker.name),
            )
        leaving, handed = groups.part_with(scene, self.members, self.goods)
        scene.world.put_group(replace(taker, members=taker.members + leaving, goods=plus(taker.goods, handed)))
        given = words.listing([*leaving, *(f"{amount} {what}" for what, amount in handed.items())])
        return Result(text=f"{waited}{subject(giver.name)} handed {given} to {taker.name}.", public=True)
