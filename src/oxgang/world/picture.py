"""A picture of a map, laid under the grid to be traced."""

from typing import Literal

from msgspec import Struct


class Picture(Struct, frozen=True):
    """Where the picture lies: its top left corner in map units, and map units to a pixel. Its bytes are kept apart."""

    media_type: Literal["image/png", "image/jpeg", "image/webp"]
    digest: str
    x: float = 0.0
    y: float = 0.0
    scale: float = 0.02
    opacity: float = 1.0
