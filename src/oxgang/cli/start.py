"""Making a campaign."""

import re
from pathlib import Path
from typing import Any

import click

from oxgang import limits, words
from oxgang.campaign.campaign import Campaign
from oxgang.cli import common, show
from oxgang.cli.importing import map_options, show_report
from oxgang.errors import Refusal
from oxgang.formats.maps import MapOptions, MapReport, create_from_map
from oxgang.formats.text import read_file
from oxgang.grid.grid import Grid
from oxgang.progress import told_to
from oxgang.rules.house import Value
from oxgang.rules.rulebook import Ruleset


@click.command()
@click.argument("file")
@click.option("--sandbox", is_flag=True, help="Ready to run: a home town, places, people, factions and rumours.")
@click.option("--size", metavar="20x15", help="Columns by rows.")
@click.option("--seed", type=int, help="The same seed and commands give the same campaign.")
@click.option("--terrain", metavar="NAME", help="One terrain throughout, instead of generated land.")
@click.option("--first", metavar="HEX", help="The top left hex, as in 0000 or A1. Default: 0101.")
@click.option("--rule", "rules", metavar="KEY=VALUE", multiple=True, help="A house rule; `oxgang rules` lists them.")
@click.option("--rules", "rules_file", metavar="FILE", help="House rules, tables and terrain from a .toml file.")
@click.option("--pack", metavar="NAME|FILE", help="Whose travel rules: hexhunt, bx, cairn, 5e or a .toml file.")
@click.option("--solo", is_flag=True, help="Play without a referee, seeing only what the party knows.")
@click.option(
    "--map",
    metavar="FILE",
    help="Your own map: Text Mapper, Worldographer, or a key: spreadsheet, prose, PDF or notes.",
)
@click.option("--from", "archive", metavar="FILE", help="Restore a campaign from its JSON export.")
@map_options
@common.players_option
@common.json_option
def new(
    file: str,
    sandbox: bool,
    size: str | None,
    seed: int | None,
    terrain: str | None,
    first: str | None,
    rules: tuple[str, ...],
    rules_file: str | None,
    pack: str | None,
    solo: bool,
    map: str | None,
    archive: str | None,
    options: MapOptions,
    preview: bool,
    players: bool,
    as_json: bool,
) -> None:
    """Make a campaign, never over an existing file.

    \b
    Examples:
      oxgang new marches --sandbox
      oxgang new moors --size 30x20 --seed 7 --rule season=winter
      oxgang new isles --map isles.wxx --start 0405
    """
    path = Path(file if Path(file).suffix else f"{file}.oxgang")
    house: dict[str, Value] = {**common.pairs(rules, "turn_hours=2"), **({"solo": True} if solo else {})}
    report = None
    if exported := _exported(archive, map):
        from oxgang.formats.archive import restore

        kept = {"file", "players", "as_json", "archive" if archive else "map"}
        _refuse_given(set(click.get_current_context().params) - kept, "An export is restored just as it was")
        with common.progress_bar("Restoring") as progress, told_to(progress):
            campaign = restore(exported, path)
    elif map is not None:
        _refuse_given({"size", "terrain", "first"}, "The map gives the size, terrain and numbers")
        with common.progress_bar("Reading the map") as progress:
            report = create_from_map(
                path,
                map,
                seed=seed,
                rules=house,
                ruleset=_ruleset(rules_file, pack),
                preview=preview,
                progress=progress,
                sandbox=sandbox,
                **options,
            )
        if preview:
            _answer({"preview": True}, None if players else report, "This was a preview: nothing was made.", as_json)
            return
        campaign = Campaign.open(path)
    else:
        _refuse_given(
            {"read_as", "columns", "part", "private", "players_read", "tables", "fill", "preview"},
            "There is no --map to read",
        )
        grid = Grid(bool(options["pointy"]), options["shift"] or "even", bool(options["row_first"]))
        grid = grid.numbered_like(first or "")
        with common.progress_bar("Raising the land") as progress:
            campaign = Campaign.create(
                path,
                size=_size(size or "20x15"),
                seed=seed,
                terrain=terrain,
                start=options["start"],
                rules=house,
                ruleset=_ruleset(rules_file, pack),
                grid=grid,
                first=grid.cell(grid.parse(first or "0101")),
                progress=progress,
                sandbox=sandbox,
            )
    with campaign:
        view = campaign.view(players=players)
        status, plain = view.status(), f"Made {path}."
        made = {"file": str(path), "groups": status.groups} | view.audience.secret({"seed": campaign.seed}, {})
        said = plain if exported else view.audience.secret(f"Made {path}, from seed {campaign.seed}.", plain)
        _answer(made, None if players else report, said, as_json)
        if not as_json:
            if sandbox:
                from oxgang.cli import show_lore

                show_lore.brief(view.brief())
                show.say()
            show.status(status)


def _answer(made: dict[str, Any], report: MapReport | None, said: str, as_json: bool) -> None:
    if as_json:
        show.as_json(made | ({"report": report} if report else {}))
        return
    if report:
        show_report(report, preview="preview" in made)
    show.say(said)


def _exported(archive: str | None, map: str | None) -> bytes | None:
    """The campaign to restore, if one was named by either option."""
    if archive is not None:
        return read_file(archive, limits.ARCHIVE_BYTES)
    if map is None or not Path(map).is_file():
        return None
    from oxgang.formats.archive import is_archive

    data = read_file(map, limits.ARCHIVE_BYTES if Path(map).suffix.lower() == ".json" else None)
    return data if is_archive(data) else None


def _ruleset(file: str | None, pack: str | None) -> Ruleset | None:
    if file is None and pack is None:
        return None
    from oxgang.formats import pack_file, rules_file
    from oxgang.rules.adopting import with_pack

    own = Ruleset() if file is None else rules_file.read(read_file(file))
    return own if pack is None else with_pack(own, pack_file.chosen(pack))


def _refuse_given(names: set[str], reason: str) -> None:
    context = click.get_current_context()
    given = [
        option.opts[0]
        for option in context.command.params
        if option.name in names and context.get_parameter_source(option.name) is click.core.ParameterSource.COMMANDLINE
    ]
    if given:
        raise Refusal(f"{reason}, so leave out {words.listing(given)}.")


def _size(text: str) -> tuple[int, int]:
    if not (parts := re.fullmatch(r"([0-9]{1,9})\s*(?:[x×*,]|by)\s*([0-9]{1,9})", text.strip().lower())):
        raise Refusal(f"{words.quoted(text)} is not a size. Give columns by rows, as in 20x15.")
    return int(parts[1]), int(parts[2])
