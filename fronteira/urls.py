from django.contrib import admin
from django.urls import include, path

from api import problems
from fronteira import views

admin.site.site_header = admin.site.site_title = "Fronteira"
admin.site.index_title = "Campaigns for Grim Fronteira"
admin.site.site_url = None

urlpatterns = [
    path("", views.home, name="home"),
    path("healthz", views.healthz, name="healthz"),
    path("admin/login/", views.admin_login),
    path("admin/", admin.site.urls),
    path("", include("sessions.table.urls")),
    path("", include("sessions.pages.around_urls")),
    path("", include("campaign.pages.urls")),
    path("", include("characters.pages.urls")),
    path("", include("sessions.pages.campaign_urls")),
    path(problems.ROOT, include("api.urls")),
]

handler400 = problems.bad_request
handler500 = problems.server_error
