"""The site's routes."""

from django.contrib import admin
from django.urls import include, path, re_path
from django.utils.translation import gettext_lazy
from django.views.defaults import page_not_found

from api.http import problems
from fronteira.pocket.views import pocket_file
from fronteira.site import errors, views

admin.site.site_header = admin.site.site_title = "Fronteira"
admin.site.index_title = gettext_lazy("Campaigns for Grim Fronteira")
admin.site.site_url = "/"

urlpatterns = [
    # Routes are tried in order, so the moves of companion apps come first.
    path(problems.ROOT, include("api.urls")),
    path("", views.home, name="home"),
    path("healthz", views.healthz, name="healthz"),
    path("", include("campaign.accounts.urls")),
    path("", include("api.token_pages")),
    path("admin/login/", views.admin_login),
    # Django's “view on site” finds any row by its id, and would tell staff that someone's secret page exists.
    re_path("^admin/r/", page_not_found, {"exception": None}),
    path("admin/", admin.site.urls),
    path("", include("sessions.table.urls")),
    path("", include("sessions.guests.urls")),
    path("", include("sessions.pages.urls")),
    path("", include("campaign.pages.urls")),
    path("", include("characters.pages.urls")),
    path("", include("sessions.fixing.urls")),
    path("", include("sessions.imports.urls")),
    path("", include("sessions.chronicle.urls")),
    path("", include("sessions.hall.urls")),
    path("", include("sessions.archive.urls")),
    path("", include("story.urls")),
    path("", include("api.webhooks.urls")),
    path("", include("api.pocket.urls")),
    path("pocket/", pocket_file, name="pocket"),
    path("pocket/<path:name>", pocket_file),
]

handler400 = errors.bad_request
handler500 = errors.server_error
