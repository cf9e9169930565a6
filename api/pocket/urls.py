from django.urls import path

from api.pocket.packing_page import pack
from api.pocket.receiving_page import receive

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/pocket/", pack, name="campaign_pocket"),
    # Pocket tables spell this one out in their links.
    path("campaigns/<uuid:campaign_id>/pocket/night/", receive, name="campaign_pocket_night"),
]
