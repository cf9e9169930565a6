"""The page that takes a night from a pocket table, by a link or a file."""

import re
from typing import Any
from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from api.pocket.address import chosen_address, own_address
from api.pocket.packing_page import link_to_the_pocket
from campaign.models import Campaign
from campaign.pages.shortcuts import campaign_or_404, posted, refusals_on, user_of
from engine.core.refusals import Refusal
from engine.log import read_file
from sessions.packing.campaign import WEB_ADDRESS
from sessions.packing.links import squeezed, unsqueezed
from sessions.packing.night import Label, NightReply
from sessions.selectors.pocket import pack_campaign
from sessions.services.pocket.receive import examine_night, receive_night, reply_without_storing
from sessions.text_files import to_text


class NightForm(forms.Form):
    """The night comes as a `file`, or as the `fragment` of a link, which later steps carry along."""

    file = forms.FileField(label=gettext_lazy("The night’s file"), required=False)
    fragment = forms.CharField(widget=forms.HiddenInput, required=False)
    choice = forms.ChoiceField(choices=[(it, it) for it in ("pocket", "campaign")], required=False)
    seen = forms.CharField(required=False)

    def text(self) -> str:
        if file := self.cleaned_data["file"]:
            return read_file(file, to_text)
        if not self.cleaned_data["fragment"]:
            raise Refusal("empty_log", _("Choose the file that the pocket table saved."))
        return unsqueezed(self.cleaned_data["fragment"])


@login_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def receive(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Show the night first, and store it only with a `choice`: anyone can send someone a link."""
    campaign, form = campaign_or_404(request, campaign_id), NightForm(posted(request), request.FILES or None)
    context = {"title": _("A night from the pocket table"), "campaign": campaign, "form": form}
    if form.is_valid():
        try:
            with refusals_on(form):
                context |= _next_step(request, campaign, form)
        except PermissionDenied as denied:
            form.add_error(None, str(denied))
    return render(request, "pocket/server/receive.html", context)


def _next_step(request: HttpRequest, campaign: Campaign, form: NightForm) -> dict[str, Any]:
    user, text, asked = user_of(request), form.text(), form.cleaned_data
    night = examine_night(user, campaign, text)
    reply = reply_without_storing(night)
    if asked["choice"] or (reply and not reply.question):
        reply = receive_night(user, campaign, text, choice=asked["choice"] or None, seen=asked["seen"])
    step = {"night": night, "game": night.played.position.game, "reply": reply, "fragment": squeezed(text)}
    return step | _way_back(request, campaign, night.label, reply) if reply and not reply.question else step


def _way_back(request: HttpRequest, campaign: Campaign, label: Label | None, reply: NightReply) -> dict[str, str]:
    """Return the link that tells the pocket table in `?from=` that its night has arrived, and that table's host."""
    address = request.GET.get("from", "")
    if not (label and re.fullmatch(WEB_ADDRESS, address)):
        return {}
    # Anyone can write the address into a link, so only a pocket table that this member has used gets the campaign.
    if address in (own_address(request), chosen_address(request)):
        link = link_to_the_pocket(request, address, pack_campaign(user_of(request), campaign))
    else:
        word = "left-out" if reply.outcome == "left_out" else "arrived"
        link = f"{address}#/nights/{label.id}/{word}/{label.version}/"
    return {"back": link, "pocket_host": address.split("/")[2]}
