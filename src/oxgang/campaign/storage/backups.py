"""Copies of a campaign, kept in a folder beside it. Each is a whole campaign file, named for when and why."""

import re
import sqlite3
from contextlib import ExitStack, closing, suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Literal, NamedTuple, cast, get_args

from oxgang import limits
from oxgang.campaign.entry import NO_BACKUP
from oxgang.campaign.storage import database, identity, names
from oxgang.campaign.storage.database import Damaged

Reason = Literal["daily", "import", "upgrade", "restore", "hourly", "discard", "asked"]
"""A backup is taken before a day's or an hour's first change, an import, a change of format, a restore or the
discarding of undone work, or when it is asked for."""

_NAME = re.compile(rf"([0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}})_([0-9]{{6}})_({'|'.join(get_args(Reason))})(?:_(.+))?\.oxgang")
_OWNER = "campaign-id"
STAMP = "%Y-%m-%d_%H%M%S"
DELETED = "Deleted campaigns"
_SPARE_BYTES = 1_000_000


class Kept(NamedTuple):
    taken: datetime
    reason: Reason
    path: Path
    label: str = ""


class NotKept(Exception):
    """A backup could not be written. The message is a clause that says why."""


def kept(path: Path) -> list[Kept]:
    """The backups of the campaign at `path`, newest first. Other files in their folder are left alone."""
    found = []
    with suppress(OSError):
        for file in database.backups_folder(path).iterdir():
            if (parts := _NAME.fullmatch(file.name)) and (parts[3] == "asked" or not parts[4]):
                with suppress(ValueError):
                    taken = datetime.fromisoformat(f"{parts[1]}T{parts[2]}")
                    found.append(Kept(taken, cast(Reason, parts[3]), file, parts[4] or ""))
    return sorted(found, reverse=True)


def before_change(path: Path, *, importing: bool, discarding: bool = False, owner: str | None = None) -> str | None:
    """Take the backups that a change calls for, while it holds the write lock. Returns a warning if one fails."""
    now, others = _now(), kept(path) if owner_of(path) in (None, owner) else []
    due: dict[Reason, bool] = {
        "daily": not any(other.reason == "daily" and other.taken.date() == now.date() for other in others),
        "import": importing,
        "discard": discarding and not (others and _only_undone_since(others[0].path, path)),
    }
    if not any(due.values()):
        due["hourly"] = not any(abs(now - other.taken) < timedelta(hours=1) for other in others)
    try:
        for reason in filter(due.__getitem__, due):
            take(path, reason)
    except NotKept as failure:
        return f"{NO_BACKUP}: {failure}."
    return None


def _only_undone_since(backup: Path, path: Path) -> bool:
    """If so, the backup already has every entry that the campaign has."""
    with (
        suppress(sqlite3.Error, UnicodeDecodeError, Damaged),
        closing(database.connect(backup, "ro")) as then,
        closing(database.connect(path, "ro")) as now,
    ):
        database.refuse_strange_schema(then)
        # An undo adds one to the revision and takes one from the head. All else raises their sum.
        sums = [db.execute("SELECT revision + head FROM campaign").fetchall() for db in (then, now)]
        return sums[0] == sums[1] and identity.read(then).state in identity.read(now).trail.split()
    return False


def take(path: Path, reason: Reason, label: str = "") -> Kept:
    """Back up the campaign as last committed. A damaged one is not kept, since it would push out a sound backup."""
    try:
        with closing(database.connect(path, "ro")) as source:
            claim(path, id := identity.id_of(source))
            draft = new_draft(path)
            try:
                with closing(database.connect(draft, "rw")) as target:
                    target.execute("PRAGMA journal_mode = OFF")
                    copy(source, target)
                    if target.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                        raise Damaged
                if owner_of(path) != id:
                    draft.with_name(_OWNER).write_text(id, encoding="ascii")
                return keep(path, draft, reason, label)
            finally:
                draft.unlink(missing_ok=True)
    except (OSError, sqlite3.Error, Damaged) as error:
        if isinstance(error, Damaged) or database.error_code(error) == sqlite3.SQLITE_CORRUPT:
            raise NotKept(f"part of {path.name} is damaged. See how much with: oxgang check") from error
        raise unwritable(path, error) from error


def owner_of(path: Path) -> str | None:
    """The id of the campaign whose backups lie beside `path`, if they say."""
    try:
        id = (database.backups_folder(path) / _OWNER).read_bytes().decode(errors="replace").strip()
    except OSError:
        return None
    return id if identity.is_id(id) else None


def claim(path: Path, id: str) -> None:
    """Backups go by the campaign, not by its name: a namesake's are put with the deleted campaigns."""
    if owner_of(path) not in (None, id):
        put_away(path, [database.backups_folder(path)])


def belongings(path: Path) -> list[Path]:
    """What lies beside a campaign and goes with it."""
    folder, journal = database.backups_folder(path), database.journal(path)
    return [folder] * folder.is_dir() + [journal] * journal.exists()


def clear_name(path: Path) -> None:
    """Put away the backups and the journal of a campaign that once had this name."""
    if left := belongings(path):
        put_away(path, left)


def take_name(draft: Path, path: Path) -> None:
    """Give a finished campaign a name that no file has, and nothing that a namesake left behind."""
    path.touch(exist_ok=False)
    try:
        clear_name(path)
    except OSError:
        path.unlink()
        raise
    draft.replace(path)


def put_away(path: Path, belongings: list[Path]) -> Path:
    """Move things into a new folder among the deleted campaigns beside `path`, and return that."""
    folder = dated_folder(path.parent / DELETED)
    try:
        move_all({one: folder / one.name for one in belongings})
    except OSError:
        folder.rmdir()
        raise
    return folder


def move_all(places: dict[Path, Path]) -> None:
    """If any move fails, all go back."""
    with ExitStack() as undo:
        for old, new in places.items():
            old.rename(new)
            undo.callback(new.rename, old)
        undo.pop_all()


def dated_folder(parent: Path) -> Path:
    made = _now()
    while (folder := parent / made.strftime(STAMP)).exists():
        made += timedelta(seconds=1)
    folder.mkdir(parents=True)
    return folder


def new_draft(path: Path) -> Path:
    """An empty file for the next backup. The campaign's lock guards it, so one name does, and a crash leaves one."""
    import shutil

    folder, status = database.backups_folder(path), path.stat()
    folder.mkdir(exist_ok=True)
    draft = folder / "unfinished"
    draft.unlink(missing_ok=True)
    # A backup must never take the room that the change itself needs.
    if shutil.disk_usage(folder).free < 2 * status.st_size + _SPARE_BYTES:
        raise NotKept("the disk is nearly full. Free some space")
    draft.touch(mode=status.st_mode & 0o666 | 0o600)
    return draft


def keep(path: Path, draft: Path, reason: Reason, label: str = "") -> Kept:
    """Give a finished draft its name, and drop the oldest of its own kind, so that imports push out no daily."""
    others, taken = kept(path), _now()
    while any(other.taken == taken for other in others):
        taken += timedelta(seconds=1)
    label = label.strip() and names.stem(label)
    named = draft.replace(draft.with_name(f"{taken:{STAMP}}_{reason}{label and '_'}{label}.oxgang"))
    most = limits.DAILY_BACKUPS if reason == "daily" else limits.OTHER_BACKUPS
    for old in [other for other in others if other.reason == reason != "asked"][most - 1 :]:
        with suppress(OSError):
            old.path.unlink()
    return Kept(taken, reason, named, label)


def copy(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """Replace all of `target`, in one transaction."""

    # Left to itself, Python would wait on a lock for ever.
    def give_up(status: int, remaining: int, total: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            error = sqlite3.OperationalError("database is locked")
            error.sqlite_errorcode = status
            raise error

    source.backup(target, progress=give_up)


def unwritable(path: Path, error: Exception) -> NotKept:
    cause = getattr(error, "strerror", None) or error
    folder = database.backups_folder(path).name
    return NotKept(f"{folder} cannot be written to ({cause}). Check that it is a folder of yours, with room")


def _now() -> datetime:
    return datetime.now().replace(microsecond=0)
