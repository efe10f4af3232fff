"""The options that commands share, and the steps from them to a campaign and a result."""

import functools
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import click
from msgspec.structs import replace

from oxgang import words
from oxgang.campaign import reroll
from oxgang.campaign.campaign import Campaign, Options
from oxgang.campaign.commands import Command
from oxgang.campaign.entry import Entry
from oxgang.campaign.views.inside import Inside, inside
from oxgang.cli import show
from oxgang.dice.notation import parse_faces
from oxgang.errors import NeedDie, Refusal
from oxgang.rules.scene import Progress
from oxgang.world.subject import PRINTED

_KEPT = "What was undone can no longer be redone here. One of the campaign's backups keeps it: restore that and redo."
T = TypeVar("T")
Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

campaign_option = click.option(
    "-c",
    "--campaign",
    "file",
    metavar="FILE",
    help="The campaign. Default: OXGANG_CAMPAIGN, or the only one in this folder.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
players_option = click.option("--players", is_flag=True, help="Print only what the players know.")


def _group_option(*, hidden: bool) -> Decorator:
    return click.option("-g", "--group", metavar="NAME", hidden=hidden, help="Which group, if the party is split.")


def _dice_options(*, hidden: bool) -> tuple[Decorator, Decorator, Decorator]:
    option = functools.partial(click.option, hidden=hidden)
    return (
        option("-d", "--dice", metavar="1,4,3", multiple=True, help="Dice rolled at the table, in order."),
        option("--ask", is_flag=True, help="Ask for each die by name."),
        option("--choose", metavar="WORD", multiple=True, help="Settle choices: ford, road, food, honey…"),
    )


group_option = _group_option(hidden=False)
dice_option, ask_option, choose_option = _dice_options(hidden=False)


def campaign_path(file: str | None) -> Path:
    if named := file or os.environ.get("OXGANG_CAMPAIGN"):
        bare, suffixed = Path(named), Path(f"{named}.oxgang")
        return suffixed if not os.path.isfile(bare) and os.path.isfile(suffixed) else bare  # noqa: PTH113
    here = campaigns_here()
    if not here:
        raise Refusal("There is no campaign in this folder. Name one with -c FILE, or make one with: oxgang new NAME")
    if len(here) > 1:
        raise Refusal(
            f"This folder has several campaigns. Choose with -c: {words.listing([p.name for p in here], 'or')}."
        )
    return here[0]


def campaigns_here() -> list[Path]:
    return sorted(path for path in Path().glob("*.oxgang") if path.is_file() and not path.name.startswith("."))


def open_campaign(file: str | None) -> Campaign:
    """The campaign, closed when the command ends."""
    context = click.get_current_context()
    campaign = context.with_resource(Campaign.open(campaign_path(file)))
    held = Inside(campaign)
    context.call_on_close(lambda: click.echo(_KEPT, err=True) if held.discarded else None)
    return campaign


def open_if_any(file: str | None) -> Campaign | None:
    """For commands that work by the built-in rules when no one campaign is named or at hand."""
    return open_campaign(file) if file or os.environ.get("OXGANG_CAMPAIGN") or len(campaigns_here()) == 1 else None


class Request:
    """One command's campaign, and how its user asked to be answered."""

    def __init__(self, file: str | None, as_json: bool, players: bool, group: str | None) -> None:
        self.campaign = open_campaign(file)
        self.as_json = as_json
        self.players = players
        self.view = self.campaign.view(players=players)
        self.audience = self.view.audience
        with inside(self.campaign) as held:
            if (grid := held.world.grid).numbering != "0101":
                show.number_as(grid, set(held.labels()))
        self.group = group
        self.dice: Sequence[str] = ()
        self.ask = False
        self.choose: Sequence[str] = ()

    def do(self, command: Command) -> None:
        self.play(lambda options: self.campaign.do(command, **options), command)

    def play(self, action: Callable[[Options], Entry], command: Command | None = None) -> None:
        with inside(self.campaign) as held:
            revision, undone = held.revision if self.ask else None, held.undone_rolls()
        with progress_bar("Working") as progress:
            shared = Options(
                choose=self.choose, asked=self.ask, players=self.players, revision=revision, progress=progress
            )
            entry = with_dice(lambda faces, ask: action({**shared, "dice": faces, "ask": ask}), self.dice, self.ask)
        told = self.view.told(entry)
        if not entry.public:
            receipt = show.receipt(entry, command, self.campaign.view().audience)
            told = self.audience.secret(entry, replace(told, text=receipt))
        self.answer(told, lambda _: show.result(told, self.view.status(offers=False) if entry.group else None))
        if command and not self.as_json and reroll.same_dice(entry, undone, self.audience):
            show.say(
                "Undo does not change the dice, so these are the same. For new ones: oxgang reroll 1", colour="cyan"
            )
        met = [thing.subject for thing in (*told.found, *(one.thing for one in told.noticed)) if thing.subject]
        if not self.as_json and entry.action != "go-in":
            # A book's paragraphs come with the entry, each in its turn.
            met = [id for id in met if self.view.subject(id).role != PRINTED]
            self.show_details(met + self.audience.secret([entry.subject] if entry.subject else [], []))

    def show_details(self, ids: Sequence[str]) -> None:
        from oxgang.cli import show_lore

        for id in dict.fromkeys(ids):
            show_lore.details(self.view.subject(id), self.view.belonging(id))

    def secret(self, value: T, instead: T) -> T:
        """`value` if the referee asked, and is still there: undo may have brought solo play back."""
        return self.audience.secret(self.campaign.view().audience.secret(value, instead), instead)

    def answer(self, value: T, for_people: Callable[[T], None]) -> None:
        if self.as_json:
            show.as_json(value)
        else:
            for_people(value)


def look(function: Callable[..., None], *, by_group: bool = True) -> Callable[..., None]:
    """Give a command the options of a look, and a Request as its first argument.

    Scripts may pass the shared options to any command, but its help lists only those that do something there.
    """

    @functools.wraps(function)
    def command(file: str | None, as_json: bool, players: bool, group: str | None, **own: Any) -> None:
        function(Request(file, as_json, players, group), **own)

    return with_options(command, campaign_option, _group_option(hidden=not by_group), players_option, json_option)


def action(function: Callable[..., None], *, by_group: bool = True, rolls: bool = True) -> Callable[..., None]:
    """As `look`, with the options for dice."""

    @functools.wraps(function)
    def command(request: Request, dice: Sequence[str], ask: bool, choose: Sequence[str], **own: Any) -> None:
        request.dice, request.ask, request.choose = dice, ask, choose
        function(request, **own)

    return look(with_options(command, *_dice_options(hidden=not rolls)), by_group=by_group)


party_look = functools.partial(look, by_group=False)
group_change = functools.partial(action, rolls=False)
map_change = functools.partial(action, by_group=False, rolls=False)
referee_roll = functools.partial(action, by_group=False)


def with_dice(attempt: Callable[[list[int], bool], T], typed: Sequence[str], ask: bool) -> T:
    """Try with the faces so far, asking for one more each time that they run out."""
    faces = parse_faces(" ".join(typed), signed=True)
    while True:
        try:
            return attempt(faces, ask)
        except NeedDie as need:
            face = _prompt(need)
            faces, ask = ([*faces, face], True) if face is not None else (faces, False)


def pairs(typed: Sequence[str], example: str) -> dict[str, str]:
    """KEY=VALUE arguments."""
    for pair in typed:
        if "=" not in pair:
            raise Refusal(f"{words.quoted(pair)} needs a name, an equals sign and a value, as in {example}.")
    return {key.strip(): value for key, _, value in (pair.partition("=") for pair in typed)}


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    """A bar on standard error, drawn only on a terminal and only once there is long work to report.

    The server, which runs exports by the command line, reads their progress from the file OXGANG_PROGRESS.
    """
    with ExitStack() as stack:
        started: list[Any] = []

        def report(done: int, total: int) -> None:
            if told := os.environ.get("OXGANG_PROGRESS"):
                with suppress(OSError):
                    Path(told).write_text(f"{done} of {total}.", encoding="ascii")
            if not started and done < total and sys.stderr.isatty():
                from rich.console import Console
                from rich.progress import Progress as Bar

                bar = stack.enter_context(Bar(console=Console(stderr=True), transient=True))
                started.extend((bar, bar.add_task(title)))
            if started:
                started[0].update(started[1], completed=done, total=total)

        yield report


def with_options(function: Callable[..., None], *options: Decorator) -> Callable[..., None]:
    for option in reversed(options):
        function = option(function)
    return function


def _prompt(need: NeedDie) -> int | None:
    """The face that the user rolled, or None to have the rest rolled for them."""
    while True:
        click.echo(f"{words.printable(str(need))} (Enter rolls the rest) > ", nl=False, err=True)
        if not (line := sys.stdin.readline()):
            raise Refusal(f"\nNo face was given for {need}, so nothing was done. Type each die, or leave out --ask.")
        if not line.strip():
            return None
        try:
            typed = line.strip()
            if need.fate:
                return words.whole({"+": 1, "-": -1}.get(typed, typed.lstrip("+")), "the face", -1, 1)
            return words.whole(
                need.sides if need.sides in (10, 100) and not typed.strip("0") else typed, "the face", 1, need.sides
            )
        except Refusal as refusal:
            click.echo(str(refusal), err=True)
