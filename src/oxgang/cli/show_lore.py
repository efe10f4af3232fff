"""Subjects for people to read."""

from collections.abc import Sequence

from oxgang import words
from oxgang.campaign.views.lore import Brief, FactView, Lore
from oxgang.cli.show import say


def subjects(found: Sequence[Lore]) -> None:
    for index, one in enumerate(found):
        if index:
            say()
        subject(one)


def subject(one: Lore, indent: str = "") -> None:
    """What the players do not know is in magenta, and says so."""
    ring = f"somewhere in {' '.join(one.ring)}{', settled' * bool(one.settled)}" if one.ring else one.hex
    kind = f"room {one.number}" if one.number else one.kind
    say(f"{indent}{one.name} ({', '.join(filter(None, (kind, ring)))}){'' if one.known else ' [hidden]'}", bold=True)
    for fact in (fact for fact in one.facts if not (indent and fact.key == "home")):
        sort = f"on {fact.given}" if fact.given else fact.sort
        label = sort if fact.key == sort else f"{sort}, {fact.key}"
        mark = "" if fact.known or not one.known else " [hidden]"
        say(f"{indent}  {words.capital(label)}: {fact.text}{mark}", colour=None if fact.known else "magenta")


def details(one: Lore, belonging: Sequence[Lore]) -> None:
    """A subject, and the people, creatures and rooms that are there."""
    say()
    subject(one)
    for other in belonging:
        if other.hex == one.hex and not other.ring:
            subject(other, "  ")


def elsewhere(said: Sequence[Lore]) -> None:
    if said:
        say("\nSaid elsewhere", bold=True)
    for one in said:
        subject(one, "  ")


def brief(page: Brief) -> None:
    if page.premise is None:
        say("This campaign is no sandbox, so it has no brief. Make it one with: oxgang sandbox")
        return
    say(page.premise.name, bold=True)
    for fact in page.premise.facts:
        say(_run_on([fact]))
    sections = {
        "Home": [page.home] if page.home else [],
        "Rumours": page.rumours,
        "Factions": page.factions,
        "Villages" if page.home else "Settlements": page.villages,
        "Dungeons": page.dungeons,
        "Lairs": page.lairs,
    }
    for title, listed in sections.items():
        if listed:
            say(f"\n{title}", bold=True)
        for one in listed:
            facts = one.facts if title in ("Home", "Rumours", "Factions") else one.gist()
            place = "heard" if one.ring and one.known else "not yet heard" if one.ring else one.hex
            say(f"  {one.name}{f' ({place})' if place else ''}: {_run_on(facts)}")


def _run_on(facts: Sequence[FactView]) -> str:
    return " ".join(f"[Secret: {fact.text}]" if fact.sort == "secret" else fact.text for fact in facts)
