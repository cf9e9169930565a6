"""A night's own page, from which it is sent, saved or removed, and the page on which its log is edited."""

from urllib.parse import quote

from engine.core.language import gettext as _
from engine.core.refusals import Refusal
from engine.log import read_log
from engine.log.text import split_lines
from sessions.packing.links import squeezed
from sessions.packing.night import file_stem
from sessions.pocket import nights
from sessions.pocket.records import Moves, Night, SavedCampaign
from sessions.pocket.views.http import HOME, Request, Response, page, redirect
from sessions.pocket.views.table import route_of


def night_page(request: Request, night: Night) -> Response:
    store, errands = request.store, request.errands
    if request.method == "POST":
        return _change(request, night)
    saved, log = store.find(SavedCampaign, night.campaign), nights.log_to_send(store, night)
    link = ""
    if saved:
        receiving = f"{saved.server}campaigns/{night.campaign}/pocket/night/"
        link = f"{receiving}?from={quote(request.site.address, safe='')}#{squeezed(log)}"
    reply = errands.replies.get(night.id)
    return page(
        request,
        "night.html",
        runs_errands=True,
        night=night,
        saved=saved,
        campaigns=[] if saved or night.carried_at else store.campaigns(),
        link=link,
        log=log,
        file_name=f"{file_stem(night.date, night.title)}.txt",
        reply=reply if reply and bool(reply.question) == night.unsent else None,
        earlier=night.unsent and nights.earlier_unsent(store, night),
        sending=night.id in errands.asked,
        trouble=errands.troubles.get(night.id) or (saved and errands.troubles.get(saved.campaign.id)),
    )


def _change(request: Request, night: Night) -> Response:
    store, errands = request.store, request.errands
    if "remove" in request.form:
        nights.remove(store, night)
        return redirect(HOME)
    if "arrived" in request.form:
        nights.mark_sent(store, night.id, night.version, "said_to")
    elif "not_arrived" in request.form:
        store.change(Night, night.id, sent=0, sending="arrived", in_the_sheets=False)
    elif campaign := request.field("campaign"):
        store.change(Night, night.id, campaign=store.get(SavedCampaign, campaign).campaign.id, sent=0, players={})
    else:
        errands.asked[night.id] = {name: request.field(name) for name in ("choice", "seen") if request.field(name)}
        errands.replies.pop(night.id, None)
    return redirect(f"{route_of(night)}log/")


def arrived(request: Request, night: Night, word: str, version: str) -> Response:
    """Take the server's word, which comes back by a link, that the night has arrived."""
    nights.mark_sent(request.store, night.id, int(version), "arrived" if word == "arrived" else "left_out")
    return redirect(HOME)


def fix(request: Request, night: Night) -> Response:
    """Edit the night's whole log. It also opens a night with a move that this build does not allow."""
    store, error, line = request.store, None, ""
    text = request.field("log") or nights.log_of(store, night)
    try:
        if request.method == "GET":
            nights.replay_of(night, store.get(Moves, night.id))
        else:
            _require_unchanged(request, night)
            if split_lines(text.strip()) != split_lines(nights.log_of(store, night).strip()):
                nights.rewrite(store, night, read_log(text))
            nights.replay_of(store.get(Night, night.id), store.get(Moves, night.id))
            return redirect(route_of(night))
    except Refusal as refusal:
        error = refusal
        if refusal.line:
            line = dict(enumerate(split_lines(text), 1)).get(refusal.line, "")
    return page(request, "fix.html", night=night, text=text, error=error, line=line, stored=request.method == "GET")


def _require_unchanged(request: Request, night: Night) -> None:
    if request.field("version") != str(night.version):
        message = _("This night has gone on in another tab. Save again to replace it with this log.")
        raise Refusal("stale_revision", message)
