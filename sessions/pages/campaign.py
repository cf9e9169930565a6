from django.http import Http404, HttpRequest, HttpResponse


def campaign(request: HttpRequest, **ids: object) -> HttpResponse:
    raise Http404
