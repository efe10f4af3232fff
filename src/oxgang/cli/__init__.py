"""The command line: reads input, calls Campaign, shows the result."""

import atexit
import gc
import io
import re
import sys
from importlib import import_module

import click

from oxgang import words
from oxgang.errors import Refusal

# Each command's module is imported only when it is wanted, so that a turn at the table starts quickly.
_SECTIONS: dict[str, dict[str, str]] = {
    "Start": {"new": "start", "serve": "serve", "writing": "writing", "campaigns": "campaigns"},
    "Play": {},
    "Look": dict.fromkeys(("status", "hex", "log", "route", "find"), "look"),
    "Lore": dict.fromkeys(("lore", "brief", "look", "pry", "delve", "rumour", "search"), "lore")
    | dict.fromkeys(("sandbox", "flesh", "subject", "fact"), "subjects"),
    "Memory": dict.fromkeys(("index", "mentions", "session", "recap"), "memory"),
    "The wilds": dict.fromkeys(("meet", "keep", "ask", "calendar", "event", "plan", "region"), "wilds"),
    "Overrule": dict.fromkeys(
        ("undo", "redo", "reroll", "pick", "edit", "remove", "place", "pack", "members", "rename"), "overrule"
    ),
    "Prepare": dict.fromkeys(
        ("paint", "draw", "name", "key", "note", "stock", "show", "hide", "grow", "terrain", "rules"), "prepare"
    ),
    "Travel": {"packs": "packs", "activity": "packs"},
    "Dice": {"roll": "roll", "drop": "roll", "odds": "odds", "tables": "tables"},
    "Files": {
        "import": "importing",
        "picture": "picture",
        "numbering": "picture",
        "export": "exporting",
        "check": "care",
        "backups": "care",
    },
}


def _commands_in(module: str) -> dict[str, click.Command]:
    found = vars(import_module(f"oxgang.cli.{module}")).values()
    return {str(value.name): value for value in found if isinstance(value, click.Command)}


def _sections() -> dict[str, dict[str, str]]:
    """Whatever is in play.py is a command of play, with no need to be listed."""
    return _SECTIONS | {"Play": dict.fromkeys(_commands_in("play"), "play") | _SECTIONS["Play"]}


def _modules() -> dict[str, str]:
    return {name: module for section in _sections().values() for name, module in section.items()}


class _Oxgang(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_modules())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if module := next((names[cmd_name] for names in _SECTIONS.values() if cmd_name in names), None):
            return _commands_in(module)[cmd_name]
        modules = _modules()
        if ctx.resilient_parsing and cmd_name not in modules:
            return None
        name = words.match(cmd_name, modules, "command", fix="oxgang --help lists them all.")
        return _commands_in(modules[name])[name]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # A leading space keeps a negative amount or a hex such as -1.5 from being taken for an option.
        return super().parse_args(ctx, [f" {arg}" if re.match(r"-[0-9]", arg) else arg for arg in args])

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            from oxgang.cli.show import written

            click.echo(written(words.printable(str(refusal))), err=True)
            ctx.exit(2)
        except click.UsageError as error:
            if (message := error.format_message()) == words.printable(message):
                raise
            raise click.UsageError(words.printable(message), error.ctx) from None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in _sections().items():
            commands = {name: self.get_command(ctx, name) for name in names}
            with formatter.section(title):
                formatter.write_dl(
                    [(name, command.get_short_help_str(70)) for name, command in commands.items() if command]
                )


@click.group(cls=_Oxgang, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="oxgang")
@click.pass_context
def oxgang(ctx: click.Context) -> None:
    """Run a hex crawl. With no command, open the table in your browser.

    \b
    Examples:
      oxgang new marches
      oxgang survey
      oxgang move ne --dice 3
      oxgang explore --help
    """
    if ctx.invoked_subcommand is None:
        from oxgang.cli.serve import serve

        ctx.invoke(serve)


def main() -> None:
    # What is imported lives until exit. Sweeping it on the way, and then, would add a sixth to a command's time.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    oxgang(prog_name="oxgang", windows_expand_args=False)
