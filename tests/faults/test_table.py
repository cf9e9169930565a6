"""The table in Chromium, while the server's disk is full."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.faults.club import Game
from tests.sessions.table.thumbs import all_sent, open_table, press

pytestmark = pytest.mark.once


@pytest.fixture
def rosas_phone(browser, one_process):
    screen = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
    with browser.new_context(base_url=one_process.web.url, **screen) as context:
        page = context.new_page()
        page.goto("/sign-in/")
        page.fill("[name=username]", "rosa")
        page.fill("[name=password]", "rosa-password")
        page.press("[name=password]", "Enter")
        page.wait_for_url("**/campaigns/*/")
        yield page


def test_taps_that_get_a_503_are_kept_and_sent_again_with_their_keys(one_process, rosas_phone, full_disk):
    game, page, sent = Game(one_process.club), rosas_phone, []
    game.play({"text": "test Mae\ndifficulty 7"})
    open_table(page, SimpleNamespace(pk=game.id))
    page.on("response", lambda it: sent.append((it.request.headers.get("idempotency-key"), it.status)))

    with full_disk(one_process.web):
        press(page, "5 2 stand")
        expect(page.get_by_text("The server cannot save just now")).to_be_visible()
        expect(page.locator("#unsent li")).to_have_text(["5", "2", "Stand"])
    all_sent(page)

    expect(page.locator("#outage")).to_be_hidden()
    [refused] = {key for key, status in sent if status == 503}
    assert next(key for key, status in sent if key and status == 200) == refused
    lines = [move["line"] for move in game.club.every(f"{game.route}moves/")]
    assert lines[-4:] == ["difficulty 7", "deal Mae 5", "Mae hits 2", "Mae stands"]
