"""The pocket table's size, its start and its taps, at full speed and slowed: python -m benchmarks.pocket

It builds the site, has `serve` serve it, drives the system's Chromium, and exits 1 if a target is missed.
"""

import gzip
import statistics
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import StringIO
from tempfile import TemporaryDirectory

# First, since it sets Django up.
from benchmarks.table import FACES, SCENE, SCENES_BEFORE, SCORED_SCENE, SEATS, time_cards, time_score

# isort: split
from django.conf import settings
from django.core.management import call_command
from playwright.sync_api import Page, Playwright, sync_playwright

from deploy.programs import program
from deploy.stack import WebServer

MOST_COMPRESSED_MB, MOST_ON_DISK_MB, MOST_SECONDS, MOST_MS = 12, 20, 4, 100
SLOWED, STARTS = 4, 5
TABLES = (
    ("in score", ["keep score", *SCORED_SCENE * SCENES_BEFORE], time_score),
    ("with cards", SCENE * SCENES_BEFORE, time_cards),
)
# The page's clock starts with its navigation. It stops once the frame that has the live pad has been painted.
TIME_THE_START = """window.started = new Promise(done => new MutationObserver((_, observer) => {
  if (!document.documentElement.dataset.ready) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => done(performance.now())));
}).observe(document, { subtree: true, attributeFilter: ["data-ready"] }))"""


@contextmanager
def switched_on(driver: Playwright, profile: str, slowed: int = 1) -> Iterator[Page]:
    """Start a browser that has only what the profile keeps on the disk."""
    with driver.chromium.launch_persistent_context(
        profile, executable_path=program("chromium"), viewport={"width": 360, "height": 640}, locale="en"
    ) as context:
        context.set_default_timeout(120_000)
        context.add_init_script(TIME_THE_START)
        page = context.pages[0]
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowed})
        yield page


def seconds_to_start(page: Page, address: str) -> float:
    page.goto(address)
    return float(page.evaluate("started")) / 1000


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


def measure(
    driver: Playwright, profile: str, address: str, slowed: int, taps: Callable[[Page], Iterator[float]]
) -> bool:
    """Print the figures for one table, and return whether they meet the targets."""
    starts, times = [], list[float]()
    for left in reversed(range(STARTS)):
        with switched_on(driver, profile, slowed) as page:
            starts.append(seconds_to_start(page, address))
            times += [] if left else taps(page)
    start, tap, slow = statistics.median(starts), statistics.median(times), statistics.quantiles(times, n=10)[-1]
    print(
        f"  CPU slowed {slowed} times: ready in {start:.1f} s ({min(starts):.1f} to {max(starts):.1f});"
        f" {len(times)} taps, median {tap:.0f} ms, 9 in 10 within {slow:.0f} ms",
        flush=True,
    )
    return start <= MOST_SECONDS and tap <= MOST_MS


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
            print(f"first visit, over loopback: ready in {seconds_to_start(page, site):.1f} s")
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
