from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.pages.tools import campaign_or_404


@login_required
def bring_in(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return render(request, "imports/hub.html", {"campaign": campaign_or_404(request, campaign_id)})
