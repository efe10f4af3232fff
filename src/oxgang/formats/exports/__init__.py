"""A campaign as files for print and for other tools, in the referee's edition or the players'."""

import os
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import NamedTuple, get_args

from oxgang import words
from oxgang.campaign.campaign import Campaign
from oxgang.errors import Refusal
from oxgang.formats.exports import saving
from oxgang.formats.exports.edition import gather
from oxgang.formats.exports.job import SECTIONS, Job, Paper
from oxgang.progress import share, tell, told_to
from oxgang.rules.scene import Progress


class Format(NamedTuple):
    """`module` has a `write(edition, job)` that gives a file's bytes or, if there is no `suffix`, a folder's files."""

    module: str
    suffix: str
    media_type: str
    map_only: bool = False
    lore: bool = False
    reading: float = 0.1
    """Roughly, the share of the time that goes in reading the campaign."""


FORMATS = {
    "svg": Format("svg", ".svg", "image/svg+xml", map_only=True),
    "png": Format("png", ".png", "image/png", map_only=True),
    "pdf": Format("gazetteer", ".pdf", "application/pdf", lore=True),
    "html": Format("pocket", ".html", "text/html", lore=True, reading=0.6),
    "markdown": Format("vault", "", "application/zip", lore=True, reading=0.35),
    "csv": Format("key", ".csv", "text/csv", reading=0.8),
    "textmapper": Format("textmapper", ".txt", "text/plain", map_only=True),
    "foundry": Format("foundry", "", "application/zip", map_only=True),
    "json": Format("known", ".json", "application/json", lore=True, reading=0.9),
}
_ALIASES = {"md": "markdown", "obsidian": "markdown", "foundryvtt": "foundry", "txt": "textmapper"}
_PAPERS: dict[str, Paper] = {paper: paper for paper in get_args(Paper)}


def export(
    campaign: Campaign,
    format: str,
    path: str | os.PathLike[str],
    *,
    players: bool = False,
    paper: str = "a4",
    force: bool = False,
    progress: Progress | None = None,
    region: str = "",
    sections: str | Iterable[str] = (),
) -> None:
    """Write `campaign` to the file `path` or, for markdown and foundry, into that folder: all of it, or none.

    `format` is svg, png, pdf, html, markdown, csv, textmapper, foundry or json. With `players`, it holds only what the
    party knows. No file is replaced unless `force` is given, and a campaign never.

    A PDF's `paper` is a4, letter or a3. It can be confined to a `region`, by name or as in 0101..0808, and to some
    `sections`: brief, map, places, dungeons, people, factions, rumours, country, journal and index. Raises Refusal if
    an argument is unknown, or `path` is taken or cannot be written.
    """
    name, target = format_named(format), Path(path)
    if FORMATS[name].suffix:
        saving.check_file(target, force=force)
    else:
        saving.check_folder(target, players=players)
    made = render(
        campaign,
        name,
        players=players,
        paper=paper,
        folder=target.resolve().name,
        progress=progress,
        region=region,
        sections=sections,
    )
    if isinstance(made, bytes):
        saving.save_file(target, made, force=force)
    else:
        saving.save_folder(target, made, players=players, force=force)


def format_named(typed: str) -> str:
    return words.match(typed, FORMATS, "export format", _ALIASES)


def paper_named(typed: str) -> Paper:
    return _PAPERS[words.match(typed, _PAPERS, "paper size", {"usletter": "letter"})]


def sections_named(typed: str | Iterable[str]) -> tuple[str, ...]:
    """In the book's own order. To name none is to have all."""
    names = (typed if isinstance(typed, str) else ",".join(typed)).replace(",", " ").split()
    chosen = {words.match(name, SECTIONS, "section", {"key": "places", "rumors": "rumours"}) for name in names}
    return tuple(name for name in SECTIONS if name in chosen or not chosen)


def render(
    campaign: Campaign,
    name: str,
    *,
    players: bool,
    paper: str,
    folder: str,
    progress: Progress | None = None,
    region: str = "",
    sections: str | Iterable[str] = (),
) -> bytes | dict[str, bytes]:
    """The campaign is held only while it is read, so play can go on while the export is drawn."""
    job = Job(paper_named(paper), folder, tell, sections_named(sections))
    if name != "pdf" and (region or job.sections != tuple(SECTIONS)):
        raise Refusal("Only a PDF can be confined to a region or to some sections. Export pdf, or leave those out.")
    made: bytes | dict[str, bytes]
    with told_to(progress):
        if name == "json" and not players:
            from oxgang.formats import archive

            made = archive.dump(campaign)
        else:
            kind, view = FORMATS[name], campaign.players if players else campaign
            with share(0, kind.reading):
                edition = gather(view, map_only=kind.map_only, lore=kind.lore, region=region)
            with share(kind.reading, 1):
                made = import_module(f"{__name__}.{kind.module}").write(edition, job)
        tell(1, 1)
    return made
