"""Buying and selling in a settlement that people live in."""

import re
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from oxgang import limits, words
from oxgang.errors import Refusal
from oxgang.rules import explore, time
from oxgang.rules.rulebook import Rulebook
from oxgang.rules.scene import Scene
from oxgang.world.hex import Hex
from oxgang.world.party import plus
from oxgang.world.things import Site

_EXAMPLE = "buy 6 food and 6 water, sell 2 honey for 10"


class Lot(Struct, frozen=True):
    """Goods that change hands one way. Without a `price` for them all, each goes at the market's."""

    selling: bool
    goods: dict[str, int]
    price: int | None = None


def market(hex: Hex) -> Site | None:
    """A settlement that the party knows of, neither abandoned nor taken over."""
    sites = (thing for thing in hex.known if isinstance(thing, Site) and thing.category == "settlement")
    return next((site for site in sites if not site.occupiers and "abandoned" not in (site.status or "")), None)


def read(order: str) -> list[Lot]:
    """An order as people say it."""
    before, *parts = re.split(r"(?i)\b(buy|sell)\b", words.clean_text(order, "order"))
    wrong = Refusal(f"{words.quoted(order)} is not an order. Write it as in: {_EXAMPLE}")
    if before.strip() or not parts:
        raise wrong
    lots = []
    for verb, rest in zip(parts[::2], parts[1::2], strict=True):
        priced = re.search(r"(?i)\bfor ([0-9]+)[^0-9]*$", rest)
        goods = dict[str, int]()
        for item in filter(str.strip, re.split(r"(?i)[,;]|\band\b", rest[: priced.start()] if priced else rest)):
            if not (named := re.fullmatch(r"(?i)([0-9]+) +(?:(?:meals?|doses?|turns?) of +)?([^0-9]+)", item.strip())):
                raise wrong
            what = words.clean_name(named[2].rstrip("."), "item's name")
            goods[what] = goods.get(what, 0) + words.whole(named[1], f"the amount of {what}", 1, limits.AMOUNT)
        if not goods:
            raise wrong
        price = words.whole(priced[1], "the price", 0, limits.AMOUNT) if priced else None
        lots.append(Lot(verb.lower() == "sell", goods, price))
    return lots


def pays(book: Rulebook, what: str) -> int | None:
    """What a market gives for one of a thing, by its name or else its kind."""
    prices, lands = book.pack.market.pays, book.terrains.values()
    resource = what in explore.RESOURCES or any(what in land.resources for land in lands)
    reagent = what in explore.REAGENTS or any(what in land.reagents for land in lands)
    return prices.get(what, prices.get("reagent") if reagent else prices.get("resource") if resource else None)


def trade(scene: Scene, lots: list[Lot]) -> list[Lot]:
    """Settle every lot or none, and return them as the group spells them, with their prices."""
    book, group = scene.world.book, scene.group
    terms, carried, settled = book.pack.market, group.goods, []
    coin = words.find(terms.coin, carried) or terms.coin
    for lot in sorted(lots, key=lambda lot: not lot.selling):
        goods = {words.find(what, (*carried, *terms.asks)) or what: amount for what, amount in lot.goods.items()}
        each = {what: pays(book, what) if lot.selling else terms.asks.get(what) for what in goods}
        price = _total(goods, each) if lot.price is None else lot.price
        given, got = (goods, {coin: price}) if lot.selling else ({coin: price}, goods)
        for what, amount in given.items():
            if amount > (held := carried.get(what, 0)):
                raise Refusal(
                    f"That takes {amount:,} {what}, and the pack has {held:,}. Trade less, or add to the pack."
                )
        carried = plus(plus(carried, {what: -amount for what, amount in given.items()}), got)
        settled.append(Lot(lot.selling, goods, price))
    scene.world.put_group(replace(group, goods=carried))
    time.spend(scene, terms.minutes)
    return settled


def _total(goods: Mapping[str, int], each: Mapping[str, int | None]) -> int:
    if unpriced := [what for what in goods if each[what] is None]:
        raise Refusal(f"There is no set price for {words.listing(unpriced, 'or')}. Name one, as in: {_EXAMPLE}")
    return sum(amount * (each[what] or 0) for what, amount in goods.items())
