from django.http import Http404, HttpRequest, HttpResponse


def character(request: HttpRequest, **ids: object) -> HttpResponse:
    raise Http404


def advance(request: HttpRequest, **ids: object) -> HttpResponse:
    raise Http404


def create(request: HttpRequest, **ids: object) -> HttpResponse:
    raise Http404
