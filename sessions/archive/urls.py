from django.urls import path

from sessions.archive import pages

urlpatterns = [
    path("campaigns/import/", pages.upload, name="archive_import"),
    path("campaigns/<uuid:campaign_id>/archive/", pages.download, name="campaign_archive"),
    path("campaigns/<uuid:campaign_id>/delete/", pages.delete, name="campaign_delete"),
]
