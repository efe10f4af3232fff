"""Tables of dice that stand among a key's prose."""

import re

from oxgang.formats.maps.drawing import Drawing
from oxgang.formats.tables import exchange, markdown
from oxgang.formats.tables.batch import Batch
from oxgang.progress import counted
from oxgang.rules import editing
from oxgang.rules.scene import World

_ROW = re.compile(r"\||^[ \t>]*(?:[-*+]|[0-9]{1,3}(?: ?[-–] ?[0-9]{1,3})?[.):]?)[ \t]", re.MULTILINE)


def offer(world: World, drawing: Drawing, *, take: bool) -> list[str]:
    """The names of those that can be rolled. With `take`, they join the world's."""
    batch = Batch()
    for name, text in counted(drawing.markdown):
        if _ROW.search(text):
            markdown.gather(batch, text, name.rpartition(".")[0], among_prose=True)
    if not (batch.tables or batch.faults):
        return []
    report, command = exchange.planned(world.book, batch, exchange.Choices())
    for fault in report.faults:
        drawing.skipped.add(fault.text)
    if take:
        world.book = editing.with_tables(world.book, command.tables).book
    return [table.name for table in report.tables]
