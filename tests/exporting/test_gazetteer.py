import io
import re
import sys

import pypdf
import pytest
from export_helpers import pages, played, squeezed
from test_export_text import HOSTILE

from oxgang import Campaign, Refusal, limits
from oxgang import commands as do
from oxgang.formats import exports
from oxgang.formats.exports import gazetteer
from oxgang.formats.exports.chapters import Chapters
from oxgang.formats.exports.edition import gather


@pytest.fixture(scope="module")
def sandbox(tmp_path_factory):
    with Campaign.create(tmp_path_factory.mktemp("sandbox") / "x.oxgang", size=(20, 15), seed=1) as campaign:
        campaign.do(do.Sandbox())
        yield campaign


def printed(campaign, format="pdf", *, paper="a4", players=False, **options):
    return exports.render(campaign, format, players=players, paper=paper, folder="", **options)


def test_a_sandbox_is_printed_whole_and_its_index_and_links_are_true(sandbox, monkeypatch):
    monkeypatch.setattr(gazetteer, "_PART_BYTES", 20_000)
    told = []
    pdf = printed(sandbox, progress=lambda done, total: told.append(done / total))
    assert told == sorted(told)
    assert len(set(told)) > 10
    book, texts = pypdf.PdfReader(io.BytesIO(pdf)), list(map(squeezed, pages(pdf)))
    begins = {one.title: book.get_destination_page_number(one) for one in book.outline}
    assert (begins["The brief"], begins["Hex key"]) == (1, 2)
    assert {"Dungeons", "People", "Factions", "Rumours", "Index"} <= begins.keys()
    body, index = "".join(texts[1 : begins["Index"]]), "".join(texts[begins["Index"] :])
    openings = [squeezed(fact.text)[:12] for one in sandbox.lore() for fact in one.facts if fact.key != "home"]
    assert [words for words in openings if words not in body] == []
    for one in sandbox.lore(kind="person"):
        listed = re.findall(rf"{re.escape(squeezed(one.name))}{one.hex}\.*(\d+)", index)
        assert squeezed(one.name) in texts[int(listed[0]) - 1]
    numbers = {page.indirect_reference.idnum: at for at, page in enumerate(book.pages)}
    from_brief = {numbers[link.get_object()["/Dest"][0].idnum] for link in book.pages[1]["/Annots"]}
    assert {begins["Hex key"], begins["People"], begins["Rumours"]} <= from_brief
    assert b"oxgang:" not in pdf


def test_a_rectangle_and_sections_on_a3(sandbox):
    home, places = sandbox.brief().home, [one for one in sandbox.lore(kind="place") if one.role == "site"]
    pdf = printed(sandbox, paper="A3", region=f"0101..{home.hex}", sections="places, map")
    book, key = pypdf.PdfReader(io.BytesIO(pdf)), squeezed("".join(pages(pdf)[1:]))
    assert [one.title for one in book.outline] == ["Hex key"]
    assert round(book.pages[0].mediabox.width) == 842
    inside = [one for one in places if one.hex[:2] <= home.hex[:2] and one.hex[2:] <= home.hex[2:]]
    assert [one for one in places if squeezed(one.hex + one.name) in key] == inside != places


def test_a_region_is_named_only_by_those_who_know_it(sandbox):
    unknown = next(one for one in sandbox.regions() if not one.known)
    assert unknown.name in pages(printed(sandbox, region=unknown.name.upper(), sections=["map"]))[0]
    with pytest.raises(Refusal, match=r"No region is known as .* two corners"):
        printed(sandbox, players=True, region=unknown.name)


def test_a_subjects_words_are_printed_as_they_were_typed(plains):
    for number, text in enumerate(typed := [text for text in HOSTILE if "[[" not in text]):
        plains.do(do.AddSubject("person", f"Maud {number}", "0505", text))
    made = squeezed("".join(pages(printed(plains, sections="people"))))
    assert [text for text in typed if squeezed(text) not in made] == []


def test_what_players_wrote_is_exported(plains):
    plains.allow_writing()
    plains.player("Gisla", "t" * 32).write("The ford is deep.", "0505")
    assert "Gisla: The ford is deep." in pages(printed(plains, players=True))[1]
    assert b"Gisla: The ford is deep." in printed(plains, "markdown", players=True)["Hexes/0505.md"]
    assert b"The ford is deep." in printed(plains, "json", players=True)


def test_too_much_text_is_refused_and_less_of_it_is_not(plains, monkeypatch):
    played(plains).do(do.Journal("word " * 1000))
    monkeypatch.setattr(limits, "PDF_BYTES", 4000)
    with pytest.raises(Refusal, match="a region at a time, or with fewer sections"):
        printed(plains)
    assert printed(plains, sections="places").startswith(b"%PDF")


@pytest.mark.parametrize(
    ("format", "options", "said"),
    [("pdf", {"sections": "peple"}, "people"), ("svg", {"region": "0101..0202"}, "Only a PDF")],
)
def test_a_slip_is_explained(plains, format, options, said):
    with pytest.raises(Refusal, match=said):
        printed(plains, format, **options)


def test_without_typst_only_the_pictures_are_refused(plains, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    for format in ("pdf", "png", "foundry"):
        with pytest.raises(Refusal, match=r"needs typst.*Export svg"):
            printed(plains, format)
    assert b"<svg" in printed(plains, "markdown")["Map.svg"]


def test_a_journal_of_a_few_lines_has_no_page_to_itself(sandbox):
    (page,) = [page for page in pages(printed(sandbox)) if "Where things stand" in page]
    assert len(page.partition("Nothing has happened yet")[0]) > 100


def test_a_stream_is_keyed_where_it_begins_and_where_it_is_crossed(sandbox):
    key = {item[1] for item in Chapters(gather(sandbox, lore=True)).places() if item[0] == "entry"}
    alone = [
        (hex.hex, hex.found[0]) for hex in sandbox.hexes() if len(hex.found) == 1 and not sandbox.lore(hex=hex.hex)[2:]
    ]
    stretches = [(label, one) for label, one in alone if one.kind == "water" and one.source]
    keyed = {label for label, one in stretches if one.crossing or one.source.startswith(label)}
    assert {label for label, _ in stretches if f"hex{label}" in key} == keyed
    assert 0 < len(keyed) < len(stretches)


def test_a_map_that_all_but_fits_the_cover_is_not_printed_twice(tmp_path):
    with Campaign.create(tmp_path / "x.oxgang", seed=7, sandbox=True) as campaign:
        assert len(pages(printed(campaign, sections="map"))) == 1


def test_the_foot_of_a_page_names_a_chapter_that_follows_on(sandbox):
    (page,) = (page for page in pages(printed(sandbox, sections="country, journal")) if "Where things stand" in page)
    assert re.search(r"Journal\d+$", squeezed(page))


def test_someone_with_only_a_manner_is_printed_with_their_part_in_a_story(sandbox):
    home = sandbox.brief().home
    (bed,) = (fact for fact in home.facts if fact.part == "bed")
    assert squeezed(bed.text) in squeezed("".join(pages(printed(sandbox, sections="people"))))


def test_hexes_that_have_only_a_name_fill_both_columns(plains):
    labels = [hex.hex for hex in plains.hexes()][:72]
    for label in labels:
        plains.do(do.NameHex(label, f"Croft {label}"))
    key, *_ = pages(printed(plains, sections="places"))[1:]
    assert key.count("Croft") > 50
