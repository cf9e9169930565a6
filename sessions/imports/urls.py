from django.urls import path

from sessions.imports import views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/play/result/", views.result, name="session_result"),
    path("campaigns/<uuid:campaign_id>/bring-in/", views.bring_in, name="bring_in"),
    path("campaigns/<uuid:campaign_id>/bring-in/night/", views.night, name="bring_in_night"),
    path("campaigns/<uuid:campaign_id>/bring-in/logs/", views.logs, name="bring_in_logs"),
    path("campaigns/<uuid:campaign_id>/bring-in/spreadsheet/", views.spreadsheet, name="bring_in_spreadsheet"),
    path("samples/<name>", views.sample, name="import_sample"),
]
