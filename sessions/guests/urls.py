from django.urls import path

from sessions.guests import views

urlpatterns = [
    path("sessions/<uuid:session_id>/guests/", views.links, name="session_guests"),
    path("sessions/<uuid:session_id>/guests/<uuid:player_id>/", views.link, name="session_guest"),
    path("guest/<slug:token>/", views.take, name="guest_link"),
]
