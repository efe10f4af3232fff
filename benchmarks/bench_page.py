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

import msgspec
from measure import Figure
from playwright.sync_api import Browser, sync_playwright

from oxgang import Campaign, commands
from oxgang.rules.pack import BUILT_IN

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
# The page fires "change" once it has drawn a result, and "hex" once it has drawn the hex's subjects.
CLICK = """async ([key, drawn]) => {
    const {app} = await import("/static/table.js");
    const [before, began] = [app.revision, performance.now()];
    await new Promise((done) => {
        app.addEventListener(drawn, () => app.revision !== before && done());
        setTimeout(done, 2000);
        document.getElementById("map").dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
    });
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return app.revision === before ? null : performance.now() - began;
}"""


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
            for key in "SE8SEC2EZY" + "E82C" * 5:
                page.wait_for_timeout(400)
                clicks += filter(None, [page.evaluate(CLICK, [key, "change"])])
            detail = f"slowest of {len(clicks)}: {max(clicks):.0f} ms"
            yield Figure(
                f"click to screen on {side}x{side}", statistics.median(clicks), "ms", at_most=100, detail=detail
            )

        yield _survey_with_details(stack, browser, folder)
        for pack in BUILT_IN:
            yield _click_under(pack, browser, folder)

        served = servers[1]
        cursor = served.api.get("table").json()["referee"]["cursor"]
        reply = served.api.post("actions", json={"command": {"action": "explore"}, "since": cursor})
        (group,) = reply.json()["table"]["referee"]["status"]["groups"]
        bar = len(msgspec.json.encode([group[part] for part in ("offers", "unlisted", "watches")])) / 1000
        detail = f"{bar:.1f} kB of it is what the page offers to do"
        yield Figure("the reply to an action on 300x300", len(reply.content) / 1000, "kB", detail=detail)
        served.api.get("table", params={"players": True}).raise_for_status()
        status = Path(f"/proc/{served.process.pid}/status")
        if status.exists():
            peak = int(re.search(r"VmHWM:\s*(\d+)", status.read_text(encoding="ascii"))[1]) * 1024 / 1e6
            yield Figure("the server's peak memory, with both views of 300x300", peak, "MB", at_most=200)


def _click_under(pack: str, browser: Browser, folder: Path) -> Figure:
    Campaign.create(path := folder / f"{pack}.oxgang", seed=1, sandbox=True, pack=pack).close()
    with ExitStack() as stack:
        served = Served(path)
        stack.callback(served.stop)
        page = stack.enter_context(browser.new_page(viewport={"width": 1440, "height": 900}))
        page.goto(served.address)
        page.wait_for_selector("#hex h2")
        page.keyboard.press("Escape")
        clicks = []
        for key in "E8C2" * 4:
            page.wait_for_timeout(400)
            clicks += filter(None, [page.evaluate(CLICK, [key, "change"])])
    detail = f"slowest of {len(clicks)}: {max(clicks):.0f} ms"
    return Figure(f"click to screen in a sandbox under {pack}", statistics.median(clicks), "ms", 100, detail=detail)


def _survey_with_details(stack: ExitStack, browser: Browser, folder: Path) -> Figure:
    campaign = stack.enter_context(Campaign.create(folder / "sandbox.oxgang", seed=1, sandbox=True))
    served = Served(campaign.path)
    stack.callback(served.stop)
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    page.goto(served.address)
    page.wait_for_selector("#hex h2")
    bare = [hex.hex for hex in campaign.hexes() if not (hex.stocked or hex.found or hex.terrain == "water")]
    times = []
    for label in bare[:60]:
        campaign.do(commands.Place(label))
        page.locator("#hex .hex-heading", has_text=label).wait_for()
        page.wait_for_timeout(400)
        taken = page.evaluate(CLICK, ["S", "hex"])
        if taken and page.locator('#hex .thing[data-kind="site"] .fact').count():
            times.append(taken)
    detail = f"slowest of {len(times)}: {max(times):.0f} ms"
    return Figure(
        "a survey that finds a site, to its details", statistics.median(times), "ms", at_most=100, detail=detail
    )
