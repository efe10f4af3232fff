"""Commands that only look."""

import click
from msgspec.structs import replace

from oxgang import words
from oxgang.cli import show
from oxgang.cli.common import Sitting, look, party_look
from oxgang.errors import Refusal


@click.command()
@look
def status(sitting: Sitting) -> None:
    """Show the time, the weather, this hex and the ways out of it.

    \b
    Example:
      oxgang status --players
    """
    now = sitting.view.status()
    if sitting.group is not None:
        name = words.match(sitting.group, (group.name for group in now.groups), "group")
        now = replace(now, groups=[group for group in now.groups if group.name == name])
    sitting.answer(now, show.status)


@click.command()
@party_look
@click.argument("label", metavar="HEX")
def hex(sitting: Sitting, label: str) -> None:
    """Show all that a hex holds.

    \b
    Example:
      oxgang hex 0505
    """
    sitting.answer(sitting.view.hex(label), show.hex)


@click.command()
@party_look
@click.option("-n", "--last", type=click.IntRange(1), help="How many entries. Default: 20, or all with --json.")
@click.option("--all", "everything", is_flag=True, help="Every entry.")
@click.option("--hex", "label", metavar="HEX", help="Only what happened in this hex.")
@click.option("--entry", "number", type=int, help="One entry, with every roll.")
def log(sitting: Sitting, last: int | None, everything: bool, label: str | None, number: int | None) -> None:
    """Show what has happened, with every die.

    \b
    Examples:
      oxgang log
      oxgang log --hex 0505
    """
    if number is not None:
        if sitting.blind:
            raise Refusal("Entries are numbered only for the referee. Leave out --entry.")
        entry = sitting.campaign.entry(number)
        sitting.answer({"entries": [entry]}, lambda _: show.log([replace(entry, roll_count=0)]))
        return
    entries = sitting.view.log(last or (None if everything or sitting.as_json else 20), hex=label)
    sitting.answer({"entries": entries}, lambda _: show.log(entries))


@click.command()
@look
@click.argument("to", metavar="DIRECTION|HEX")
@click.option("--force", is_flag=True, help="Cross open water.")
def route(sitting: Sitting, to: str, force: bool) -> None:
    """Show the way to a hex and its price, without going.

    \b
    Example:
      oxgang route 0912
    """
    way = sitting.view.route(to, group=sitting.group, force=force)
    sitting.answer(way, lambda _: show.say(f"{' '.join(way.hexes)}\n{way.text}."))


@click.command()
@party_look
@click.argument("text", nargs=-1, required=True)
def find(sitting: Sitting, text: tuple[str, ...]) -> None:
    """Find a place, a lead or a note by its words.

    \b
    Example:
      oxgang find keep
    """
    matches = sitting.view.search(" ".join(text))
    lines = "\n".join(f"{match.hex}  {match.text}" for match in matches)
    sitting.answer({"matches": matches}, lambda _: show.say(lines or "Nothing on the map has those words."))
