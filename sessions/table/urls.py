from django.urls import path

from sessions.table import views

urlpatterns = [
    path("sessions/<uuid:session_id>/", views.table, name="table"),
    path("watch/<str:token>/<uuid:session_id>/", views.table, name="watch_table"),
]
