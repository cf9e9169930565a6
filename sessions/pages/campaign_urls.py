from django.urls import path

from sessions.pages import campaign, merge, new_session

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/", campaign.campaign, name="campaign"),
    path("campaigns/<uuid:campaign_id>/play/", new_session.new_session, name="session_new"),
    path("campaigns/<uuid:campaign_id>/people/merge/", merge.merge, name="campaign_merge"),
]
