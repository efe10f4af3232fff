"""Making a campaign."""

import re
from pathlib import Path

import click

from oxgang import words
from oxgang.campaign.campaign import Campaign
from oxgang.cli import common, show
from oxgang.errors import Refusal
from oxgang.grid.grid import Grid
from oxgang.rules.house import Value


@click.command()
@click.argument("file")
@click.option("--size", metavar="20x15", help="Columns by rows.")
@click.option("--seed", type=int, help="The same seed and commands give the same campaign.")
@click.option("--terrain", metavar="NAME", help="One terrain throughout, instead of generated land.")
@click.option("--start", metavar="HEX", help="Where the party starts. Default: land near the centre.")
@click.option("--rule", "rules", metavar="KEY=VALUE", multiple=True, help="A house rule; `oxgang rules` lists them.")
@click.option("--solo", is_flag=True, help="Play without a referee, seeing only what the party knows.")
@click.option("--pointy/--flat", default=None, help="Pointy-topped or flat-topped hexes. Default: flat.")
@click.option(
    "--shift",
    type=click.Choice(["odd", "even"], case_sensitive=False),
    help="Which columns sit lower, or which pointy rows sit to the right. Default: even.",
)
@click.option("--row-first", is_flag=True, help="Number hexes row then column.")
@click.option("--first", metavar="HEX", help="The number of the top left hex. Default: 0101.")
@common.players_option
@common.json_option
def new(
    file: str,
    size: str | None,
    seed: int | None,
    terrain: str | None,
    start: str | None,
    rules: tuple[str, ...],
    solo: bool,
    pointy: bool | None,
    shift: str | None,
    row_first: bool,
    first: str | None,
    players: bool,
    as_json: bool,
) -> None:
    """Make a campaign, never over an existing file.

    \b
    Examples:
      oxgang new marches
      oxgang new moors --size 30x20 --seed 7 --rule season=winter
    """
    path = Path(file if Path(file).suffix else f"{file}.oxgang")
    house: dict[str, Value] = {**common.pairs(rules, "turn_hours=2"), **({"solo": True} if solo else {})}
    grid = Grid(bool(pointy), "odd" if shift == "odd" else "even", row_first)
    with common.progress_bar("Raising the land") as progress:
        campaign = Campaign.create(
            path,
            size=_size(size or "20x15"),
            seed=seed,
            terrain=terrain,
            start=start,
            rules=house,
            grid=grid,
            first=grid.cell(grid.parse(first or "0101")),
            progress=progress,
        )
    with campaign:
        blind = players or campaign.solo
        status = campaign.players.status() if blind else campaign.status()
        if as_json:
            show.as_json({"file": str(path), "groups": status.groups} | ({} if blind else {"seed": campaign.seed}))
            return
        show.say(f"Made {path}." if blind else f"Made {path}, from seed {campaign.seed}.")
        show.status(status)


def _size(text: str) -> tuple[int, int]:
    if not (parts := re.fullmatch(r"([0-9]{1,9})\s*(?:[x×*,]|by)\s*([0-9]{1,9})", text.strip().lower())):
        raise Refusal(f"{words.quoted(text)} is not a size. Give columns by rows, as in 20x15.")
    return int(parts[1]), int(parts[2])
