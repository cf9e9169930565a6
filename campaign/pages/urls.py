from django.urls import path

from campaign.pages import campaigns, people

urlpatterns = [
    path("campaigns/", campaigns.listing, name="campaigns"),
    path("campaigns/new/", campaigns.new, name="campaign_new"),
    path("campaigns/<uuid:campaign_id>/settings/", campaigns.settings, name="campaign_settings"),
    path("campaigns/<uuid:campaign_id>/people/", people.people, name="campaign_people"),
    path("campaigns/<uuid:campaign_id>/members/<int:user_id>/", people.member, name="campaign_member"),
    path("campaigns/<uuid:campaign_id>/members/<int:user_id>/remove/", people.remove_member, name="campaign_remove"),
    path("players/<uuid:player_id>/", people.player, name="campaign_player"),
]
