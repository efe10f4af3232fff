"""Looking after a campaign: checking it, and going back to a backup."""

import os
import re
from pathlib import Path

import click

from oxgang import words
from oxgang.campaign.care import restoring
from oxgang.campaign.care.check import check_campaign
from oxgang.cli import common, show
from oxgang.errors import Refusal


@click.command()
@common.campaign_option
@common.json_option
def check(file: str | None, as_json: bool) -> None:
    """Read the whole campaign, to see that it is sound.

    Changes nothing. Exits with 1 if it finds a fault, and with 2 if the file does not open at all.

    \b
    Example:
      oxgang check -c marches
    """
    campaign = common.open_campaign(file)
    with common.progress_bar("Checking") as progress:
        report = check_campaign(campaign, progress)
    if as_json:
        show.as_json(report)
    elif report.faults:
        show.say(f"{campaign.path.name} is damaged.", bold=True)
        for fault in report.faults:
            show.say(f"  {fault}")
        show.say("Nothing was changed. To go back to a backup, list them with: oxgang backups")
    else:
        show.say(f"{campaign.path.name} is sound: its map, its log and every step of undo.")
    if report.faults:
        click.get_current_context().exit(1)


@click.command()
@click.option("--restore", metavar="BACKUP", help="Go back to a backup, by its number in the list or its file name.")
@click.option("--now", "label", metavar="[LABEL]", is_flag=False, flag_value="", help="Take one now, to keep for good.")
@common.campaign_option
@common.json_option
def backups(restore: str | None, label: str | None, file: str | None, as_json: bool) -> None:
    """List a campaign's backups, take one, or restore one.

    What a restore replaces is kept as a backup too. It works when the campaign is damaged or deleted.

    \b
    Examples:
      oxgang backups
      oxgang backups --now "before the dragon"
      oxgang backups --restore 2
    """
    path = _campaign_or_its_place(file)
    if label is not None:
        if restore is not None:
            raise Refusal("Give --now or --restore, not both. A restore keeps what it replaces in any case.")
        taken = restoring.back_up(path, label)
        if as_json:
            show.as_json(taken)
        else:
            show.say(f"Backed up as {restoring.folder(path) / taken.name}.")
        return
    listed = restoring.listed(path)
    none = f"{path.name} has no backups yet. One is taken before each day's first change."
    if restore is not None:
        if not listed:
            raise Refusal(none)
        restored = restoring.restore(path, _name(restore, listed))
        if as_json:
            show.as_json(restored)
        else:
            show.say(restored.text)
    elif as_json:
        show.as_json({"folder": str(restoring.folder(path)), "backups": listed})
    elif not listed:
        show.say(none)
    else:
        show.say(f"Backups in {restoring.folder(path)}, newest first:", bold=True)
        for number, backup in enumerate(listed, 1):
            why = "as you asked" if backup.reason == "asked" else f"before {backup.before}"
            show.say(f"{number:>3}. {restoring.spelt(backup.taken)}, {backup.label or why}: {backup.holds}")
            if backup.summary:
                show.say(f"     {backup.summary}")
        show.say("Restore one by adding: --restore NUMBER")


def _campaign_or_its_place(file: str | None) -> Path:
    """A campaign that has been deleted is still known by its folder of backups."""
    if not (file or os.environ.get("OXGANG_CAMPAIGN") or common.campaigns_here()):
        orphans = list(Path().glob("*.oxgang.backups"))
        file = orphans[0].stem if len(orphans) == 1 else None
    named = common.campaign_path(file)
    for path in (named, Path(f"{named}.oxgang"), Path(str(named).removesuffix(".backups"))):
        if os.path.isfile(path) or os.path.isdir(restoring.folder(path)):  # noqa: PTH112, PTH113
            return path
    raise Refusal(f"There is no campaign at {named}, and there are no backups of one. Check the name.")


def _name(typed: str, listed: list[restoring.Backup]) -> str:
    if number := re.fullmatch(r"#?(-?[0-9]+)\.?", typed.strip()):
        return listed[words.whole(number[1], "the backup's number", 1, len(listed)) - 1].name
    return f"{Path(typed.strip()).name.removesuffix('.oxgang')}.oxgang"
