import pytest

from oxgang import Refusal, limits
from oxgang.formats.text import decode, read_file


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["forêt", "Café", "Ruine à l'est", "King’s Rest", "Åsgård — £5", "½ mile", "Città"])
def test_short_western_files_keep_their_accents(name, encoding):
    for text in (f'0101 forest "{name}"', f"Hex;Name\r\n0101;{name}\r\n", f"| d6 | R |\n| 1–2 | {name} |\n"):
        assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_other_scripts_far_into_a_file(encoding):
    text = "a,b\n" * 60_000 + "Тёмный лес,森の村\n"
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("cp932", "森の村"),
        ("cp949", "숲속의 마을"),
        ("gb18030", "森林里的村庄"),
    ],
)
def test_other_scripts_as_excel_saves_them(encoding, name):
    text = f"Hex,Terrain,Name\r\n0101,forest,{name}\r\n0102,plains,Old mill\r\n"
    assert decode(text.encode(encoding)) == text


def test_files_that_cannot_be_read_are_named(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 10)
    (tmp_path / "empty").touch()
    (tmp_path / "large").write_bytes(b"x" * 11)
    for name, cause in {"missing": "no file", "": "folder", "empty": "is empty", "large": "over the limit"}.items():
        with pytest.raises(Refusal, match=cause):
            read_file(tmp_path / name)


@pytest.mark.parametrize(("encoding", "guessed"), [("cp1251", True), ("utf-8-sig", False), ("utf-16", False)])
def test_the_report_says_when_letters_are_a_guess(bring, encoding, guessed):
    _, report = bring("Hex,Name\n0101,Тёмный лес\n".encode(encoding), "key.csv")
    assert any("not UTF-8" in remark for remark in report.assumed) == guessed
