"""The archive and deleting, from the site and from the admin."""

import json

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from playwright.sync_api import expect

from campaign.models import Campaign, Player
from characters.models import Entry, Portrait
from sessions import archive
from sessions.models import Revision, Session
from tests.accessibility import accessible
from tests.pages import inputs, words
from tests.sessions.archive.kept import KEPT, imported, kept

IMPORT = reverse("archive_import")


def test_only_an_owner_downloads_or_deletes(tab, campaign):
    for name in ("campaign_archive", "campaign_delete"):
        url = reverse(name, args=[campaign.pk])
        assert [tab(role).get(url).status_code for role in ("player", "outsider", "nobody")] == [403, 404, 302]
    assert tab("player").post(url, {"name": campaign.name}).status_code == 403
    assert Campaign.objects.exists()


def test_a_double_tap_imports_once(client, outsider):
    client.force_login(outsider)
    form = inputs(client.get(IMPORT))
    first, second = (
        client.post(IMPORT, form | {"file": SimpleUploadedFile("a.json", KEPT.read_bytes())}) for _ in range(2)
    )
    assert first.url == second.url == reverse("campaign", args=[Campaign.objects.get().pk])


def test_the_page_says_why_it_refuses(client, outsider):
    client.force_login(outsider)
    form = inputs(client.get(IMPORT)) | {"file": SimpleUploadedFile("a.json", KEPT.read_bytes()[:9000])}
    assert "cut short or damaged" in words(client.post(IMPORT, form))
    assert "at most 200 MB" in words(client.post(IMPORT, CONTENT_LENGTH=str(2 * archive.MAX_BYTES)))


def test_an_upload_needs_its_csrf_token(outsider):
    client = Client(enforce_csrf_checks=True)
    client.force_login(outsider)
    assert client.post(IMPORT, {"file": SimpleUploadedFile("a.json", KEPT.read_bytes())}).status_code == 403


def test_the_admin_deletes_a_campaign_with_a_history_and_no_other(staff_client, owner):
    doomed, spared = imported(owner, kept()), imported(owner, kept())
    models = (Player, Entry, Portrait, Session, Revision)
    before = [model.objects.count() for model in models]

    staff_client.post(reverse("admin:campaign_campaign_delete", args=[doomed.pk]), {"name": doomed.name})

    assert Campaign.objects.get() == spared
    assert [2 * model.objects.count() for model in models] == before


def test_a_campaign_comes_in_goes_out_and_is_deleted(phone, outsider):
    page = phone(outsider)
    page.goto("/campaigns/")
    page.get_by_role("link", name="Import an archive").click()
    accessible(page)
    page.get_by_label("Archive").set_input_files(KEPT)
    page.get_by_role("button", name="Import").click()
    page.get_by_role("link", name="Settings").click()
    page.get_by_role("link", name="Delete the campaign").click()
    accessible(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the archive").click()
    assert json.loads(download.value.path().read_bytes()) == kept()

    for name, outcome in (("Dust", "nothing was deleted"), ("dust over malopasso", "Dust over Malopasso was deleted")):
        page.get_by_label("Type the campaign's name").fill(name)
        page.get_by_role("button", name="Delete for good").click()
        expect(page.get_by_text(outcome)).to_be_visible()
    assert not Campaign.objects.exists()
