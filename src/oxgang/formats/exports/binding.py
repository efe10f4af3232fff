"""Binding a PDF from parts that were set one by one, since typst takes megabytes for each page that it holds.

A part knows nothing of the others, so it marks places with links to `oxgang:at/KEY` and points to them with links to
`oxgang:to/KEY`. Those become the book's own links here.
"""

import io
from typing import Any

from pypdf import PdfReader, PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, Fit, NameObject, NullObject, NumberObject, RectangleObject


def opened(part: bytes) -> PdfReader:
    return PdfReader(io.BytesIO(part))


class Binding:
    """The contents are set last, when the pages that they list are known, and printed on the cover, which is page 1."""

    def __init__(self) -> None:
        self._writer = PdfWriter()
        self._links: list[tuple[Any, tuple[float, ...], str]] = []
        self._places: dict[str, tuple[Any, int, float, float]] = {}
        self.next_page = 2

    def page_of(self, key: str) -> int | None:
        return self._places[key][1] if key in self._places else None

    def add(self, reader: PdfReader, *, cover: PdfReader | None = None) -> None:
        for at, page in enumerate(reader.pages):
            marks = [one.get_object() for one in page.pop("/Annots", ArrayObject()).get_object()]
            page.pop("/StructParents", None)
            bound = self._writer.insert_page(cover.pages[at], at) if cover else self._writer.add_page(page)
            if cover:
                bound.merge_page(page)
                bound.compress_content_streams()
            for mark in marks:
                what, _, key = mark["/A"]["/URI"].partition("/")
                box = tuple(map(float, mark["/Rect"]))
                if what == "oxgang:to":
                    self._links.append((bound, box, key))
                else:
                    self._places.setdefault(key, (bound, self.next_page, box[0], max(box[1], box[3])))
            self.next_page += 1
        self._writer.reset_translation(reader)
        # The book keeps a reference to every reader, and so to all that it has parsed.
        reader.close()

    def bound(self, title: str, contents: list[tuple[str, str]]) -> bytes:
        """`contents` are the keys and names of its bookmarks."""
        targets = {
            key: ArrayObject(
                [page.indirect_reference, NameObject("/XYZ"), *map(NumberObject, (x - 8, y + 14)), NullObject()]
            )
            for key, (page, _, x, y) in self._places.items()
        }
        plain = {"/Subtype": NameObject("/Link"), "/Border": ArrayObject([NumberObject(0)] * 3)}
        names = [NameObject(name) for name in (*plain, "/Rect", "/Dest")]
        for page, box, key in self._links:
            if key in targets:
                values = (*plain.values(), RectangleObject((box[0], box[1], box[2], box[3])), targets[key])
                link = DictionaryObject(zip(names, values, strict=True))
                page.setdefault(NameObject("/Annots"), ArrayObject()).append(self._writer._add_object(link))
        for key, name in contents:
            self._writer.add_outline_item(title=name, page_number=self._places[key][0], fit=Fit.fit())
        self._writer.add_metadata({"/Title": title})
        self._writer.write(made := io.BytesIO())
        return made.getvalue()
