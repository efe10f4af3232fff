"""Many notes, from a folder or a zip. A note named for a hex is that hex's entry, and any other is read as a key."""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from oxgang import limits, words
from oxgang.errors import Refusal
from oxgang.formats import text as text_files
from oxgang.formats.maps import vocabulary
from oxgang.formats.maps.drawing import Drawing
from oxgang.formats.maps.prose import Text, scan, starts
from oxgang.formats.maps.prose.lines import HEADING, Line, document
from oxgang.progress import counted

Notes = Mapping[str, bytes]
"""Each file by its path. One that is no note need not have its bytes."""

_SUFFIXES = (".md", ".markdown", ".txt", ".text")
_FRONT_MATTER = re.compile(r"\A\ufeff?\s{0,4}---[ \t]*\r?\n(.*?)\n(?:---|\.\.\.)[ \t\r]*$", re.DOTALL | re.MULTILINE)
_PROPERTY = re.compile(r"^([\w -]{1,30}):[ \t]*(?:\r?\n[ \t]*- )?(.*)", re.MULTILINE)


def from_folder(folder: Path) -> Notes:
    sizes: dict[str, int] = {}
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for file in (Path(parent, name) for name in files):
            if file.is_file():
                sizes[file.relative_to(folder).as_posix()] = file.stat().st_size
        _refuse_large("folder", len(sizes), ())
    _refuse_large("folder", len(sizes), (size for name, size in sizes.items() if _is_note(name)))
    return {
        name: text_files.read_file(folder / name) if size and _is_note(name) else b"" for name, size in sizes.items()
    }


def from_zip(data: bytes) -> Notes | None:
    """None if it is a spreadsheet or a document, which are zips too."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            if {"[Content_Types].xml", "xl/workbook.xml", "content.xml"} & set(archive.namelist()):
                return None
            notes = [member for member in members if _is_note(member.filename)]
            _refuse_large("zip", len(members), (member.file_size for member in notes))
            if any(member.flag_bits & 1 for member in notes):
                raise Refusal("That zip is locked with a password. Unpack it, and import the folder.")
            read = {member.filename: b"" for member in members}
            for member in notes:
                with archive.open(member) as stream:
                    read[member.filename] = stream.read(member.file_size)
            return read
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError) as error:
        raise Refusal("That zip or spreadsheet is cut short or damaged. Download or save it again.") from error


def read(drawing: Drawing, notes: Notes) -> list[Text]:
    names = sorted(name for name in notes if not _is_hidden(name))
    wanted = [name for name in names if _is_note(name)]
    _refuse_large("set of notes", len(names), (len(notes[name]) for name in wanted))
    if not wanted:
        raise Refusal("There are no notes in that. Oxgang reads those that end in .md or .txt: choose the key itself.")
    texts = []
    for path in counted(names):
        name = words.printable(PurePosixPath(path.replace("\\", "/")).name)
        try:
            if not _is_note(path):
                raise Refusal
            decoded = text_files.decode(notes[path]) if notes[path] else ""
        except Refusal:
            drawing.skipped.add("Files that are not notes", name, "file")
            continue
        if text_files.guessed(notes[path], decoded):
            drawing.assumed.add("Notes that are not UTF-8 have their letters guessed", name, "note")
        texts.append(note(decoded, name, name))
    return texts


def note(text: str, file: str, name: str = "") -> Text:
    """The file is one entry if its properties or its name give a hex, and it is not itself a key of several."""
    front = _FRONT_MATTER.match(text)
    stated = {
        "name" if key.lower() == "title" else vocabulary.column(key): value.strip(" \r\"'[]")
        for key, value in _PROPERTY.findall(front[1] if front else "")
    }
    whole = scan(document("\n" * front[0].count("\n") + text[front.end() :] if front else text, name))
    named = starts.candidate(f"# {PurePosixPath(file).stem.replace('_', ' ')}")
    named = named if named and (named.plain or named.says_hex or name) else None
    start = starts.candidate(f"# Hex {stated.get('hex')}") or named
    taken = [one for one in whole.starts if not one.doubt]
    if start is None or (len(taken) > 1 and (start.labels[1:] or not (name or "hex" in stated))):
        return whole
    if not (start.plain or start.says_hex) and (
        start.family not in ("packed", "parted", "short", "lettered") or re.match("-?[0-9]", start.rest)
    ):
        return whole
    lines = whole.document.lines
    rest = named.rest if named else PurePosixPath(file).stem if name else ""
    first = next((line for line in lines if line.text), Line("", 0))
    own = starts.candidate(first.text)
    if own and own.labels == start.labels and not own.level:
        first.text = own.rest.lstrip(" .:-–—")
    elif (heading := HEADING.match(first.text)) and not vocabulary.mark(heading[2]):
        rest, first.text = (own.rest if own else heading[2]) or rest, ""
    if title := stated.get("name"):
        rest = titled.rest if (titled := starts.candidate(title)) else title
    for line in lines:
        if heading := HEADING.match(line.text):
            line.text = f"{'#' * min(6, len(heading[1]) + 1)} {heading[2]}"
    terrain = [Line(f"Terrain: {stated['terrain']}", 1)] if stated.get("terrain") else []
    lines[:0] = [Line("", 1), *terrain]
    return Text(whole.document, [replace(start, at=0, rest=rest)])


def _is_note(name: str) -> bool:
    return name.lower().endswith(_SUFFIXES) and not _is_hidden(name)


def _is_hidden(name: str) -> bool:
    return any(part.startswith((".", "__MACOSX")) and part != "." for part in name.split("/"))


def _refuse_large(what: str, files: int, sizes: Iterable[int]) -> None:
    if files > limits.NOTES:
        raise Refusal(f"That {what} is over the limit of {limits.NOTES:,} files. Choose only the notes of the key.")
    if sum(sizes) > limits.FILE_BYTES:
        raise Refusal(
            f"The notes in that {what} are over the limit of {limits.FILE_BYTES // 1_000_000} MB. Choose fewer."
        )
