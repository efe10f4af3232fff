"""The ways in which a request can end without changing anything."""


class Refusal(Exception):
    """A request that cannot be carried out. The message names the cause and the fix."""


class Stale(Refusal):
    """The campaign has changed since the caller last looked at it."""


class NeedDie(Exception):
    """The faces given so far ran out. Ask for this die, and give the command again with its face added."""

    def __init__(self, name: str, sides: int) -> None:
        super().__init__(f"{name}: d{sides}")
        self.name = name
        self.sides = sides
