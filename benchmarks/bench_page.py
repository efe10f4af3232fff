"""The referee's page in headless Chromium at 1440x900, on stocked maps."""

import os
import re
import shutil
import statistics
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from measure import Figure
from playwright.sync_api import sync_playwright

from oxgang import Campaign, commands

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from serving import Served

ZOOMS = (4, 8, 14, 24, 54, 120)
"""A hex's radius in pixels: from the whole smaller map in view to a few dozen hexes."""

# Reading a pixel back makes the browser finish rasterising, so that it is part of the time.
PAN = """async ([zoom, turn]) => {
    const {map, group} = (await import("/static/table.js")).app;
    const context = document.getElementById("map").getContext("2d");
    if (!turn) { map.centreOn(group.hex, {zoom}); map.draw(); }
    const times = [];
    for (let frame = 0; frame < 20; frame++) {
        await new Promise(requestAnimationFrame);
        const began = performance.now();
        map.panBy(7 * Math.cos(turn), 7 * Math.sin(turn));
        map.draw();
        context.getImageData(0, 0, 1, 1);
        times.push(performance.now() - began);
    }
    return times;
}"""
CLICK = """(key) => new Promise((done) => {
    const began = performance.now();
    const seen = new MutationObserver(() => {
        seen.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - began)));
    });
    seen.observe(document.getElementById("notice"), {childList: true});
    document.querySelector(`[data-key="${key}"]`).click();
})"""


def run() -> Iterator[Figure]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        os.environ["OXGANG_HOME"] = str(folder)
        browser = stack.enter_context(sync_playwright()).chromium.launch(executable_path=shutil.which("chromium"))
        pages, servers = [], []
        for side in (100, 300):
            with Campaign.create(folder / f"{side}.oxgang", size=(side, side), seed=1) as campaign:
                campaign.do(commands.Stock(("all",)))
            servers.append(Served(campaign.path))
            stack.callback(servers[-1].stop)
            pages.append(browser.new_page(viewport={"width": 1440, "height": 900}))
            pages[-1].goto(servers[-1].address)
            pages[-1].wait_for_selector("#hex h2", timeout=120_000)

        frames = {zoom: ([], []) for zoom in ZOOMS}
        for zoom, both in frames.items():
            for turn in range(7):
                for page, times in zip(pages, both, strict=True):
                    times += page.evaluate(PAN, [zoom, turn])
        small, large = ({zoom: statistics.median(both[map]) for zoom, both in frames.items()} for map in (0, 1))
        each = ", ".join(f"{small[zoom]:.1f}/{large[zoom]:.1f}" for zoom in ZOOMS)
        yield Figure("a panning frame on 100x100, at the worst zoom", max(small.values()), "ms", at_most=16)
        worst = max(large[zoom] / small[zoom] for zoom in ZOOMS)
        yield Figure(
            "300x300 against that, at the worst zoom", worst, "times", at_most=1.5, detail=f"ms by zoom: {each}"
        )

        for page, side in zip(pages, (100, 300), strict=True):
            page.keyboard.press("h")
            clicks = []
            for key in ["S", "E", "n", "S", "E", "C", "s", "E", "Z", "Y"] + ["E", "n", "s", "C"] * 5:
                page.wait_for_timeout(400)
                clicks.append(page.evaluate(CLICK, key))
            detail = f"slowest of {len(clicks)}: {max(clicks):.0f} ms"
            yield Figure(
                f"click to screen on {side}x{side}", statistics.median(clicks), "ms", at_most=100, detail=detail
            )

        served = servers[1]
        cursor = served.api.get("table").json()["referee"]["cursor"]
        reply = served.api.post("actions", json={"command": {"action": "explore"}, "since": cursor})
        yield Figure("the reply to an action on 300x300", len(reply.content) / 1000, "kB")
        served.api.get("table", params={"players": True}).raise_for_status()
        status = Path(f"/proc/{served.process.pid}/status")
        if status.exists():
            peak = int(re.search(r"VmHWM:\s*(\d+)", status.read_text(encoding="ascii"))[1]) * 1024 / 1e6
            yield Figure("the server's peak memory, with both views of 300x300", peak, "MB", at_most=200)
