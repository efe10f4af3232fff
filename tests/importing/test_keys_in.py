import csv
import io
import zipfile

import openpyxl
import pytest

from oxgang import Refusal, limits

ROWS = [
    ["Hex #", "Terrain", "Name", "Feature", "Description", "GM notes", "Author"],
    ["0101", "Woods", "Forêt d'Été", "MILL", 'A mill; "ruined", by [[102]].\nIt turns.', "Haunted.", "Ann"],
    ["0101", "", "", "", "A well near [[MILL]].", "", "Bo"],
    ["0102", "Rocky Desert", "", "", "", "", ""],
    ["1001", "Cliffs/Lake", "", "", "", "", ""],
    ["1002", "", "", "", "", "", ""],
]


def written(rows=ROWS, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def xlsx(sheets, far=None):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([int(cell) if cell.isdecimal() else cell or None for cell in row])
        if far:
            sheet[far] = "stray"
    book.save(data := io.BytesIO())
    return data.getvalue()


def ods(rows, repeats=""):
    def cell(text):
        paragraphs = "".join(f"<text:p>{line}</text:p>" for line in text.split("\n"))
        return f'<table:table-cell office:value-type="string">{paragraphs}</table:table-cell>'

    spare = '<table:table-cell table:number-columns-repeated="1000"/>'
    body = "".join(f"<table:table-row {repeats}>{''.join(map(cell, row))}{spare}</table:table-row>" for row in rows)
    body += f'<table:table-row table:number-rows-repeated="1048000">{spare}</table:table-row>'
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="Key">'
            f"{body}</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return data.getvalue()


def test_a_key_gives_hexes_with_hidden_contents(bring):
    campaign, report = bring(written(), "key.csv", start="0101")
    terrain = {hex.hex: hex.terrain for hex in campaign.hexes()}
    assert terrain == {"0101": "forest", "0102": "desert", "1001": "Cliffs/Lake", "1002": "blank"}
    assert [(row.word, row.ground) for row in report.terrains if row.unknown] == [("Cliffs/Lake", "flat")]
    assert "Columns not read: Author" in report.skipped[0]
    hex = campaign.hex("0101")
    assert (hex.name, [note.text for note in hex.notes]) == ("Forêt d'Été", ["Haunted."])
    assert campaign.players.hex("0101").found == []
    campaign.survey()
    known = campaign.players.hex("0101")
    assert [(seen.title, seen.text) for seen in known.found] == [
        ("MILL", 'A mill; "ruined", by [[0102]].\nIt turns.'),
        ("", "A well near [[MILL]]."),
    ]
    assert known.notes == []


def test_private_descriptions_are_never_read_by_players(bring):
    campaign, _ = bring(written(), "key.csv", start="0101", private=True)
    campaign.survey(dice=[6])
    assert [note.text[:12] for note in campaign.hex("0101").notes] == ["MILL: A mill", "Haunted.", "A well near "]
    assert campaign.players.search("mill") == []


def test_a_row_marked_secret_is_a_private_note(bring):
    campaign, _ = bring("Hex,Name,Description,GM only\n0101,Vault,Gold.,yes\n0102,Inn,Ale.,no", "key.csv")
    assert [(h.name, len(h.found), [n.text for n in h.notes]) for h in campaign.hexes()] == [
        ("", 0, ["Vault\nGold."]),
        ("Inn", 1, []),
    ]


SAVED = {
    "semicolons.csv": written(delimiter=";").encode("cp1252"),
    "excel.csv": "sep=;\r\n" + written(delimiter=";"),
    "unicode.txt": written(delimiter="\t").encode("utf-16"),
    "marked.csv": written(quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "titled.csv": written([["Hex"], ["My key, 2nd draft", ""], [], *ROWS[:3], ["", ""], *ROWS[3:], ["XXXX", "?"]]),
    "shouted.tsv": written([[cell.upper() for cell in ROWS[0]], *ROWS[1:]], delimiter="\t"),
    "zeros.csv": written([[row[0].lstrip("0"), *row[1:]] for row in ROWS]),
    "floats.csv": written([ROWS[0], *([f"{int(row[0])}.0", *row[1:]] for row in ROWS[1:])]),
    "merged.csv": written([*ROWS[:2], ["", *ROWS[2][1:]], *ROWS[3:]]),
    "pairs.csv": written([["X", "Y", *ROWS[0][1:]], *([row[0][:2], row[0][3:], *row[1:]] for row in ROWS[1:])]),
    "book.xlsx": xlsx({"Read me": [["Hello"]], "Key": [["Title"], [""], *ROWS]}),
    "book.ods": ods(ROWS),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_key_reads_the_same_however_it_was_saved(bring, name):
    assert bring(SAVED[name], name)[0].hexes() == bring(written(), "key.csv")[0].hexes()


@pytest.mark.parametrize(
    ("typed", "labels"),
    [
        (["1.01", "1.1", "2.09"], ["0101", "0110", "0209"]),
        (["5.5", "100.7", "-1.-2", "3.0"], ["-1.-2", "0300", "0505", "100.7"]),
        (["Hex 0101", "[[0102]]", "(1, 3)", "01-04", "12"], ["0012", "0101", "0102", "0103", "0104"]),
        (["001002", "101003"], ["0102", "101.3"]),
        (["A1", "b12"], ["0101", "0212"]),
        (["905", "1,001"], ["0905", "1001"]),
    ],
)
def test_hex_numbers_as_people_write_them(bring, typed, labels):
    campaign, _ = bring(written([["Hex", "Terrain"], *([label, "hills"] for label in typed)]), "key.csv")
    assert [hex.hex for hex in campaign.hexes()] == labels


def test_a_key_with_no_header_is_read_once_told(bring):
    headless = written(ROWS[1:])
    with pytest.raises(Refusal, match=r'no header row.*row 1.*--columns "hex,terrain,site,,description"'):
        bring(headless, "key.csv")
    told = bring(headless, "key.csv", columns="hex,terrain,name,site,description,notes")[0]
    assert told.hexes() == bring(written(), "key.csv")[0].hexes()


def test_one_column_can_be_corrected(bring):
    campaign, _ = bring(written(), "key.csv", columns="notes=author, skip=F")
    assert [note.text for note in campaign.hex("0101").notes] == ["Ann", "Bo"]


def test_an_exported_key_keeps_its_grid_terrain_and_guarded_cells(bring):
    text = (
        "Hex,Terrain,Name,Site,Description,Notes,Grid\n'-1.2,woods,'=1+1,,,,pointy odd row-first\n0102,hills,'Tis,,,,"
    )
    campaign, report = bring(text, "key.csv")
    assert [(hex.hex, hex.terrain, hex.name) for hex in campaign.hexes()] == [
        ("-1.2", "woods", "=1+1"),
        ("0102", "hills", "'Tis"),
    ]
    assert (report.grid.pointy, report.grid.shift, report.grid.row_first) == (True, "odd", True)


def test_road_and_river_columns(bring):
    campaign, _ = bring('Hex,Road,River\n0101,"S, northeast",no\n0102,,Wend', "key.csv")
    assert [(line.name, line.joins, line.title) for hex in campaign.hexes() for line in hex.found] == [
        ("road", ("ne", "s"), ""),
        ("road", ("n",), ""),
        ("river", (), "Wend"),
    ]


WRONG = {
    "Row 3 opens a quote": 'Hex,Description\n0101,Fine\n0102,"Cut sh',
    "Row 2 has no hex number": "Hex,Terrain\nfirst,hills",
    "Row 3 has a hex too far out": "X,Y\n1,1\n1,4000000000",
    "headings, but no hexes": "Hex,Terrain\n",
    "cut short or damaged": xlsx({"Key": ROWS})[:-200],
    "reaches row 1,048,576 and column 16,384": xlsx({"Key": ROWS}, far="XFD1048576"),
    "reaches row 900,000,000": ods(ROWS, 'table:number-rows-repeated="900000000"'),
    "unpacks to over": ods([['<text:s text:c="9000000000"/>']]),
    "Save it as xlsx or CSV": b"\xd0\xcf\x11\xe0 an old workbook",
}


@pytest.mark.parametrize("cause", WRONG)
def test_wrong_keys_are_refused_with_the_cause(bring, cause):
    with pytest.raises(Refusal, match=cause):
        bring(WRONG[cause], "key.csv")


@pytest.mark.parametrize(("text", "name"), [("Hex\n101\n102\n103", "key.csv"), ("101 a\n102 a\n103 a", "map.txt")])
def test_too_many_hexes_are_refused(bring, monkeypatch, text, name):
    monkeypatch.setattr(limits, "HEXES", 3)
    assert bring(text, name)[1].hexes == 3
    monkeypatch.setattr(limits, "HEXES", 2)
    with pytest.raises(Refusal, match="limit of 2 hexes"):
        bring(text, name)


def test_leftovers_of_a_web_page_become_plain_text(bring):
    text = '&quot;The Grove&quot;<br />See <a href="x">this</a> if 2 <b> 1.'
    campaign, report = bring(written([["X_index", "Y_index", "Description"], ["1", "2", text]]), "key.csv")
    assert campaign.hex("0102").found[0].text == '"The Grove"\nSee this if 2 <b> 1.'
    assert "(row 2)" in report.assumed[0]
