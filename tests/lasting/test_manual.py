"""The manual's examples run as written, and it mentions every command and flag."""

import re
import shlex
from pathlib import Path

import click
import pytest

from oxgang.cli import oxgang
from oxgang.formats.exports import FORMATS

ROOT = Path(__file__).parents[2]
DOCS = sorted(ROOT.glob("docs/*.md"))
PAGES = [ROOT / "README.md", *DOCS]
EXAMPLE = re.compile(r"^ *```(console|python)\n(.*?)^ *```", re.MULTILINE | re.DOTALL)


def read(page):
    return page.read_text(encoding="utf-8")


def name(page):
    return page.name


@pytest.mark.parametrize("page", [page for page in PAGES if EXAMPLE.search(read(page))], ids=name)
def test_examples_run_from_top_to_bottom_in_an_empty_folder(cli, page):
    """Lines under a command are what it prints: each must be found there, with … standing for anything."""
    names = {"__name__": "__main__"}
    for example in EXAMPLE.finditer(text := read(page)):
        if example[1] == "python":
            exec(compile("\n" * text.count("\n", 0, example.start(2)) + example[2], page, "exec"), names)
            continue
        before, *steps = re.split(r"^ *\$ ", example[2].replace("\\\n", " "), flags=re.MULTILINE)
        assert not before.strip(), "A console example begins with $."
        for line, *shown in map(str.splitlines, steps):
            program, *words = shlex.split(line, comments=True)
            assert program == "oxgang" and words[:1] not in ([], ["serve"]), f"Mark as text what cannot be run: {line}"
            printed = cli(*words)
            for part in (part.strip() for output in shown for part in output.split("…")):
                assert part in printed, f"{line} printed:\n{printed}"


def commands_of(group, above=()):
    context = click.Context(group)
    for word in group.list_commands(context):
        command = group.get_command(context, word)
        yield " ".join((*above, word)), command
        if isinstance(command, click.Group):
            yield from commands_of(command, (*above, word))


def test_every_command_and_flag_is_in_the_manual():
    manual, missing = "\n".join(map(read, DOCS)), []
    for words, command in [("", oxgang), *commands_of(oxgang)]:
        if not re.search(rf"(`|oxgang ){words}(?![\w-])", manual):
            missing.append(words)
        flags = (flag for option in command.params for flag in (*option.opts, *option.secondary_opts) if flag[0] == "-")
        missing += [f"{words} {flag}" for flag in flags if not re.search(rf"(?<![\w-]){flag}(?![\w-])", manual)]
    assert not missing, f"No page in docs/ mentions: {missing}"


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_to_files_that_exist(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", read(page), flags=re.DOTALL)
    targets = re.findall(r"\]\((?![a-z]+:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("format", FORMATS)
def test_an_export_can_be_found_in_the_help_the_dialog_and_the_manual(cli, format):
    assert re.search(rf"^ +(\w+, )?{format}\b", cli("export", "--help"), re.MULTILINE)
    assert f'["{format}", ' in read(ROOT / "src/oxgang/web/static/dialogs/export.js")
    assert f"`{format}`" in read(ROOT / "docs/export.md")
