from django.http import Http404, HttpRequest, HttpResponse


def people(request: HttpRequest, **ids: object) -> HttpResponse:
    raise Http404
