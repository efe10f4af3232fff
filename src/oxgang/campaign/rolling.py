"""Rolling without changing a campaign."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from oxgang import limits, words
from oxgang.campaign import wording
from oxgang.campaign.campaign import Campaign
from oxgang.campaign.commands import Note
from oxgang.campaign.commands.rolls import told
from oxgang.campaign.entry import Entry, faces
from oxgang.campaign.views.inside import inside
from oxgang.dice.roller import Roller
from oxgang.dice.source import Roll
from oxgang.errors import Refusal
from oxgang.rules import choices
from oxgang.rules.loose import roll_loose
from oxgang.rules.rulebook import Rulebook
from oxgang.world.things import Thing

_RECENT = 100


class Rolled(Struct, frozen=True):
    text: str
    total: int | None
    """Of plain dice, or of a table's first roll."""
    found: tuple[Thing, ...]
    dice: tuple[int, ...]
    rolls: tuple[Roll, ...]


def rulebook_of(campaign: Campaign | None) -> Rulebook:
    if campaign is None:
        return Rulebook()
    with inside(campaign) as held:
        return held.world.book


def roll(
    what: str,
    campaign: Campaign | None = None,
    *,
    dice: Iterable[int] = (),
    ask: bool = False,
    choose: Sequence[str] = (),
    clues: int = 0,
    seed: int | None = None,
) -> Rolled:
    """Roll "survey", "explore", a table or dice such as "2d6+1", by a campaign's rules or the built-in ones.

    `dice`, `ask` and `choose` are as in Options; `clues` are in hand for exploring; the same `seed` rolls the same.
    Returns the result with its rolls, and logs nothing. Raises Refusal if `what` is none of those or a face does not
    fit its die, and NeedDie if asked to.
    """
    book = rulebook_of(campaign)
    roller = Roller(None if seed is None else str(seed), dice, choices.read(book, choose), ask=ask)
    result = roll_loose(book, roller, what, words.whole(clues, "the clues", 0, limits.DICE))
    roller.finish()
    rolls = tuple(roller.rolls)
    if not isinstance(result, list):
        return Rolled(str(result), result if isinstance(result, int) else rolls[0].total, (), faces(rolls), rolls)
    return Rolled(told(result), None, tuple(map(wording.worded, result)), faces(rolls), rolls)


def drop_roll(campaign: Campaign, hex: str, entry: int | None = None, *, public: bool = False) -> Entry:
    """Write a logged roll in `hex`, as a note: that of the `entry` so numbered, or else the latest.

    The note is the referee's own unless `public`, as it is in solo play. Raises Refusal if there is no such roll.
    """
    view, revision = campaign.view(), campaign.revision
    if entry is not None:
        view.audience.referee_only(Refusal("In solo play the log has no numbers. Drop the latest roll."))
    found = view.log(_RECENT) if entry is None else [campaign.entry(entry)]
    if not (texts := [one.text for one in found if one.action == "roll"]):
        cause = f"Entry {entry} is not a roll." if entry else f"The last {_RECENT} entries hold no roll."
        raise Refusal(cause, terminal="Make one with: oxgang roll WHAT --log")
    return campaign.do(Note(hex, texts[-1], view.audience.secret(public, True)), revision=revision)
