from django.urls import path

from campaign.pages import campaigns, people

urlpatterns = [
    path("campaigns/", campaigns.listing, name="campaigns"),
    path("campaigns/new/", campaigns.new, name="campaign_new"),
    path("campaigns/<uuid:campaign_id>/settings/", campaigns.settings, name="campaign_settings"),
    path("campaigns/<uuid:campaign_id>/people/", people.people, name="campaign_people"),
]
