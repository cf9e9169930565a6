"""Serve the pocket table that `fronteira pocket` has built. It holds no secret, so anyone may have it."""

from pathlib import PurePosixPath

from csp.decorators import csp_exempt
from django.conf import settings
from django.http import FileResponse, Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from fronteira.pocket.writing import BUILD

# Not from `mimetypes`, which on Windows asks the registry, where a script is often plain text.
MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
}


@require_safe
def pocket_file(request: HttpRequest, name: str = "index.html") -> HttpResponseBase:
    folder = settings.POCKET_DIR
    if name in {path.relative_to(folder).as_posix() for path in folder.rglob("*.*")}:
        return _file(request, name)  # type: ignore[call-arg]  # as below
    if name == "index.html":
        return render(request, "pocket/server/not_built.html", status=404)
    raise Http404


# Its page has a policy of its own, which any other host would need too.
@csp_exempt()  # type: ignore[arg-type]  # django-csp types a view as taking only a request
@gzip_page
def _file(request: HttpRequest, name: str) -> HttpResponseBase:
    path = PurePosixPath(name)
    media_type = MEDIA_TYPES.get(path.suffix, "application/octet-stream")
    response = FileResponse((settings.POCKET_DIR / path).open("rb"), content_type=media_type)
    response["Cache-Control"] = "max-age=31536000, immutable" if BUILD.fullmatch(path.parts[0]) else "no-cache"
    return response
