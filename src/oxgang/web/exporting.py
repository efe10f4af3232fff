"""The route that downloads an export.

The command line makes it, in a process of its own: drawing a large map takes hundreds of megabytes and many
seconds, which the server can spare neither of while play goes on.
"""

import io
import os
import re
import subprocess
import sys
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from litestar import Response, get
from litestar.di import NamedDependency
from litestar.params import FromPath, FromQuery

from oxgang import limits, words
from oxgang.errors import Refusal
from oxgang.formats import exports
from oxgang.rules.scene import Progress
from oxgang.web.api import CAMPAIGN
from oxgang.web.jobs import Job
from oxgang.web.library import Library


@get(f"{CAMPAIGN}/export", sync_to_thread=True, summary="An export to download; a folder comes as a zip")
def export(
    library: NamedDependency[Library],
    job: NamedDependency[Job],
    name: FromPath[str],
    format: FromQuery[str],
    players: FromQuery[bool | None] = None,
    paper: FromQuery[str] = "a4",
    region: FromQuery[str] = "",
    sections: FromQuery[str] = "",
) -> Response[bytes]:
    kind = exports.format_named(format)
    suffix = exports.FORMATS[kind].suffix
    with library.open(name) as campaign:
        edition = campaign.view("referee" if players is False else None, players=bool(players)).audience.name
    stem = f"{campaign.path.stem}-{edition}" + ("" if suffix else f"-{kind}")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        made = Path(folder, stem + suffix)
        options = [f"--{edition}", f"--paper={exports.paper_named(paper)}", f"--campaign={campaign.path}"]
        options += [f"--region={words.printable(region[: limits.NAME_LENGTH])}"]
        options += [f"--sections={','.join(exports.sections_named(sections))}"]
        _run(progress := job.stage("Drawing it up"), ["export", kind, str(made), *options], folder)
        data = made.read_bytes() if suffix else _zipped(made, boxed=kind == "foundry")
        progress(1, 1)
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(stem + (suffix or '.zip'))}"}
    return Response(data, media_type=exports.FORMATS[kind].media_type, headers=headers)


def _run(progress: Progress, arguments: list[str], folder: str) -> None:
    told = Path(folder, "progress")
    told.touch()
    with subprocess.Popen(
        [sys.executable, "-m", "oxgang", *arguments],
        cwd=folder,
        env=os.environ | {"OXGANG_PROGRESS": str(told)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
    ) as child:
        said, done, total = None, 0, 0
        try:
            while said is None:
                if found := re.fullmatch(r"(\d+) of (\d+)\.", told.read_text(encoding="ascii")):
                    done, total = map(int, found.groups())
                progress(done, total)
                with suppress(subprocess.TimeoutExpired):
                    said = child.communicate(timeout=0.2)[1]
        finally:
            child.kill()
    if child.returncode == 2:
        raise Refusal(said.strip())
    if child.returncode:
        sys.stderr.write(said)
        raise Refusal("The export stopped before it was done, perhaps for want of memory. Try svg, which needs least.")


def _zipped(folder: Path, *, boxed: bool) -> bytes:
    """Windows and macOS unpack a zip into a folder of its own name, so it has none inside unless that name matters."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in sorted(filter(Path.is_file, folder.rglob("*"))):
            archive.write(file, file.relative_to(folder.parent if boxed else folder))
    return data.getvalue()


ROUTES = [export]
