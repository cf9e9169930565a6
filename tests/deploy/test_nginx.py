"""deploy/nginx.conf in a real nginx, with TLS. Only its ports and its files are changed."""

import re
import ssl
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest

from deploy.programs import program
from deploy.service import Service, free_port
from deploy.stack import WebServer
from sessions.archive import MAX_BYTES
from tests.deploy.certificates import self_signed
from tests.deploy.visitor import ROSA, create_rosa, post, quick_settings, revisions, start_a_game, take_a_token

DOCUMENTED = (Path(__file__).parents[2] / "deploy" / "nginx.conf").read_text()
NAME = "games.example.org"
# What Debian's own nginx.conf does, and a second proxy that tells nothing of itself or of the visitor.
AROUND = """
daemon off; master_process off; pid nginx.pid; error_log stderr notice;
events {{}}
http {{
    access_log default.log; gzip on;
    client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path other; uwsgi_temp_path other;
    scgi_temp_path other;
    include fronteira.conf;
    server {{ listen 127.0.0.1:{bare}; access_log off; location / {{ proxy_pass {web}; proxy_http_version 1.1; }} }}
}}
"""


class Nginx(Service):
    name = "nginx"
    ready_line = "getrlimit"  # It is listening by then.

    def command(self):
        return [program("nginx"), "-p", f"{self.folder}/", "-e", "stderr", "-c", "nginx.conf"]


@pytest.fixture(scope="module")
def site(tmp_path_factory, with_tables):
    folder = with_tables(tmp_path_factory.mktemp("nginx"))
    secure, plain, bare = free_port(), free_port(), free_port()
    url = f"https://{NAME}:{secure}"
    web = WebServer(folder, quick_settings(folder) | {"FRONTEIRA_URL": url})
    self_signed(folder)
    config = DOCUMENTED
    for documented, here in {
        "listen 443": f"listen 127.0.0.1:{secure}",
        "listen 80": f"listen 127.0.0.1:{plain}",
        "http://127.0.0.1:8000": web.url,
        f"/etc/letsencrypt/live/{NAME}": str(folder),
        "/var/log/nginx": str(folder),
    }.items():
        assert documented in config
        config = config.replace(documented, here)
    (folder / "fronteira.conf").write_text(config)
    (folder / "nginx.conf").write_text(AROUND.format(bare=bare, web=web.url))

    def visitor(address="127.0.0.1", at=f"https://127.0.0.1:{secure}"):
        trust = ssl.create_default_context(cafile=folder / "fullchain.pem")
        transport = httpx.HTTPTransport(verify=trust, local_address=address)
        headers = {"Host": f"{NAME}:{secure}", "Origin": url}
        return httpx.Client(base_url=at, headers=headers, transport=transport, trust_env=False, timeout=30)

    with Nginx(folder), web:
        # Before there is an account: through the proxy, and through the bare one with every header forged.
        with visitor() as stranger, visitor(at=f"http://127.0.0.1:{bare}") as forger:
            forged = {"Host": "localhost", "X-Forwarded-Proto": "https"}
            first_visits = [stranger.get("/"), forger.get("/", headers=forged)]
        create_rosa(web)
        yield SimpleNamespace(url=url, web=web, folder=folder, visitor=visitor, plain=plain, first_visits=first_visits)


def sign_in(client, password=ROSA["password"], **headers):
    csrf = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get("/sign-in/").text)[1]
    return client.post("/sign-in/", data=ROSA | {"password": password, "csrfmiddlewaretoken": csrf}, headers=headers)


def test_no_visitor_is_offered_the_first_account(site):
    assert [(it.status_code, "password1" in it.text) for it in site.first_visits] == [(403, False)] * 2
    assert "fronteira createsuperuser" in site.web.output


def test_the_deployment_checks_are_clean(site):
    assert "no issues (0 silenced)" in site.web.manage("check", "--deploy", "--fail-level", "WARNING")


def test_a_sign_in_and_a_stream(site):
    with site.visitor() as browser, site.visitor() as app:
        assert sign_in(browser, Origin="https://elsewhere.example").status_code == 403
        signed_in = sign_in(browser)
        assert signed_in.status_code == 302
        assert "max-age" in signed_in.headers["Strict-Transport-Security"]
        assert all(cookie.secure for cookie in browser.cookies.jar)

        take_a_token(app)
        _, session = start_a_game(app)
        stream = f"/api/v1/sessions/{session}/stream/"
        assert browser.get(stream, headers={"Origin": "https://elsewhere.example"}).status_code == 403
        with browser.stream("GET", stream) as response:
            heard = revisions(response)
            next(heard)
            for _ in range(3):
                moved = post(app, f"sessions/{session}/moves/", {"text": "note Dusk"})
                assert next(heard) == moved["revision"]


def test_links_are_public_and_their_secrets_are_in_no_log(site):
    with site.visitor() as app, site.visitor() as friend:
        token = take_a_token(app)
        campaign, session = start_a_game(app)
        start_a_game(app)
        assert app.get("/api/v1/campaigns/?limit=1").json()["next"].startswith(f"{site.url}/api/")
        player = app.get(f"/api/v1/campaigns/{campaign}/players/").json()["results"][0]["id"]
        links = [
            post(app, f"campaigns/{campaign}/invitations/")["url"],
            post(app, f"campaigns/{campaign}/share-link/")["url"],
            post(app, f"sessions/{session}/guests/", {"player": player})["url"],
            site.web.manage("reset_link", "rosa").strip(),
        ]
        for link in links:
            assert link.startswith(f"{site.url}/")
            assert friend.get(link.removeprefix(site.url), headers={"Referer": link}).status_code in (200, 302)
        plain = httpx.get(links[0].replace(site.url, f"http://127.0.0.1:{site.plain}"), trust_env=False)
        assert plain.status_code == 301
        ticket = post(app, "tickets/")["ticket"]
        with friend.stream("GET", f"/api/v1/sessions/{session}/stream/", params={"ticket": ticket}) as response:
            next(revisions(response))

    site.web.wait_until(lambda: f"GET /api/v1/sessions/{session}/stream/ 200" in site.web.output)
    logs = {log.name: log.read_text() for log in site.folder.glob("*.log")}
    assert "GET 301" in logs["fronteira.log"]
    assert logs["web.log"].count("GET /guest/*/ ") == 1
    for secret in (token, ticket, *(link.split("/")[-2] for link in links)):
        assert [name for name, text in logs.items() if secret in text] == []


def test_wrong_passwords_lock_out_the_visitor_and_not_the_proxy(site):
    with site.visitor("127.0.0.7") as forgetful, site.visitor("127.0.0.8") as rosa:
        answers = [sign_in(forgetful, "wrong", **{"X-Forwarded-For": f"192.0.2.{n}"}).status_code for n in range(7)]
        assert answers[-1] == 429
        assert sign_in(rosa).status_code == 302


def test_only_a_trusted_proxy_is_believed(site):
    claims = {"X-Forwarded-For": "192.0.2.77", "X-Forwarded-Proto": "https"}
    with site.visitor("127.0.0.9", at=site.web.url) as direct:
        answer = direct.get("/sign-up/", headers=claims)
        assert (answer.status_code, answer.headers["Location"]) == (301, f"{site.url}/sign-up/")
        assert direct.get("/healthz").status_code == 200
    site.web.wait_until(lambda: "127.0.0.9 GET /sign-up/ 301" in site.web.output)


def test_the_proxy_takes_the_largest_archive(site):
    assert int(re.search(r"client_max_body_size (\d+)m", DOCUMENTED)[1]) * 1024**2 > MAX_BYTES
    with site.visitor() as app:
        take_a_token(app)
        # Past nginx's own limit of 1 MB.
        body = b'{"name": "Padded"' + b" " * 2 * 1024**2 + b"}"
        assert app.post("/api/v1/campaigns/", content=body, headers={"Content-Type": "application/json"}).is_success
