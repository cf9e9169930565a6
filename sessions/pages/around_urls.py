from django.urls import path
from django.views.generic import TemplateView

page = TemplateView.as_view(template_name="base.html")

urlpatterns = [
    path("sessions/<uuid:session_id>/moves/", page, name="session_moves"),
    path("sessions/<uuid:session_id>/moves/<int:number>/", page, name="session_amend"),
    path("sessions/<uuid:session_id>/log/", page, name="session_log"),
    path("sessions/<uuid:session_id>/logging/", page, name="session_logging"),
    path("sessions/<uuid:session_id>/share/", page, name="session_share"),
    path("watch/<slug:token>/", page, name="watch"),
    path("rules/", page, name="rules"),
]
