"""Who is met when the chance of an encounter comes up: a wanderer, or a neighbour from the real map."""

import re
from fractions import Fraction
from functools import partial
from typing import Literal, NamedTuple

from oxgang import words
from oxgang.errors import Refusal
from oxgang.rules.lore import dealing, decks, slots, subjects, tags
from oxgang.rules.lore.dealing import Chance
from oxgang.rules.lore.nearby import Nearby
from oxgang.rules.lore.teller import Teller
from oxgang.rules.state import World
from oxgang.world.things import Encounter

NEIGHBOURS = Fraction(1, 6)
"""The share of encounters that are with a neighbour, where there is one."""
REACH = 3
_SORTS = {"monstrous": "monster", "banded": "band", "beasts": "beasts", "kept": "keeper"}
_DICE = re.compile(r"\{?\b([0-9]*d[0-9]+(?:[-+][0-9]+)?)\b\}?")
_CLOSE_COUNTRY = {"wooded", "swamp", "night"}


class Neighbour(NamedTuple):
    """Whoever comes from a site near by. The nearer the site, the more `weight`."""

    place: str
    title: str
    sort: str
    weight: int


def neighbours(world: World, label: str) -> list[Neighbour]:
    return [
        Neighbour(near.site.subject, near.site.title, sort, REACH + 1 - near.distance)
        for near in Nearby(world, label, REACH, here_too=True).sites
        for sort in [sort for tag, sort in _SORTS.items() if tag in near.tags][:1]
        if near.site.subject
    ]


def tags_at(world: World, label: str, time: int) -> set[str]:
    road = {"road"} if world.hex(label).has_known_road else set()
    return tags.of_hex(world, label) | road | {"night" if world.book.pack.is_night(time) else "day"}


def wanderers(world: World, its: set[str]) -> list[decks.Card]:
    """On a terrain that no row is for, those of the plains will do."""
    cards = dealing.fitting(world, "encounter", its)
    return cards or dealing.fitting(world, "encounter", its | {"plains"})


def meet(teller: Teller, label: str, time: int, salt: str) -> Encounter:
    world, chance = teller.world, teller.chance(label, "encounter", salt)
    its, near = tags_at(world, label, time), neighbours(world, label)
    given: dict[str, str] = {}
    # Rows for anywhere outnumber a terrain's own, and would make all country alike.
    wishes = [_is_local] * chance.below(2)
    card = None
    if near and chance.below(NEIGHBOURS.denominator) < NEIGHBOURS.numerator:
        sort, given = _from_near_by(teller, chance, chance.pick([one for one in near for _ in range(one.weight)]))
        card = dealing.deal(world, chance, "neighbour", dealing.fitting(world, "neighbour", its | {sort}))
    if card is None:
        given, card = {}, dealing.deal(world, chance, "encounter", wanderers(world, its), *wishes)
    if card is None:
        return Encounter(name="Encounter", text=f"Someone is abroad, but no row fits {world.hex(label).terrain}.")
    try:
        return _told(teller, chance, card, given, its)
    except Refusal as fault:
        return Encounter(name="Encounter", text=str(fault))


def _is_local(card: decks.Card) -> bool:
    return any(not barred and asked - {"day", "night"} for barred, asked in decks.conditions(card.fits))


def _from_near_by(teller: Teller, chance: Chance, near: Neighbour) -> tuple[str, dict[str, str]]:
    """Which rows suit a neighbour, and the words for their slots. `them` is who is met, or who sent them."""
    world = teller.world
    place = subjects.the(world, near.place)
    belonging = subjects.children(world, place)
    if (faction := next((one for one in belonging if one.role == "faction"), None)) and chance.below(2):
        return "faction", {"them": faction.name, "who": faction.lines.get("who", "agents")}
    met = next((one for one in belonging if one.role == "beasts"), None) if near.sort == "beasts" else None
    met = met or (subjects.get(world, place.cast.get(near.sort, "")) if near.sort != "beasts" else None)
    met = met or next((one for one in belonging if one.kind in ("person", "creature") and one.hex == place.hex), None)
    if met is None:
        return "", {}
    kind = getattr(subjects.things_of(world, place)[0][1], "name", "monster")
    return near.sort, {"them": met.name, "who": place.lines.get("who", kind)}


def _told(teller: Teller, chance: Chance, card: decks.Card, given: dict[str, str], its: set[str]) -> Encounter:
    parts = decks.parts(card.text)
    number = max(1, chance.amount("Number", parts.get("number", "1").strip("{}.")))
    for label in parts.keys() & {"costs", "gives"}:
        parts[label] = _DICE.sub(lambda dice: str(chance.amount("Amount", dice[1])), parts[label])
    slot = next((slot for slot in slots.BARE_NAMES if slot in decks.slots(card.text)), "")
    named = teller.somebody(chance, slots.BARE_NAMES.get(slot, ""))
    them = given.get("them", "")
    who = parts.get("who", "").rstrip(".") or given.get("who", "stranger")
    link = f"[[{subjects.in_sentence(them)}]]"
    fillings: dict[str, str | slots.Filling] = {
        "who": who,
        "them": link,
        "number": slots.spelled(number),
        slot or "name": named,
    }
    rolled = partial(teller.world.book.called_in, chance, f"{decks.PREFIX}{'neighbour' if them else 'encounter'}")
    said = {
        label: teller.filled(rolled(text), chance, **fillings) for label, text in parts.items() if label != "number"
    }
    yards = 10 * chance.amount("Distance", "1d4" if its & _CLOSE_COUNTRY else "4d6")
    notes = [
        f"first seen {yards} yards off",
        *(said[label].rstrip(".").lower() for label in ("mood", "danger") if label in said),
    ]
    counted = f"{slots.spelled(number)} {who}" if "number" in parts else words.with_article(who)
    lines = [f"{words.capital(counted)}: {', '.join(notes)}."]
    lines += [said[label] for label in ("", "seen", "learned") if label in said]
    lines += [words.sentence(f"{label}: {said[label]}") for label in ("costs", "gives") if label in said]
    person = slot and not them
    pronoun: Literal["she", "he", "they"] = "they" if not person else "she" if named.pronoun == "she" else "he"
    kept_as = them or (named.text if person else f"The {words.title(who)}")
    return Encounter(name="Encounter", text=" ".join(lines), who=kept_as, pronoun=pronoun)
