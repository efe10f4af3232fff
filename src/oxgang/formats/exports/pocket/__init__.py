"""The atlas as one HTML file, which needs no network.

All its words are in its markup, so it reads from top to bottom in a preview that runs no script. pocket.js adds the
map's pan and zoom, one page at a time, and the search.
"""

import base64
import hashlib
import json
from importlib.resources import files

from oxgang.formats.exports.cartography.atlas import MARGIN, Atlas
from oxgang.formats.exports.edition import Edition, standing
from oxgang.formats.exports.job import Job
from oxgang.formats.exports.pocket.pages import Pages, escaped

_ZOOM = 50
_MOST_IN_DETAIL, _FAR_ZOOM = 3000, 14
"""A phone cannot move a drawing of every tree in more hexes than that."""


def write(edition: Edition, job: Job) -> bytes:
    atlas = Atlas(edition)
    job.progress(1, 10)
    script, style = (files(__name__).joinpath(name).read_text(encoding="utf-8") for name in ("pocket.js", "pocket.css"))
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    land, title = _land(edition, atlas), escaped(edition.title)
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
<header><h1>{title}</h1><p>{edition.subtitle}</p></header>
{land}
<div id="pages">{"".join(Pages(edition).all())}<article id="find" aria-label="Matches"></article></div>
<nav><a href="#index">Index</a><a href="#journal">Journal</a>
<input type="search" aria-label="Find" placeholder="Find…" autocomplete="off">
<button id="taller" aria-label="More room to read" aria-expanded="false">↕</button></nav>
<script>{script}</script>
</body>
</html>
""".encode()


def _land(edition: Edition, atlas: Atlas) -> str:
    """The map, with each hex's centre, its number as it is shown, and its standing by place in a list of those."""
    land, frame = atlas.land, atlas.land.box.grown(MARGIN)
    known = sum(not cell.ground.blank for cell in land.cells)
    drawing = atlas.map(_ZOOM if known <= _MOST_IN_DETAIL else _FAR_ZOOM, frame)
    standings = {hex.hex: standing(hex) for hex in edition.hexes}
    sorts = {words: at for at, words in enumerate(dict.fromkeys(standings.values()))}
    hexes = [
        (label, round(cell.at.real * 100), round(cell.at.imag * 100), sorts[standings[label]], land.grid.shown(label))
        for cell in land.cells
        if (label := cell.tile.hex) and (cell.tile.terrain or cell.tile.marks or cell.tile.name)
    ]
    corners = " ".join(f"{corner.real * 100:.0f},{corner.imag * 100:.0f}" for corner in land.corners)
    facts = {"hexes": hexes, "standings": list(sorts), "corners": corners, "party": edition.groups[0].hex}
    data = json.dumps(facts, separators=(",", ":")).replace("<", "\\u003c")
    return f"""<main><div id="map" tabindex="0" role="application" aria-label="Map. Arrow keys move it.">
{drawing.svg(frame, edition.title)}</div>
<div id="zoom"><button aria-label="Zoom in">+</button><button aria-label="Zoom out">−</button><button>All</button></div>
<script type="application/json" id="land">{data}</script></main>"""
