"""How far long work has got.

Whoever wants to know wraps the work in `told_to`. The work divides itself into shares, and goes through its long loops
by `counted`. With nobody listening, all of this does nothing. A listener stops the work by raising, so nothing may be
reported once a change has been committed.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import NamedTuple, TypeVar

Progress = Callable[[int, int], None]
"""Is told how much is done, and of how much."""

T = TypeVar("T")
_STEPS = 1000


class _Bar:
    """It only goes forward."""

    def __init__(self, progress: Progress) -> None:
        self._progress, self._reached = progress, -1
        self.stopped_by: Exception | None = None

    def reach(self, share: float) -> None:
        if (step := round(_STEPS * share)) > self._reached:
            self._reached = step
            try:
                self._progress(step, _STEPS)
            except Exception as error:
                self.stopped_by = error
                raise


class _Span(NamedTuple):
    bar: _Bar
    begins: float
    ends: float

    def at(self, share: float) -> float:
        return self.begins + (self.ends - self.begins) * share


_span: ContextVar[_Span | None] = ContextVar("span", default=None)


@contextmanager
def told_to(progress: Progress | None) -> Iterator[None]:
    span = _Span(_Bar(progress), 0, 1) if progress else None
    try:
        with _within(span):
            tell(0, 1)
            yield
    except Exception:
        # A reader may have taken the listener's own error for a fault in its file.
        if span and span.bar.stopped_by:
            raise span.bar.stopped_by from None
        raise


def share(begins: float, ends: float) -> AbstractContextManager[None]:
    """For a part of the work in hand when this is called. The shares are rough, from timing large files."""
    span = _span.get()
    return _within(span and _Span(span.bar, span.at(begins), span.at(ends)))


def tell(done: int, total: int) -> None:
    if span := _span.get():
        span.bar.reach(span.at(done / total if total else 1))


def counted(items: Collection[T], begins: float = 0, ends: float = 1) -> Iterable[T]:
    """`items`, as a share of the work in hand."""
    if (span := _span.get()) is None:
        return items
    return _counting(items, _Span(span.bar, span.at(begins), span.at(ends)))


def _counting(items: Collection[T], span: _Span) -> Iterator[T]:
    every = 1 + len(items) // 200
    for done, item in enumerate(items):
        if done % every == 0:
            span.bar.reach(span.at(done / len(items)))
        yield item
    span.bar.reach(span.ends)


@contextmanager
def _within(span: _Span | None) -> Iterator[None]:
    token = _span.set(span)
    try:
        yield
    finally:
        _span.reset(token)
