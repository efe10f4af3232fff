"""Results as short sentences. The players' wording is made from sightings alone; the referee's adds the rest."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from oxgang import words
from oxgang.campaign.entry import Finding, Learned
from oxgang.campaign.sighting import Sighting, sighting
from oxgang.dice.source import Roll
from oxgang.grid.grid import COMPASS
from oxgang.rules.lore import paragraphs, prose, subjects
from oxgang.rules.state import World
from oxgang.world.subject import Fact, Subject
from oxgang.world.things import Clue, Item, Secret, Thing, Water

T = TypeVar("T", bound=Thing)
W = TypeVar("W", bound=Thing | Sighting)

_ONE_OF_A_KIND = ("legendary monster", "demon")
_CREATURES = ("bugbear", "ogre", "giant", "troll", "dragon", "demon")
_OPENING = 120
_WITHHELD = "The journal does not say what came of it."
"""For a finding that was hidden again or removed. The two must read alike."""
_WAITS_FOR = {"sight": "seen", "entry": "entered", "survey": "surveyed", "explore": "explored"}
_POINTS_TO = {"clue": "another clue", "find": "a find", "secret": "a secret"}


def subject(group: str) -> str:
    return "The party" if group == "party" else words.capital(group)


def phrase(seen: Sighting) -> str:
    """A noun phrase: "a crumbling keep, occupied by heretics"."""
    match seen.kind:
        case "note" | "encounter":
            return seen.text or seen.title
        case "find":
            return words.listing([_item(item, seen.type) for item in seen.items])
        case "trail":
            plain = "a trail"
        case "site":
            plain = _site(seen)
        case "water":
            plain = _water(seen)
        case "secret":
            plain = _secret(seen)
        case _:
            plain = seen.name if seen.name.endswith("remains") else words.with_article(seen.name)
    if plain in ("a place", "a secret") and seen.title:
        return seen.title
    if plain == "a place" and seen.text:
        return _opening(seen.text)
    return f"{seen.title}, {plain}" if seen.title else plain


def more(thing: Thing | Sighting) -> str:
    """Its text, unless its sentence has said all of that."""
    return "" if thing.sentence.lower().startswith(thing.text.lower()) else thing.text


def in_full(thing: Thing | Sighting) -> str:
    return f"{thing.sentence} {more(thing)}".strip()


def secrecy(thing: Thing, *, hidden_again: bool = False) -> str:
    """How much of it is hidden from the players, and until when. Empty if none is."""
    if hidden_again or not thing.known:
        return f"hidden until {_WAITS_FOR[thing.waits_for]}" if thing.waits_for else "hidden"
    if isinstance(thing, Secret) and not (thing.guard_known and thing.trap_known):
        return words.listing(["guard"] * (not thing.guard_known) + ["trap"] * (not thing.trap_known)) + " hidden"
    return ""


def acquaintance(*, seen: bool, visited: bool, surveyed: bool) -> str:
    """How well the party knows a hex."""
    return "surveyed" if surveyed else "visited" if visited else "seen" if seen else "unseen"


def full_phrase(thing: Thing) -> str:
    seen = sighting(thing)
    if isinstance(thing, Secret):
        seen = replace(seen, guard=thing.guard, trap=thing.trap)
    elif isinstance(thing, Water):
        seen = replace(seen, oxgangs=thing.oxgangs)
    elif isinstance(thing, Clue):
        return f"{phrase(seen)}, pointing to {_POINTS_TO[thing.leads_to]}"
    return phrase(seen)


def worded(thing: T) -> T:
    return replace(thing, reveal=thing.waits_for, sentence=_sentence(thing.kind, full_phrase(thing)))


def worded_sighting(thing: Thing) -> Sighting:
    seen = sighting(thing)
    return replace(seen, sentence=_sentence(seen.kind, phrase(seen)))


def told_apart(things: Sequence[W]) -> list[W]:
    """A hex's worded things. Where it has several roads and paths, each says where it runs, or that it is another."""
    if sum(thing.kind == "road" for thing in things) < 2:
        return list(things)
    told: list[W] = []
    for thing in things:
        if thing.kind == "road" and not thing.title:
            ways = words.listing([COMPASS[way] for way in getattr(thing, "joins", ())])
            another = any(other.sentence.startswith(thing.sentence[:-1]) for other in told)
            plain = f"Another {thing.sentence.split(' ', 1)[-1]}" if another else thing.sentence
            thing = replace(thing, sentence=f"{plain[:-1]}, running {ways}." if ways else plain)
        told.append(thing)
    return told


def findings(parts: Sequence[Finding], found: Sequence[tuple[str, str] | None]) -> str:
    """What each group turned up, from the kind and phrase of each thing. None stands for one to leave out."""
    sentences, start = [], 0
    for part in parts:
        own = [pair for pair in found[start : start + part.count] if pair]
        start += part.count
        text = _finding(part, own) if own or not part.count else _WITHHELD
        sentences.append(f"{subject(part.group)}: {text}" if len(parts) > 1 else text)
    return " ".join(sentences)


def learned(world: World, facts: Sequence[Learned]) -> tuple[Learned, ...]:
    """Each fact as it reads in `world`, less any that are not there."""
    return tuple(
        _learned(world, subject, fact)
        for one in facts
        if (subject := subjects.get(world, one.subject))
        for fact in subject.facts
        if fact.key == one.key
    )


def _learned(world: World, subject: Subject, fact: Fact) -> Learned:
    if not fact.given:
        return Learned(subject.id, fact.key, subject.name, subjects.reading(world, fact.text, subject.hex))
    blocks = paragraphs.blocks(world, fact)
    text = "".join(span.text for span in prose.flattened(blocks))
    return Learned(subject.id, fact.key, subject.name, text, fact.known, tuple(blocks))


def roll(made: Roll) -> str:
    """One roll in a few words: "Age d6: 4, historical"."""
    name = f"{made.name}, {made.where}" if made.where else made.name
    if made.options:
        return f"{name}: {made.text}" + (" (chosen)" if made.how == "picked" else "")
    number = "picked" if made.how == "picked" else str(made.total)
    if len(made.faces) > 1 or (made.faces and made.faces[0] != made.total):
        number += f" [{' '.join(map(str, made.faces[:30]))}{' …' * (len(made.faces) > 30)}]"
    return f"{name} {made.die}: {number}" + (f", {made.text}" if made.table or made.how == "picked" else "")


def _sentence(kind: str, text: str) -> str:
    return text if kind == "note" else words.sentence(text)


def _finding(part: Finding, found: list[tuple[str, str]]) -> str:
    if not found:
        return "Nothing of note."
    kinds = [kind for kind, _ in found]
    if kinds == ["clue", "find"]:
        what = f"{found[0][1].removesuffix(', pointing to a find')}, and there {found[1][1]}"
    else:
        what = "; ".join(text for _, text in found)
    label = {"clue": "a clue: ", "find": "a find: ", "secret": "a secret: "}.get(kinds[0], "")
    what = what if what.startswith("a secret") else label + what
    if not part.lead:
        return words.sentence(what)
    lead = f"The {part.lead} {'lead' if part.lead.endswith('remains') else 'leads'} to"
    if part.way:
        return f"{words.sentence(f'{lead} {part.way}')} {words.sentence(what)}"
    return words.sentence(f"{lead} {subjects.in_sentence(what)}")


def _opening(text: str) -> str:
    """What stands for a place that has only a description, as many in an imported key do."""
    if len(text) <= _OPENING:
        return text
    plain = " ".join(text[: 2 * _OPENING].replace("[[", "").replace("]]", "").split())
    return f"{plain[: _OPENING // 2].rsplit(' ', 1)[0].rstrip('.,;:')}…"


def _site(site: Sighting) -> str:
    noun = f"{site.name} lair" if site.category == "lair" and site.name in _CREATURES else site.name
    if site.name == site.category and site.name in ("religious", "underworld"):
        noun = f"{site.name} site"
    condition = site.condition or ""
    if condition == "foundations only":
        text = f"the foundations of {words.with_article(noun)}"
    elif condition.startswith("in "):
        text = f"{words.with_article(noun)} {condition}"
    else:
        text = words.with_article(f"{condition} {noun}".strip())
    if site.occupiers:
        occupiers = words.with_article(site.occupiers) if site.occupiers in _ONE_OF_A_KIND else site.occupiers
        status = site.status or "occupied"
        return f"{text}, {status if status.endswith('occupied') else f'{status}, and occupied'} by {occupiers}"
    return f"{text}, {site.status}" if site.status else text


def _water(water: Sighting) -> str:
    text = words.with_article(water.name)
    size = words.counted(water.oxgangs, "oxgang") if isinstance(water.oxgangs, int) else ""
    if water.body not in ("creek", "river"):
        return f"{text} covering {size}" if size else text
    if water.direction:
        text += f" running {water.direction}" + (f" for {size}" if size else "")
    return f"{text}, with {words.with_article(water.crossing) if water.crossing else 'no crossing'} here"


def _secret(secret: Sighting) -> str:
    dangers = []
    if secret.guard:
        dangers.append("no guard" if secret.guard == "none" else f"{secret.guard} on guard")
    if secret.trap in ("magical", "mundane"):
        dangers.append(f"a {secret.trap} trap")
    elif secret.trap:
        dangers.append("no trap" if secret.trap == "none" else f"a trap ({secret.trap})")
    name = words.with_article(secret.name)
    return f"{name}, with {words.listing(dangers)}" if dangers else name


def _item(item: Item, type: str) -> str:
    unit = "dose" if type != "supply" else "Turn" if item.what == "fuel" else "meal"
    return f"{words.counted(item.amount, unit)} of {item.what}"
