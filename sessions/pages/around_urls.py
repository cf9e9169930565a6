from django.urls import path

from sessions.pages import amend, logging, moves, rules, sharing, watching

urlpatterns = [
    path("sessions/<uuid:session_id>/moves/", moves.moves, name="session_moves"),
    path("sessions/<uuid:session_id>/moves/<int:number>/", amend.amend, name="session_amend"),
    path("sessions/<uuid:session_id>/log/", moves.log, name="session_log"),
    path("sessions/<uuid:session_id>/logging/", logging.logging, name="session_logging"),
    path("sessions/<uuid:session_id>/share/", sharing.share, name="session_share"),
    path("watch/<slug:token>/", watching.watch, name="watch"),
    path("rules/", rules.rules, name="rules"),
]
