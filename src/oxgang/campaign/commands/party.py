"""The referee's last word on groups: where they are, who is in them and what they carry."""

from msgspec import field
from msgspec.structs import replace

from oxgang import limits, words
from oxgang.campaign.commands.base import GroupCommand, Result
from oxgang.campaign.wording import subject
from oxgang.errors import Refusal
from oxgang.rules import groups, sight
from oxgang.rules.scene import Scene
from oxgang.world import clock
from oxgang.world.party import plus


class Place(GroupCommand, frozen=True, tag="place"):
    """Put a group in a hex, or set its clock, with no dice and no upkeep."""

    hex: str | None = None
    day: int | None = None
    hour: int | None = None
    minute: int | None = None

    def apply(self, scene: Scene) -> Result:
        world, group = scene.world, scene.act(self.group)
        if self.hex is None and self.day is None and self.hour is None and self.minute is None:
            raise Refusal("Nothing to place. Give a hex, a day or an hour.")
        day = clock.day(group.now) if self.day is None else words.whole(self.day, "the day", 1, limits.DAYS)
        hour = clock.hour(group.now) if self.hour is None else words.whole(self.hour, "the hour", 0, 23)
        kept = clock.minute(group.now) if self.hour is None else 0
        minute = kept if self.minute is None else words.whole(self.minute, "the minute", 0, 59)
        label = group.hex if self.hex is None else world.hex(self.hex).label
        scene.actor = replace(group, hex=label, time=clock.hours(clock.at(day, hour, minute)))
        world.put_group(scene.actor)
        if scene.actor.time < group.time:
            # Dawns that no group has reached any more are to be rolled again.
            latest = max(other.time for other in world.party.groups)
            world.party = replace(world.party, last_dawn=min(world.party.last_dawn, latest))
        scene.noticed += sight.enter(world, label) if self.hex is not None else []
        return Result(text=f"{subject(group.name)}: now in {label}, {clock.written(scene.actor.now)}.", public=True)


class Pack(GroupCommand, frozen=True, tag="pack"):
    """`set` amounts in the pack, or `add` to them. A negative amount takes away."""

    set: dict[str, int] = field(default_factory=dict)
    add: dict[str, int] = field(default_factory=dict)

    def apply(self, scene: Scene) -> Result:
        group = scene.act(self.group)
        if not self.set and not self.add:
            raise Refusal("Nothing to change in the pack. Name an item and an amount, as in: food 6")
        goods, touched = group.goods, {}
        for amounts, adding in ((self.set, False), (self.add, True)):
            for typed, amount in amounts.items():
                what = words.find(typed, (*goods, "food", "water", "fuel")) or words.clean_name(typed, "item's name")
                held = goods.get(what, 0)
                if adding and held + amount < 0:
                    raise Refusal(f"The pack has only {held} {what}. Take at most that, or set it to 0.")
                touched[what] = words.whole(amount + held * adding, f"the amount of {what}", 0, limits.AMOUNT)
                goods = plus(goods, {what: touched[what] - held})
        scene.world.put_group(replace(group, goods=goods))
        holds = words.listing([f"{amount or 'no'} {what}" for what, amount in touched.items()])
        return Result(text=f"{subject(group.name)}: {holds} in the pack.", public=True)


class Members(GroupCommand, frozen=True, tag="members"):
    """Add and remove named members."""

    add: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()

    def apply(self, scene: Scene) -> Result:
        group = scene.act(self.group)
        if not self.add and not self.remove:
            raise Refusal("Nobody to add or remove. Give a name.")
        gone = [words.match(name, group.members, "member") for name in self.remove]
        staying = tuple(member for member in group.members if member not in gone)
        taken = [
            *staying,
            *(name for other in scene.world.party.groups if other.id != group.id for name in other.members),
        ]
        if len(taken) + len(self.add) > limits.MEMBERS:
            raise Refusal(f"A party can have {limits.MEMBERS} named members at most. Name fewer.")
        new = [words.clean_name(name, "member's name") for name in self.add]
        for name in new:
            if twin := words.find(name, taken):
                raise Refusal(f"{twin} is in the party already. Give each member a name of their own.")
            taken.append(name)
        scene.world.put_group(replace(group, members=(*staying, *new)))
        news = [f"{words.listing(names)} {verb}" for names, verb in ((new, "joined"), (gone, "left")) if names]
        return Result(text=f"{subject(group.name)}: {'; '.join(news)}.", public=True)


class Rename(GroupCommand, frozen=True, tag="rename"):
    """Give the group a new `name`."""

    manner = "renames group"

    name: str

    def apply(self, scene: Scene) -> Result:
        group = scene.act(self.group)
        recased = words.fold(self.name) == words.fold(group.name)
        name = words.clean_name(self.name, "group's name") if recased else groups.free_name(scene.world, self.name)
        scene.world.put_group(replace(group, name=name))
        return Result(text=f"{subject(group.name)} took the name {name}.", public=True)
