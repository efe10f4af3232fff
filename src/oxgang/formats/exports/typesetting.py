"""Running typst. All that a user wrote reaches it as JSON data, and none as markup."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import msgspec

from oxgang.errors import Refusal, needing

if TYPE_CHECKING:
    import typst

_HERE = Path(__file__).parent
_REMEMBERED = 11
"""typst keeps its workings until they have gone unused for this many documents, and has no call to forget."""


def typeset(template: str, data: object, format: Literal["pdf", "png"]) -> bytes:
    instead = "Export svg or markdown instead or, on Windows for ARM, run Oxgang with the x64 edition of Python."
    with needing("typst", f"Drawing a {format.upper()}", instead):
        import typst
    inputs = {"data": msgspec.json.encode(data).decode()}
    source = _HERE / f"{template}.typ"
    try:
        # Tags would not outlast the binding.
        made = typst.compile(source, font_paths=_fonts(), format=format, ppi=72, sys_inputs=inputs, pdf_tags=False)
    except typst.TypstError as error:
        raise Refusal(f"The {format.upper()} could not be drawn ({error.message}). Export svg instead.") from error
    blank = typst.Compiler(font_paths=typst.Fonts(include_system_fonts=False, include_embedded_fonts=False))
    for _ in range(_REMEMBERED):
        blank.compile(b"", format="svg")
    assert isinstance(made, bytes)
    return made


@cache
def _fonts() -> "typst.Fonts":
    """Found once for all the parts of a book."""
    import typst

    return typst.Fonts()


def rasterised(svg: str, width: int, height: int) -> bytes:
    return typeset("picture", {"svg": svg, "width": width, "height": height}, "png")
