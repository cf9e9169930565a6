"""The built pocket table, in Chromium."""

import json
import os
import re
import shutil
import signal
from pathlib import Path
from urllib.parse import urlencode

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from characters.selectors import roll_of
from sessions import services
from tests.accessibility import accessible
from tests.engine.test_sample_games import LOGS
from tests.sessions.pocket.phone import Phone
from tests.sessions.pocket.test_with_a_campaign import LAST_WEEK
from tests.sessions.table.thumbs import BOUNCE_MS, all_sent, press

STARTING_MS = 60_000
A_PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


def patient(page):
    """Give the page time to start Python, and collect what goes wrong in it."""
    page.set_default_timeout(STARTING_MS)
    page.errors = []
    page.on("pageerror", page.errors.append)
    return page


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).or_(page.get_by_role("link", name=name, exact=True)).click()


def score(page, seat, key):
    page.wait_for_selector('#table[data-unsent="0"]')
    page.wait_for_timeout(BOUNCE_MS * 2)
    page.click(f"#seat-{seat}")
    page.wait_for_timeout(BOUNCE_MS)
    press(page, key)


def win(page, seat):
    score(page, seat, "A")
    page.wait_for_timeout(BOUNCE_MS)
    tap(page, "End the game")
    page.wait_for_selector(".last-screen")
    page.wait_for_timeout(BOUNCE_MS)


def test_a_night_is_played_while_the_server_is_down_and_reaches_it_once(
    built, settings, server, phone, owner, campaign
):
    settings.POCKET_DIR = built / "data" / "pocket"
    services.import_log(owner, campaign, LAST_WEEK)
    page = patient(phone(owner))
    page.goto(reverse("campaign", args=[campaign.pk]))
    for name in ("Play away from the server", "Take the campaign along", "Open the pocket table"):
        tap(page, name)
    page.wait_for_selector("text=Paired")
    page.wait_for_selector("text=Ready to open with no network.")
    accessible(page)

    server.stop()
    tap(page, "Start a night")
    page.wait_for_selector("#lineup")
    accessible(page)
    page.dblclick("#start")
    score(page, 0, "wound")
    score(page, 1, "10")
    all_sent(page)
    page.reload()
    score(page, 0, "wound")
    expect(page.locator("#seat-1 .points b")).to_have_text("10")
    page.click("#more")
    page.wait_for_timeout(BOUNCE_MS)
    tap(page, "How to play")
    expect(page.get_by_role("dialog")).to_contain_text("Set up the deck")
    page.keyboard.press("Escape")
    win(page, 1)
    expect(page.locator(".last-screen")).to_contain_text("Old Crow takes a scar")
    tap(page, "Send or save the night")
    page.wait_for_selector("text=The server cannot be reached")
    accessible(page)
    assert campaign.sessions.count() == 1

    server.start()
    tap(page, "Send it now")
    page.wait_for_selector("text=The night is in the campaign.")
    page.wait_for_timeout(BOUNCE_MS * 2)
    tap(page, "Send it again")
    page.wait_for_selector("text=Nothing was added.")

    night, _last_week = campaign.sessions.all()
    roll = roll_of(campaign)
    assert (night.winner.name, night.marshal.name, night.revision, night.move_count) == ("Mae", "Bo", 1, 8)
    assert [(it.sheet.name, it.scars, it.sheet.scarred) for it in roll.legends] == [("Old Crow", 1, True)]
    assert [player.name for player in roll.founders] == ["Bo", "Mae"]
    tap(page, "Rules")
    expect(page.locator("#keeping-score")).to_be_attached()
    assert page.errors == []


def test_from_https_a_night_reaches_a_plain_server_by_a_link(built, static_host, server, phone, owner, campaign):
    services.import_log(owner, campaign, LAST_WEEK)
    pocket, home = static_host(built / "site", https=True), f"http://laptop.test:{server.port}"
    page = patient(phone(ignore_https_errors=True, service_workers="block"))

    def sign_in():
        page.get_by_label("Username").fill("rosa")
        page.get_by_label("Password").fill("rosa-password")
        page.get_by_label("Password").press("Enter")

    page.goto(home + reverse("campaign_pocket", args=[campaign.pk]))
    sign_in()
    page.get_by_label("The pocket table’s address").fill(pocket)
    tap(page, "Take the campaign along")
    page.wait_for_selector(".qr")
    accessible(page)
    tap(page, "Open the pocket table")
    page.wait_for_selector("text=could not pair")
    tap(page, "Start a night")
    tap(page, "Start the game")
    score(page, 1, "10")
    win(page, 1)
    tap(page, "Send or save the night")
    with page.expect_download() as saving:
        tap(page, "Save the file")
    assert "Mae earns 10\nMae earns A\n" in Path(saving.value.path()).read_text()

    page.context.clear_cookies()
    tap(page, "Send it by a link")
    sign_in()
    page.wait_for_selector("text=Mae wins")
    assert campaign.sessions.count() == 1
    tap(page, "Add it to the campaign")
    tap(page, "Back to the pocket table")
    expect(page.locator(".nights .tag")).to_have_text("Sent", timeout=STARTING_MS)
    assert (campaign.sessions.first().winner.name, page.errors) == ("Mae", [])


@pytest.fixture(autouse=True)
def _at_home(settings):
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, "laptop.test"]


def publish_another_build(site):
    (old,) = site.glob("build-*")
    new = old.rename(site / f"build-{'0' * 12}")
    for path in (site / "index.html", site / "worker.js", new / "start.html"):
        path.write_text(path.read_text().replace(old.name, new.name))
        os.utime(path, (2**31, 2**31))  # The host tells a change by its second.
    return new.name


def test_neither_a_flat_battery_nor_an_update_costs_a_tap(built, static_host, browser, chromium_path, tmp_path):
    site = shutil.copytree(built / "site", tmp_path / "site")
    address, profile = static_host(site), tmp_path / "profile"

    def switch_on():
        context = browser.browser_type.launch_persistent_context(profile, executable_path=chromium_path, **A_PHONE)
        page = patient(context.pages[0])
        page.goto(address)
        return page

    page = switch_on()
    page.wait_for_selector("text=Ready to open with no network.")
    tap(page, "Start a night")
    page.get_by_label("Someone new").fill("Ash, Mae")
    tap(page, "Add")
    page.wait_for_selector("text=Any face card")
    tap(page, "Start the game")
    score(page, 1, "10")
    expect(page.locator("#seat-1 .points b")).to_have_text("10")
    processes = page.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    for process in sorted(processes, key=lambda it: it["type"] != "browser"):
        os.kill(process["id"], signal.SIGKILL)

    page = switch_on()
    try:
        expect(page.locator(".seat .points b")).to_have_text(["0", "10"], timeout=STARTING_MS)
        score(page, 0, "5")
        new = publish_another_build(site)
        page.evaluate("navigator.serviceWorker.getRegistration().then(it => it.update()).then(() => {})")
        # This tap is made while Python starts again, and must not be left behind.
        page.reload()
        score(page, 0, "2")
        tap(page, "Back")
        page.wait_for_selector("text=On the table")
        expect(page.get_by_text("Some taps are not in the log")).to_be_hidden()
        assert new not in page.locator("script[src]").first.get_attribute("src")
        tap(page, "Update")
        page.wait_for_selector(f'html[data-ready] script[src^="{new}"]', state="attached")
        page.context.set_offline(True)
        tap(page, "Go to the table")
        expect(page.locator(".seat .points b")).to_have_text(["7", "10"])
        assert page.evaluate("caches.keys()") == [f"fronteira-pocket {address} {new}/"]
        assert page.errors == []
    finally:
        page.context.close()


def test_a_download_that_fails_says_so(built, static_host, browser):
    with browser.new_context(service_workers="block", locale="it") as context:
        context.route("**/python.zip", lambda route: route.abort())
        page = patient(context.new_page())
        page.goto(static_host(built / "site"))
        page.wait_for_selector("text=non è partito")
        page.wait_for_timeout(1000)  # for the other downloads to go on
        expect(page.get_by_role("button", name="Riprova")).to_be_visible()


ASK_EACH = """async requests => {
    const {ask} = await import(document.querySelector("script[src]").src);
    return (await Promise.all(requests.map(ask))).map(({html, headers}) => headers.Location ?? html);
}"""


def test_the_sample_games_come_out_as_under_cpython(built, static_host, browser):
    """Each log is typed over one night, in both Pythons, and the tables or the refusals are compared."""
    cpython = Phone()
    cpython.start(seats=["JS:Ash"])
    stored, requests, expected = dict(cpython.disk), [], []
    for log in LOGS:
        text = log.read_text("utf-8")
        # A log that names no edition or rules would take those of the one before.
        for typed in ("edition: grim\nrules: none\nseat Ash JS", text):
            body = urlencode({"log": typed, "version": cpython.stored["version"]})
            requests += [{"route": f"{cpython.night}fix/", "method": "POST", "body": body}]
            answer = cpython.ask(**requests[-1])
            expected.append(answer.headers.get("Location", answer.text))
        requests.append({"route": f"{cpython.night}now/"})
        expected.append(cpython.ask(**requests[-1]).text)
        wanted = json.loads(log.with_suffix(".json").read_text("utf-8"))
        assert (answer.status == 200) == ("error" in wanted), log
        assert (cpython.stored["result"] or {}).get("winner") == wanted.get("winner"), log

    with browser.new_context(service_workers="block", locale="en") as context:
        page = patient(context.new_page())
        page.goto(static_host(built / "site"))
        page.wait_for_selector("html[data-ready]")
        page.evaluate(STORE, stored)
        actual = page.evaluate(ASK_EACH, requests)
    assert list(map(comparable, actual)) == list(map(comparable, expected))


STORE = """async records => {
    const {stored} = await import(new URL("storage.js", document.querySelector("script[src]").src));
    await stored(() => {}, () => ({changes: records}));
}"""


def comparable(html):
    """Without the build's own name, and with the pad's open keys, which are a set, in order."""
    html = re.sub(r"build(-\w+)?/", "", html)
    return re.sub(r'(?<=data-keys=")[^"]*', lambda keys: " ".join(sorted(keys[0].split())), html)
