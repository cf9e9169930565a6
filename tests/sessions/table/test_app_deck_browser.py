"""The app's deck in Chromium, on a new shuffle each time."""

import pytest
from playwright.sync_api import expect

from sessions import services
from sessions.guests.services import make_link
from sessions.selectors import view_of
from tests.accessibility import accessible
from tests.sessions.nights import lines, player
from tests.sessions.table.dealt import named_in, secrets_of, start_dealt
from tests.sessions.table.thumbs import all_sent, open_table

# Longer than the pause of a control that has just appeared.
PAUSE_MS = 450


def tap(page, control):
    """As a person would, a moment after it has appeared."""
    expect(control).to_be_visible()
    page.clock.fast_forward(PAUSE_MS)
    control.tap()
    all_sent(page)


def press(page, *names):
    for name in names:
        tap(page, page.get_by_role("button", name=name).first)


@pytest.fixture
def handset(phone):
    def with_a_clock(user=None):
        page = phone(user)
        page.clock.install()
        return page

    return with_a_clock


def test_three_players_and_a_marshal_play_to_the_end(handset, campaign, member, join):
    vic, mae = join("Vic"), join("Mae")
    session = start_dealt(vic, campaign)
    marshal, *players = (open_table(handset(user), session) for user in (vic, member, mae))
    players.append(guest := handset())
    guest.goto(make_link(vic, session, player(campaign, "Bo")))
    guest.get_by_role("button", name="Take Bo’s seat").tap()
    all_sent(guest)
    users = dict(zip((marshal, *players), (vic, member, mae, session.seats.last().guest), strict=True))

    def table():
        """Once every phone shows it, with its own cards and no others."""
        view = view_of(None, session)
        secrets = {page: secrets_of(user, session) for page, user in users.items()}
        for page, own in secrets.items():
            page.wait_for_selector(f'#state[data-revision="{view.session.revision}"]')
            assert named_in(page.content(), set().union(*secrets.values())) <= own
        return view.table

    def play_until(*prompts, turn):
        while (prompt := table().prompt).type not in prompts:
            if prompt.type == "turn":
                press(players[prompt.seat], turn)
            elif prompt.type == "scene":
                press(marshal, "Shootout")
            else:
                page = marshal if prompt.seat is None or prompt.type in ("deal", "bounty") else players[prompt.seat]
                tap(page, page.locator(".main .primary").first)

    for page in players:
        expect(page.locator(".held .card")).to_have_count(len(view_of(users[page], session).table.held))
    marshal.get_by_label("Blind").check()
    press(marshal, "Shootout", "Draw the difficulty")
    expect(marshal.locator("#felt .face-down")).to_be_visible()
    press(guest, "look at the top card")
    expect(guest.locator(".peeked .card")).to_be_visible()
    assert table().prompt.type == "peek"
    press(guest, "Bury it")
    play_until("turn", turn=None)
    guest.get_by_text("Odds", exact=True).tap()
    play_until("settle", turn="Stand")
    expect(guest.locator("#odds")).to_have_attribute("open", "")

    tap(players[0], players[0].locator(".spendable").first)
    press(players[0], "On Mae")
    table()
    press(guest, "I’m done")
    expect(marshal.locator(".spenders .done")).to_have_text(["Bo is done"])
    accessible(guest, themes=("light",))
    accessible(marshal, themes=("dark",))

    # Whoever never stands is soon shot twice.
    play_until("over", turn="Hit")
    for page in users:
        expect(page.locator(".last-screen h2")).to_contain_text("wins")


def test_a_double_tap_and_a_tap_made_offline_draw_no_more_than_was_meant(handset, logger, campaign):
    session = start_dealt(logger, campaign)
    page = open_table(handset(logger), session)
    press(page, "Test")
    page.clock.fast_forward(PAUSE_MS)
    # The second tap lands on the next button, the moment that it appears.
    page.evaluate("""() => {
        const tap = () => document.querySelector(".main .primary").click();
        document.getElementById("table").addEventListener("drawn", () => setTimeout(tap, 260), {once: true});
        tap();
    }""")
    all_sent(page)
    page.clock.run_for(PAUSE_MS)
    all_sent(page)
    assert lines(logger, session)[-1].startswith("difficulty")

    press(page, "Deal", "Mae’s cards")
    expect(page.locator("#sheet .in-hand").first).to_be_visible()
    press(page, "Close")
    expect(page.locator(".in-hand")).to_have_count(0)

    page.context.set_offline(True)
    for _ in range(3):
        page.clock.fast_forward(PAUSE_MS)
        page.get_by_role("button", name="Hit").tap(force=True)
    expect(page.locator("#unsent li")).to_have_text(["Hit"])
    services.play(
        logger, session, [next(it.move for it in view_of(logger, session).legal_moves if it.label == "Stand")]
    )
    page.context.set_offline(False)
    expect(page.locator("#missed")).to_contain_text("Someone else moved first")
    all_sent(page)
    assert not [line for line in lines(logger, session) if " hits " in line]


def test_a_phone_on_its_side_shows_the_seats_beside_the_buttons(handset, logger, campaign):
    page = open_table(handset(logger), start_dealt(logger, campaign))
    # The second is as wide as a small laptop.
    for width, height in ((640, 300), (915, 360)):
        page.set_viewport_size({"width": width, "height": height})
        for wanted in (page.get_by_role("button", name="Shootout"), page.locator(".seat").last, page.locator("#more")):
            expect(wanted).to_be_in_viewport(ratio=0.99)
