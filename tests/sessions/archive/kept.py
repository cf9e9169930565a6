"""The archive that is kept of format 1, and ways to take a campaign out and in. Never write that file again."""

import json
from io import BytesIO
from pathlib import Path

from sessions import archive

KEPT = Path(__file__).with_name("format-1.json")


def kept():
    return json.loads(KEPT.read_bytes())


def exported(user, campaign):
    with archive.export_campaign(user, campaign) as file:
        return json.load(file)


def imported(user, data):
    return archive.import_campaign(user, BytesIO(data if isinstance(data, bytes) else json.dumps(data).encode()))
