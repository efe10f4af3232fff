"""How a group travels, and how it lives on the way: activities and trade."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from oxgang import words
from oxgang.campaign.commands.base import Ask, Choice, GroupCommand, Offer, Result, Standing
from oxgang.campaign.wording import phrase, subject, worded_sighting
from oxgang.errors import Refusal
from oxgang.rules import activities, trade, travel
from oxgang.rules.pack import Activity, Keys
from oxgang.rules.prices import keys_of
from oxgang.rules.rulebook import Rulebook
from oxgang.rules.scene import Scene
from oxgang.world.party import FOOT
from oxgang.world.things import Find, Item

_SUPPLIES = ("food", "water", "fuel")
_DAYS_BOUGHT = 3


class TravelBy(GroupCommand, frozen=True, tag="travel"):
    """Take up a `way` to travel: foot, horse or boat. Some packs also have a `pace`, a `speed` or a `bonus`."""

    way: str | None = None
    pace: str | None = None
    speed: int | str | None = None
    bonus: int | str | None = None

    def apply(self, scene: Scene) -> Result:
        group, pack = scene.act(self.group), scene.world.book.pack
        how, ways = group.travel, [FOOT, *(way.name for way in pack.ways)]
        if self == TravelBy(group=self.group):
            raise Refusal(f"Nothing to change. Name a way to travel: {words.listing(ways, 'or')}.")
        for given, allowed, what in ((self.pace, pack.pace, "pace"), (self.speed, pack.speed, "movement rate")):
            if given is not None and not allowed:
                raise Refusal(f"A group has no {what} under {pack.name}. Leave it out, or change the pack.")
        if self.way is not None:
            spoken = {"walk": FOOT, "onfoot": FOOT, "horses": "horse", "ride": "horse", "ship": "boat"}
            how = replace(how, by=words.match(self.way, ways, "way to travel", spoken))
        if self.pace is not None:
            how = replace(how, pace=words.match(self.pace, pack.rungs, "pace"))
        if self.speed is not None:
            how = replace(how, speed=words.whole(self.speed, "the movement rate", 10, 1_000))
        if self.bonus is not None:
            how = replace(how, bonus=words.whole(self.bonus, "the bonus", -100, 100))
        scene.world.put_group(replace(group, travel=how))
        return Result(text=f"{subject(group.name)} will go {travel.going(pack, how) or 'on foot'}.", public=True)

    @classmethod
    def offers(cls, at: Standing) -> Iterator[Offer]:
        pack, how, group = at.world.book.pack, at.group.travel, at.group.name

        def offer(field: str, label: str, now: str, options: tuple[Choice, ...] = (), likelihood: int = 4) -> Offer:
            ask = Ask(field, "choice" if options else "text", label, now, options)
            command = replace(cls(group=group), **{field: now})
            return Offer(id=field, label=label, likelihood=likelihood, detail=now, command=command, ask=ask)

        if pack.ways:
            ways = (Choice(FOOT, "On foot"), *(Choice(way.name, f"By {way.name}") for way in pack.ways))
            yield offer("way", "Travel by", how.by if pack.way(how.by) else FOOT, ways, 15)
        if pack.pace:
            paces = tuple(Choice(name, words.capital(name)) for name in pack.rungs)
            yield offer("pace", "Pace", how.pace if how.pace in pack.rungs else pack.pace, paces, 25)
        if pack.speed:
            yield offer("speed", "Speed", str(how.speed or pack.speed))
        if any(check.dc for check in (pack.lost, *at.world.book.activities.values())):
            yield offer("bonus", "Bonus", f"{how.bonus:+}")


class DoActivity(GroupCommand, frozen=True, tag="activity"):
    """Spend time on the pack's or the referee's activity of this `name`."""

    name: str

    def apply(self, scene: Scene) -> Result:
        return _perform(scene, self.group, self.name)

    @classmethod
    def offers(cls, at: Standing) -> Iterator[Offer]:
        book, group = at.world.book, at.group
        hungry = group.goods.get("food", 0) < 2 * len(group.members) * book.house.upkeep
        for activity in book.activities.values():
            likelihood = 48 if hungry and "food" in activity.gives else 25
            offer = Offer(id=f"activity {activity.name}", label=words.capital(activity.name), likelihood=likelihood)
            if cause := activities.why_not(activity, group):
                yield replace(offer, why_not=cause)
                continue
            cost = words.listing([f"{amount} {what}" for what, amount in activity.takes.items()])
            offer = replace(offer, price=cost, odds=_odds(at, activity), command=cls(activity.name, group=group.name))
            free = replace(offer, price=cost or "no time", costly=True)
            yield at.spending(activity.minutes, offer) if activity.minutes else free


class Forage(GroupCommand, frozen=True, tag="forage"):
    """The activity of this name."""

    def apply(self, scene: Scene) -> Result:
        return _perform(scene, self.group, "forage")


class Hunt(GroupCommand, frozen=True, tag="hunt"):
    """The activity of this name."""

    def apply(self, scene: Scene) -> Result:
        return _perform(scene, self.group, "hunt")


class Trade(GroupCommand, frozen=True, tag="trade"):
    """Buy and sell in a lived-in settlement or, with `force`, anywhere: "buy 6 food, sell 2 honey for 10"."""

    order: str
    force: bool = False

    def apply(self, scene: Scene) -> Result:
        group, coin = scene.act(self.group), scene.world.book.pack.market.coin
        if not (site := trade.market(scene.here)) and not self.force:
            raise Refusal(
                f"The party knows of no lived-in settlement in {group.hex}.",
                terminal="To trade with someone met here, add --force.",
            )
        deals = [
            f"{'sold' if lot.selling else 'bought'} "
            f"{words.listing([f'{amount:,} {what}' for what, amount in lot.goods.items()])} for {lot.price:,}"
            for lot in trade.trade(scene, trade.read(self.order))
        ]
        left = scene.group.goods.get(words.find(coin, scene.group.goods) or coin, 0)
        where = f" at {site.title or 'the settlement'}" if site else ""
        text = f"{subject(group.name)} {', and '.join(deals)}{where}. {words.capital(coin)} left: {left:,}."
        return Result(text=text, public=True)

    @classmethod
    def offers(cls, at: Standing) -> Iterator[Offer]:
        if not (site := trade.market(at.here)):
            return
        book, goods, terms = at.world.book, at.group.goods, at.world.book.pack.market
        coins, wares = goods.get(terms.coin, 0), {what: trade.pays(book, what) for what in goods}
        sides = {"Buy": terms.asks, "Sell": {what: price for what, price in wares.items() if price}}
        lists = (
            f"{verb} {', '.join(f'{what} at {n}' for what, n in side.items())}." for verb, side in sides.items() if side
        )
        wanted = min(_DAYS_BOUGHT * max(1, len(at.group.members)), coins // (terms.asks.get("food") or 1))
        order = f"buy {wanted} food" if wanted and "food" in terms.asks else ""
        offer = Offer(
            id="trade",
            label="Trade",
            likelihood=47,
            detail=site.title or site.name,
            odds=" ".join(lists).removesuffix("."),
            command=cls(order, group=at.group.name),
            ask=Ask("order", "text", f"With {coins:,} {terms.coin}, as in: buy 6 food, sell 2 honey", order),
        )
        yield at.spending(terms.minutes, offer) if terms.minutes else replace(offer, price="no time")


def _perform(scene: Scene, group: str | None, name: str) -> Result:
    scene.act(group)
    activity = activities.named(scene.world.book, name)
    if (gained := activities.perform(scene, activity)) is None:
        return Result(text=words.sentence(activity.failure or f"{activity.name}: no luck"), public=True)
    items = tuple(Item(what, amount) for what, amount in gained.items() if amount)
    found = Find("supply" if all(item.what in _SUPPLIES for item in items) else "resource", items)
    goods = words.listing([f"{item.amount:,} {item.what}" for item in items])
    goods = phrase(worded_sighting(found)) if found.type == "supply" else goods
    text = f"{activity.success or activity.name}: {goods}" if items else activity.success or f"{activity.name}: done"
    return Result(text=words.sentence(text), public=True, found=(found,) if items else ())


def _odds(at: Standing, activity: Activity) -> str:
    from oxgang.rules.odds.charts import percent

    book = at.world.book
    chance = _chance(book, activity.name, keys_of(book, at.here), at.group.travel.bonus)
    goods = words.listing([f"{dice} {what}" for what, dice in activities.yields(activity, at.group).items()])
    return goods if goods and chance == 1 else f"{goods or 'success'} {percent(chance)}"


@lru_cache(maxsize=256)
def _chance(book: Rulebook, name: str, keys: Keys, bonus: int) -> float:
    from oxgang.dice.every_way import EveryWay

    activity = book.activities[name]
    return float(EveryWay(()).chances(lambda dice: activities.succeeds(dice, activity, keys, bonus)).get(True, 0))
