"""A premise is a trail: a lead at home, a place where that leads on, and a place that holds the answer."""

from collections.abc import Iterator

from msgspec.structs import replace

from oxgang.rules.lore import subjects
from oxgang.rules.scene import World
from oxgang.world.subject import LINK, Fact, Sort, Subject

ONWARD = "onward"
"""The key of the fact that points from the lead's place to the answer's."""


def ends_at(world: World, premise: Subject) -> str | None:
    """The hex of the first place or person that its secret names, or else its home's."""
    home = subjects.get(world, premise.cast.get("home", ""))
    return next(_hexes_named(world, premise, "secret"), home.hex if home else None)


def leads_on_at(world: World, premise: Subject) -> str | None:
    """The hex in which to learn where the answer is."""
    return next(_hexes_named(world, premise, "learned", ONWARD), None)


def join_up(world: World, id: str) -> None:
    """Once its row is filled: name the region that the answer is in, and lead there if the row does not."""
    premise = subjects.the(world, id)
    home, end = subjects.get(world, premise.cast.get("home", "")), ends_at(world, premise)
    if home is None or end in (None, home.hex):
        return
    facts, cast = list(premise.facts), dict(premise.cast)
    old, meant = subjects.get(world, cast.get("region", "")), _in_hex(world, end, "region")
    if old and old.role == "region" and meant:
        facts = [replace(fact, text=fact.text.replace(old.link, meant.link)) for fact in facts]
        cast["region"] = meant.id
    leads = [hex for hex in _hexes_named(world, premise, "learned") if hex != home.hex]
    start, answer = _in_hex(world, next(iter(leads), home.hex), "site"), _in_hex(world, end, "site")
    if start and answer and end not in leads and ONWARD not in {fact.key for fact in facts}:
        text = f"What can be found out at {start.link} points to {answer.link}."
        facts.insert(sum(fact.sort != "secret" for fact in facts), Fact(ONWARD, text, "learned", part="premise"))
    subjects.change(world, id, facts=tuple(facts), cast=cast)


def _hexes_named(world: World, premise: Subject, sort: Sort, key: str = "") -> Iterator[str]:
    texts = (fact.text for fact in premise.facts if fact.sort == sort and key in ("", fact.key))
    named = (subjects.get(world, link[1]) for text in texts for link in LINK.finditer(text))
    return (one.hex for one in named if one and one.hex and one.kind != "region")


def _in_hex(world: World, label: str | None, role: str) -> Subject | None:
    return next((one for one in subjects.at(world, label or "") if one.role == role), None)
