"""Renaming, copying and deleting a campaign, and bringing a deleted one back."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from msgspec import Struct

from oxgang import scratch, words
from oxgang.campaign.care import restoring
from oxgang.campaign.storage import backups, database, identity, names
from oxgang.campaign.storage.store import Store
from oxgang.errors import Refusal

AnyPath = str | os.PathLike[str]


class Deleted(Struct, frozen=True):
    """`file` is where it lies. One that is not `whole` was deleted by other means, and only its backups are left."""

    name: str
    file: str
    deleted: datetime
    whole: bool


def rename_campaign(path: AnyPath, name: str) -> Path:
    """Give a closed campaign a new name, and return its file. Its backups and its players' link follow it.

    Raises Refusal if there is no campaign at `path`, `name` is empty or taken, or the files cannot be moved.
    """
    old = _existing(path)
    new = _named(old, name, but=old)
    with _explained(old, "renamed"):
        _settle(old)
        if new.name != old.name:
            _move(old, new)
    with suppress(Refusal):
        _entitle(new, _bare(name))
    return new


def copy_campaign(path: AnyPath, name: str = "") -> Path:
    """Make a campaign beside this one that goes its own way, with its own players' link, and return its file.

    It is called `name`, or else after this one. Raises Refusal if `path` cannot be read or `name` is taken.
    """
    old = _existing(path)
    with _explained(old, "copied"), closing(Store.open(old)) as store, scratch.inside(old.parent) as apart:
        with store.transaction(), closing(database.connect(apart / "draft", "rwc")) as draft:
            title = _bare(name) or f"Copy of {store.title}"
            new = _named(old, name) if _bare(name) else _free(old.parent, title)
            backups.copy(store.db, draft)
            with (copy := Store(new, draft, draft=True)).transaction(write=True):
                draft.execute("UPDATE identity SET id = ?, title = ?", (identity.new_id(), title))
                draft.execute("UPDATE campaign SET players_key = ?", (database.new_key(),))
                copy.write({})
        backups.take_name(apart / "draft", new)
    return new


def delete_campaign(path: AnyPath) -> Deleted:
    """Move a closed campaign and its backups into a folder beside it, from which `bring_back` takes it.

    Returns what `bring_back` wants. Raises Refusal if there is no campaign at `path`, or it cannot be moved.
    """
    old = _existing(path)
    with _explained(old, "deleted"):
        _settle(old)
        return _described(backups.put_away(old, [old, *backups.belongings(old)]) / old.name)


def deleted_campaigns(folder: AnyPath) -> list[Deleted]:
    """Those of a folder that can be brought back, the last deleted first."""
    here, put_away = Path(folder), f"{backups.DELETED}/*/*.oxgang"
    by_backups = (one.with_suffix("") for one in (*here.glob("*.oxgang.backups"), *here.glob(f"{put_away}.backups")))
    files = {*here.glob(put_away), *(file for file in by_backups if not file.exists() and backups.kept(file))}
    return sorted(map(_described, files), key=lambda one: (one.deleted, one.file), reverse=True)


def bring_back(deleted: Deleted) -> Path:
    """Put one of `deleted_campaigns` back, and return its file, with a number if its name has been taken since.

    Raises Refusal if nothing is left of it, or it cannot be moved.
    """
    old = Path(deleted.file)
    put_away = old.parent.parent.name == backups.DELETED
    if not old.exists():
        _restore_latest(old)
    if not put_away:
        return old
    new = _free(old.parents[2], old.stem) if (old.parents[2] / old.name).exists() else old.parents[2] / old.name
    with _explained(old, "brought back"):
        _move(old, new)
    with suppress(OSError):
        old.parent.rmdir()
        old.parents[1].rmdir()
    return new


def free_path(folder: Path, name: str, taken: Iterable[str]) -> Path:
    """A file for a campaign called `name`, made safe, with a number if its stem is among those `taken`."""
    return folder / f"{names.free_stem(name, taken)}.oxgang"


def entitle(path: Path, typed: str) -> None:
    """Remember a name as it was typed, where the file's own name could not hold all of it."""
    if names.stem(typed) != names.title(typed):
        _entitle(path, typed)


def _entitle(path: Path, typed: str) -> None:
    with closing(Store.open(path)) as store, store.transaction(write=True, backed_up=False):
        store.retitle(names.title(typed))


def _restore_latest(path: Path) -> None:
    failure = Refusal(f"Nothing is left of {words.quoted(path.stem)} to bring back.")
    for kept in backups.kept(path):
        try:
            restoring.restore(path, kept.path.name)
        except Refusal as refusal:
            failure = refusal
        else:
            return
    raise failure


def _described(file: Path) -> Deleted:
    name = file.stem
    with (
        suppress(Refusal, sqlite3.Error, UnicodeDecodeError, database.Damaged),
        closing(database.connect(file, "ro")) as db,
    ):
        database.refuse_strange_schema(db)
        name = names.shown(file, identity.read(db).title)
    if file.parent.parent.name == backups.DELETED:
        with suppress(ValueError):
            return Deleted(name, str(file), datetime.strptime(file.parent.name, backups.STAMP), file.exists())
    latest = [kept.taken for kept in backups.kept(file)] or [datetime.fromtimestamp(int(file.parent.stat().st_mtime))]
    return Deleted(name, str(file), latest[0], file.exists())


def _move(old: Path, new: Path) -> None:
    if new.name.casefold() != old.name.casefold() or new.parent != old.parent:
        backups.clear_name(new)
    beside = {one: new.with_name(new.name + one.name.removeprefix(old.name)) for one in backups.belongings(old)}
    backups.move_all({old: new} | beside)


def _settle(path: Path) -> None:
    """Let a write that is under way finish. A file that does not open is moved as it is."""
    with suppress(Refusal), closing(Store.open(path)) as store, store.transaction(write=True):
        pass


def _existing(path: AnyPath) -> Path:
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        raise Refusal(f"There is no campaign at {path}. Check the name.")
    if Path(path).suffix != ".oxgang":
        raise Refusal(
            f"{Path(path).name} is not named like a campaign, so it is left alone. Its name must end in .oxgang."
        )
    return Path(path)


def _bare(name: str) -> str:
    return names.title(name).removesuffix(".oxgang")


def _named(beside: Path, name: str, but: Path | None = None) -> Path:
    if not _bare(name):
        raise Refusal("A campaign needs a name. Type one.")
    stem = names.stem(_bare(name))
    if any(other.stem.casefold() == stem.casefold() and other != but for other in beside.parent.glob("*.oxgang")):
        raise Refusal(f"There is already a campaign called {words.quoted(stem)}. Choose another name.")
    return beside.with_name(f"{stem}.oxgang")


def _free(folder: Path, name: str) -> Path:
    return folder / f"{names.free_stem(name, (other.stem for other in folder.glob('*.oxgang')))}.oxgang"


@contextmanager
def _explained(path: Path, done: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise Refusal(
            f"{path.name} cannot be {done} ({getattr(error, 'strerror', None) or error}). "
            "Close any program that has it open, check that its folder can be written to, and try again."
        ) from error
