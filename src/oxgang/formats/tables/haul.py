"""What a reader brings back from a file of tables."""

from msgspec import Struct, field

from oxgang.dice.table import Table
from oxgang.rules.house import Value
from oxgang.world.terrain import Terrain


class TableFault(Struct, frozen=True):
    """Why a table was left out, and what fixing it would do, if there is a fix on offer."""

    table: str
    text: str
    fix: str = ""


class Haul(Struct):
    tables: list[Table] = field(default_factory=list)
    """As written, so they may have gaps and overlaps."""
    faults: list[TableFault] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    columns: dict[str, str] = field(default_factory=dict)
    """For each table that is one column of a wider one, the name of that one."""
    rules: dict[str, Value] = field(default_factory=dict)
    terrains: list[Terrain] = field(default_factory=list)
