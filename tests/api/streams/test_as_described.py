"""Schemathesis cannot wait for a stream to end, so its messages are held to the schema here."""

import json

import jsonschema_rs
from django.conf import settings

from api.services import create_token
from campaign.services import add_player
from sessions.services import play, undo

COMPONENTS = json.loads((settings.BASE_DIR / "docs" / "openapi.json").read_bytes())["components"]


def next_data(stream, name):
    while "data" not in (block := stream.block()):
        assert "" not in block, "No message came."
    data = json.loads(block["data"])
    jsonschema_rs.validator_for({"$ref": f"#/components/schemas/{name}", "components": COMPONENTS}).validate(data)
    return data


def test_a_sessions_messages(follow, session, owner):
    stream = follow(owner)
    assert next_data(stream, "SessionMessage")["kind"] == "state"

    play(owner, session, "note Rain on the mesa")
    undo(owner, session)

    assert [next_data(stream, "SessionMessage")["kind"] for _ in range(2)] == ["moves", "undo"]


def test_a_campaigns_messages(server, connect, session, owner, campaign):
    bearer = {"Authorization": f"Bearer {create_token(owner, 'tests')[1]}"}
    stream = connect(server.port, f"/api/v1/campaigns/{campaign.pk}/stream/", bearer)
    assert next_data(stream, "CampaignMessage")["type"] == "ready"

    play(owner, session, "note Rain on the mesa")
    add_player(owner, campaign, "Zoë")

    assert {next_data(stream, "CampaignMessage")["type"] for _ in range(2)} == {"session", "player"}
