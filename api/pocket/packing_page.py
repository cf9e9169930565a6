"""The page that puts a campaign into a pocket table, by a link or its QR code."""

from functools import partial
from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.validators import URLValidator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from api.pairing.services import open_pairing
from api.pocket.address import choose_address, chosen_address, own_address
from campaign.pages.links import only_this_machine, public_url
from campaign.pages.qr import qr_if_it_fits
from campaign.pages.shortcuts import campaign_or_404, posted, user_of
from sessions.packing.campaign import CampaignLink, PackedCampaign
from sessions.packing.links import CAMPAIGN_FRAGMENT, squeezed
from sessions.selectors.pocket import pack_campaign, running_games

EASY_TO_SCAN = 1200  # letters; a longer link's squares may be too small for an old camera


class AddressForm(forms.Form):
    address = forms.URLField(
        label=gettext_lazy("The pocket table’s address"),
        help_text=gettext_lazy("The HTTPS host that you have put it on. This browser remembers it."),
        max_length=300,
        assume_scheme="https",
        validators=[URLValidator(["http", "https"])],
    )

    def clean_address(self) -> str:
        return str(self.cleaned_data["address"]).partition("#")[0]


@login_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def pack(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """A POST makes the link, since it holds a new pairing code."""
    user, campaign, own = user_of(request), campaign_or_404(request, campaign_id), own_address(request)
    form = AddressForm(posted(request), initial={"address": chosen_address(request)})
    form.fields["address"].required = not own
    context = {"title": _("The pocket table"), "campaign": campaign, "form": form, "own": own}
    context["games"] = [(visit.session, obstacle) for visit, obstacle in running_games(user, campaign)]
    if form.is_valid():
        choose_address(request, form.cleaned_data["address"])
        address, packed = chosen_address(request) or own, pack_campaign(user, campaign)
        link_to = partial(link_to_the_pocket, request, address, code=open_pairing(user, campaign=campaign).text)
        link = link_to(packed)
        too_dense = packed.games and len(link) > EASY_TO_SCAN
        context |= {
            "link": link,
            "qr": qr_if_it_fits(link),
            "simpler_qr": too_dense and qr_if_it_fits(link_to(packed.model_copy(update={"games": []}))),
            "plain_http": link.startswith("http:"),
            "local": only_this_machine(request),
        }
    return render(request, "pocket/server/pack.html", context)


def link_to_the_pocket(request: HttpRequest, address: str, packed: PackedCampaign, code: str = "") -> str:
    held = CampaignLink(campaign=packed, server=public_url(request, "/"), code=code)
    return f"{address}{CAMPAIGN_FRAGMENT}{squeezed(held.model_dump_json(exclude_defaults=True))}"
