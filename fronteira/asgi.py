"""What the server runs: the streams, and Django as WSGI, which answers more requests than its ASGI handler."""

import os

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fronteira.settings")

# The two libraries spell the WSGI types differently.
site = WSGIMiddleware(get_wsgi_application(), workers=settings.SERVER_THREADS)  # type: ignore[arg-type]

from api.streams.route import Streams  # noqa: E402  # It imports models, so Django must be set up first.

application = Streams(site)
