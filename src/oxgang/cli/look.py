"""Commands that only look."""

import click
from msgspec.structs import replace

from oxgang import words
from oxgang.campaign.views.status import Route
from oxgang.campaign.views.view import Match
from oxgang.cli import show
from oxgang.cli.common import Request, look, party_look
from oxgang.errors import Refusal
from oxgang.markdown import unlinked


@click.command()
@look
def status(request: Request) -> None:
    """Show the time, the weather, this hex and the ways out of it.

    \b
    Example:
      oxgang status --players
    """
    now = request.view.status()
    if request.group is not None:
        name = words.match(request.group, (group.name for group in now.groups), "group")
        now = replace(now, groups=[group for group in now.groups if group.name == name])
    request.answer(now, show.status)


@click.command()
@party_look
@click.argument("label", metavar="HEX")
def hex(request: Request, label: str) -> None:
    """Show all that a hex holds.

    \b
    Example:
      oxgang hex 0505
    """
    request.answer(request.view.hex(label), show.hex)
    if not request.as_json:
        from oxgang.cli import show_lore

        places = (one for one in request.view.lore(hex=label) if one.facts)
        places = (one for one in places if one.role in ("site", "secret") or any(fact.given for fact in one.facts))
        request.show_details([one.id for one in places])
        show_lore.elsewhere(request.view.said_of(label))


@click.command()
@party_look
@click.option("-n", "--last", type=click.IntRange(1), help="How many entries. Default: 20, or all with --json.")
@click.option("--all", "everything", is_flag=True, help="Every entry.")
@click.option("--hex", "label", metavar="HEX", help="Only what happened in this hex.")
@click.option("--entry", "number", type=int, help="One entry, with every roll.")
def log(request: Request, last: int | None, everything: bool, label: str | None, number: int | None) -> None:
    """Show what has happened, with every die.

    \b
    Examples:
      oxgang log
      oxgang log --hex 0505
    """
    if number is not None:
        request.audience.referee_only(Refusal("Entries are numbered only for the referee. Leave out --entry."))
        entry = request.campaign.entry(number)
        request.answer({"entries": [entry]}, lambda _: show.log([replace(entry, roll_count=0)]))
        return
    entries = request.view.log(last or (None if everything or request.as_json else 20), hex=label)
    request.answer({"entries": entries}, lambda _: show.log(entries))


@click.command()
@look
@click.argument("to", metavar="DIRECTION|HEX")
@click.option("--force", is_flag=True, help="Cross open water.")
@click.option("--camp", is_flag=True, help="Camp each dusk, and quote the chances too.")
def route(request: Request, to: str, force: bool, camp: bool) -> None:
    """Show the way to a hex and its price, without going.

    \b
    Example:
      oxgang route 0912
    """
    way = request.view.route(to, group=request.group, force=force, camp=camp)
    request.answer(way, _quote)


def _quote(way: Route) -> None:
    show.say(f"{' '.join(way.hexes)}\n{way.text}.")
    if way.lost is not None:
        from oxgang.rules.odds.charts import percent

        meeting = f", and of an encounter {percent(way.encounter)}" if way.encounter else ""
        hoped = ", if the unseen land is easy" * way.unseen
        show.say(f"The chance of getting lost is {percent(way.lost)}{meeting}{hoped}.")


@click.command()
@party_look
@click.argument("text", nargs=-1, required=True)
def find(request: Request, text: tuple[str, ...]) -> None:
    """Find words in the journal, the log, the lore and the map, best first. Part of a word is enough.

    \b
    Example:
      oxgang find hermit
    """
    matches = request.view.search(" ".join(text))
    lines = "\n".join(map(matched, matches))
    request.answer({"matches": matches}, lambda _: show.say(lines or "Nothing has those words."))


def matched(match: Match) -> str:
    source = f"Day {match.day}, {match.name or match.kind}" if match.day else match.name * (match.name != match.text)
    return f"{match.hex or '-':4}  {f'{source}: ' * bool(source)}{unlinked(match.text)}"
