"""The routes for a campaign's backups and its file. Most work when the campaign itself no longer opens."""

from litestar import get, post
from litestar.di import NamedDependency
from litestar.params import FromPath, JSONBody
from msgspec import Struct

from oxgang.campaign.care import filing, restoring
from oxgang.campaign.care.filing import Deleted
from oxgang.campaign.care.restoring import Backup, Restored
from oxgang.web.api import CAMPAIGN
from oxgang.web.library import Library, Missing
from oxgang.web.start import Made


class Backups(Struct):
    folder: str
    backups: list[Backup]


class Restore(Struct, forbid_unknown_fields=True):
    backup: str
    """The name of one that is listed."""


class BackUp(Struct, forbid_unknown_fields=True):
    label: str = ""


class NewName(Struct, forbid_unknown_fields=True):
    name: str = ""


class BringBack(Struct, forbid_unknown_fields=True):
    file: str
    """That of a deleted campaign that is listed."""


@get(f"{CAMPAIGN}/backups", sync_to_thread=True, summary="The campaign's backups, newest first")
def list_backups(library: NamedDependency[Library], name: FromPath[str]) -> Backups:
    path = library.path(name)
    return Backups(str(restoring.folder(path)), restoring.listed(path))


@post(f"{CAMPAIGN}/restore", status_code=200, sync_to_thread=True, summary="Go back to a backup")
def restore_backup(library: NamedDependency[Library], name: FromPath[str], data: JSONBody[Restore]) -> Restored:
    return restoring.restore(library.path(name), data.backup)


@post(f"{CAMPAIGN}/backups", sync_to_thread=True, summary="Take a backup now, which is kept for good")
def back_up(library: NamedDependency[Library], name: FromPath[str], data: JSONBody[BackUp]) -> Backup:
    return restoring.back_up(library.path(name), data.label)


@post(f"{CAMPAIGN}/rename", status_code=200, sync_to_thread=True, summary="Rename it, with its backups")
def rename(library: NamedDependency[Library], name: FromPath[str], data: JSONBody[NewName]) -> Made:
    new = filing.rename_campaign(old := library.path(name), data.name)
    library.withdraw(old)
    return Made(library.offer(new))


@post(f"{CAMPAIGN}/copy", sync_to_thread=True, summary="Make a copy, with its own players' link")
def copy(library: NamedDependency[Library], name: FromPath[str], data: JSONBody[NewName]) -> Made:
    return Made(library.offer(filing.copy_campaign(library.path(name), data.name)))


@post(f"{CAMPAIGN}/delete", status_code=200, sync_to_thread=True, summary="Put it with the deleted campaigns")
def delete(library: NamedDependency[Library], name: FromPath[str]) -> Deleted:
    deleted = filing.delete_campaign(path := library.path(name))
    library.withdraw(path)
    return deleted


@post("/api/bring-back", status_code=200, sync_to_thread=True, summary="Bring back a deleted campaign")
def bring_back(library: NamedDependency[Library], data: JSONBody[BringBack]) -> Made:
    for deleted in library.deleted():
        if deleted.file == data.file:
            return Made(library.offer(filing.bring_back(deleted)))
    raise Missing("That is not among the deleted campaigns. It may be back already.")


ROUTES = [list_backups, restore_backup, back_up, rename, copy, delete, bring_back]
