"""Importing ten times the hexes should cost at most twelve times the time and the memory."""

import gzip
import itertools
import tempfile
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from measure import Figure, medians

from oxgang.formats.maps import create_from_map

ROWS = 100
SMALL, LARGE = 30, 300
TERRAIN = ("forest", "hills", "grassland", "swamp", "mountains", "water", "ash waste")


def cells(columns: int) -> Iterator[tuple[int, int, str, str]]:
    """Column, row, terrain and, for one hex in six, a name."""
    for n, (column, row) in enumerate(itertools.product(range(1, columns + 1), range(1, ROWS + 1))):
        yield column, row, TERRAIN[(column // 3 + row // 4) % len(TERRAIN)], "" if n % 6 else f"Place {n}"


def text_mapper(columns: int) -> bytes:
    hexes = [f"{c:02}.{r:02} {kind}" + (f' village "{name}"' if name else "") for c, r, kind, name in cells(columns)]
    roads = [f"{c:02}.01-{c:02}.{ROWS} road" for c in range(1, columns, 10)]
    return "\n".join(hexes + roads).encode()


def key(columns: int) -> bytes:
    rows = (f"{c}/{r},{kind},{name},{name and 'A mill on the way to [[0101]].'}" for c, r, kind, name in cells(columns))
    return "\n".join(["Hex,Terrain,Site,Description", *rows]).encode()


def worldographer(columns: int) -> bytes:
    tiles = "".join(
        "<tilerow>" + "".join(f"{TERRAIN.index(cell[2])}\t1\t0\t0\t0\tZ\n" for cell in column) + "</tilerow>"
        for _, column in itertools.groupby(cells(columns), lambda cell: cell[0])
    )
    features = "".join(
        f'<feature type="Inn"><location x="{225 * c - 75}" y="{300 * r - c % 2 * 150}"/><label>{name}</label></feature>'
        for c, r, _, name in cells(columns)
        if name
    )
    names = "\t".join(f"{name}\t{index}" for index, name in enumerate(TERRAIN))
    text = f"<map><terrainmap>{names}</terrainmap><tiles>{tiles}</tiles><features>{features}</features></map>"
    return gzip.compress(text.encode("utf-16"))


def bring_in(file: Path) -> None:
    made = file.with_suffix(".oxgang")
    create_from_map(made, file, seed=1)
    made.unlink()


def peak(task: Callable[[], None]) -> int:
    tracemalloc.start()
    task()
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return most


def run() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        for name, write in (("Text Mapper", text_mapper), ("Worldographer", worldographer), ("CSV key", key)):
            tasks = []
            for columns in (SMALL, LARGE):
                file = Path(folder, f"{columns}.map")
                file.write_bytes(write(columns))
                tasks.append(partial(bring_in, file))
            small, large = medians(*tasks, rounds=5)
            what = f"{name}, {LARGE * ROWS:,} hexes against {SMALL * ROWS:,}"
            yield Figure(f"{what}, time", large / small, "times", 12, detail=f"{large:.2f} s against {small:.2f} s")
            small, large = (peak(task) / 1e6 for task in tasks)
            yield Figure(f"{what}, memory", large / small, "times", 12, detail=f"{large:.0f} MB against {small:.1f} MB")
