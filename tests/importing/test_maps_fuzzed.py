"""Whatever a file holds, it is read into a sound map or refused."""

import contextlib
import io
import zipfile

from hypothesis import given, settings
from hypothesis import strategies as st
from test_keys_in import ROWS, ods, written, xlsx
from test_picture_under import JPEG, PNG, WEBP
from test_textmapper_in import MAP
from test_worldographer_in import feature, path

from oxgang import Grid, Refusal, limits, words
from oxgang.campaign import founding
from oxgang.formats.maps import MapFile
from oxgang.formats.maps.picture import SetPicture
from oxgang.rules.scene import Scene

SCRAPS = st.sampled_from(
    [
        *"\"“”,;\t\n\r|-.0#'<>&=/\x1b²٣ ",
        *(
            "",
            "nan",
            "1e999",
            "-1",
            "9" * 30,
            "x" * 300,
            "[[",
            "]]",
            "terrain-",
            "%00",
            "&#0;",
            "<![",
            "```text-mapper\n",
        ),
    ]
)
EDITS = st.lists(st.tuples(st.integers(0, 10_000), st.integers(0, 6), SCRAPS), min_size=1, max_size=5)
fuzzed = settings(max_examples=150)


def edited(text, edits):
    for at, length, scrap in edits:
        at %= len(text) + 1
        text = text[:at] + scrap + text[at + length :]
    return text


def read(data, name, **options):
    world = founding.empty_world(Grid(), {})
    with contextlib.suppress(Refusal):
        report = MapFile(name, data, options).lay(world)
        hexes = list(world.hexes())
        assert len(hexes) == report.hexes
        assert world.get(world.party.groups[0].hex)
        for hex in hexes:
            assert world.grid.parse(hex.label) == hex.label
            assert hex.terrain in world.book.terrains
            assert 0 < len(hex.terrain) <= limits.NAME_LENGTH
            for text in (hex.name, hex.terrain, *(thing.title + thing.text for thing in hex.things)):
                assert words.printable(text) == text


@fuzzed
@given(EDITS)
def test_text_mapper(edits):
    read(edited(MAP, edits).encode(), "map.txt")


@fuzzed
@given(EDITS, st.sampled_from([None, "hex,terrain", "x=A,y=B,road=C", "grid=2,secret=E"]))
def test_delimited_keys(edits, columns):
    read(edited(written(), edits).encode(), "key.csv", columns=columns)


@fuzzed
@given(edits=EDITS)
def test_worldographer(wxx, edits):
    note = '<notes><note key="KINGDOM,1,2"><notetext><![CDATA[<p>Hello there</p>]]></notetext></note></notes>'
    body = feature("Town", 150, 150, "Ash") + path('tags="road"', (150, 150), (600, 750)) + note
    read(edited(wxx(body, numbering='numberFirstCol="1"', packed=False), edits).encode(), "map.wxx")


@fuzzed
@given(EDITS, st.sampled_from([(xlsx({"Key": ROWS}), "xl/worksheets/sheet2.xml"), (ods(ROWS), "content.xml")]))
def test_workbooks(edits, book):
    with zipfile.ZipFile(io.BytesIO(book[0])) as source, zipfile.ZipFile(data := io.BytesIO(), "w") as changed:
        for name in source.namelist():
            content = source.read(name)
            changed.writestr(name, edited(content.decode(), edits) if name == book[1] else content)
    read(data.getvalue(), "key.xlsx")


@fuzzed
@given(st.sampled_from([b"", b"\x1f\x8b", b"PK\x03\x04", b"\xff\xfe", b"Hex\n"]), st.binary(max_size=60))
def test_any_bytes(start, rest):
    read(start + rest, "map")


@fuzzed
@given(st.sampled_from([PNG, JPEG, WEBP]), st.integers(3, 30), st.binary(max_size=20))
def test_pictures(data, at, rest):
    world = founding.empty_world(Grid(), {})
    founding.lay_out(world, (2, 2), (1, 1), 1, "plains")
    with contextlib.suppress(Refusal):
        SetPicture(data[:at] + rest + data[at + len(rest) :]).apply(Scene(world, None))
        assert world.sheet.picture.scale > 0
