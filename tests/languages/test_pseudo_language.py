"""In a third language, no page and no game shows an English word. All that people type here is in capitals."""

import datetime
import re

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from api.services import create_token
from api.webhooks.services import subscribe
from campaign import services as campaigns
from campaign.accounts.invitations import invite
from campaign.schedule.next_night import set_next_night
from campaign.schedule.seasons import start_season
from campaign.sharing import share
from characters import services as characters
from engine.core.cards import Card, Suit
from engine.core.legend import Legend
from engine.core.moves import SitDown
from engine.core.ruleset import Ruleset
from engine.play.autoplay import autoplay
from sessions import services
from sessions.guests.services import make_link
from sessions.packing.links import squeezed
from story.journal import services as journal
from story.poster.links import make_link as make_poster_link
from tests.conftest import account
from tests.languages.walking import Walk, english_in
from tests.sessions.nights import MAE_NEARLY_WINS, MAE_WINS
from tests.sessions.pocket.phone import ADDRESS, Phone
from tests.sessions.table.thumbs import earn

SEATS = "marshal: ROSA\nseat ASH JS\nseat MAE QD\n"
# The routes that give a file, or only lead to another page.
DRAW_NO_PAGE = re.compile(
    r"\.(pdf|csv|ics|jpg|png|md)$|^(|healthz|samples/<name>|pocket/.*|language/|theme/|sign-out/)$"
    r"|/(revoke|archive|invitations|share|guests|log|logging|mend|next|act|keep)/$|^characters/.*/rename/$"
)
# Each language's name for itself, and what Django's admin leaves untranslated.
LEFT_AS_IT_IS = re.compile(r"English|Italiano|True|False|Search|md5|.*\*{6}.*")


def capitals(log):
    return log.replace("Mae", "MAE").replace("The ford", "FORD").replace("The well", "WELL")


def routes(patterns, before=""):
    for it in patterns:
        if isinstance(it, URLResolver):
            yield from routes(it.url_patterns, before + str(it.pattern))
        else:
            yield before + str(it.pattern)


@pytest.fixture
def owner(db):
    return account("ROSA", is_staff=True, is_superuser=True)


@pytest.fixture
def campaign(owner, pseudo):
    players = ["ROSA", "ASH", "MAE", "BO", "CY"]
    return campaigns.create_campaign(owner, name="DUST", players=players, language=pseudo["Accept-Language"])


@pytest.fixture
def browser_of(pseudo):
    def signed_in(user):
        client = Client(headers=pseudo)
        if user:
            client.force_login(user)
        return client

    return signed_in


@pytest.fixture
def nights(owner, campaign):
    """A past with a legend, an advance owed, a flag and corrections; then a game of each kind on the table."""

    def night(day, log):
        return services.import_log(owner, campaign, f"title: NIGHT\ndate: 2025-03-{day:02}\n{capitals(log)}").session

    players = {player.name: player for player in campaign.players.all()}
    first = night(1, SEATS + MAE_WINS)
    characters.create_character(owner, players["MAE"], name="DOC", suit=Suit.HEARTS, carogna=2, vendetta=1)
    opening = characters.Opening(datetime.date(2025, 1, 1), gun=True, wins=5, scars=20)
    characters.bring_in_from_paper(
        owner, players["BO"], name="KID", suit=Suit.CLUBS, carogna=3, vendetta=1, opening=opening
    )
    flagged = night(2, SEATS.replace("QD", 'legend "DOC" hearts carogna 1 vendetta 1') + MAE_WINS)
    services.change_details(owner, first, title="FERRY")
    voided = night(3, SEATS + MAE_WINS)
    services.void(owner, voided, reason="TWICE")
    result = night(4, SEATS + "keep score\nASH earns K\nASH earns A\n")
    cards = night(5, "status: playing\n" + SEATS + MAE_NEARLY_WINS)
    score = night(6, "status: playing\n" + SEATS + "keep score\nASH earns K\nMAE is wounded\nMAE earns 4\n")
    services.undo(owner, score)
    seats = [SitDown(name="ASH", face=Card.parse("JS")), SitDown(name="MAE", face=Card.parse("KH"))]
    dealt = services.start_session(owner, campaign, deck="app", title="CALL", marshal="ROSA", moves=seats).session
    return [first, flagged, voided, result, cards, score, dealt]


def journal_pages(owner, campaign):
    """Write a page that is secret and one that is not, and return their addresses."""
    secret = journal.write_page(owner, campaign, title="PLOT", kind="prep", text="[[DEBT]] [[FERRY]] [[NOBODY]]")
    thread = journal.write_page(owner, campaign, title="DEBT", kind="thread", text="OWED", secret=False)
    journal.edit_page(owner, thread, text="PAID")
    return [
        *(reverse(name, args=[secret.pk]) for name in ("journal-page", "journal-reveal", "journal-hand-over")),
        reverse("journal-hand-over-all", args=[campaign.pk]),
        reverse("hook_deal", args=[campaign.pk]),
        reverse("preparation_page", args=[campaign.pk, secret.pk]),
        reverse("journal-mentions", args=[campaign.pk, thread.pk]),
    ]


def test_every_page(browser_of, owner, campaign, nights):
    ash, otto = account("ASH"), account("OTTO")
    campaigns.add_member(owner, campaign, ash)
    campaigns.link_player(owner, campaign.players.get(name="ASH"), ash)
    create_token(owner, "OVERLAY")
    for day in (1, 3):
        start_season(owner, campaign, name="THAW", starts=datetime.date(2025, 3, day))
    set_next_night(owner, campaign, timezone.now() + datetime.timedelta(days=1))
    subscribe(owner, campaign, url="http://127.0.0.1/unsent", name="HOOK")
    invitation = reverse("invitation", args=[invite(owner, campaign).token])
    reset = [urlsafe_base64_encode(str(otto.pk).encode()), default_token_generator.make_token(otto)]
    guest_link = make_link(owner, nights[-1], campaign.players.get(name="MAE"))
    open_pages = [invitation, guest_link, reverse("watch", args=[share(owner, campaign).token])]
    walk = Walk()

    walk.visit(browser_of(None), "/", "/sign-up/", "/nowhere/", reverse("password_reset_confirm", args=reset))
    walk.visit(browser_of(None), *open_pages, anew="a stranger")
    walk.visit(browser_of(None), make_poster_link(owner, nights[0]).get_absolute_url())
    walk.visit(browser_of(otto), invitation, "/campaigns/", anew="an outsider")
    rosa = browser_of(owner)
    walk.visit(rosa, "/", "/admin/", "/api/v1/docs/", "/pocket/")
    for session in nights:
        pages = [reverse(name, args=[session.pk]) for name in ("table", "chronicle", "table_screen")]
        walk.visit(rosa, *pages, anew=str(session.pk))
    dealt, watched = (reverse("table", args=[nights[-1].pk]), f"{open_pages[-1]}{nights[-2].pk}/")
    walk.visit(browser_of(ash), dealt, f"{dealt}hands/0/", f"{dealt}now/", anew="a player")
    walk.visit(rosa, f"{dealt}marshal/", f"{dealt}screen/now/", f"{watched}now/")
    kid = campaign.players.get(name="BO").characters.get()
    walk.visit(rosa, reverse("character_scars", args=[kid.pk]))
    scarred = services.import_log(owner, campaign, 'title: FALL\nseat BO legend "KID"\nruling BO out').session
    characters.retire(owner, kid, epitaph="GONE")
    told = (reverse("table", args=[scarred.pk]), reverse("character", args=[kid.pk]))
    walk.visit(rosa, *told, anew=str(kid.pk))
    walk.visit(rosa, *journal_pages(owner, campaign), anew="the journal")
    refused = {"tap": {"do": "stand"}, "revision": 1}
    walk.read(rosa.post(f"{dealt}taps/", refused, "application/json", headers={"Idempotency-Key": "one"}))
    practice = reverse("practice", args=["grim"])
    walk.visit(rosa, f"{practice}now/", f"{practice}seats/0/vendetta-0/?step=4")
    walk.read(rosa.post(f"{practice}taps/", refused, "application/json"))

    pages = {
        route for route in routes(get_resolver().url_patterns) if not route.startswith(("api/", "admin/", "^admin/"))
    }
    assert {route for route in pages - walk.routes if not DRAW_NO_PAGE.search(route)} == set()
    assert {text: page for text, page in walk.english.items() if not LEFT_AS_IT_IS.fullmatch(text)} == {}


def test_the_first_visit(browser_of, db):
    page = browser_of(None).get("/", headers={"Host": "localhost"})

    assert (page.status_code, english_in(page.text)) == (200, set())


def texts(answer):
    """Yield what an answer of the API gives people to read."""
    if isinstance(answer, dict):
        yield from (answer[key] for key in ("label", "text", "message") if isinstance(answer.get(key), str))
        yield from texts([part for key, part in answer.items() if key != "needs"])
    elif isinstance(answer, list):
        yield from (text for part in answer for text in texts(part))


@pytest.mark.parametrize(("edition", "score_after", "seed"), [("grim", None, 3), ("weird", 2, 4)])
def test_a_whole_game(browser_of, pseudo, owner, campaign, edition, score_after, seed):
    doc = Legend(name="DOC", suit=Suit.DIAMONDS, carogna=2, vendetta=2, gun=True, rot=True, star=True)
    faces = {"ASH": "JS", "MAE": "KH", "BO": "QC"}
    seats = [SitDown(name=name, face=Card.parse(face)) for name, face in faces.items()]
    turns = autoplay([*seats, SitDown(name="CY", legend=doc)], Ruleset(edition=edition), seed, score_after=score_after)
    session = services.import_log(owner, campaign, f"title: NIGHT\nedition: {edition}\nstatus: playing\n").session
    rosa, english, drawn = browser_of(owner), set(), set()
    api = Client(headers=pseudo | {"Authorization": f"Bearer {create_token(owner, 'APP')[1]}"})

    for turn in turns:
        body = {"moves": [turn.move.model_dump(mode="json")]}
        answer = api.post(f"/api/v1/sessions/{session.pk}/moves/", body, "application/json")
        assert answer.status_code in (200, 201), answer.text
        english |= {text for text in set(texts(answer.json())) if english_in(text)}
        if (kind := (turn.move.type, answer.json()["prompt"]["type"])) not in drawn:
            english |= english_in(rosa.get(reverse("table_now", args=[session.pk])).text)
            drawn.add(kind)
    for page in ("table", "chronicle", "session_replay", "session_moves"):
        english |= english_in(rosa.get(reverse(page, args=[session.pk])).text)

    assert answer.json()["status"] == "finished"
    assert english == set()


def test_the_pocket_table(owner, campaign, nights, pseudo, browser_of):
    phone, pages = Phone(language=pseudo["Accept-Language"]), []
    pages += [phone.visit(route) for route in ("#/", "#/new/", "#/nowhere/", "#/campaign/x")]
    pages += [phone.post("#/campaigns/", link="?"), phone.add(owner, campaign), phone.visit(f"#/new/{campaign.pk}/")]
    phone.run_errands()
    score = nights[-2]
    pages += [phone.carry_on(score), phone.send(earn(0, "A")), phone.taps(earn(0, "A")), phone.page]
    pages += [phone.visit(f"{phone.night}{path}") for path in ("more/", "seats/0/", "fix/")]
    services.play(owner, score, "MAE earns 2")
    pages += [phone.send_now(), phone.visit("#/")]
    rosa, receiving = browser_of(owner), reverse("campaign_pocket_night", args=[campaign.pk])
    pages += [rosa.post(receiving, {"fragment": squeezed(phone.log)}), phone.choose("pocket")]
    pages += [rosa.post(f"{receiving}?from={ADDRESS}", {"fragment": squeezed(phone.log)})]
    pages += [rosa.post(reverse("campaign_pocket", args=[campaign.pk]), {"address": ADDRESS})]
    found = {text for page in pages for text in english_in(re.sub(r"pocket\.example", "", page.text))}
    assert {text for text in found if not LEFT_AS_IT_IS.fullmatch(text)} == set()
