"""The route that downloads an export. It holds the campaign only while reading it, so play goes on meanwhile."""

import io
import zipfile
from urllib.parse import quote

from litestar import Response, get

from oxgang.formats import exports
from oxgang.formats.exports import saving
from oxgang.web.api import CAMPAIGN
from oxgang.web.library import Library


@get(f"{CAMPAIGN}/export", sync_to_thread=True, summary="An export to download; a folder comes as a zip")
def export(library: Library, name: str, format: str, players: bool | None = None, paper: str = "a4") -> Response[bytes]:
    kind = exports.format_named(format)
    with library.open(name) as campaign:
        blind = campaign.solo if players is None else players
        stem = f"{campaign.path.stem}-{'players' if blind else 'referee'}"
        stem += "" if exports.FORMATS[kind].suffix else f"-{kind}"
        made = exports.render(campaign, kind, players=blind, paper=paper, folder=stem)
    data = made if isinstance(made, bytes) else _zipped(saving.with_receipt(made, players=blind))
    file = quote(stem + (exports.FORMATS[kind].suffix or ".zip"))
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{file}"}
    return Response(data, media_type=exports.FORMATS[kind].media_type, headers=headers)


def _zipped(files: dict[str, bytes]) -> bytes:
    """With no folder inside, since Windows and macOS unpack a zip into one of its own name."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


ROUTES = [export]
