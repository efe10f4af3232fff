"""Tables as a Markdown note, which reads back the same."""

import json
import re
from collections.abc import Sequence

import msgspec

from oxgang import markdown, words
from oxgang.dice.inline import inline
from oxgang.dice.table import Table
from oxgang.formats.tables.batch import Extras
from oxgang.rules.rulebook import Rulebook

PROCEDURE_COLUMNS = {"key": "Counts as", "amount": "Amount", "detail": "Detail"}


def write(book: Rulebook, tables: Sequence[Table]) -> str:
    """A note whose tables Dice Roller can roll. What Markdown has no place for goes in a comment above each."""
    ids: dict[str, str] = {}
    for number, table in enumerate(tables, 1):
        slug = re.sub(r"[^a-z0-9]+", "-", words.searchable(table.name)).strip("-")
        ids[table.key] = slug if slug and slug not in ids.values() else f"{slug or 'table'}-{number}"

    def cell(text: str) -> str:
        parts, start = [], 0
        for call in (part for part in inline().finditer(text) if part["call"]):
            called = book.find(call["call"])
            target = f"#^{ids[called.key]}" if called and called.key in ids else call["call"].replace("|", r"\|")
            # Two spans of code with nothing between them would read as one.
            parts += [_escaped(text[start : call.start()]) or "<!-- -->" * bool(start), f"`dice: [[{target}]]`"]
            start = call.end()
        return "".join(parts) + _escaped(text[start:])

    written = []
    for table in tables:
        more = [field for field in PROCEDURE_COLUMNS if any(getattr(row, field) for row in table.rows)]
        lines = [[f"dice: {_roller_dice(table)}", "Result"] if table.dice else ["Result", "Weight"]]
        lines[0] += [PROCEDURE_COLUMNS[field] for field in more]
        lines.append(["---"] * len(lines[0]))
        for row in table.rows:
            pair = [str(row.roll), cell(row.text)] if table.dice else [cell(row.text), str(row.weight)]
            lines.append(pair + [_escaped(getattr(row, field)) for field in more])
        extras = json.dumps(msgspec.to_builtins(Extras.of(table)), ensure_ascii=False)
        extras = extras.replace("<", r"\u003c").replace(">", r"\u003e").replace("|", r"\u007c")
        grid = "".join(f"| {' | '.join(line)} |\n" for line in lines)
        written.append(f"## {_escaped(table.name)}\n\n<!-- oxgang {extras} -->\n\n{grid}\n^{ids[table.key]}\n")
    return "\n".join(written)


def _roller_dice(table: Table) -> str:
    return f"1{table.die}%" if table.notation.digits and table.die.startswith("d") else table.die


def _escaped(text: str) -> str:
    return markdown.inert(text, also="<>&!=")
