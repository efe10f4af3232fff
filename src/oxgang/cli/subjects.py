"""Making subjects, and the referee's last word on them."""

from typing import get_args

import click

from oxgang.campaign import commands
from oxgang.campaign.views.lore import KINDS
from oxgang.cli import show
from oxgang.cli.common import Request, map_change, party_look
from oxgang.world.subject import Sort, SubjectKind

_sort_option = click.option(
    "--sort", type=click.Choice(get_args(Sort), case_sensitive=False), help="When it comes out. Default: learned."
)


@click.command()
@map_change
def sandbox(request: Request) -> None:
    """Make this map a sandbox, leaving your own work as it is.

    \b
    Example:
      oxgang sandbox
    """
    request.do(commands.Sandbox())


@click.command()
@map_change
@click.argument("hexes", nargs=-1, required=True, metavar="HEX...")
@click.option("--radius", type=int, default=0, help="Also the hexes this near.")
def flesh(request: Request, hexes: tuple[str, ...], radius: int) -> None:
    """Give names, people and stories to what hexes hold already.

    \b
    Examples:
      oxgang flesh 0505 0506
      oxgang flesh all
    """
    request.do(commands.Flesh(hexes, radius))


@click.group()
def subject() -> None:
    """Add, change, show or remove a person, place or other subject.

    Name one by its id, its name, or words of its name.

    \b
    Examples:
      oxgang subject add person Wystan --hex 0505
      oxgang subject edit Wystan --name "Old Wystan"
      oxgang subject show Wystan
    """


@subject.command("add")
@map_change
@click.argument("kind", type=click.Choice(KINDS, case_sensitive=False))
@click.argument("name", default="")
@click.option("--hex", "label", metavar="HEX", help="Where it is.")
@click.option("--text", default="", help="What is seen on meeting it.")
@click.option("--known", is_flag=True, help="The players know it already.")
@click.option("--inn", is_flag=True, help="Roll a place as an inn, with its host.")
def add_subject(
    request: Request, kind: SubjectKind, name: str, label: str | None, text: str, known: bool, inn: bool
) -> None:
    """Make one. With no NAME one is rolled, and a person's manner too."""
    request.do(commands.AddSubject(kind, name, label, text, known, inn))


@subject.command("edit")
@map_change
@click.argument("named", metavar="SUBJECT")
@click.option("--name", help="Its new name, everywhere.")
@click.option("--hex", "label", metavar="HEX", help="Where it now is.")
@click.option("--settled/--open", default=None, help="Take a rumour off the leads, or put it back.")
@click.option("--kind", type=click.Choice(("person", "creature", "faction", "place")), help="If you made it.")
def edit_subject(
    request: Request, named: str, name: str | None, label: str | None, settled: bool | None, kind: SubjectKind | None
) -> None:
    """Rename it or move it, or settle a rumour."""
    request.do(commands.EditSubject(named, name, label, settled, kind))


@subject.command("remove")
@map_change
@click.argument("named", metavar="SUBJECT")
def remove_subject(request: Request, named: str) -> None:
    """Remove it. Whatever named it keeps the name as plain words."""
    request.do(commands.RemoveSubject(named))


@subject.command("show")
@map_change
@click.argument("named", metavar="SUBJECT")
@click.argument("key", required=False)
def show_subject(request: Request, named: str, key: str | None) -> None:
    """Show the players the subject, or its fact KEY."""
    request.do(commands.ShowFact(named, key))


@subject.command("hide")
@map_change
@click.argument("named", metavar="SUBJECT")
@click.argument("key", required=False)
def hide_subject(request: Request, named: str, key: str | None) -> None:
    """Take the subject, or its fact KEY, back from the players."""
    request.do(commands.HideFact(named, key))


@click.group()
def fact() -> None:
    """Write, reroll, pick, show or strike out one fact of a subject.

    `oxgang lore` gives each fact's KEY.

    \b
    Examples:
      oxgang fact write Wystan "Owes [[Maud Orrel]] a goat."
      oxgang fact reroll "Tithe Stone" look
      oxgang fact show "Tithe Stone" learned
    """


fact.add_command(show_subject)
fact.add_command(hide_subject)


@fact.command()
@map_change
@click.argument("named", metavar="SUBJECT")
@click.argument("text")
@click.option("--key", help="Rewrite this fact, instead of adding one.")
@_sort_option
def write(request: Request, named: str, text: str, key: str | None, sort: Sort | None) -> None:
    """Add a fact, hidden until shown, or rewrite one."""
    request.do(commands.WriteFact(named, text, key, sort))


@fact.command()
@map_change
@click.argument("named", metavar="SUBJECT")
@click.argument("key")
def strike(request: Request, named: str, key: str) -> None:
    """Strike a fact out."""
    request.do(commands.StrikeFact(named, key))


@fact.command()
@map_change
@click.argument("named", metavar="SUBJECT")
@click.argument("key")
@click.option("--pick", metavar="ROW", help="A row's number or words, from `oxgang fact rows`.")
def reroll(request: Request, named: str, key: str, pick: str | None) -> None:
    """Draw a fact again, with any from the same row. KEY may be "name"."""
    request.do(commands.RerollFact(named, key, pick))


@fact.command()
@party_look
@click.argument("named", metavar="SUBJECT")
@click.argument("key")
def rows(request: Request, named: str, key: str) -> None:
    """List the rows that could be picked for a fact."""
    found = request.view.rows(named, key)
    lines = "\n".join(f"{row.number:>3}{'*' if row.current else '.'} {row.text}" for row in found)
    request.answer({"rows": found}, lambda _: show.say(lines))
