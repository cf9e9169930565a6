from uuid import UUID

from django.db import transaction
from django.http import HttpRequest, JsonResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from api.models import Change
from campaign.models import Campaign
from fronteira import urls


@csrf_exempt
def bare(request: HttpRequest, campaign_id: UUID) -> JsonResponse:
    """Locks a row and writes a small one. It asks for no token, and reads no body."""
    with transaction.atomic():
        campaign = Campaign.objects.select_for_update().get(pk=campaign_id)
        change = Change.objects.create(campaign=campaign, kind=Change.Kind.CAMPAIGN)
    return JsonResponse({"id": change.pk})


# First, so that it pays for no other route.
urlpatterns = [path("bare/<uuid:campaign_id>/", bare), *urls.urlpatterns]
