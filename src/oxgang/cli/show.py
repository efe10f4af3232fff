"""Results for people, and for programs."""

from collections.abc import Container, Sequence
from typing import Any

import click
import msgspec

from oxgang import markdown, words
from oxgang.campaign import wording
from oxgang.campaign.commands import Command
from oxgang.campaign.commands.base import Offer
from oxgang.campaign.entry import Entry
from oxgang.campaign.sighting import Sighting
from oxgang.campaign.views.players import JournalEntry, KnownHex
from oxgang.campaign.views.referee import HexView
from oxgang.campaign.views.status import GroupStatus, Status
from oxgang.dice.source import Roll
from oxgang.grid.grid import Grid
from oxgang.rules.audience import Audience
from oxgang.world import clock
from oxgang.world.things import Thing, Water

_RECEIPTS = {
    "key": "Keyed. It stays out of sight until the party finds it.",
    "stock": "Stocked. What was rolled stays out of sight until each hex is surveyed.",
    "paint": "Painted. It shows wherever the party has seen the land.",
    "draw": "Done. It shows wherever the party has seen the land.",
    "name": "Done. A name shows once the party has been to the hex.",
    "edit": "Edited.",
    "reroll-thing": "Changed. What the party knows of it is in its hex.",
    "remove": "Removed.",
    "show": "Shown.",
    "hide": "Hidden.",
    "flesh": "Done. Details come out as the party finds them.",
}


def number_as(grid: Grid, labels: Container[str]) -> None:
    """For the rest of this command, print hexes as `grid` shows them."""
    click.get_current_context().meta["numbering"] = grid, labels


def written(text: str) -> str:
    context = click.get_current_context(silent=True)
    grid, labels = context.meta["numbering"] if context and "numbering" in context.meta else (Grid(), ())
    return grid.written(text, labels)


def say(text: str = "", *, bold: bool = False, dim: bool = False, colour: str | None = None) -> None:
    """Print text that may be a user's, with nothing in it that could steer the terminal."""
    click.secho(written(words.printable(text)), bold=bold or None, dim=dim or None, fg=colour)


def tell(text: str, *, bold: bool = False, colour: str | None = None) -> None:
    """As `say`, for what someone wrote of the game, whose links cannot be followed here."""
    say(markdown.unlinked(text), bold=bold, colour=colour)


def as_json(value: object) -> None:
    import json

    click.echo(json.dumps(msgspec.to_builtins(value)))


def result(entry: Entry | JournalEntry, now: Status[Any] | None = None) -> None:
    """With the state of play `now`, also the ground underfoot and what there is to do next."""
    tell(entry.text, bold=True)
    _details(entry)
    if entry.group:
        took = f"{clock.brief(entry.minutes)}. " if entry.minutes else ""
        clues = f" {words.counted(entry.clues, 'clue')} in hand." if entry.clues else ""
        groups = now.groups if now else []
        actor = next((group for group in groups if group.name == entry.group), None)
        who = f"{words.capital(entry.group)}: day" if len(groups) > 1 else "Day"
        sky = f"{actor.weather}{' night' * actor.night}, " if actor else ""
        ground = f" ({actor.here.terrain})" if actor and actor.here.terrain else ""
        say(f"{took}{who} {entry.day}, {entry.hour:02}:{entry.minute:02}, {sky}in {entry.hex}{ground}.{clues}")
        if actor and entry.action in ("explore", "move", "place"):
            _next_steps(entry, actor, split=len(groups) > 1)


def receipt(entry: Entry, command: Command | None, writer: Audience) -> str:
    """What to say of the referee's work to someone who may see only what the party knows."""
    if entry.action == "note" and not getattr(command, "public", True):
        unseen = "Saved a private note, which solo play does not show. To keep one in view, add --public."
        return writer.secret("Saved a private note.", unseen)
    return entry.text if entry.action in ("note", "rules", "grow") else _RECEIPTS.get(entry.action, "Done.")


def log(entries: Sequence[Entry | JournalEntry]) -> None:
    if not entries:
        say("Nothing has happened yet.")
    for entry in entries:
        number = f"#{entry.number} " if isinstance(entry, Entry) else ""
        who = f", {entry.group} in {entry.hex}" if entry.group else ""
        gone = " (replaced by the next)" if isinstance(entry, Entry) and entry.replaced else ""
        say(f"{number}Day {entry.day}, {entry.hour:02}:{entry.minute:02}{who}: {entry.action}{gone}")
        tell(f"  {entry.text}", bold=not gone)
        _details(entry)


def rolls(made: Sequence[Roll]) -> None:
    for number, roll in enumerate(made, 1):
        say(f"  {number}. {wording.roll(roll)}", dim=True)


def hex(view: HexView | KnownHex) -> None:
    state = wording.acquaintance(seen=view.seen, visited=view.visited, surveyed=view.surveyed)
    if isinstance(view, HexView):
        state += ", stocked" * view.stocked + ", hidden from the players" * view.veiled
    say(f"{written(view.hex)} {', '.join(filter(None, (view.name, view.terrain, state)))}", bold=True)
    for thing in view.found:
        _thing(thing, "")
    for lead in view.leads:
        _thing(lead, f"Lead {lead.id}: ")
    for note in view.notes:
        _thing(note, "Note: ")
    if view.clues:
        say(f"  {words.counted(view.clues, 'clue')} gathered.")


def status(now: Status[Any]) -> None:
    for index, group in enumerate(now.groups):
        if index:
            say()
        turn = "  (next)" if group.next and len(now.groups) > 1 else ""
        light = "night" if group.night else "day"
        say(f"{words.capital(group.name)}: {group.when.lower()}, {group.weather} {light}{turn}", bold=True)
        if group.date:
            say(f"  {group.date}")
        if group.members:
            say(f"  Members: {', '.join(group.members)}")
        if group.pack:
            say(f"  Pack: {', '.join(f'{amount} {what}' for what, amount in group.pack.items())}")
        if group.going:
            say(f"  Going {group.going}.")
        hex(group.here)
        if group.follows:
            say(f"  Exploring follows lead {group.follows}.")
        varies = len({near.lost_on for near in group.neighbours if near.minutes}) > 1
        risk = f"lost on {group.lost_on}" if group.lost_on else "no chance of getting lost"
        say("Ways out:" if varies else f"Ways out ({risk}):")
        width = max((len(near.terrain or "unseen") for near in group.neighbours), default=0)
        for near in group.neighbours:
            hours = near.price + f", lost on {near.lost_on}" * bool(varies and near.lost_on)
            say(f"  {near.direction.upper():<2}  {near.hex}  {near.terrain or 'unseen':<{width}}  {hours}")
        _offers(group.offers)


def _offers(offers: Sequence[Offer]) -> None:
    priced = [offer for offer in offers if offer.command and offer.price]
    if priced:
        say("To do here:")
    for offer in priced:
        what = f"{offer.label} ({offer.detail})" if offer.detail else offer.label
        odds = f" {words.sentence(offer.odds)}" if offer.odds else ""
        say(f"  {what}: {offer.price}{', ending after dark' * offer.after_dark}.{odds}")


def _next_steps(entry: Entry | JournalEntry, actor: GroupStatus[Any], *, split: bool) -> None:
    name = f'"{actor.name}"' if " " in actor.name else actor.name
    group = f" --group {name}" if split else ""
    for lead in actor.here.leads[-5:]:
        named = "" if lead.id == actor.follows else f" --lead {lead.id}"
        say(f"Lead {lead.id}, the {getattr(lead, 'name', '') or 'trail'}: oxgang explore{named}{group}", colour="cyan")
    if any(thing.kind == "secret" for thing in entry.found):
        say(f"The party learns its guard and trap by going in: oxgang go-in{group}", colour="cyan")


def _details(entry: Entry | JournalEntry) -> None:
    if entry.rerolled:
        say(f"  ({entry.rerolled})")
    for thing in entry.found:
        if wording.more(thing):
            tell(f"  {thing.text}")
        if isinstance(thing, Water) and len(thing.course) > 1:
            course = (f"{part.hex} ({part.crossing})" if part.crossing else part.hex for part in thing.course)
            say(f"  Course: {', '.join(course)}")
    for fact in entry.learned:
        mark, colour = ("", None) if fact.known else (f" [hidden: {fact.key}]", "magenta")
        whose = "" if fact.text.startswith(fact.name) else f"{fact.name}: "
        tell(f"  {whose}{fact.text}{mark}", colour=colour)
    if len(entry.route) > 1:
        say(f"  By way of {' '.join(entry.route)}")
    for noticed in entry.noticed:
        tell(f"  In {noticed.hex}: {wording.in_full(noticed.thing)}")
    for met in entry.encounters:
        hidden = "" if isinstance(met.thing, Sighting) or met.thing.known else f" [hidden: {met.hex} {met.thing.id}]"
        tell(f"  {getattr(met.thing, 'name', '') or 'Encounter'}: {met.thing.sentence}{hidden}", colour="magenta")
    if isinstance(entry, Entry) and entry.roll_count > 60:
        say(f"  {entry.roll_count:,} rolls: oxgang log --entry {entry.number} lists them.", dim=True)
    else:
        rolls(entry.rolls)
    for event in entry.events:
        tell(f"  Falls due: {event.text}{'' if event.public else f' [hidden: {event.id}]'}", colour="magenta")
    for warning in entry.warnings:
        say(f"  Warning: {warning}", colour="yellow")


def _thing(thing: Thing | Sighting, prefix: str) -> None:
    state = ""
    if not isinstance(thing, Sighting):
        prefix = prefix if prefix.startswith("Lead") else f"{thing.id}. {prefix}"
        audience = "public" if thing.known else "private"
        state = audience if thing.kind == "note" else wording.secrecy(thing)
    tell(f"  {prefix}{thing.sentence}{f' [{state}]' if state else ''}")
    if wording.more(thing):
        tell(f"     {thing.text}")
