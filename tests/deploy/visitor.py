"""What these tests do on a server of their own."""

import json

from tests.sessions.nights import SEATS

ROSA = {"username": "rosa", "password": "dust and ink"}
QUICK = """
from fronteira.settings import *
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STREAM_POLL_SECONDS = 3600  # so that only Redis can bring news from another worker
"""


def quick_settings(folder):
    (folder / "quick.py").write_text(QUICK)
    return {"PYTHONPATH": str(folder), "DJANGO_SETTINGS_MODULE": "quick", "DJANGO_SUPERUSER_PASSWORD": ROSA["password"]}


def create_rosa(web):
    web.manage("createsuperuser", "--noinput", "--username", "rosa", "--email", "rosa@example.com")


def post(client, route, body=None):
    return client.post(f"/api/v1/{route}", json=body or {}).raise_for_status().json()


def take_a_token(client):
    token = post(client, "tokens/", ROSA | {"name": "tests"})["token"]
    client.headers["Authorization"] = f"Bearer {token}"
    return token


def start_a_game(client):
    campaign = post(client, "campaigns/", {"name": "Dust and Bones"})["id"]
    return campaign, post(client, f"campaigns/{campaign}/sessions/", {"log": SEATS})["id"]


def revisions(response):
    """Of each message of a stream, as it comes."""
    response.raise_for_status()
    return (json.loads(line.removeprefix("id:")) for line in response.iter_lines() if line.startswith("id:"))
