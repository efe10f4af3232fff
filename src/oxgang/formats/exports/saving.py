"""Putting an export on the disk whole or not at all, and over nothing that the user would miss."""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import msgspec
from msgspec import Struct

from oxgang import scratch, words
from oxgang.campaign.views.inside import is_campaign
from oxgang.errors import Refusal

RECEIPT = ".oxgang-export.json"
_NOTE = re.compile(
    r"Hexes/-?[0-9]+(\.-?[0-9]+)?\.md|Calendar\.md|Plans/[^/\\:.]+\.svg"
    r"|(Places|People|Creatures|Factions|Regions|Rooms|Rumours)/[^/\\:.]+\.md"
)


class _Receipt(Struct, frozen=True):
    """Left in a folder, so that the next export can tell its own files from the user's."""

    players: bool
    digests: dict[str, str]


def check_file(path: Path, *, force: bool) -> None:
    with _explained(path):
        _check_parent(path)
        _check_replaceable(path)
        if os.path.lexists(path) and not force:
            raise Refusal(f"{path} already exists. Choose another name, or add --force to replace it.")


def check_folder(folder: Path, *, players: bool) -> None:
    with _explained(folder):
        _check_parent(folder)
        if folder.exists() and not folder.is_dir():
            raise Refusal(f"{folder} is a file, and this export is a folder. Choose another name.")
        if players and (receipt := _receipt_in(folder)) and not receipt.players:
            raise Refusal(f"{folder} holds the referee's edition. Give the players' edition a folder of its own.")


def save_file(path: Path, data: bytes, *, force: bool) -> None:
    with _explained(path), scratch.inside(path.parent) as apart:
        draft = apart / "draft"
        draft.write_bytes(data)
        check_file(path, force=force)
        draft.replace(path)


def _with_receipt(files: dict[str, bytes], *, players: bool) -> dict[str, bytes]:
    digests = {name: _digest(data) for name, data in files.items()}
    return files | {RECEIPT: msgspec.json.encode(_Receipt(players, digests))}


def save_folder(folder: Path, files: dict[str, bytes], *, players: bool, force: bool) -> None:
    """Other files in the folder stay. So does a note that is no longer exported, if the user has written in it."""
    files = _with_receipt(files, players=players)
    with _explained(folder):
        fresh = not folder.exists()
        taken = [] if fresh else [name for name in files if name != RECEIPT and os.path.lexists(folder / name)]
        for name in taken:
            _check_replaceable(folder / name)
        if taken and not force:
            more = f" and {words.counted(len(taken) - 1, 'other file')} of this export" if taken[1:] else ""
            raise Refusal(f"{folder} already holds {taken[0]}{more}. Choose another folder, or add --force to replace.")
        with scratch.inside(folder.parent if fresh else folder) as apart:
            draft = apart / "draft"
            for parent in {(draft / name).parent for name in files}:
                parent.mkdir(parents=True, exist_ok=True)
            for name, data in files.items():
                (draft / name).write_bytes(data)
            if fresh:
                draft.rename(folder)
            else:
                _merge(draft, folder, [*files], _outdated(folder, files) if taken else [])


def _merge(draft: Path, folder: Path, names: list[str], outdated: list[str]) -> None:
    """Move the files in, and the ones that they displace aside. If any move fails, all go back."""
    with ExitStack() as undo:
        for number, name in enumerate([*outdated, *names]):
            target, aside = folder / name, draft.with_name(str(number))
            if not target.parent.exists():
                target.parent.mkdir()
                undo.callback(target.parent.rmdir)
            if os.path.lexists(target):
                target.replace(aside)
                undo.callback(aside.replace, target)
            if number >= len(outdated):
                (draft / name).replace(target)
                undo.callback(target.unlink)
        undo.pop_all()


def _outdated(folder: Path, files: dict[str, bytes]) -> list[str]:
    """The notes of an earlier export that this one lacks, and that are still as they were written."""
    receipt = _receipt_in(folder)
    return [
        name
        for name, digest in (receipt.digests.items() if receipt else ())
        if name not in files
        and _NOTE.fullmatch(name)
        and (folder / name).is_file()
        and _digest((folder / name).read_bytes()) == digest
    ]


def _receipt_in(folder: Path) -> _Receipt | None:
    try:
        return msgspec.json.decode((folder / RECEIPT).read_bytes(), type=_Receipt)
    except (FileNotFoundError, msgspec.DecodeError, RecursionError):
        return None


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _check_parent(path: Path) -> None:
    if not path.parent.is_dir():
        raise Refusal(f"There is no folder {path.parent} to export into. Make it first, or choose another place.")


def _check_replaceable(path: Path) -> None:
    if path.exists() and not path.is_file():
        raise Refusal(f"{path} is a folder or a device, and this export is a file. Give the file's own name.")
    if path.suffix.lower() == ".oxgang" or (path.exists() and is_campaign(path)):
        raise Refusal(f"{path} is a campaign, or named like one, and no export replaces that. Choose another name.")


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(
            f"{path} cannot be written ({error.strerror or error}), and nothing there was changed. "
            "Close any program that has it open, or choose another place."
        ) from error
