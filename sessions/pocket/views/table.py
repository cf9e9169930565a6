"""The table's page, its taps and its sheets, drawn by the same templates as on the server."""

from http import HTTPStatus

from django.utils.html import format_html

from engine.core.language import gettext as _
from engine.core.language import languages
from engine.core.refusals import Refusal
from sessions.drawing.render import Renderer
from sessions.drawing.site import ENDING_CSS, PAGE_FILES, Frame, Links, Switch
from sessions.drawing.values import Refused
from sessions.pocket.records import Night
from sessions.pocket.send_tap import send_tap
from sessions.pocket.store import Missing
from sessions.pocket.table_values import NightValues
from sessions.pocket.views.http import HOME, Request, Response, redirect

HTMX = "django_htmx/htmx-2.min.js"
SETTINGS = "#/settings/"  # The page's script takes this form itself.


def route_of(night: Night) -> str:
    return f"#/nights/{night.id}/"


def table(request: Request, night: Night) -> Response:
    try:
        values, renderer = _drawing(request, night)
    except Refusal:  # Another build stored a move that this one does not allow.
        return redirect(f"{route_of(night)}fix/")
    heading, site = night.title or _("Pocket table"), request.site
    frame = Frame(
        title=heading,
        heading=heading,
        address=route_of(night),
        static={key: site.static(path) for key, path in PAGE_FILES.items()},
        htmx=format_html('<script src="{}"></script>', site.static(HTMX)),  # English: markup
        light=request.light,
        back=HOME,
        queue=f"fronteira:pocket:taps:{night.id}",
    )
    return Response(renderer.page(values.overview(), frame), headers=_for_the_last_screen(night))


def now(request: Request, night: Night) -> Response:
    values, renderer = _drawing(request, night)
    return Response(renderer.fragment(values.overview()))


def tap(request: Request, night: Night) -> Response:
    """Play a tap, and answer with the table. A header gives the revision that it made, or why it was refused."""
    try:
        warnings = send_tap(request.store, night, request.key, request.body)
    except Refusal as refusal:
        values, renderer = _drawing(request, night)
        html = renderer.fragment(values.overview(), refused=Refused.of(refusal))
        return Response(html, HTTPStatus.UNPROCESSABLE_ENTITY, {"Tap-Held": refusal.code})
    night = request.store.get(Night, night.id)
    values, renderer = _drawing(request, night)
    html = renderer.fragment(values.overview(), warnings=warnings)
    return Response(html, headers={"Tap-Revision": str(night.version)} | _for_the_last_screen(night))


def more(request: Request, night: Night) -> Response:
    values, renderer = _drawing(request, night)
    switch = Switch(address=SETTINGS, back=route_of(night), languages=list(languages().items()))
    return Response(renderer.more_sheet(values.latecomers(), switch))


def guide(request: Request, night: Night) -> Response:
    return Response(_drawing(request, night)[1].guide_sheet())


def seat(request: Request, night: Night, number: str, spending: str | None, rulings: str | None) -> Response:
    values, renderer = _drawing(request, night)
    if int(number) >= len(values.shown.table.seats):
        raise Missing(number)
    if spending:
        return Response(renderer.card_sheet(int(number), spending))
    return Response(renderer.seat_sheet(int(number), rulings_open=bool(rulings)))


def _for_the_last_screen(night: Night) -> dict[str, str]:
    """Return the headers that have the page's script keep this answer, to show it as the pocket next starts."""
    return {"Table": route_of(night)} | ({} if night.result else {"Running": "yes"})  # English: HTTP


def _drawing(request: Request, night: Night) -> tuple[NightValues, Renderer]:
    site, route, values = request.site, route_of(night), NightValues(request.store, night)
    links = Links(
        table=route,
        rules=site.rules(night.edition),
        fix=f"{route}fix/",
        night=f"{route}log/",
        ending_css=site.static(ENDING_CSS),
        play_again=f"#/new/{night.campaign}/" if night.campaign else "#/new/",
    )
    return values, Renderer(site.templates, values.shown, links)
