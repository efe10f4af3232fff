"""The referee's own tables, rolled at the moments to which they are attached."""

from oxgang import words
from oxgang.rules.scene import Scene, Sighted
from oxgang.world.things import Encounter


def check(scene: Scene, when: str, *kinds: str) -> None:
    """Roll each table attached to this moment, if it is for any place, this terrain or one of `kinds`."""
    book, dice = scene.world.book, scene.dice
    for moment, table in book.attached:
        if moment.when != when or (moment.only and words.find(moment.only, (scene.here.terrain, *kinds)) is None):
            continue
        # With no referee to show it, a solo player has to see it at once.
        hidden = not book.house.solo
        most, sides = moment.odds()
        if most < sides and dice.amount(f"{table.name}, {most} in {sides}", f"d{sides}", hidden=hidden) > most:
            continue
        text = book.roll(dice, table.key, hidden=hidden).text
        label = scene.group.hex
        met = scene.world.add(label, Encounter(name=table.name, text=text, known=not hidden))
        scene.encounters.append(Sighted(label, met))
