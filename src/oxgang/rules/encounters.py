"""The referee's own tables, rolled at the moments to which they are attached."""

from oxgang import words
from oxgang.dice.table import Moment, Table
from oxgang.errors import Refusal
from oxgang.rules.scene import Scene, Sighted
from oxgang.world.things import Encounter


def check(scene: Scene, when: str, *kinds: str) -> None:
    """Roll each table attached to this moment, if it is for any place, this terrain or one of `kinds`."""
    for moment, table in scene.world.book.attached:
        if moment.when != when or (moment.only and words.find(moment.only, (scene.here.terrain, *kinds)) is None):
            continue
        # With no referee to show it, a solo player has to see it at once.
        hidden = not scene.world.book.house.solo
        try:
            _roll(scene, moment, table, hidden)
        except Refusal:
            if hidden and scene.blind:
                raise Refusal("One of the referee's own rolls went wrong. Leave out --players to see why.") from None
            raise


def _roll(scene: Scene, moment: Moment, table: Table, hidden: bool) -> None:
    most, sides = moment.odds()
    if most < sides and scene.dice.amount(f"{table.name}, {most} in {sides}", f"d{sides}", hidden=hidden) > most:
        return
    text, label = scene.world.book.roll(scene.dice, table.key, hidden=hidden).text, scene.group.hex
    met = scene.world.add(label, Encounter(name=table.name, text=text, known=not hidden))
    scene.encounters.append(Sighted(label, met))
