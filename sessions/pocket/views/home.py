"""The pocket's front page, with its nights and campaigns, and the ways in which a campaign comes and goes."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from engine.core.language import gettext as _
from engine.core.refusals import Refusal
from sessions.packing.links import CAMPAIGN_FRAGMENT
from sessions.pocket import campaigns
from sessions.pocket.records import Night, SavedCampaign
from sessions.pocket.views.http import HOME, Request, Response, page, redirect
from sessions.pocket.views.table import route_of

# What a server's “Pair an app” page shows: its address, with or without the path and the code.
_SERVER = re.compile(
    r"(?P<scheme>https?://)?(?P<host>[\w.:\[\]-]+)(?:/|/api/v1/pairings/(?P<code>[\w-]+)/?)?", re.IGNORECASE
)


class Listed(NamedTuple):
    night: Night
    campaign: str
    needs_you: bool  # The campaign has asked a question about it, or refused it.


def home(request: Request, error: str = "") -> Response:
    store, errands = request.store, request.errands
    names = {saved.campaign.id: saved.campaign.name for saved in store.campaigns()}
    asking = {night_id for night_id, reply in errands.replies.items() if reply.question}.union(errands.troubles)
    nights = [
        Listed(it, names.get(it.campaign, "") if it.campaign else "", it.unsent and it.id in asking)
        for it in reversed(store.nights())
    ]
    return page(
        request,
        "home.html",
        runs_errands=True,
        running=[it for it in nights if it.night.is_on],
        unsent=[it for it in nights if it.night.result and it.night.unsent],
        finished=[it for it in nights if not (it.night.is_on or it.night.unsent)],
        campaigns=[
            (it, campaigns.offered(store, it.campaign), errands.troubles.get(it.campaign.id))
            for it in store.campaigns()
        ],
        unreadable=store.unreadable,
        pairing=errands.pairing,
        error=error or errands.troubles.get(""),
        typed=request.field("link"),
    )


def take_link(request: Request, fragment: str) -> Response:
    try:
        campaigns.take_link(request.store, unquote(fragment))
    except Refusal as refusal:
        return home(request, refusal.message)
    request.errands.troubles.clear()
    return redirect(HOME)


def add_campaign(request: Request) -> Response:
    """Take a link that was pasted, or a server's address and a pairing code."""
    typed = "".join(request.field("link").split())
    if CAMPAIGN_FRAGMENT in typed:
        return take_link(request, typed.partition(CAMPAIGN_FRAGMENT)[2])
    found = _SERVER.fullmatch(typed)
    code = "".join(filter(str.isalnum, (found and found["code"]) or request.field("code")))
    if not (found and code):
        return home(request, _("Paste the link from the campaign’s page, or give the server’s address and a code."))
    # A secure page can call only a secure server.
    scheme = found["scheme"] or f"{request.site.address.partition('://')[0]}://"
    request.errands.pairing = (f"{scheme.lower()}{found['host']}/", code)
    request.errands.troubles.pop("", None)
    return redirect(HOME)


def change_campaign(request: Request, campaign_id: str) -> Response:
    """Carry on one of the campaign's games, or forget the campaign. Its nights stay."""
    store = request.store
    campaign = store.get(SavedCampaign, campaign_id).campaign
    if "forget" in request.form:
        store.remove(SavedCampaign, campaign_id)
        return redirect(HOME)
    try:
        night = campaigns.carry_on(store, campaign, request.field("carry"))
    except Refusal as refusal:
        return home(request, str(refusal))
    return redirect(route_of(night) if night else HOME)
