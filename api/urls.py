from django.urls import path, re_path

from api import archives, campaigns, characters, problems, sessions, tickets, tokens
from api.schema import views as schema
from api.webhooks import routes as webhooks

app_name = "api"

urlpatterns = [
    path("tokens/", tokens.Tokens.as_view(), name="tokens"),
    path("tokens/<uuid:token_id>/", tokens.OneToken.as_view(), name="token"),
    path("tickets/", tickets.Tickets.as_view(), name="tickets"),
    path("campaigns/", campaigns.Campaigns.as_view(), name="campaigns"),
    path("campaigns/<uuid:campaign_id>/", campaigns.OneCampaign.as_view(), name="campaign"),
    path("campaigns/<uuid:campaign_id>/players/", campaigns.Players.as_view(), name="players"),
    path("campaigns/<uuid:campaign_id>/characters/", characters.Characters.as_view(), name="characters"),
    path("campaigns/<uuid:campaign_id>/sessions/", sessions.Sessions.as_view(), name="sessions"),
    path("campaigns/<uuid:campaign_id>/archive/", archives.CampaignArchive.as_view(), name="archive"),
    path("archives/", archives.Archives.as_view(), name="archives"),
    path("characters/<uuid:character_id>/", characters.OneCharacter.as_view(), name="character"),
    path("characters/<uuid:character_id>/sheet.pdf", characters.PrintedSheet.as_view(), name="sheet"),
    path("characters/<uuid:character_id>/advances/", characters.Advances.as_view(), name="advances"),
    path("sessions/<uuid:session_id>/", sessions.OneSession.as_view(), name="session"),
    path("sessions/<uuid:session_id>/moves/", sessions.SessionMoves.as_view(), name="moves"),
    path("sessions/<uuid:session_id>/scenes/", sessions.SessionScenes.as_view(), name="scenes"),
    path("sessions/<uuid:session_id>/undo/", sessions.SessionUndo.as_view(), name="undo"),
    path("sessions/<uuid:session_id>/log/", sessions.SessionLog.as_view(), name="log"),
    path("sessions/<uuid:session_id>/events/", sessions.SessionEvents.as_view(), name="events"),
    path("schema/", schema.Schema.as_view(), name="schema"),
    path("docs/", schema.docs, name="docs"),
    path("campaigns/<uuid:campaign_id>/webhooks/", webhooks.Webhooks.as_view(), name="webhooks"),
    path("webhooks/<uuid:webhook_id>/", webhooks.OneWebhook.as_view(), name="webhook"),
    path("webhooks/<uuid:webhook_id>/test/", webhooks.WebhookTest.as_view(), name="webhook_test"),
    path("webhooks/<uuid:webhook_id>/deliveries/", webhooks.Deliveries.as_view(), name="deliveries"),
    path("webhooks/<uuid:webhook_id>/deliveries/<uuid:delivery_id>/resend/", webhooks.Resend.as_view(), name="resend"),
    # Also keeps Django from answering a POST that lacks its last slash with a redirect, which would lose the body.
    re_path("", problems.unknown_route),
]
