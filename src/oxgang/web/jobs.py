"""Long requests, whose progress the page follows and which it can cancel.

The page names a request with ?job=ID, and asks after it by that name. Cancelling raises at the work's next report of
progress, so it ends as any refusal does, with nothing changed. Only the last moment of saving cannot be stopped.
"""

from collections.abc import Iterator

from litestar import get, post
from litestar.di import NamedDependency
from litestar.params import FromPath
from msgspec import Struct

from oxgang.errors import Cancelled
from oxgang.rules.scene import Progress
from oxgang.web.library import AnyRequest, Library

_MOST_CANCELLED_EARLY = 100


class JobProgress(Struct):
    """How far the present `stage` has got. With a `total` of 0, that cannot be counted."""

    stage: str = ""
    done: int = 0
    total: int = 0


class Job:
    def __init__(self, library: Library) -> None:
        self._library = library
        self.progress = JobProgress()
        self.cancelled = False

    def stage(self, name: str) -> Progress:
        """Begin a stage, and return what it reports to."""

        def report(done: int, total: int) -> None:
            if self.cancelled or self._library.closing:
                raise Cancelled("Cancelled. Nothing was changed.")
            self.progress = JobProgress(name, done, total)

        report(0, 0)
        return report


class Jobs:
    def __init__(self, library: Library) -> None:
        self._library = library
        self.running: dict[str, Job] = {}
        self.early: list[str] = []
        """Cancelled while their files were still on the way."""

    def for_request(self, request: AnyRequest) -> Iterator[Job]:
        id, job = request.query_params.get("job", ""), Job(self._library)
        self.running[id] = job
        job.cancelled = id in self.early
        try:
            yield job
        finally:
            self.running.pop(id, None)


@get("/api/jobs/{id:str}", sync_to_thread=False, summary="The progress of a request sent with ?job=ID")
def progress(jobs: NamedDependency[Jobs], id: FromPath[str]) -> JobProgress:
    return job.progress if (job := jobs.running.get(id)) else JobProgress()


@post("/api/jobs/{id:str}/cancel", status_code=200, sync_to_thread=False, summary="Cancel it, with nothing changed")
def cancel(jobs: NamedDependency[Jobs], id: FromPath[str]) -> JobProgress:
    jobs.early = [*jobs.early[-_MOST_CANCELLED_EARLY:], id]
    if job := jobs.running.get(id):
        job.cancelled = True
    return job.progress if job else JobProgress()


ROUTES = [progress, cancel]
