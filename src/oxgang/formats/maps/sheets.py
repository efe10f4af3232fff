"""The rows of a spreadsheet: delimited text, xlsx or ods."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any
from xml.sax import SAXException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl

from oxgang import limits
from oxgang.errors import Refusal, needing
from oxgang.formats.maps import columns
from oxgang.formats.maps.columns import Row
from oxgang.progress import share, tell

_DAMAGED = "That spreadsheet is cut short or damaged. Download it again, or save it again as xlsx, ods or CSV."
_END = "\uffff"
_Merge = tuple[int, int, int]
"""Its top row, its column and its bottom row, from 0."""


def delimited(text: str) -> list[Row]:
    """Split by whichever separator gives a header or, failing that, the most rows of one width."""
    csv.field_size_limit(limits.FILE_BYTES)
    if max(text.count("\n"), text.count("\r")) > limits.ROWS or max(map(text.count, ",;\t|")) > limits.CELLS:
        raise Refusal(f"That key is over the limit of {limits.ROWS:,} rows or {limits.CELLS:,} cells. Split it.")

    def split(delimiter: str, part: str) -> Iterator[list[str]]:
        return csv.reader(chain(io.StringIO(part, newline=None), [_END]), delimiter=delimiter, skipinitialspace=True)

    def merit(delimiter: str) -> tuple[int, int]:
        rows = _numbered(islice(split(delimiter, text[:200_000]), 2 * columns.HEADER_ROWS))
        header, widths = columns.header(rows), [len(cells) for _, cells in rows if len(cells) > 1]
        named = 0 if header is None else sum(map(bool, columns.roles(rows[header][1])))
        return named, max(map(widths.count, widths), default=0)

    rows = _numbered(split(max("\t;,|", key=merit), text))
    number, last = rows.pop()
    if last != [_END]:
        raise Refusal(
            f"Row {number} opens a quote that never closes. Close it or, if the file is cut short, get it again."
        )
    return rows


def workbook(data: bytes) -> dict[str, list[Row]]:
    """Every sheet that has something in it, with hidden ones last. A merged cell fills each of its rows."""
    with needing("python-calamine", "Reading a spreadsheet", "Save it as CSV, or copy its cells and paste them."):
        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with share(0, 0.85):
        merged = _measure(data)
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = sorted(workbook.sheets_metadata, key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
        sheets = {}
        for name in (sheet.name for sheet in names if sheet.typ == SheetTypeEnum.WorkSheet):
            sheet = workbook.get_sheet_by_name(name)
            sheets[name] = sheet.to_python(skip_empty_area=False)
            # The library knows the merged cells of xlsx alone.
            ranges = sheet.merged_cell_ranges or ()
            _fill(sheets[name], merged.get(name) or [(top, left, bottom) for (top, left), (bottom, _) in ranges])
    except (KeyboardInterrupt, SystemExit, Refusal):
        raise
    except BaseException as error:  # A panic in the library is not an Exception.
        raise Refusal(_DAMAGED) from error
    found = {name: _numbered(list(map(_text, cells)) for cells in rows) for name, rows in sheets.items()}
    if not any(found.values()):
        raise Refusal("That spreadsheet is empty. Choose the one that holds the key.")
    return {name: rows for name, rows in found.items() if rows}


def _fill(rows: list[list[Any]], merges: list[_Merge]) -> None:
    """A number that opens its row is left single: the rows beside it are one result, or one hex."""
    filled = 0
    for top, column, bottom in merges:
        value = rows[top][column] if top < len(rows) and column < len(rows[top]) else ""
        if value != "" and (any(rows[top][:column]) or not _text(value)[0].isdigit()):
            below = rows[top + 1 : bottom + 1]
            if (filled := filled + len(below) * len(_text(value))) > limits.UNPACKED_BYTES:
                raise _too_much_text()
            for row in below:
                row[column] = value


def _text(value: object) -> str:
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def _numbered(rows: Iterator[list[str]]) -> list[Row]:
    return [
        (number, [cell.strip() for cell in cells]) for number, cells in enumerate(rows, 1) if "".join(cells).strip()
    ]


def _measure(data: bytes) -> dict[str, list[_Merge]]:
    """The library lays each sheet out whole, so one far cell or repeated text would take all the memory there is.

    Returns the merged cells of each ods sheet, which are passed on the way.
    """
    from defusedxml import DefusedXmlException, sax

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if (size := sum(member.file_size for member in archive.infolist())) > limits.UNPACKED_BYTES:
                raise _too_much_text()
            names = set(archive.namelist())
            if not {"xl/workbook.xml", "content.xml"} & names or "xl/workbook.bin" in map(str.lower, names):
                raise Refusal("That is a zip or a document, not an xlsx or ods spreadsheet. Choose the map itself.")
            extent, done = _Extent(), 0
            for member in sorted(archive.infolist(), key=lambda member: "sharedstrings" not in member.filename.lower()):
                name, part = member.filename.lower(), archive.read(member)
                is_xml = name.endswith((".xml", ".rels")) and not name.startswith(("meta-inf", "configurations"))
                # A sheet can be stored under any name.
                if part and (is_xml or b"sheetData" in part):
                    with share(done / size, (done + len(part)) / size):
                        sax.parse(_Followed(part), extent, forbid_dtd=True)
                done += len(part)
            extent.count_repeats()
    except DefusedXmlException as error:
        raise Refusal("That file declares XML entities or a DTD, which no key needs. Save it as CSV.") from error
    except (
        zipfile.BadZipFile,
        zlib.error,
        SAXException,
        EOFError,
        OSError,
        ValueError,
        RuntimeError,
        LookupError,
    ) as error:
        raise Refusal(_DAMAGED) from error
    return extent.merged


class _Followed(io.BytesIO):
    """Tells how much of it has been read."""

    def read(self, size: int | None = -1) -> bytes:
        tell(self.tell(), len(self.getvalue()))
        return super().read(size)


def _too_much_text() -> Refusal:
    return Refusal(
        f"That file unpacks to over the limit of {limits.UNPACKED_BYTES // 1_000_000} MB. Save a part of it."
    )


class _Extent(ContentHandler):
    """Follows the cells of xlsx and ods sheets, and refuses as soon as they reach too far."""

    def __init__(self) -> None:
        super().__init__()
        self.merged: dict[str, list[_Merge]] = {}
        self._merges: list[_Merge] = []
        self._shared: list[int] = []
        self._value: list[str] = []
        self._earlier = self._wide = self._high = self._row = self._column = self._characters = self._length = 0
        self._rows = self._columns = 1
        self._listed = self._stored = 0
        self._filled = self._is_shared = False

    def count_repeats(self) -> None:
        """A workbook can list one stored sheet many times over, and each is laid out afresh."""
        times = 1 + max(0, self._listed - self._stored)
        if times * (self._earlier + self._wide * self._high) > limits.CELLS:
            raise Refusal(
                f"That spreadsheet repeats a sheet to over the limit of {limits.CELLS:,} cells. Save it again."
            )
        if times * self._characters > limits.UNPACKED_BYTES:
            raise _too_much_text()

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        match name.rpartition(":")[2]:
            case "sheet":
                self._listed += 1
            case "chartsheet":
                self._stored += 1
            case "sheetData" | "table":
                self._stored += 1
                self._earlier += self._wide * self._high
                self._wide = self._high = self._row = 0
                self._merges = self.merged[attrs.get("table:name", "")] = []
            case "row" | "table-row":
                self._rows = abs(int(attrs.get("table:number-rows-repeated", "1")))
                self._row, self._column = abs(int(attrs.get("r", "0"))) or self._row + self._rows, 0
            case "c" | "table-cell" | "covered-table-cell":
                self._columns = abs(int(attrs.get("table:number-columns-repeated", "1")))
                self._column += self._columns
                if place := re.fullmatch("([A-Za-z]+)([0-9]+)", attrs.get("r", "")):
                    self._column, self._row = columns.index(place[1][:8]) + 1, int(place[2])
                if (spanned := int(attrs.get("table:number-rows-spanned", "1"))) > 1:
                    self._merges.append((self._row - 1, self._column - 1, self._row + spanned - 2))
                self._filled = "office:value-type" in attrs or attrs.get("t") in ("str", "inlineStr")
                self._is_shared = attrs.get("t") == "s"
                self._value, self._length = [], len(attrs.get("office:string-value", ""))
            case "si":
                self._length = 0
            case "s":
                self._length += abs(int(attrs.get("text:c", "1")))

    def characters(self, content: str) -> None:
        self._length += len(content)
        if self._is_shared:
            self._value.append(content)

    def endElement(self, name: str) -> None:
        tag = name.rpartition(":")[2]
        if tag == "si":
            self._shared.append(self._length)
        elif tag in ("c", "table-cell", "covered-table-cell") and (self._filled or self._length):
            length = self._shared[int("".join(self._value))] if self._is_shared else self._length
            self._is_shared = False
            self._characters += length * self._rows * self._columns
            self._wide, self._high = max(self._wide, self._column), max(self._high, self._row)
            if self._high > limits.ROWS or self._earlier + self._wide * self._high > limits.CELLS:
                raise Refusal(
                    f"That spreadsheet reaches row {self._high:,} and column {self._wide:,}, over the limit of "
                    f"{limits.ROWS:,} rows or {limits.CELLS:,} cells. Delete the far cells, or copy the key out."
                )
            if self._characters > limits.UNPACKED_BYTES:
                raise _too_much_text()
