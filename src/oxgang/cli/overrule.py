"""The referee's last word."""

from collections.abc import Callable

import click

from oxgang import limits, words
from oxgang.campaign import commands
from oxgang.campaign.entry import NO_BACKUP, Entry
from oxgang.cli import show
from oxgang.cli.common import Request, group_change, map_change, pairs, party_look, referee_roll, with_options
from oxgang.errors import Refusal


@click.command()
@party_look
def undo(request: Request) -> None:
    """Take back the latest entry, whatever it changed.

    \b
    Example:
      oxgang undo
    """
    # Once it is undone, the players' view no longer holds what it found.
    revision = request.campaign.revision
    lived = [request.campaign.players.told(entry) for entry in request.campaign.log(1)]
    entry = request.campaign.undo(revision=request.audience.secret(None, revision))
    _swapped(request, "undone", entry, lived[0].text if lived else "")


@click.command()
@party_look
def redo(request: Request) -> None:
    """Bring back what was last undone.

    \b
    Example:
      oxgang redo
    """
    entry = request.campaign.redo()
    _swapped(request, "redone", entry, request.campaign.players.told(entry).text)


def _of_a_hex(function: Callable[..., None]) -> Callable[..., None]:
    return with_options(
        function,
        click.option("--hex", metavar="HEX", help="Change what this hex holds instead, however long ago it was found."),
        click.option("--id", metavar="ID", help="Which thing in that hex, if there are several."),
    )


def _overrule(request: Request, roll: str, pick: str | None, hex: str | None, id: str | None) -> None:
    if hex is not None:
        request.do(commands.RerollThing(hex, roll, id, pick))
    elif id is not None:
        raise Refusal("--id names a thing in a hex. Give the hex too, with --hex.")
    else:
        request.play(lambda options: request.campaign.reroll(roll, pick, **options))


@click.command()
@referee_roll
@click.argument("roll")
@_of_a_hex
def reroll(request: Request, roll: str, hex: str | None, id: str | None) -> None:
    """Roll one roll of the latest entry again, keeping the rest.

    ROLL is its name or its number, as printed under the result. With --hex, it is site, age, status or occupiers, or
    secret, guard or trap.

    \b
    Examples:
      oxgang reroll age
      oxgang reroll 2 --dice 3,5
      oxgang reroll guard --hex 0505
    """
    _overrule(request, roll, None, hex, id)


@click.command()
@referee_roll
@click.argument("roll")
@click.argument("row", nargs=-1, required=True)
@_of_a_hex
def pick(request: Request, roll: str, row: tuple[str, ...], hex: str | None, id: str | None) -> None:
    """Choose the result of one roll of the latest entry, keeping the rest.

    ROW is a row's words or number, one of a choice's options, or an amount.

    \b
    Examples:
      oxgang pick site tower
      oxgang pick 3 ancient
      oxgang pick occupiers criminals --hex 0505
    """
    _overrule(request, roll, " ".join(row), hex, id)


@click.command()
@map_change
@click.argument("hex")
@click.argument("changes", nargs=-1, required=True, metavar="[ID] FIELD=VALUE...")
def edit(request: Request, hex: str, changes: tuple[str, ...]) -> None:
    """Change a thing in a hex, or the hex itself.

    ID is the letter or number that `oxgang hex` gives, or a word of the thing, such as keep.

    \b
    Fields:
      site     title text name category age condition status occupiers
      water    title text name oxgangs crossing
      road     title text name
      secret   title text name guard trap
      clue     title text name leads_to
      trail    title text
      note, encounter   text
      the hex  surveyed visited stocked clues

    \b
    Examples:
      oxgang edit 0505 a name=tower "title=Crow's Rest" occupiers=smugglers
      oxgang edit 0505 clues=0
    """
    id, fields = (None, changes) if "=" in changes[0] else (changes[0], changes[1:])
    request.do(commands.Edit(hex, pairs(fields, "name=tower"), id))


@click.command()
@map_change
@click.argument("hex")
@click.argument("id")
def remove(request: Request, hex: str, id: str) -> None:
    """Take a thing, lead or note out of a hex.

    ID is the letter or number that `oxgang hex` gives, or a word of the thing, such as keep.

    \b
    Example:
      oxgang remove 0505 a
    """
    request.do(commands.Remove(hex, id))


@click.command()
@group_change
@click.argument("hex", required=False)
@click.option("--day", type=int, help="Set the group's day.")
@click.option("--hour", type=int, help="Set the group's hour, 0 to 23.")
@click.option("--minute", type=int, help="Set the minute of that hour.")
def place(request: Request, hex: str | None, day: int | None, hour: int | None, minute: int | None) -> None:
    """Put a group in a hex or set its clock, with no dice.

    \b
    Example:
      oxgang place 0707 --day 3 --hour 14
    """
    request.do(commands.Place(hex, day, hour, minute, group=request.group))


@click.command()
@group_change
@click.argument("goods", nargs=-1, required=True, metavar="ITEM AMOUNT...")
def pack(request: Request, goods: tuple[str, ...]) -> None:
    """Set what a group carries, or with + and - add and take.

    \b
    Examples:
      oxgang pack food 12 water 12
      oxgang pack fuel -1
    """
    typed = [part.strip() for good in goods for part in good.split("=")]
    if len(typed) % 2:
        raise Refusal("Give each item with its amount, as in: oxgang pack food 6 fuel -1")
    amounts: dict[bool, dict[str, int]] = {False: {}, True: {}}
    for what, amount in zip(typed[::2], typed[1::2], strict=True):
        number = words.whole(amount, f"the amount of {what}", -limits.AMOUNT, limits.AMOUNT)
        amounts[amount.startswith(("+", "-"))][what] = number
    request.do(commands.Pack(amounts[False], amounts[True], group=request.group))


@click.command()
@group_change
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--remove", "leaving", metavar="NAME", multiple=True, help="A member who leaves.")
def members(request: Request, names: tuple[str, ...], leaving: tuple[str, ...]) -> None:
    """Add named members to a group, or remove them.

    \b
    Examples:
      oxgang members Ranger Cleric Mule
      oxgang members --remove Mule
    """
    request.do(commands.Members(names, leaving, group=request.group))


@click.command()
@group_change
@click.argument("name")
def rename(request: Request, name: str) -> None:
    """Give a group a new name.

    \b
    Example:
      oxgang rename "The Lanterns"
    """
    request.do(commands.Rename(name, group=request.group))


def _swapped(request: Request, verb: str, entry: Entry, lived: str) -> None:
    action, text = (entry.action, lived) if entry.public else ("change", "A change to the map or the rules.")
    told: object = {"action": action, "text": text}
    told, text = request.secret((entry, entry.text), (told, text))
    request.answer({verb: told}, lambda _: show.say(f"{words.capital(verb)}: {text}"))
    for warning in entry.warnings:
        if warning.startswith(NO_BACKUP):
            click.echo(words.printable(warning), err=True)
