"""Rolling any dice or table into the log."""

from msgspec.structs import replace

from oxgang import limits, words
from oxgang.campaign import wording
from oxgang.campaign.commands.base import Command, Result
from oxgang.campaign.commands.contents import Note
from oxgang.campaign.entry import Finding
from oxgang.errors import in_confidence, withheld
from oxgang.rules.audience import audience_of
from oxgang.rules.loose import roll_loose, title_of
from oxgang.rules.scene import Scene
from oxgang.world.things import Thing


class RollDice(Command, frozen=True, tag="roll"):
    """Roll `what` into the log: dice, a table with or without a modifier, "survey" or "explore". No time passes.

    It is the referee's own unless `public`, as it always is in solo play. With `hex`, the result is a note there too.
    """

    manner = "can be a note"

    what: str
    public: bool = False
    hex: str | None = None
    clues: int = 0

    def apply(self, scene: Scene) -> Result:
        world, what = scene.world, words.printable(self.what).strip()
        runner = audience_of(world)
        clues = words.whole(self.clues, "the clues", 0, limits.DICE)
        # A refusal may list the referee's tables.
        with in_confidence(runner.secret(withheld("That could not be rolled."), None)):
            text = f"{title_of(world.book, what)}: {told(roll_loose(world.book, scene.dice, what, clues))}"
        result = Result(text=text, public=runner.secret(self.public, True), hex=world.party.next_up.hex)
        if self.hex is None:
            return result
        return replace(result, hex=Note(self.hex, text, result.public).apply(scene).hex)


def told(result: list[Thing] | str | int) -> str:
    """What a loose roll gave, in words."""
    if not isinstance(result, list):
        return str(result)
    return wording.findings([Finding("", len(result))], [(thing.kind, wording.full_phrase(thing)) for thing in result])
