"""What players write, and where they point."""

from typing import Annotated

from msgspec import Meta, Struct

from oxgang import limits, words

Number = Annotated[int, Meta(ge=0, le=limits.AMOUNT)]
Author = Annotated[str, Meta(min_length=1, max_length=limits.WRITER_NAME_LENGTH)]
Label = Annotated[str, Meta(pattern=r"^[-.0-9]{1,12}\Z")]


class Writing(Struct, frozen=True, forbid_unknown_fields=True):
    """A player's note on a `hex` or, with none, in the journal, dated by the game's clock. It is plain text.

    `writer` is a digest of her token: it tells two players of one name apart, and lets nobody pass for her.
    """

    id: Number
    author: Author
    text: Annotated[str, Meta(min_length=1, max_length=limits.WRITING_LENGTH)]
    hex: Label | None
    day: Number
    hour: Annotated[int, Meta(ge=0, le=23)]
    minute: Annotated[int, Meta(ge=0, le=59)]
    writer: Annotated[str, Meta(max_length=32)]
    edited: bool = False

    def __post_init__(self) -> None:
        if words.printable(self.author + self.text) != self.author + self.text:
            raise ValueError("it has control characters")


class Pointing(Struct, frozen=True):
    """`count` goes up each time that anyone points."""

    author: Author
    hex: Label
    count: Number


class Desk(Struct, frozen=True):
    allowed: bool = False
    last_id: Number = 0
    pointing: Pointing | None = None
    mark: str = ""
    """Drawn anew at each change, as the log's state is at each of its own."""
