"""Importing tables into a campaign, whatever their format, and exporting them."""

import os
import re
from collections.abc import Sequence
from pathlib import Path, PurePath

from msgspec import Struct
from msgspec.structs import replace

from oxgang import words
from oxgang.campaign.campaign import Campaign
from oxgang.campaign.commands.tables import AddTables
from oxgang.campaign.rolling import rulebook_of
from oxgang.dice.table import Table
from oxgang.errors import Refusal
from oxgang.formats import foreign, rules_file
from oxgang.formats.tables import foundry, links, markdown_out, plain
from oxgang.formats.tables.batch import Batch, TableFault
from oxgang.formats.text import decode, guessed, read_file
from oxgang.rules import calls, editing
from oxgang.rules.house import amend
from oxgang.rules.rulebook import Rulebook, Ruleset, built_in_tables, spelling
from oxgang.rules.scene import Progress

FORMATS = {"toml": ".toml", "markdown": ".md", "foundry": ".json"}

Source = tuple[str, bytes]
"""A file's name, which is empty for pasted text, and what is in it."""

_TOML = re.compile(r"(?im)^[ \t]*(?:\[\[(?:table|terrain)s?\]\]|\[(?:house|rules)\])[ \t]*(?:#.*)?$")
_NOT_TEXT = {
    b"PK\x03\x04": "a zip",
    b"\xd0\xcf\x11\xe0": "an old or locked Office file",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*(?:"|$)')


class ImportedTable(Struct, frozen=True):
    name: str
    dice: str
    rows: int
    replaces: bool
    """It takes the place of a table that was there."""
    fixed: str = ""


class TablesReport(Struct, frozen=True):
    """The `tables` that came in, the `faults` of those left out, and whatever else is worth knowing."""

    tables: list[ImportedTable]
    faults: list[TableFault]
    warnings: list[str]
    rules: list[str]
    terrains: list[str]
    activities: list[str] = []

    @property
    def empty(self) -> bool:
        return not (self.tables or self.rules or self.terrains or self.activities)


class Choices(Struct, frozen=True):
    fix: bool = False
    only: tuple[str, ...] = ()
    name: str = ""
    replaces: str = ""


def import_tables(
    campaign: Campaign,
    source: str | os.PathLike[str] | bytes,
    *,
    fix: bool = False,
    only: Sequence[str] = (),
    name: str = "",
    replaces: str = "",
) -> TablesReport:
    """Import a file, or its bytes, as one undoable entry: Markdown, CSV, Foundry, Datasworn, Hex Describe or TOML.

    Faulty tables are left out and reported or, with `fix`, mended. If nothing can come in, that is refused. `only`
    picks tables by name. `name` names one table, or goes before the names of several. `replaces` puts one table in the
    place of another, which may be built in. Returns a report of what came in. Raises Refusal if `source` cannot be
    read.
    """
    read = ("", source) if isinstance(source, bytes) else (Path(source).name, read_file(Path(source)))
    return bring_in(campaign, [read], Choices(fix, tuple(only), name, replaces))


def export_tables(campaign: Campaign | None, format: str = "toml", names: Sequence[str] = ()) -> str:
    """Tables as "toml", "markdown" or "foundry" (one at a time). With no names, all that the referee has changed.

    Returns the file's text. Raises Refusal if the `format` or one of the `names` is unknown.
    """
    return written(rulebook_of(campaign), format, names)


def format_called(typed: str) -> str:
    return words.match(typed, FORMATS, "format for tables", {"md": "markdown", "json": "foundry"})


def written(book: Rulebook, format: str, names: Sequence[str]) -> str:
    format = format_called(format)
    if format == "toml" and not names:
        return rules_file.write(book.own)
    tables = chosen(book, names)
    if format == "foundry":
        if len(tables) > 1:
            raise Refusal("Foundry takes one table to a file. Name one, or export them to a folder.")
        return foundry.write(book, tables[0])
    if format == "markdown":
        return markdown_out.write(book, tables)
    used = {moment.only for table in tables for moment in table.moments}
    return rules_file.write_tables(tables, [terrain for terrain in book.own.terrains if terrain.name in used])


def chosen(book: Rulebook, names: Sequence[str]) -> list[Table]:
    tables = list({table.key: table for table in map(book.table, names)}.values()) or list(book.own.tables)
    if not tables:
        raise Refusal("There are no tables of your own yet. Name the built-in ones to export, as in: site")
    return tables


def bring_in(
    campaign: Campaign, sources: Sequence[Source], choices: Choices, progress: Progress | None = None
) -> TablesReport:
    revision = campaign.revision
    report, command = plan(rulebook_of(campaign), sources, choices, progress)
    if report.empty:
        offer = "Import it again with --fix to have that done." * any(fault.fix for fault in report.faults)
        raise Refusal("\n".join([*report.warnings, *map(told, report.faults)]), terminal=offer)
    campaign.do(command, revision=revision)
    return report


def told(fault: TableFault) -> str:
    return f"{fault.text} To fix it, {fault.fix}." if fault.fix else fault.text


def plan(
    book: Rulebook, sources: Sequence[Source], choices: Choices, progress: Progress | None = None
) -> tuple[TablesReport, AddTables]:
    """What an import would do, and the command that does it."""
    return planned(book, _gathered(sources), choices, progress)


def planned(
    book: Rulebook, batch: Batch, choices: Choices, progress: Progress | None = None
) -> tuple[TablesReport, AddTables]:
    links.resolve(batch, book)
    _narrow(batch, book, choices)
    book = editing.with_terrains(Rulebook(replace(book.own, house=amend(book.house, batch.rules))), batch.terrains)
    before = {editing.identity(table): table for table in book.tables.values()}
    tables: dict[str, Table] = {}
    fixes: dict[str, str] = {}
    for done, table in enumerate(batch.tables):
        if progress:
            progress(done, len(batch.tables))
        try:
            table, fixed = _checked(book, table, fix=choices.fix)
        except Refusal as refusal:
            cause, fix = (refusal.cause, refusal.fix) if isinstance(refusal, editing.Faulty) else (str(refusal), None)
            if not any(fault.table == batch.columns.get(table.name) for fault in batch.faults):
                batch.faults.append(TableFault(table.name, cause, fix.text if fix else ""))
            continue
        old = before.get(editing.identity(table), table)
        tables[table.key], fixes[table.key] = replace(table, moments=table.moments or old.moments), fixed
    edited = _playable(book, tables, batch)
    if progress:
        progress(1, 1)
    imported = [
        ImportedTable(table.name, table.dice, len(table.rows), editing.identity(table) in before, fixes[key])
        for key, table in tables.items()
    ]
    hidden = [
        f"{table.name} is a table of your own: play still uses the built-in {original.name}."
        for table in tables.values()
        if table.key not in built_in_tables() and (original := book.find(f"built-in {table.name}"))
    ]
    warnings = [text for text in edited.warnings if not text.startswith(tuple(f"{name}, " for name in batch.columns))]
    terrains = [terrain.name for terrain in batch.terrains]
    report = TablesReport(
        imported,
        batch.faults,
        [*warnings, *hidden, *batch.guesses, *batch.notes],
        list(batch.rules),
        terrains,
        [one.name for one in batch.activities],
    )
    if report.empty and not report.faults:
        raise Refusal(
            " ".join([*batch.guesses, *batch.notes[:12], "There is no table to roll on in that."])
            + " A table needs a column of numbers under its dice (d6, d66, d100), or a column headed Weight."
        )
    return report, AddTables(tuple(tables.values()), batch.rules, tuple(batch.terrains), tuple(batch.activities))


def _gathered(sources: Sequence[Source]) -> Batch:
    batch = Batch()
    for file, data in sources:
        try:
            _gather(batch, PurePath(file), data)
        except Refusal as refusal:
            if len(sources) == 1:
                raise
            batch.faults.append(TableFault(file, f"{file}: {refusal}"))
    return batch


def _gather(batch: Batch, file: PurePath, data: bytes) -> None:
    suffix, name = file.suffix.lower(), words.printable(file.stem)
    foreign.refuse(data, file.name, "tables")
    if data.startswith(b"PK\x03\x04") and suffix in (".xlsx", ".ods", ""):
        return plain.gather_workbook(batch, data, name)
    if suffix == ".wxx":
        raise Refusal("That is a Worldographer map, which has no tables. Import it as a map.")
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise Refusal(f"Tables are not read from {kind}. Copy the table and paste it, or save it as CSV.")
    decoded = decode(data)
    if remark := guessed(data, decoded):
        batch.guesses.append(f"{file.name}: {remark}." if file.name else f"{remark}.")
    text = words.printable(re.sub(r"\r\n?", "\n", decoded))
    if fenced := re.fullmatch(r"\s*```\w*\n((?:(?!```).*\n)*)```\s*", text):
        text = fenced[1]
    if suffix == ".toml" or (suffix != ".md" and _TOML.search(text)):
        return rules_file.gather(batch, text)
    if re.match(r"(?i)\s*<(?:!doctype|html|\?xml)", text):
        raise Refusal("Tables are not read from a web page or XML. Open it, then copy the table and paste it.")
    from oxgang.formats.tables import datasworn, hex_describe, markdown

    if suffix in (".json", ".db") or _JSON.match(text):
        read = list(foundry.documents(text))
        if not (foundry.gather(batch, read, name) or datasworn.gather(batch, read)):
            raise Refusal(
                "That JSON has no Foundry table or Datasworn oracle in it. "
                "In Foundry, right-click a table and choose Export Data."
            )
    elif suffix not in (".csv", ".tsv") and hex_describe.recognises(text):
        hex_describe.gather(batch, text)
    elif not (("|" in text or ("#" in text and suffix not in (".csv", ".tsv"))) and markdown.gather(batch, text, name)):
        plain.gather(batch, text, name, lists=suffix not in (".md", ".markdown"))
    return None


def _narrow(batch: Batch, book: Rulebook, choices: Choices) -> None:
    if choices.only:
        names = [*(table.name for table in batch.tables), *(fault.table for fault in batch.faults)]
        spelled = {spelling(name): name for name in names}
        wanted = {spelled.get(spelling(name)) or words.match(name, names, "table in that") for name in choices.only}
        batch.tables = [table for table in batch.tables if table.name in wanted]
        batch.faults = [fault for fault in batch.faults if fault.table in wanted]
        batch.columns = {name: whole for name, whole in batch.columns.items() if whole in wanted}
        batch.rules, batch.notes = {}, [note for note in batch.notes if note.startswith(tuple(wanted))]
    wholes = [table for table in batch.tables if table.name not in batch.columns]
    if choices.replaces and wholes:
        if len(wholes) > 1:
            choice = words.listing([table.name for table in wholes[:12]], "or")
            raise Refusal(
                "Only one table can take another's place.",
                terminal=f"Pick with --only: {choice}.",
                page=f"Choose {choice}.",
            )
        old = book.table(choices.replaces)
        batch.tables = [replace(wholes[0], key=old.key, name=old.name, aliases=old.aliases)]
    elif choices.name and wholes:
        _rename(batch, editing.table_name(choices.name), wholes[0].name if len(wholes) == 1 else "")


def _rename(batch: Batch, name: str, only: str) -> None:
    """Call the `only` table `name`, or else put `name` before each one's. Their calls to each other follow."""
    own = [table for table in batch.tables if table.key not in built_in_tables()]
    names = {table.name: name + table.name.removeprefix(only) if only else f"{name}: {table.name}" for table in own}
    among = Rulebook(Ruleset(tables=tuple(replace(table, key=f"own {table.name}") for table in own)))
    new = {f"own {old}": name for old, name in names.items()}
    batch.tables = [
        calls.renamed(among, replace(table, name=names.get(table.name, table.name)), new) for table in batch.tables
    ]
    batch.columns = {names.get(column, column): names.get(whole, whole) for column, whole in batch.columns.items()}


def _checked(book: Rulebook, table: Table, *, fix: bool) -> tuple[Table, str]:
    """The table as it would be saved, and what was done to mend it."""
    done: list[str] = []
    while True:
        try:
            return editing.checked_table(book, table), words.listing(done)
        except editing.Faulty as fault:
            if not (fix and fault.fix):
                raise
            table = fault.fix.table
            done.append(fault.fix.text)


def _playable(book: Rulebook, tables: dict[str, Table], batch: Batch) -> editing.Edited:
    """Leave out of `tables` each one whose calls would stop a procedure."""
    while True:
        try:
            return editing.with_tables(book, list(tables.values()))
        except editing.Unplayable as fault:
            culprit = next((key for key in fault.keys if key in tables), None)
            if culprit is None:
                raise
            batch.faults.append(TableFault(tables.pop(culprit).name, str(fault)))
