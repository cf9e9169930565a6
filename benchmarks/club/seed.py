"""Makes a campaign for each table, and prints a line of JSON about it. Everyone has an account and a token."""

import json
import sys

import django

django.setup()

from django.db import transaction  # noqa: E402

from api.services import create_token  # noqa: E402
from benchmarks.bare.games import FACES, MARSHAL  # noqa: E402
from campaign.models import User  # noqa: E402
from campaign.services import add_member, add_player, create_campaign, link_player  # noqa: E402


def group(number: int) -> dict[str, object]:
    # No two tables have a name in common, so none gains by what the server remembers of another.
    names = [f"{name}{number}" for name in (MARSHAL, *FACES)]
    owner, *members = users = [User.objects.create_user(name.lower()) for name in names]
    campaign = create_campaign(owner, name=f"Table {number}", me=names[0])
    for name, user in zip(names[1:], members, strict=True):
        add_member(owner, campaign, user)
        link_player(owner, add_player(owner, campaign, name), user)
    tokens = [create_token(user, "Benchmark")[1] for user in users]
    return {"campaign": str(campaign.pk), "names": names, "tokens": tokens}


if __name__ == "__main__":
    with transaction.atomic():
        for number in range(int(sys.argv[1])):
            print(json.dumps(group(number)))
