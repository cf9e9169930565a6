"""Makes an account and a campaign of each size given, and prints the token and their ids on one line."""

import sys

import django
from django.core.management import call_command

django.setup()

from api.services import create_token  # noqa: E402
from benchmarks.generate import big_campaign  # noqa: E402
from campaign.models import User  # noqa: E402

PLAYED = 50

if __name__ == "__main__":
    call_command("migrate", verbosity=0)
    owner = User.objects.create_user("rosa")
    _, secret = create_token(owner, "Benchmark")
    print(secret, *(big_campaign(owner, int(size), played=PLAYED).pk for size in sys.argv[1:]))
