"""Entries that were undone, and that something new is about to put beyond redo."""

from oxgang.campaign.entry import Entry, Undone

# Any other action may hold what someone typed, so a new one is kept until it is listed here.
_SOON_DONE_AGAIN = {
    *("survey", "explore", "move", "wait", "camp", "weather", "split", "join", "give", "go-in", "place", "pack"),
    *("paint", "draw", "grow", "rules", "stock", "show", "hide", "remove", "attach", "detach", "roll"),
    *("paint-blanks", "numbering"),
    *("travel", "activity", "forage", "hunt"),
    *("meet", "keep", "look", "pry", "delve", "rumour", "show-fact", "hide-fact", "reroll-fact", "flesh"),
    *("strike-fact", "remove-subject", "reroll-thing", "trade"),
}


def worth_keeping(first: list[Entry], count: int) -> Undone | None:
    """Undoing one step to do something else is ordinary play. Several, or typed words, would be missed."""
    if count == 1 and (first[0].hours or first[0].replaces or first[0].action in _SOON_DONE_AGAIN):
        return None
    return Undone(count, tuple(entry.action for entry in first))
