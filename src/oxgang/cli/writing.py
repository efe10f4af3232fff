"""The referee's hand on what players write."""

import click

from oxgang import words
from oxgang.cli import show
from oxgang.cli.common import Request, party_look


@click.command()
@party_look
@click.option("--on/--off", "allowed", default=None, help="Let players write from their phones, or stop them.")
@click.option("--remove", "ids", type=int, metavar="NUMBER", multiple=True, help="Remove it. Undo will not restore it.")
@click.option("--hex", "label", metavar="HEX", help="List only what is pinned there.")
def writing(request: Request, allowed: bool | None, ids: tuple[int, ...], label: str | None) -> None:
    """List or remove what players wrote, or turn their writing on or off.

    \b
    Examples:
      oxgang writing
      oxgang writing --on
      oxgang writing --hex 0505
    """
    if label:
        request.view.hex(label)
    removed = request.campaign.remove_writing(*ids) if ids else []
    if allowed is not None:
        request.campaign.allow_writing(allowed)
    written, allowed = request.view.writing(label), request.view.writing_allowed

    def listed(_: object) -> None:
        for one in removed:
            show.tell(f"Removed {one.id}, by {one.author}: {one.text}")
        for one in () if removed else written:
            where = f"at {one.hex}" if one.hex else "in the journal"
            text = one.text.replace("\n", "\n    ")
            show.tell(f"{one.id}. Day {one.day}, {one.hour:02}:{one.minute:02}, {one.author} {where}: {text}")
        state = "Players may write." if allowed else "Writing is off. Turn it on with: oxgang writing --on"
        show.say(f"{words.counted(len(written), 'note')}. {state}")

    request.answer({"allowed": allowed, "writing": written, "removed": removed}, listed)
