"""The pocket table's size, its start and its taps, at full speed and slowed: python -m benchmarks.pocket

It builds the site, has `serve` serve it, drives the system's Chromium, and exits 1 if a target is missed.
"""

import gzip
import os
import signal
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import StringIO
from tempfile import TemporaryDirectory
from threading import Event, Thread

# First, since it sets Django up.
from benchmarks.table import FACES, SCENE, SCENES_BEFORE, SCORED_SCENE, SEATS, time_cards, time_score

# isort: split
from django.conf import settings
from django.core.management import call_command
from playwright.sync_api import Page, Playwright, sync_playwright

from deploy.programs import program
from deploy.stack import WebServer

MOST_COMPRESSED_MB, MOST_ON_DISK_MB, MOST_SECONDS, MOST_MS = 12, 20, 4, 100
SLOWED, STARTS, BROWSER_SETTLES_MS = 4, 3, 3000
SLICE_SECONDS = 0.01  # With shorter ones, stopping and starting would slow it far more than was asked.
Taps = Callable[[Page], Iterator[float]]
TABLES = (
    ("in score", ["keep score", *SCORED_SCENE * SCENES_BEFORE], time_score),
    ("with cards", SCENE * SCENES_BEFORE, time_cards),
)
# The page's clock starts with its navigation. Each time is taken once a frame has been painted: the first when the pad
# takes taps, and the second when Python has answered for the table.
TIME_THE_START = """const painted = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
window.started = new Promise(done => new MutationObserver(async (_, observer) => {
  observer.disconnect();
  const ready = await painted().then(() => performance.now());
  const { ask } = await import(document.querySelector("script[src]").src);
  await ask({ route: location.hash + (document.getElementById("table") ? "now/" : "") }).then(painted);
  done([ready, performance.now()]);
}).observe(document, { subtree: true, attributeFilter: ["data-ready"] }))"""


@contextmanager
def switched_on(driver: Playwright, profile: str, slowed: int = 1) -> Iterator[Page]:
    """Start a browser that has only what the profile keeps on the disk."""
    with driver.chromium.launch_persistent_context(
        profile, executable_path=program("chromium"), viewport={"width": 360, "height": 640}, locale="en"
    ) as context:
        context.set_default_timeout(120_000)
        context.add_init_script(TIME_THE_START)
        context.pages[0].wait_for_timeout(BROWSER_SETTLES_MS)
        assert context.browser is not None
        processes = context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
        (browser,) = (it["id"] for it in processes if it["type"] == "browser")
        with slowed_down(os.getpgid(browser), slowed):
            yield context.pages[0]


@contextmanager
def slowed_down(group: int, times: int) -> Iterator[None]:
    """Let a group of processes run for only one part in `times`. Chromium's own throttle leaves a web worker alone."""
    assert group != os.getpgrp()
    over = Event()

    def hold_back() -> None:
        while times > 1 and not over.is_set():
            began = time.perf_counter()
            time.sleep(SLICE_SECONDS)
            os.killpg(group, signal.SIGSTOP)
            time.sleep((time.perf_counter() - began) * (times - 1))
            os.killpg(group, signal.SIGCONT)

    holding = Thread(target=hold_back)
    holding.start()
    try:
        yield
    finally:
        over.set()
        holding.join()


def seconds_to_start(page: Page, address: str) -> list[float]:
    """Return the time until the page takes taps, and until Python has answered."""
    page.goto(address)
    return [milliseconds / 1000 for milliseconds in page.evaluate("started")]


def night_after(page: Page, site: str, lines: list[str]) -> str:
    """Return the address of a table of eight at which these lines have been logged."""
    page.goto(f"{site}#/new/")
    page.fill("#names", "Player0")
    page.press("#names", "Enter")
    page.wait_for_selector("[name=seats]", state="attached")
    page.press("#start", "Enter")
    page.wait_for_selector("#table[data-unsent]")
    address = page.url
    page.goto(f"{address}fix/")
    page.fill("#text", "\n".join(["status: playing", *(f"seat Player{it} {FACES[it]}" for it in SEATS), *lines]))
    page.press("button.primary", "Enter")
    page.wait_for_selector("#table[data-unsent]")
    return address


def measure(driver: Playwright, profile: str, address: str, slowed: int, taps: Taps) -> bool:
    """Print the figures for one table, and return whether they meet the targets."""
    with switched_on(driver, profile) as page:
        seconds_to_start(page, address)  # as the table that was last shown
    front_page = f"{address.partition('#')[0]}#/"
    fronts, starts, times = [], [], list[float]()
    for left in reversed(range(STARTS)):
        with switched_on(driver, profile, slowed) as page:
            fronts.append(seconds_to_start(page, front_page)[0])
        with switched_on(driver, profile, slowed) as page:
            starts.append(seconds_to_start(page, address))
            times += [] if left else taps(page)
    front, ready, answered, tap = map(statistics.median, (fronts, *zip(*starts, strict=True), times))
    print(
        f"  CPU slowed {slowed} times: front page {front:.1f} s; the table takes taps at {ready:.1f} s,"
        f" and answers at {answered:.1f} s; {len(times)} taps, median {tap:.0f} ms,"
        f" 9 in 10 within {statistics.quantiles(times, n=10)[-1]:.0f} ms",
        flush=True,
    )
    return bool(max(front, ready) <= MOST_SECONDS and tap <= MOST_MS)


def main() -> int:
    call_command("pocket", stdout=StringIO())
    files = [path.read_bytes() for path in settings.POCKET_DIR.rglob("*") if path.is_file()]
    on_disk, compressed = sum(map(len, files)) / 1e6, sum(len(gzip.compress(it, 6)) for it in files) / 1e6
    print(f"{len(files)} files: {compressed:.1f} MB compressed, {on_disk:.1f} MB on disk", flush=True)
    holds = compressed <= MOST_COMPRESSED_MB and on_disk <= MOST_ON_DISK_MB
    with TemporaryDirectory() as profile, sync_playwright() as driver:
        server = WebServer(settings.DATA_DIR, {"FRONTEIRA_DATA": str(settings.DATA_DIR)})
        with server, switched_on(driver, profile) as page:
            site = f"{server.url}/pocket/"
            print(f"first visit, over loopback: ready in {seconds_to_start(page, site)[0]:.1f} s")
            page.wait_for_selector("[data-if=offline]")
            nights = [[night_after(page, site, lines) for _speed in (1, SLOWED)] for _label, lines, _taps in TABLES]
        # The server has stopped, so from here on the pocket table has only what the phone keeps.
        for (label, _lines, taps), (first, second) in zip(TABLES, nights, strict=True):
            print(f"8 players {label}, after {SCENES_BEFORE} scenes")
            holds &= measure(driver, profile, first, 1, taps)
            measure(driver, profile, second, SLOWED, taps)
    return int(not holds)


if __name__ == "__main__":
    sys.exit(main())
