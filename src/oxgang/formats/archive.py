"""The whole campaign as JSON, and a campaign made again from it. docs/export.md describes the keys."""

import codecs
import re
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import asdict

from oxgang.campaign import founding
from oxgang.campaign.archive import VERSION as VERSION
from oxgang.campaign.archive import Archive, Header, archive_of, found, unsound
from oxgang.campaign.campaign import Campaign
from oxgang.errors import Refusal

_encode = msgspec.json.encode


def dump(campaign: Campaign) -> bytes:
    """The referee's edition."""
    return by_line(asdict(archive_of(campaign)))


def by_line(members: dict[str, Any]) -> bytes:
    """A JSON object with each hex and entry on a line of its own, so that two exports can be compared."""

    def written(value: object) -> bytes:
        if isinstance(value, list) and value:
            return b"[\n" + b",\n".join(map(_encode, value)) + b"\n]"
        if isinstance(value, dict) and value:
            return b"{\n" + b",\n".join(_encode(key) + b": " + written(item) for key, item in value.items()) + b"\n}"
        return _encode(value)

    return written(members) + b"\n"


def is_archive(data: bytes) -> bool:
    """Whether `data` is, or begins like, the JSON that Oxgang exports."""
    return bool(re.match(rb"(\xef\xbb\xbf)?\s*\{", data) and re.search(rb'"oxgang"\s*:\s*[0-9]', data))


def check(data: bytes) -> None:
    """Refuse, as `restore` would, an export that cannot be read or is not a whole campaign."""
    _read(data.removeprefix(codecs.BOM_UTF8))


def restore(data: bytes, path: Path) -> Campaign:
    """Make the campaign that `data` describes, never over an existing file."""
    founding.refuse_existing(path)
    return found(_read(data.removeprefix(codecs.BOM_UTF8)), path)


def _read(data: bytes) -> Archive:
    try:
        header = msgspec.json.decode(data, type=Header)
        if header.oxgang > VERSION:
            raise Refusal("That file was exported by a newer Oxgang. Upgrade Oxgang to restore it.")
        if header.edition == "players":
            raise Refusal(
                "That is a players' edition, which holds only what the party knows, so no campaign can be restored "
                "from it.",
                terminal="Export the referee's edition with: oxgang export json FILE --referee",
                page="Export the referee's edition instead.",
            )
        return msgspec.json.decode(data, type=Archive)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise unsound(str(error)) from error
