"""House rules, tables and terrain as one TOML file, to edit, share or start a campaign from."""

import json
import textwrap
from collections.abc import Iterable, Mapping
from typing import Any, cast

import msgspec
from msgspec.structs import replace

from oxgang import limits, words
from oxgang.dice.table import Moment, Row, Table
from oxgang.errors import Refusal
from oxgang.formats import pack_file
from oxgang.formats.tables.batch import Batch, TableFault
from oxgang.formats.text import decode
from oxgang.formats.toml_text import parsed, section, several, word
from oxgang.rules import adopting, editing, keys
from oxgang.rules.house import HouseRules, amend, explain
from oxgang.rules.mending import guess_dice
from oxgang.rules.pack import Activity
from oxgang.rules.rulebook import Rulebook, Ruleset, built_in, built_in_tables
from oxgang.world.terrain import Ground, Terrain

_SPELLINGS = {
    "rules": "house",
    "houserules": "house",
    "tables": "table",
    "terrains": "terrain",
    "activities": "activity",
    "die": "dice",
    "row": "rows",
    "moment": "moments",
    "range": "roll",
    "result": "text",
    "color": "colour",
}


def read(data: bytes) -> Ruleset:
    """A whole file, checked. Any fault in it is refused."""
    batch = Batch()
    gather(batch, decode(data))
    if batch.faults:
        raise Refusal("\n".join(fault.text for fault in batch.faults))
    own = editing.checked(Ruleset(amend(HouseRules(), batch.rules), tuple(batch.tables), tuple(batch.terrains)))
    return adopting.with_activities(own, batch.activities)


def gather(batch: Batch, text: str) -> None:
    """What a file holds, before its tables' numbers are checked."""
    document = parsed(text)
    if words.find("going", document) or words.find("based_on", document):
        raise Refusal(
            "That file is a pack.", terminal="Use it with: oxgang packs --use FILE", page="Choose it in House rules."
        )
    loose = {key: document.pop(key) for key in list(document) if words.find(key, HouseRules.__struct_fields__)}
    parts = _fields(document, ("house", "table", "terrain", "activity"), "section")
    if not (loose or parts):
        raise Refusal("That file has no rules in it. Begin a part with [house], [[table]] or [[terrain]].")
    rules = {key: word(value) for key, value in (loose | section(parts.get("house", {}), "[house]")).items()}
    amend(HouseRules(), rules)
    batch.terrains += [_terrain(entry) for entry in several(parts.get("terrain", []))]
    batch.activities += pack_file.convert(parts.get("activity", []), tuple[Activity, ...], "[[activity]]")
    batch.rules |= rules
    seen = set()
    for number, entry in enumerate(several(parts.get("table", [])), 1):
        given = {words.fold(key): value for key, value in entry.items()} if isinstance(entry, dict) else {}
        name = words.printable(str(given.get("name") or given.get("key") or f"Table {number}"))[: limits.NAME_LENGTH]
        try:
            table = _table(entry)
            if editing.identity(table) in seen:
                raise Refusal("The file has it twice. Rename or delete one of them.")
            seen.add(editing.identity(table))
            batch.add(table)
        except Refusal as refusal:
            batch.faults.append(TableFault(name, f"{name}: {refusal}"))


def write(ruleset: Ruleset) -> str:
    """Everything that a referee has changed. Whether one plays solo belongs to the campaign, and is left out."""
    lines = ["# Rules for Oxgang. Start from them with: oxgang new NAME --rules FILE", "", "[house]"]
    for rule in explain(ruleset.house):
        if rule.key != "solo":
            lines.append(f"{'# ' * (rule.value == rule.default)}{rule.key} = {_value(rule.value)}  # {rule.meaning}")
    for activity in ruleset.activities:
        lines += ["", "[[activity]]", *_pairs(msgspec.to_builtins(activity))]
    return "\n".join(lines) + "\n\n" + write_tables(ruleset.tables, ruleset.terrains)


def write_tables(tables: Iterable[Table], terrains: Iterable[Terrain] = ()) -> str:
    kinds = ("\n".join(["[[terrain]]", *_pairs(msgspec.structs.asdict(terrain)), ""]) for terrain in terrains)
    return "\n".join([*kinds, *map(_written, tables)])


def _written(table: Table) -> str:
    lines = ["[[table]]"]
    if allowed := keys.allowed(table.key):
        advice = (
            f"A row's key is what it counts as in play: {words.listing(allowed, 'or')}. Its text is yours to change."
        )
        lines += textwrap.wrap(advice, 100, initial_indent="# ", subsequent_indent="# ")
    head = {"key": table.key * (table.key in built_in_tables()), "name": table.name, "dice": table.dice}
    lines += _pairs({name: value for name, value in (head | {"aliases": table.aliases}).items() if value})
    rows = [({} if table.dice else {"weight": row.weight}) | msgspec.to_builtins(row) for row in table.rows]
    moments = [{"when": moment.when, "chance": moment.chance} | msgspec.to_builtins(moment) for moment in table.moments]
    for name, entries in (("moments", moments), ("rows", rows)):
        if entries:
            lines += [f"{name} = [", *(f"    {{ {', '.join(_pairs(entry))} }}," for entry in entries), "]"]
    return "\n".join(lines) + "\n"


def _pairs(values: Mapping[str, object]) -> list[str]:
    return [f"{name} = {_value(value)}" for name, value in values.items()]


def _value(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{_value(key)} = {_value(item)}' for key, item in value.items())} }}"
    # JSON's strings, numbers and lists of them are TOML's too.
    return json.dumps(value, ensure_ascii=False)


def _fields(value: object, names: Iterable[str], what: str) -> dict[str, Any]:
    return {words.match(key, names, what, _SPELLINGS): item for key, item in section(value, "each entry").items()}


def _table(entry: object) -> Table:
    fields = _fields(entry, Table.__struct_fields__, "setting of a table called")
    typed, name = word(fields.get("key", "")), word(fields.get("name", ""))
    aliases = tuple(map(word, several(fields.get("aliases", []))))
    key = words.find(typed, built_in_tables()) or ""
    if typed and not key:
        # A key beside a built-in table's name, or beside none, can only be meant for a built-in one.
        if not name or Rulebook().find(name):
            key = Rulebook().table(typed).key
        else:
            aliases += (typed,)
    if not (key or name):
        raise Refusal('It has no name. Add one, as in name = "Wolves".')
    original = built_in_tables().get(key, Table())
    listed = fields.get("rows")
    if isinstance(listed, dict):
        listed = [{"roll": roll, "text": text} for roll, text in listed.items()]
    rows = original.rows if listed is None else tuple(_row(row, index) for index, row in enumerate(several(listed), 1))
    dice = word(fields.get("dice", ""))
    if any(row.roll != "" for row in rows):
        if not (dice := dice or original.dice or guess_dice(rows)):
            raise Refusal('Its rows are numbered, but it has no dice. Add them, as in dice = "2d6".')
    elif dice and all(row.weight == 1 for row in rows) and len(totals := Table(dice=dice).totals) == len(rows):
        rows = tuple(replace(row, roll=total) for row, total in zip(rows, totals, strict=True))
    elif dice and any(row.weight != 1 for row in rows):
        raise Refusal("It has both dice and weights. Delete the dice, or give each row a roll.")
    moments = tuple(map(_moment, several(fields.get("moments", []))))
    return Table(key=key, name=name or original.name, dice=dice, rows=rows, moments=moments, aliases=aliases)


def _row(entry: object, number: int) -> Row:
    if not isinstance(entry, dict):
        return Row(text=word(entry))
    fields = _fields(entry, Row.__struct_fields__, f"setting (in row {number}) called")
    weight = words.whole(fields.pop("weight", 1), f"the weight of row {number}", 1, limits.TABLE_SPAN)
    return Row(weight=weight, **{name: word(value) for name, value in fields.items()})


def _moment(entry: object) -> Moment:
    fields = _fields({"when": entry} if isinstance(entry, str) else entry, Moment.__struct_fields__, "moment's setting")
    when = editing.when(word(fields.pop("when", "")))
    return Moment(when, **{name: word(value) for name, value in fields.items()})


def _terrain(entry: object) -> Terrain:
    fields = _fields(entry, Terrain.__struct_fields__, "setting of a terrain called")
    name = words.clean_name(word(fields.get("name", "")), "name of a [[terrain]]")
    known = {terrain.name: terrain for terrain in built_in().terrains}
    original = known.get(words.find(name, known) or "")
    try:
        look = words.match(word(fields.get("look", original.look if original else "other")), [*known, "other"], "look")
        ground = word(fields.get("ground", (original or known.get(look) or Terrain(name)).ground))
        resources, reagents = (
            tuple(map(word, several(fields[finds]))) if finds in fields else getattr(original, finds, ())
            for finds in ("resources", "reagents")
        )
        ground = words.match(ground, ("flat", "rough", "water"), "ground")
    except Refusal as refusal:
        raise Refusal(f"The terrain {name}: {refusal}") from None
    return Terrain(name, cast(Ground, ground), look, word(fields.get("colour", "")), resources, reagents)
