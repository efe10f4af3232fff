"""The picture as the players have it. It is cut before it is resized or compressed, so no unseen pixel can bleed in."""

import math
import threading
from collections.abc import Collection, Sequence
from typing import Any

from PIL import Image, ImageDraw

from oxgang import words
from oxgang.campaign.views.inside import inside
from oxgang.campaign.views.view import View
from oxgang.errors import Refusal
from oxgang.formats.maps import pixels
from oxgang.grid.grid import Grid
from oxgang.world.picture import Picture

_MOST_ZOOM, _MOST_PIECES, _MOST_PIXELS = 256, 256, 4_000_000
_ROW = 8
"""How many pieces lie in each row of a sheet of them."""

_decoding = threading.Lock()
_last: dict[str, Image.Image] = {}
"""The picture last decoded, by its digest. Decoding takes longer than a move may."""


class Backdrop:
    """Some hexes of a picture. Nothing else of it can be had from here."""

    def __init__(self, picture: Picture, source: Image.Image | bytes, grid: Grid, labels: Collection[str]) -> None:
        self._picture, self._source, self._grid, self.labels = picture, source, grid, frozenset(labels)

    def reaches(self, place: complex) -> bool:
        pixel, image = self._picture.pixel(place), self._image()
        return 0 <= pixel.real < image.width and 0 <= pixel.imag < image.height

    def cut(self, labels: Collection[str], corner: complex, size: tuple[int, int], zoom: float) -> Image.Image:
        """A view from `corner`, in map units, at `zoom` pixels to one. It is clear but for such `labels` as it has."""
        picture, grid, image, shown = self._picture, self._grid, self._image(), self.labels.intersection(labels)
        first, last = picture.pixel(corner), picture.pixel(corner + complex(*size) / zoom)
        left, top = max(0, math.floor(first.real)), max(0, math.floor(first.imag))
        right, bottom = min(image.width, math.ceil(last.real)), min(image.height, math.ceil(last.imag))
        view = Image.new("RGBA", size)
        if left >= right or top >= bottom:
            return view
        # Pillow counts from the middle of a pixel.
        mask, origin = Image.new("L", (right - left, bottom - top)), complex(left + 0.5, top + 0.5)
        pen, turn = ImageDraw.Draw(mask), 30 * grid.pointy
        corners = [complex(math.cos(a), math.sin(a)) for a in (math.radians(60 * side + turn) for side in range(7))]

        def outline(label: str) -> list[tuple[int, int]]:
            points = (picture.pixel(complex(*grid.centre(label)) + one) - origin for one in corners)
            return [(round(point.real), round(point.imag)) for point in points]

        for label in shown:
            pen.polygon(outline(label), 255)
        # A pixel on the line is partly the next hex's.
        for label in {near for own in shown for near in grid.neighbours(own).values()} - shown:
            pen.polygon(outline(label), 0)
            pen.line(outline(label), 0, 3, "curve")
        part = Image.new("RGBa", mask.size)
        part.paste(image.crop((left, top, right, bottom)).convert("RGBa"), mask=mask)
        near, far = ((picture.place(complex(*at)) - corner) * zoom for at in ((left, top), (right, bottom)))
        x, y = max(0, round(near.real)), max(0, round(near.imag))
        wide, high = min(size[0], round(far.real)) - x, min(size[1], round(far.imag)) - y
        if wide > 0 and high > 0:
            start = max(0, first.real - left), max(0, first.imag - top)
            box = *start, min(right, last.real) - left, min(bottom, last.imag) - top
            view.paste(part.resize((wide, high), Image.Resampling.BILINEAR, box).convert("RGBA"), (x, y))
        # Softened edges would show as seams.
        view.putalpha(view.getchannel("A").point(lambda alpha: 255 * (alpha > 24)))
        return view

    def _image(self) -> Image.Image:
        if isinstance(self._source, bytes):
            with _decoding:
                if self._picture.digest not in _last:
                    _last.clear()
                    _last[self._picture.digest] = pixels.decoded(self._source)
                self._source = _last[self._picture.digest]
        return self._source


def backdrop(players: View[Any], labels: Sequence[str] | None = None) -> Backdrop | None:
    """The picture in the hexes that `players` have seen, or in such of `labels`.

    None unless they are shown one, or for a view that has the whole picture.
    """
    with inside(players) as held:
        world = held.world
        if world.sheet.picture or (picture := world.sheet.players_picture) is None:
            return None
        hexes = world.hexes() if labels is None else filter(None, map(world.get, labels))
        source = _last.get(picture.digest) or held.picture(picture)
        return Backdrop(picture, source, world.grid, [hex.label for hex in hexes if hex.seen])


def pieces(players: View[Any], typed: Sequence[str], zoom: int) -> bytes:
    """A WebP of these hexes, eight to a row, each in a square of twice `zoom` pixels. All must be seen."""
    side = 2 * zoom
    if not (1 <= zoom <= _MOST_ZOOM and 0 < len(typed) <= min(_MOST_PIECES, _MOST_PIXELS / side**2)):
        raise Refusal(f"Ask for a zoom from 1 to {_MOST_ZOOM}, and for fewer hexes the greater it is.")
    with inside(players) as held:
        grid = held.world.grid
        shown = backdrop(players, labels := [grid.parse(label) for label in typed])
    if shown is None:
        raise Refusal("The players are not shown a picture.")
    if unseen := [label for label in labels if label not in shown.labels]:
        raise Refusal(f"The party has not seen {words.listing(unseen[:3])}.")
    sheet = Image.new("RGBA", (side * min(_ROW, len(labels)), side * math.ceil(len(labels) / _ROW)))
    for index, label in enumerate(labels):
        piece = shown.cut([label], complex(*grid.centre(label)) - (1 + 1j), (side, side), zoom)
        sheet.paste(piece, (index % _ROW * side, index // _ROW * side))
    return pixels.encoded(sheet, "WEBP", quality=72, method=1)
