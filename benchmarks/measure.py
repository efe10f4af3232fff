"""What every benchmark shares. Each `bench_*.py` has a `run()` that yields figures."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

OXGANG = str(Path(sys.executable).with_name("oxgang"))
IMPORT_FLOOR = [sys.executable, "-c", "import click, msgspec, rich.console, sqlite3"]


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None
    detail: str = ""

    @property
    def met(self) -> bool:
        return (self.at_most is None or self.value <= self.at_most) and self.value >= (self.at_least or 0)


def medians(*tasks: Callable[[], object], rounds: int) -> list[float]:
    """The median seconds of each task. They take turns, so that a busy moment falls on all alike."""
    taken: list[list[float]] = [[] for _ in tasks]
    for _ in range(rounds):
        for times, task in zip(taken, tasks, strict=True):
            began = time.perf_counter()
            task()
            times.append(time.perf_counter() - began)
    return [statistics.median(times) for times in taken]


def command(*words: object) -> Callable[[], object]:
    return lambda: subprocess.run([str(word) for word in words], check=True, stdout=subprocess.DEVNULL)
