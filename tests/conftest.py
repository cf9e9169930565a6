"""One cast for every test, and a browser. Each account's password is its username followed by "-password"."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connections

from campaign import services
from campaign.models import User


def account(username, **fields):
    return User.objects.create_user(username, password=f"{username}-password", **fields)


@pytest.fixture
def owner(db):
    """Rosa owns the campaign. She is not staff, and has no player."""
    return account("rosa")


@pytest.fixture
def campaign(owner):
    return services.create_campaign(owner, name="Dust and Bones")


@pytest.fixture
def member(owner, campaign):
    """Ash is a member of the campaign, linked to its player Ash."""
    ash = account("ash")
    services.add_member(owner, campaign, ash)
    services.link_player(owner, services.add_player(owner, campaign, "Ash"), ash)
    return ash


@pytest.fixture
def outsider(db):
    return account("otto")


@pytest.fixture
def staff(db):
    """Sam may use the admin, but is no superuser, and no member of the campaign."""
    return account("sam", is_staff=True)


@pytest.fixture
def staff_client(client, staff):
    client.force_login(staff)
    return client


@pytest.fixture
def at_once(transactional_db):
    """Run functions at the same moment, each on its own connection. Gives what each returned or raised."""

    def run(*jobs):
        start = Barrier(len(jobs))

        def work(job):
            start.wait()
            try:
                return job()
            finally:
                connections.close_all()

        with ThreadPoolExecutor(len(jobs)) as pool:
            futures = [pool.submit(work, job) for job in jobs]
        return [future.exception() or future.result() for future in futures]

    return run


@pytest.fixture
def browser(transactional_db, monkeypatch):
    """The system's Chromium. It lasts for one test, since Playwright's event loop takes over the thread."""
    from playwright.sync_api import sync_playwright

    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if chromium is None:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("Browser tests need Chromium on PATH. On Debian: sudo apt install chromium")

    # Django takes that event loop for a sign of async code, and would refuse the test its queries.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])
        yield browser
        browser.close()
        # Connections opened under the loop cannot be reached once it is gone.
        connections.close_all()


@pytest.fixture
def page(live_server, browser):
    """A tab on the live server: page.goto("/admin/")."""
    page = browser.new_page(base_url=live_server.url)
    page.set_default_timeout(15_000)
    return page
