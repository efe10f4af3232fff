import gzip
import itertools

import pytest

from oxgang import Campaign
from oxgang.formats.maps import create_from_map


@pytest.fixture
def saved(tmp_path):
    """Writes text or bytes to a file, and gives its path."""

    def save(content, name="map.txt"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def bring(tmp_path, saved):
    """Makes a campaign from a file's content, and gives it with the report."""
    numbers, made = itertools.count(1), []

    def create(content, name="map.txt", **options):
        path = tmp_path / f"imported-{next(numbers)}.oxgang"
        report = create_from_map(path, saved(content, name), seed=1, **options)
        made.append(Campaign.open(path))
        return made[-1], report

    yield create
    for campaign in made:
        campaign.close()


@pytest.fixture(scope="session")
def wxx():
    """Builds a Worldographer file. Each string of `columns` is one column, with a digit for each hex's terrain."""

    def build(body="", columns=("012", "111", "111"), orientation="COLUMNS", numbering="", fogged="", packed=True):
        tilerows = "".join(
            "<tilerow>\n" + "".join(f"{kind}\t1\t0\t{int(kind in fogged)}\t0\tZ\n" for kind in column) + "</tilerow>\n"
            for column in columns
        )
        text = f"""<?xml version='1.1' encoding='utf-16'?>
<map type="WORLD" hexOrientation="{orientation}" continentFactor="3" hexWidth="46.18">
<gridandnumbering {numbering}/>
<terrainmap>Classic/Flat Farmland\t1\tBlank\t2\tHills Forest Mixed\t0\tWater Ocean\t3\tOther Lava\t4</terrainmap>
<maplayer name="Plots" isVisible="false"/>
<tiles viewLevel="WORLD" tilesWide="{len(columns)}" tilesHigh="{len(columns[0])}">{tilerows}</tiles>
{body}</map>"""
        return gzip.compress(f"\ufeff{text}".encode("utf-16-be"), mtime=0) if packed else text

    return build
