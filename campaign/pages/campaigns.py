from django.http import Http404, HttpRequest, HttpResponse


def listing(request: HttpRequest, **ids: object) -> HttpResponse:
    raise Http404


def new(request: HttpRequest, **ids: object) -> HttpResponse:
    raise Http404


def settings(request: HttpRequest, **ids: object) -> HttpResponse:
    raise Http404
