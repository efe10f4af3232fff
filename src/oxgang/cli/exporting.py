"""Taking a campaign away, for print or for another tool."""

import click

from oxgang.cli import common, show
from oxgang.errors import Refusal


@click.command()
@click.argument("format")
@click.argument("out")
@click.option("--players", is_flag=True, help="The players' edition: only what the party knows. Default in solo play.")
@click.option("--referee", is_flag=True, help="The referee's edition, with every secret, even in solo play.")
@click.option("--paper", metavar="a4|letter|a3", default="a4", help="The size of a PDF's pages. Default: a4.")
@click.option("--region", default="", metavar="NAME|0101..0808", help="Only this part of the map, in a PDF.")
@click.option(
    "--sections",
    default="",
    metavar="A,B",
    help="Only these, in a PDF: brief, map, places, dungeons, people, factions, rumours, country, journal, index.",
)
@click.option("--force", is_flag=True, help="Replace an earlier export.")
@common.campaign_option
@common.json_option
def export(
    format: str,
    out: str,
    players: bool,
    referee: bool,
    paper: str,
    region: str,
    sections: str,
    force: bool,
    file: str | None,
    as_json: bool,
) -> None:
    """Write the map, a gazetteer, notes or the whole campaign.

    \b
    FORMAT is one of:
      svg, png    the map, with its legend and scale
      pdf         a gazetteer to print: map, places, people, plans and journal
      html        the atlas in one file, for a phone with no network
      markdown    a folder of linked notes, for Obsidian
      csv         the hex key, for a spreadsheet
      textmapper  the map, for Text Mapper
      foundry     a folder with a picture and a scene, for Foundry VTT
      json        everything, which `oxgang new` can restore

    \b
    Examples:
      oxgang export png map.png --players
      oxgang export pdf gazetteer.pdf --paper letter
    """
    from oxgang.formats import exports

    if players and referee:
        raise Refusal("An export is one edition or the other. Give --players or --referee, not both.")
    name, campaign = exports.format_named(format), common.open_campaign(file)
    audience = campaign.view("referee" if referee else None, players=players).audience
    with common.progress_bar("Exporting") as progress:
        exports.export(
            campaign,
            name,
            out,
            players=audience.secret(False, True),
            paper=paper,
            force=force,
            progress=progress,
            region=region,
            sections=sections,
        )
    if as_json:
        show.as_json({"format": name, "path": out, "edition": audience.name})
        return
    edition = audience.secret("the referee's edition, with every secret", "the players' edition")
    show.say(f"Wrote {out}: {edition}.")
    partial = "A campaign cannot be restored from this edition. For one that can, export with --referee."
    if name == "json" and (warning := audience.secret("", partial)):
        show.say(warning)
