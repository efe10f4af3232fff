"""The players' edition of the JSON. The referee's, which can be restored, is formats/archive.py."""

from oxgang.formats import archive
from oxgang.formats.exports.book import Book
from oxgang.formats.exports.job import Job


def write(book: Book, job: Job) -> bytes:
    return archive.by_line(
        {
            "oxgang": archive.VERSION,
            "edition": "players",
            "grid": book.chart.grid,
            "groups": book.groups,
            "hexes": book.hexes,
            "journal": book.log,
        }
    )
