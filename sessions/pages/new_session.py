from django.http import Http404, HttpRequest, HttpResponse


def new_session(request: HttpRequest, **ids: object) -> HttpResponse:
    raise Http404
