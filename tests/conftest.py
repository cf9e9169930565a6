"""One cast for every test, and a browser. Each account's password is its username followed by "-password"."""

import gc
import shutil
import socket
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier, Thread

import pytest
from django.db import connections
from django.test import Client
from django.utils import translation

from campaign import services
from campaign.models import User
from deploy.programs import program


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")


def pytest_collection_finish():
    """Keep the garbage collector off all that has been imported, as the server does."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def _english_again():
    """A request leaves its language active in the thread, where the next test would inherit it."""
    yield
    translation.deactivate()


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


class _Served:
    """The application that `serve` runs, on a loopback port. `url` has no last slash."""

    def __init__(self):
        self.port, self._thread = 0, None

    def start(self):
        from fronteira.server.web import Server

        self.socket, self._running = socket.create_server(("127.0.0.1", self.port)), Server()
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self.port = self.socket.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self._thread = Thread(target=self._running.run, args=([self.socket],), daemon=True)
        self._thread.start()

    def stop(self):
        self._running.should_exit = True
        self._thread.join()
        self.socket.close()


@pytest.fixture
def server(transactional_db):
    """A server on the test database. It can be stopped, and started again on the same port."""
    served = _Served()
    served.start()
    yield served
    served.stop()


@pytest.fixture(scope="session")
def chromium_path():
    # The same engine without the browser's own windows, which would double the work of each test.
    return shutil.which("chromium-headless-shell") or program("chromium")


@pytest.fixture(scope="session")
def browser(django_db_setup, chromium_path):
    """The system's Chromium, started once. Take tabs from `page` and `phone`, which close theirs after the test."""
    from playwright.sync_api import sync_playwright

    # Django takes Playwright's event loop for a sign of async code. It would refuse the tests their queries, and it
    # keeps the connections opened under the loop apart from the others.
    connections.close_all()
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        # At laptop.test the server is as a phone finds it on a home network: plain HTTP, and not localhost.
        options = ["--disable-quic", "--host-resolver-rules=MAP laptop.test 127.0.0.1"]
        browser = playwright.chromium.launch(executable_path=chromium_path, args=options)
        yield browser
        browser.close()
        connections.close_all()


@pytest.fixture
def new_tab(browser, server, settings):
    """Opens a tab on the server, with cookies of its own. It takes a user to sign in, and Playwright's options."""
    contexts = []

    def open_tab(user=None, **options):
        context = browser.new_context(base_url=server.url, **options)
        contexts.append(context)
        context.set_default_timeout(15_000)
        if user is not None:
            client, name = Client(), settings.SESSION_COOKIE_NAME
            client.force_login(user)
            context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": server.url}])
        return context.new_page()

    yield open_tab
    for context in contexts:
        context.close()


@pytest.fixture
def page(new_tab):
    """A laptop's tab: page.goto("/admin/")."""
    return new_tab()


@pytest.fixture
def phone(new_tab):
    """phone(user) gives the tab of another small touch screen. Its `context` can be set offline."""
    return partial(new_tab, viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
