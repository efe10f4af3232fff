"""Fifty players' pages on loopback.

Each is a client that makes the requests of the real page. Fifty browsers would only measure this machine's cores,
which real phones do not share.
"""

import asyncio
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import httpx
from measure import Figure

from oxgang import Campaign, commands

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from serving import Served

PAGES = 50
ROUNDS = 4
ACTIONS = 6


async def follow(phone: httpx.AsyncClient, arrivals: asyncio.Queue[float]) -> None:
    cursor = ""
    async with phone.stream("GET", "events") as stream:
        async for line in stream.aiter_lines():
            if line.startswith("data: ") and line[6:] != cursor:
                update = (await phone.get("view", params={"since": cursor})).json()
                cursor = update["cursor"]
                arrivals.put_nowait(time.perf_counter())
                await phone.get(f"hexes/{update['status']['groups'][0]['hex']}")


def act(served: Served, since: str) -> tuple[float, float, str]:
    """When the referee's action began, how long it took, and the cursor that it left."""
    began = time.perf_counter()
    reply = served.api.post("actions", json={"command": {"action": "explore"}, "since": since})
    return began, time.perf_counter() - began, reply.json()["table"]["referee"]["cursor"]


async def play(served: Served, pages: int) -> tuple[list[float], list[float]]:
    """How long each action took the referee, and took to reach the last page."""
    options = {"base_url": f"{served.origin}/api/players", "trust_env": False, "verify": False, "timeout": 60}
    phones = [httpx.AsyncClient(headers={"Authorization": served.players_key}, **options) for _ in range(pages)]
    arrivals: asyncio.Queue[float] = asyncio.Queue()
    following = [asyncio.create_task(follow(phone, arrivals)) for phone in phones]

    async def all_have_it() -> float:
        return max([await asyncio.wait_for(arrivals.get(), 60) for _ in phones], default=0)

    await all_have_it()
    taken, reached, cursor = [], [], served.api.get("table").json()["referee"]["cursor"]
    for _ in range(ACTIONS):
        await asyncio.sleep(0.5)
        began, took, cursor = await asyncio.to_thread(act, served, cursor)
        taken.append(took)
        reached.append(await all_have_it() - began)
    for task, phone in zip(following, phones, strict=True):
        task.cancel()
        await asyncio.wait([task])
        await phone.aclose()
    return taken, reached


def run() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["OXGANG_HOME"] = folder
        with Campaign.create(Path(folder, "land.oxgang"), size=(100, 100), seed=1) as campaign:
            campaign.do(commands.Stock(("all",)))
        served = Served(campaign.path)
        alone, watched, reached = [], [], []
        try:
            for _ in range(ROUNDS):
                alone += asyncio.run(play(served, 0))[0]
                taken, last = asyncio.run(play(served, PAGES))
                watched += taken
                reached += last
        finally:
            served.stop()
    usual = f"median {statistics.median(reached):.2f} s"
    yield Figure(f"an action reaches all {PAGES} pages, at the slowest", max(reached), "s", at_most=1, detail=usual)
    none, fifty = statistics.median(alone), statistics.median(watched)
    detail = f"{fifty * 1000:.1f} ms against {none * 1000:.1f} ms"
    yield Figure("the referee's action, against no pages", fifty / none, "times", at_most=2, detail=detail)
