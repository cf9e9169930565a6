from django.urls import path

from sessions.imports import views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/bring-in/", views.bring_in, name="bring_in"),
]
