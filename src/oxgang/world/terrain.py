"""A kind of ground."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Ground = Literal["flat", "rough", "water"]


class Terrain(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """`look` names the built-in terrain whose glyph it is drawn with; `colour` replaces that one's colour."""

    name: str
    ground: Ground = "flat"
    look: str = "other"
    colour: Annotated[str, Meta(pattern=r"^(#[0-9a-fA-F]{6})?\Z")] = ""
    resources: tuple[str, ...] = ()
    reagents: tuple[str, ...] = ()
