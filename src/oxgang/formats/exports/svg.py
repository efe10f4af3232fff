"""The map as SVG, with its legend and scale."""

from oxgang.formats.exports.book import Book
from oxgang.formats.exports.cartography.atlas import Atlas
from oxgang.formats.exports.job import Job

_ZOOM = 50


def write(book: Book, job: Job) -> bytes:
    atlas = Atlas(book)
    job.progress(1, 3)
    drawing, box = atlas.poster(_ZOOM)
    return drawing.svg(box, book.title).encode()
