"""Results for people, and for programs."""

import json
from collections.abc import Sequence
from typing import Any

import click
import msgspec

from oxgang import words
from oxgang.campaign import wording
from oxgang.campaign.entry import Entry
from oxgang.campaign.players import JournalEntry, KnownHex
from oxgang.campaign.referee import HexView
from oxgang.campaign.sighting import Sighting
from oxgang.campaign.status import Status
from oxgang.dice.source import Roll
from oxgang.world.things import Secret, Thing, Water

_WAITS_FOR = {
    "": "hidden",
    "sight": "hidden until seen",
    "entry": "hidden until entered",
    "survey": "hidden until surveyed",
    "explore": "hidden until explored",
}


def say(text: str = "", *, bold: bool = False, dim: bool = False, colour: str | None = None) -> None:
    """Print text that may be a user's, with nothing in it that could steer the terminal."""
    click.secho(words.printable(text), bold=bold or None, dim=dim or None, fg=colour)


def as_json(value: object) -> None:
    click.echo(json.dumps(msgspec.to_builtins(value)))


def result(entry: Entry | JournalEntry) -> None:
    say(entry.text, bold=True)
    _details(entry)
    if entry.group:
        took = f"{entry.hours} h. " if entry.hours else ""
        clues = f" {words.counted(entry.clues, 'clue')} in hand." if entry.clues else ""
        say(f"{took}Day {entry.day}, {entry.hour:02}:00, in {entry.hex}.{clues}")


def log(entries: Sequence[Entry | JournalEntry]) -> None:
    if not entries:
        say("Nothing has happened yet.")
    for entry in entries:
        number = f"#{entry.number} " if isinstance(entry, Entry) else ""
        who = f", {entry.group} in {entry.hex}" if entry.group else ""
        gone = " (replaced by the next)" if isinstance(entry, Entry) and entry.replaced else ""
        say(f"{number}Day {entry.day}, {entry.hour:02}:00{who}: {entry.action}{gone}")
        say(f"  {entry.text}", bold=not gone)
        _details(entry)


def rolls(made: Sequence[Roll]) -> None:
    for number, roll in enumerate(made, 1):
        say(f"  {number}. {wording.roll(roll)}", dim=True)


def hex(view: HexView | KnownHex) -> None:
    state = "surveyed" if view.surveyed else "visited" if view.visited else "seen" if view.seen else "unseen"
    if isinstance(view, HexView):
        state += ", stocked" * view.stocked + ", hidden from the players" * view.veiled
    say(f"{view.hex} {', '.join(filter(None, (view.name, view.terrain, state)))}", bold=True)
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
        say(
            f"{words.capital(group.name)}: day {group.day}, {group.hour:02}:00, {group.weather} {light}{turn}",
            bold=True,
        )
        if group.members:
            say(f"  Members: {', '.join(group.members)}")
        if group.pack:
            say(f"  Pack: {', '.join(f'{amount} {what}' for what, amount in group.pack.items())}")
        hex(group.here)
        say(f"Ways out ({f'lost on {group.lost_on}' if group.lost_on else 'no chance of getting lost'}):")
        width = max((len(near.terrain or "unseen") for near in group.neighbours), default=0)
        for near in group.neighbours:
            hours = f"{near.hours} h" if near.hours else "no way on foot" if near.terrain else ""
            say(f"  {near.direction.upper():<2}  {near.hex}  {near.terrain or 'unseen':<{width}}  {hours}")


def _details(entry: Entry | JournalEntry) -> None:
    if isinstance(entry, Entry) and entry.rerolled:
        say(f"  ({entry.rerolled})")
    for thing in entry.found:
        if thing.text:
            say(f"  {thing.text}")
        if isinstance(thing, Water) and len(thing.course) > 1:
            course = (f"{part.hex} ({part.crossing})" if part.crossing else part.hex for part in thing.course)
            say(f"  Course: {', '.join(course)}")
    if len(entry.route) > 1:
        say(f"  By way of {' '.join(entry.route)}")
    for noticed in entry.noticed:
        say(f"  In {noticed.hex}: {noticed.thing.sentence} {noticed.thing.text}".rstrip())
    for met in entry.encounters:
        hidden = "" if isinstance(met.thing, Sighting) or met.thing.known else f" [hidden: {met.hex} {met.thing.id}]"
        say(f"  {getattr(met.thing, 'name', '') or 'Encounter'}: {met.thing.sentence}{hidden}", colour="magenta")
    if isinstance(entry, Entry) and entry.roll_count > 60:
        say(f"  {entry.roll_count:,} rolls: oxgang log --entry {entry.number} lists them.", dim=True)
    else:
        rolls(entry.rolls)
    for warning in entry.warnings:
        say(f"  Warning: {warning}", colour="yellow")


def _thing(thing: Thing | Sighting, prefix: str) -> None:
    state = ""
    if not isinstance(thing, Sighting):
        prefix = prefix if prefix.startswith("Lead") else f"{thing.id}. {prefix}"
        if thing.kind == "note":
            state = "public" if thing.known else "private"
        elif not thing.known:
            state = _WAITS_FOR[thing.reveal]
        elif isinstance(thing, Secret):
            unknown = ["guard"] * (not thing.guard_known) + ["trap"] * (not thing.trap_known)
            state = f"{words.listing(unknown)} hidden" if unknown else ""
    say(f"  {prefix}{thing.sentence}{f' [{state}]' if state else ''}")
    if thing.text and thing.kind not in ("note", "encounter"):
        say(f"     {thing.text}")
