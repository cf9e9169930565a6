"""The `worker` command."""

from contextvars import Context
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.utils.translation import gettext as _

from campaign.management.base import DataCommand
from campaign.management.language import in_command_language


class Command(DataCommand):
    help = "Run a Celery worker, which delivers the webhooks when REDIS_URL is set."

    @in_command_language
    def handle(self, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError(_("A worker needs REDIS_URL. Without Redis, `serve` delivers the webhooks itself."))
        from fronteira.celery import app

        self.stdout.write(_("This worker delivers Fronteira's webhooks (Ctrl+C stops it)."))
        self.stdout.flush()
        # A fresh context, so that the command's language reaches neither the tasks nor the log.
        arguments = ["--quiet", "worker", "--without-gossip", "--without-mingle", "--without-heartbeat"]
        Context().run(app.worker_main, arguments)
