"""The server's pages that send a campaign to the pocket, and take a night back by a link or a file."""

import random
import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from sessions import services
from sessions.packing.links import squeezed
from tests.pages import inputs
from tests.sessions.pocket.phone import ADDRESS, Phone


@pytest.fixture
def phone(owner, campaign):
    """It has a finished night, and could not call the server."""
    phone = Phone()
    phone.add(owner, campaign)
    phone.in_reach = False
    phone.run_errands()
    phone.start(campaign, seats=["JS:Ash", "QD:Zoë"], title="The pub")
    phone.type("Zoë earns 10\nZoë earns A")
    return phone


@pytest.fixture
def client(client, owner):
    client.force_login(owner)
    return client


def link_of(phone):
    return unescape(re.search(r'href="(http://testserver/[^"]+)"', phone.page.text)[1]).split("#")


def test_a_server_with_no_pocket_table_says_how_to_get_one_and_asks_for_its_address(client, campaign):
    address = reverse("campaign_pocket", args=[campaign.pk])
    assert "fronteira pocket" in client.get(address).text
    assert "link" not in client.post(address, {"address": "javascript:alert(1)"}).context
    link = client.post(address, {"address": "pocket.example/table/#/new/"}).context["link"]
    assert link.startswith(f"{ADDRESS}#/campaign/")
    assert inputs(client.get(address))["address"] == [ADDRESS]


def test_a_server_that_has_built_it_leads_there_and_warns_of_plain_http(client, campaign, settings, tmp_path):
    settings.POCKET_DIR = tmp_path
    (tmp_path / "index.html").touch()
    page = client.post(reverse("campaign_pocket", args=[campaign.pk]))
    assert page.context["link"].startswith("http://testserver/pocket/#/campaign/")
    assert "plain HTTP" in page.text


def test_a_game_too_long_for_a_qr_code_still_has_a_link_and_a_code_without_it(client, owner, campaign):
    notes = "".join(f"note {random.Random(seed).randbytes(1500).hex()}\n" for seed in (1, 2))
    services.import_log(owner, campaign, f"status: playing\nseat Ash JS\n{notes}")
    page = client.post(reverse("campaign_pocket", args=[campaign.pk]), {"address": ADDRESS})
    assert (page.context["qr"], bool(page.context["simpler_qr"])) == (None, True)
    assert "Carry on" in Phone().visit(page.context["link"].removeprefix(ADDRESS)).words


def test_a_link_is_previewed_then_stored_once_and_leads_back(client, campaign, phone):
    assert "by a link or a file" in phone.page.words
    address, fragment = link_of(phone)
    preview = client.post(address, {"fragment": fragment})
    assert ("Zoë wins" in preview.text, "New to the campaign: Ash, Zoë." in preview.text) == (True, True)
    assert campaign.sessions.count() == 0

    stored, again = (client.post(address, {"fragment": fragment, "choice": "pocket"}) for _ in range(2))
    assert ("is in the campaign" in stored.text, "Nothing was added" in again.text) == (True, True)
    assert campaign.sessions.get().winner.name == "Zoë"
    # This browser has never been told of that pocket table, so it gets no more than word of the arrival.
    assert stored.context["back"] == f"{ADDRESS}{phone.night}arrived/2/"
    assert "not been sent" not in phone.visit(stored.context["back"].removeprefix(ADDRESS)).words


def test_a_known_pocket_table_gets_the_campaign_afresh(client, campaign, phone):
    client.post(reverse("campaign_pocket", args=[campaign.pk]), {"address": ADDRESS})
    address, fragment = link_of(phone)
    back = client.post(address, {"fragment": fragment, "choice": "pocket"}).context["back"]
    phone.visit(back.removeprefix(ADDRESS))
    assert (phone.stored["sent"], phone.stored["in_the_sheets"]) == (2, True)


def test_only_a_web_address_is_linked_back_to(client, phone):
    address, fragment = link_of(phone)
    page = client.post(
        f"{address.partition('?')[0]}?from=javascript:alert(1)", {"fragment": fragment, "choice": "pocket"}
    )
    assert "back" not in page.context


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_the_same_night_as_its_link(client, campaign, phone, encoding):
    address, fragment = link_of(phone)
    file = SimpleUploadedFile("night.txt", phone.log.replace("\n", "\r\n").encode(encoding))
    client.post(address, {"fragment": inputs(client.post(address, {"file": file}))["fragment"], "choice": "pocket"})
    assert "Nothing was added" in client.post(address, {"fragment": fragment}).text
    assert campaign.sessions.get().winner.name == "Zoë"


def test_a_question_is_asked_on_the_page(client, owner, campaign, phone):
    address, fragment = link_of(phone)
    session = services.import_log(owner, campaign, phone.log.replace("earns 10", "earns K")).session
    asked = client.post(address, {"fragment": fragment, "choice": "pocket"})
    assert "look at both" in asked.text
    client.post(address, {"fragment": fragment, "choice": "pocket", "seen": inputs(asked)["seen"]})
    assert session.revisions.count() == 2


@pytest.mark.parametrize(
    ("fragment", "message"),
    [
        ("", "Choose the file"),
        ("é", "damaged"),
        (squeezed("seat Ash")[:9], "cut short"),
        (squeezed("x" * 2**21), "damaged"),
    ],
    ids=range(4),
)
def test_a_bad_link_says_so(client, campaign, fragment, message):
    assert message in client.post(reverse("campaign_pocket_night", args=[campaign.pk]), {"fragment": fragment}).text


def test_a_member_who_does_not_log_the_game_is_told_so_and_an_outsider_sees_nothing(
    client, owner, member, outsider, campaign, phone
):
    address, fragment = link_of(phone)
    services.import_log(owner, campaign, phone.log.replace("earns 10", "earns K"))
    client.force_login(member)
    assert "logger or an owner" in client.post(address, {"fragment": fragment}).text
    client.force_login(outsider)
    assert client.post(address, {"fragment": fragment}).status_code == 404
    assert client.post(reverse("campaign_pocket", args=[campaign.pk]), {"address": ADDRESS}).status_code == 404
