from django.urls import path

from sessions.pages import changes, mend

urlpatterns = [
    path("sessions/<uuid:session_id>/mend/", mend.mend, name="session_mend"),
    path("sessions/<uuid:session_id>/mend/log/", mend.mend_log, name="session_mend_log"),
    path("sessions/<uuid:session_id>/changes/", changes.of_session, name="session_changes"),
    path("campaigns/<uuid:campaign_id>/changes/", changes.of_campaign, name="campaign_changes"),
]
