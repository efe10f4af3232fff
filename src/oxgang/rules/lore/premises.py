"""A premise is a trail: a lead at home, a site where that leads on, and a site that holds the answer.

The last two are in its cast, as "lead" and "answer", so that rewriting its words does not move them.
"""

from msgspec.structs import replace

from oxgang.rules.lore import subjects
from oxgang.rules.scene import World
from oxgang.world.subject import LINK, Fact, Sort, Subject

ONWARD = "onward"
"""The key of the fact that points from the lead's site to the answer's."""


def join_up(world: World, id: str) -> None:
    """Once its row is filled: name the region that the answer is in, and lead there if the row does not."""
    premise = subjects.the(world, id)
    if (home := subjects.get(world, premise.cast.get("home", ""))) is None:
        return
    leads, ends = (_sites_named(world, premise, sort, home) for sort in ("learned", "secret"))
    lead, answer = [*leads, home][0], [*ends, *leads, home][0]
    facts, cast = list(premise.facts), premise.cast | {"lead": lead.id, "answer": answer.id}
    old, meant = subjects.get(world, cast.get("region", "")), _in_hex(world, answer.hex, "region")
    if old and old.role == "region" and meant:
        facts = [replace(fact, text=fact.text.replace(old.link, meant.link)) for fact in facts]
        cast["region"] = meant.id
    if answer not in (*leads, home) and ONWARD not in {fact.key for fact in facts}:
        text = f"What can be found out at {lead.link} points to {answer.link}."
        facts.insert(sum(fact.sort != "secret" for fact in facts), Fact(ONWARD, text, "learned", part="premise"))
    subjects.change(world, id, facts=tuple(facts), cast=cast)


def _sites_named(world: World, premise: Subject, sort: Sort, home: Subject) -> list[Subject]:
    """Those away from home that its facts of one sort name, or at which someone whom they name is found."""
    texts = (fact.text for fact in premise.facts if fact.sort == sort and fact.key != ONWARD)
    named = (subjects.get(world, link[1]) for text in texts for link in LINK.finditer(text))
    hexes = (one.hex for one in named if one and one.kind != "region" and one.hex != home.hex)
    return [site for hex in hexes if (site := _in_hex(world, hex, "site"))]


def _in_hex(world: World, label: str | None, role: str) -> Subject | None:
    return next((one for one in subjects.at(world, label or "") if one.role == role), None)
