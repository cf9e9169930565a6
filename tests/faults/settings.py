"""The real settings with shorter waits, for the processes that these tests start."""

from fronteira.settings import *  # noqa: F403
from fronteira.settings import DATABASES, env

WEBHOOKS_ALLOW_PRIVATE = True
WEBHOOK_LEASE_SECONDS = 1
WEBHOOK_SWEEP_SECONDS = env.float("SWEEP_SECONDS", 0.2)
STREAM_POLL_SECONDS = 0.5
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

if pool := DATABASES["default"]["OPTIONS"].get("pool"):
    pool["timeout"] = 0.5
