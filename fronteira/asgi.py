"""What the server runs: the streams, and Django as WSGI, which answers more requests than its ASGI handler."""

import os

from a2wsgi import WSGIMiddleware
from a2wsgi.asgi_typing import Receive, Scope, Send
from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fronteira.settings")

# The two libraries spell the WSGI types differently.
site = WSGIMiddleware(get_wsgi_application(), workers=settings.SERVER_THREADS)  # type: ignore[arg-type]

from api.streams.route import Streams  # noqa: E402  # It imports models, so Django must be set up first.


class Application(Streams):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            scope["headers"] = [
                (name, _plain(value) if name == b"content-type" else value) for name, value in scope["headers"]
            ]
        await super().__call__(scope, receive, send)


def _plain(content_type: bytes) -> bytes:
    """All text here is UTF-8. Django would take the sender's word, and crash on `charset=hex` before any middleware."""
    media, *parameters = content_type.split(b";")
    return b";".join([media, *(each for each in parameters if each.strip().lower().startswith(b"boundary="))])


application = Application(site)
