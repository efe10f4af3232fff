"""Splitting the party, and joining it again."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from oxgang import limits, words
from oxgang.errors import Refusal
from oxgang.rules.scene import Scene, World
from oxgang.rules.time import spend
from oxgang.world.party import Group, plus


def free_name(world: World, name: str) -> str:
    name = words.clean_name(name, "group's name")
    if taken := words.find(name, (group.name for group in world.party.groups)):
        raise Refusal(f"There is already a group called {taken}. Choose another name.")
    return name


def part_with(scene: Scene, members: Sequence[str], goods: Mapping[str, int]) -> tuple[tuple[str, ...], dict[str, int]]:
    """Take members and goods from the acting group, and return them as it spells them."""
    world, parent = scene.world, scene.group
    leaving = tuple(dict.fromkeys(words.match(member, parent.members, "member") for member in members))
    handed = {words.match(what, parent.goods, "item in the pack called"): amount for what, amount in goods.items()}
    for what, amount in handed.items():
        words.whole(amount, f"the {what} handed over", 0, parent.goods[what])
    staying = tuple(member for member in parent.members if member not in leaving)
    left = plus(parent.goods, {what: -amount for what, amount in handed.items()})
    world.put_group(replace(parent, members=staying, goods=left))
    return leaving, handed


def split(scene: Scene, name: str, members: Sequence[str], goods: Mapping[str, int]) -> Group:
    world, parent = scene.world, scene.group
    if len(world.party.groups) >= limits.GROUPS:
        raise Refusal(f"The party can be in {limits.GROUPS} groups at most. Join two of them first.")
    leaving, handed = part_with(scene, members, goods)
    child = Group(
        world.party.last_group + 1,
        free_name(world, name),
        parent.hex,
        parent.time,
        leaving,
        plus({}, handed),
        parent.marched,
        travel=parent.travel,
    )
    world.party = replace(world.party, groups=(*world.party.groups, child), last_group=child.id)
    return child


def meet(scene: Scene, other: Group) -> None:
    """Whichever is behind, of the acting group and `other`, waits for the later clock."""
    actor = scene.group
    if abs(actor.time - other.time) > limits.WAIT_HOURS:
        raise Refusal("Those groups' clocks are over a year apart. Set one of them first, by placing the group.")
    meeting = max(actor.now, other.now)
    for waiting in (other, actor):
        scene.actor = waiting
        spend(scene, meeting - waiting.now)


def join(scene: Scene, name: str) -> Group:
    world, actor, other = scene.world, scene.group, scene.world.group(name)
    if other.id == actor.id:
        raise Refusal(f"A group cannot take itself in. Name a group other than {actor.name}.")
    if other.hex != actor.hex:
        raise Refusal(
            f"Groups join only in one hex: {actor.name} is in {actor.hex}, {other.name} in {other.hex}. Move one."
        )
    meet(scene, other)
    host, guest = scene.group, world.group(other.name)
    world.party = replace(world.party, groups=tuple(group for group in world.party.groups if group.id != guest.id))
    world.put_group(
        replace(
            host,
            members=host.members + guest.members,
            goods=plus(host.goods, guest.goods),
            marched=max(host.marched, guest.marched),
            joined=(*host.joined, guest.id, *guest.joined),
        )
    )
    return guest
