"""What is shown when a request fails: a page of our own, or problem details under the API.

Django finds 403.html, 403_csrf.html and 404.html by itself.
"""

from http import HTTPStatus

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from api import problems


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if problems.is_for_the_api(request):
        return problems.bad_request()
    return _bare_page(request, HTTPStatus.BAD_REQUEST, unknown_host=isinstance(exception, DisallowedHost))


def locked_out(request: HttpRequest, response: HttpResponse, credentials: object) -> HttpResponse:
    seconds = int(settings.AXES_COOLOFF_TIME.total_seconds())
    if problems.is_for_the_api(request):
        response = problems.locked_out(seconds // 60)
    else:
        response = render(request, "429.html", {"minutes": seconds // 60}, status=HTTPStatus.TOO_MANY_REQUESTS)
    response["Retry-After"] = seconds
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    if problems.is_for_the_api(request):
        return problems.server_error()
    return _bare_page(request, HTTPStatus.INTERNAL_SERVER_ERROR)


def _bare_page(request: HttpRequest, status: HTTPStatus, **context: object) -> HttpResponse:
    """Without the user or their messages, since the database may be what has failed."""
    return HttpResponse(render_to_string(f"{status.value}.html", {"request": request, **context}), status=status)
