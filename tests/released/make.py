"""Writes this release's folder of test data: python -m tests.released.make

Run it once for each release, as its last step. A folder of a release that is out is never written again.
"""

import os
import tempfile

import django

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        for name in [name for name in os.environ if name.startswith(("FRONTEIRA_", "DATABASE_URL", "REDIS_URL"))]:
            del os.environ[name]
        os.environ.update(
            DJANGO_SETTINGS_MODULE="fronteira.settings",
            FRONTEIRA_DATA=data,
            FRONTEIRA_TIME_ZONE="UTC",
            FRONTEIRA_WEBHOOKS_ALLOW_PRIVATE="true",
        )
        django.setup()

        from tests.released.sample import write_release

        print(f"Wrote {write_release()}")
