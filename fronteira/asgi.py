"""What the server runs: Django as WSGI on a pool of threads, which answers more requests than its ASGI handler."""

import os

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fronteira.settings")

# The two libraries spell the WSGI types differently.
application = WSGIMiddleware(get_wsgi_application(), workers=settings.SERVER_THREADS)  # type: ignore[arg-type]
