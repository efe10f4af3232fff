"""Each limit is stated, and holds while the real command runs under a cap on memory and time."""

import gzip
import re
import struct
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path

import pytest

from oxgang import commands, limits

MEMORY, SECONDS = 1_000_000_000, 20
CAPPED = f"""
import resource
resource.setrlimit(resource.RLIMIT_AS, ({MEMORY}, {MEMORY}))
resource.setrlimit(resource.RLIMIT_CPU, ({SECONDS}, {SECONDS}))
from oxgang.cli import main
main()
"""


def stated(name):
    value = getattr(limits, name)
    return f"{value // 1_000_000} MB" if name.endswith("_BYTES") else f"{value:,}"


def test_the_manual_states_every_limit_as_it_is():
    page = (Path(__file__).parents[2] / "docs/limits.md").read_text(encoding="utf-8")
    rows = {name: value for value, name in re.findall(r"\| ([^|]+) \| `([A-Z_]+)` \|", page)}
    assert rows == {name: stated(name) for name in vars(limits) if name.isupper()}


def text(make):
    return lambda path: path.write_text(make(), encoding="utf-8")


def sparse(path):
    with path.open("wb") as file:
        file.truncate(2 * MEMORY)


def gzip_bomb(path):
    path.write_bytes(gzip.compress(bytes(10_000_000)) * 200)


def zip_bomb(path):
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book,
        book.open("xl/workbook.xml", "w") as part,
    ):
        for _ in range(limits.UNPACKED_BYTES // 10_000_000 + 1):
            part.write(bytes(10_000_000))


def vast_picture(path):
    header = b"IHDR" + struct.pack(">IIBBBBB", 60_000, 60_000, 8, 2, 0, 0, 0)
    chunks = (header, b"IDAT" + zlib.compress(b""), b"IEND")
    framed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(framed))


def tables(count, row):
    return text(lambda: "".join(f"# T{n}\n\n| d1 | Result |\n|-|-|\n| 1 | {row(n)} |\n\n" for n in range(count)))


def key(count, row):
    return text(lambda: "Hex,Terrain,Description\n" + "\n".join(map(row, range(count))))


FILES = {
    "huge.csv": sparse,
    "bomb.wxx": gzip_bomb,
    "bomb.xlsx": zip_bomb,
    "vast.png": vast_picture,
    "tags.wxx": lambda path: path.write_bytes(gzip.compress(("<map>" + "<a>" * limits.XML_TAGS).encode("utf-16"), 1)),
    "rows.csv": text(lambda: "Hex,Terrain\n" + "0101,forest\n" * (limits.ROWS + 1)),
    "cells.csv": text(lambda: "Hex,Terrain\n0101,forest" + "," * (limits.CELLS + 1)),
    "span.txt": text(lambda: "0101 forest\n9999.9999 forest"),
    "entries.csv": key(limits.HEX_ENTRIES + 1, lambda n: f"0101,forest,Rumour {n}"),
    "terrains.csv": key(limits.TERRAINS + 1, lambda n: f"{n // 40 + 1:02}{n % 40 + 1:02},zz{n},"),
    "many.md": tables(limits.TABLES + 1, lambda n: "x"),
    "deep.md": tables(50, lambda n: f"[[T{n + 1}]]" if n < 49 else "x"),
    "wide.md": tables(12, lambda n: f"[[T{n + 1}]] " * 10 if n < 11 else "x"),
    "nested.json": text(lambda: '{"results":' + "[" * 1_000_000),
    "nested.toml": text(lambda: "table = " + "[" * 100_000),
    "export.json": text(lambda: '{"oxgang": 1, "log":' + "[" * 1_000_000),
}


@pytest.fixture
def capped(plains, tmp_path):
    """Runs a line, after making any of FILES that it names."""
    if sys.platform != "linux":
        pytest.skip("Only Linux enforces a cap on memory.")

    def run(line):
        for name in FILES.keys() & line.split():
            FILES[name](tmp_path / name)
        words = [sys.executable, "-c", CAPPED, *line.split()]
        done = subprocess.run(words, cwd=tmp_path, capture_output=True, encoding="utf-8", stdin=subprocess.DEVNULL)
        assert done.returncode in (0, 2), f"exit {done.returncode}: {done.stderr[-2000:]}"
        return done

    return run


PAST = {
    "HEXES": "new vast --size 9000x9000",
    "COORDINATE": "move 99999.1",
    "NAME_LENGTH": f"name 0505 {'x' * (limits.NAME_LENGTH + 1)}",
    "TEXT_LENGTH": f"note 0505 {'x' * (limits.TEXT_LENGTH + 1)}",
    "MEMBERS": f"members {' '.join(f'm{n}' for n in range(limits.MEMBERS + 1))}",
    "AMOUNT": f"pack food {'9' * 5000}",
    "WAIT_HOURS": "wait 999999999",
    "DAYS": "place --day 999999999999",
    "DICE": "roll 999999999d6",
    "SIDES": "roll d999999999",
    "NOTATION_LENGTH": f"roll {'1+' * 5000}d6",
    "TABLE_SPAN": "odds 500d1000+499d999",
    "ODDS_SUMS": "odds 300d6+300d8+300d10",
    "FILE_BYTES": "import huge.csv",
    "UNPACKED_BYTES": "import bomb.wxx",
    "UNPACKED_BYTES in a spreadsheet": "import bomb.xlsx",
    "XML_TAGS": "import tags.wxx",
    "ROWS": "import rows.csv",
    "CELLS": "import cells.csv",
    "MAP_SPAN": "import span.txt",
    "HEX_ENTRIES": "import entries.csv",
    "TERRAINS": "import terrains.csv",
    "PICTURE_PIXELS": "picture vast.png",
    "TABLES": "tables import many.md",
}


@pytest.mark.parametrize("name", PAST)
def test_going_past_a_limit_is_refused_by_its_number(capped, plains, name):
    done = capped(PAST[name])
    assert done.returncode == 2 and stated(name.split()[0]) in done.stderr, done.stderr
    assert plains.log() == []


@pytest.mark.parametrize("line", ["tables import nested.json", "tables import nested.toml", "new b --from export.json"])
def test_deep_nesting_is_refused(capped, line):
    assert capped(line).returncode == 2


@pytest.mark.parametrize(("file", "name"), [("deep.md", "TABLE_DEPTH"), ("wide.md", "DICE")])
def test_tables_that_call_too_much_are_stopped(capped, file, name):
    done = capped(f"tables import {file}")
    done = done if done.returncode else capped("roll T0")
    assert done.returncode == 2 and f" {stated(name)} " in done.stderr, done.stderr


@pytest.mark.parametrize("line", [f"wait {limits.WAIT_HOURS}", f"roll {limits.DICE}d{limits.SIDES}"])
def test_the_limit_itself_is_allowed(capped, line):
    assert capped(line).returncode == 0


def test_the_most_groups_can_play_and_one_more_is_refused(capped, plains):
    for number in range(1, limits.GROUPS):
        plains.do(commands.Split(f"g{number}", group="party"))
    assert stated("GROUPS") in capped("split more -g party").stderr
    assert capped("explore --together -g party").returncode == 0
