from django.urls import path

from sessions.hall import views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/hall/", views.hall, name="hall"),
    path("campaigns/<uuid:campaign_id>/standings.csv", views.standings_csv, name="standings_csv"),
    path("campaigns/<uuid:campaign_id>/sessions.csv", views.sessions_csv, name="sessions_csv"),
]
