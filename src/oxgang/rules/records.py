"""Records of one kind, as an action finds and changes them."""

import heapq
from collections.abc import Iterator, Set
from typing import Any, ClassVar, Generic, Protocol, TypeVar

import msgspec


class Record(Protocol):
    """A frozen Struct. Its `Meta` constraints and its `__post_init__` are held to whenever it is stored or read."""

    @property
    def id(self) -> str: ...


R = TypeVar("R", bound=Record)
Which = str | Set[str]
"""How ids begin, or the ids themselves."""


class Kind(Generic[R]):
    """Declared in kinds.py. The name is in every saved key, so it never changes."""

    declared: ClassVar[dict[str, "Kind[Any]"]] = {}

    def __init__(self, name: str, type: type[R]) -> None:
        self.name, self.type = name, type
        self.declared[name] = self


class Source(Protocol):
    """Where a world's records come from: the store, or another world."""

    def read_record(self, kind: Kind[R], id: str) -> R | None: ...

    def read_records(self, kind: Kind[R], which: Which, containing: str) -> Iterator[R]: ...


class Records(Generic[R]):
    """Reads them only as they are wanted, and holds changes until the store commits them."""

    def __init__(self, kind: Kind[R], source: Source | None) -> None:
        self.changed: dict[str, R | None] = {}
        self._kind, self._source = kind, source
        self._cache: dict[str, R | None] = {}

    def get(self, id: str) -> R | None:
        if id not in self._cache:
            self._cache[id] = self._source.read_record(self._kind, id) if self._source else None
        return self._cache[id]

    def put(self, record: R) -> R:
        if self._cache.get(record.id) != record:
            self._cache[record.id] = self.changed[record.id] = record
        return record

    def remove(self, id: str) -> None:
        self._cache[id] = self.changed[id] = None

    def all(self, prefix: str = "", containing: str = "", *, among: Set[str] | None = None) -> Iterator[R]:
        """In order of id, those whose id begins with `prefix`, or is `among` some, with `containing` in their JSON.

        The rest are skipped unread. The JSON has no spaces between its parts: '"known":true'.
        """
        changed, text, which = dict(self.changed), containing.encode(), prefix if among is None else among
        stored = self._source.read_records(self._kind, which, containing) if self._source else ()
        held = [
            record
            for id in sorted(id for id in changed if is_among(id, which))
            if (record := changed[id]) is not None and (not text or text in msgspec.json.encode(record))
        ]
        return heapq.merge((one for one in stored if one.id not in changed), held, key=lambda record: record.id)

    def __iter__(self) -> Iterator[R]:
        return self.all()


def is_among(id: str, which: Which) -> bool:
    return id.startswith(which) if isinstance(which, str) else id in which
