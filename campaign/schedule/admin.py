"""The admin's pages for seasons, and the panel that shows them with the next night."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.admin_base import ServiceAdmin, admin_url, campaign_panel, staff_only
from campaign.models import Campaign, Season
from campaign.pages.shortcuts import user_of
from campaign.schedule import seasons
from campaign.schedule.forms import SeasonForm


@campaign_panel
def schedule_panel(request: HttpRequest, campaign: Campaign) -> str:
    return render_to_string("admin/campaign/schedule.html", {"campaign": campaign}, request)


class NewSeasonForm(SeasonForm):
    campaign = forms.ModelChoiceField(Campaign.objects.all(), label=gettext_lazy("Campaign"))

    field_order = ("campaign",)


class NextNightForm(forms.Form):
    when = forms.DateTimeField(
        label=gettext_lazy("Day and time"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )


@admin.register(Season)
class SeasonAdmin(ServiceAdmin[Season]):
    list_display = ("name", "campaign", "starts")
    list_filter = ("campaign",)
    ordering = ("campaign", "starts")
    way_to_campaign = "campaign"
    has_add_permission = has_change_permission = staff_only

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        return self.form_page(
            request,
            NewSeasonForm,
            lambda data: admin_url(seasons.start_season(user_of(request), **data).campaign),
            title=_("Start a season"),
            button=_("Add"),
            initial=request.GET.dict(),
            done=_("Added."),
        )

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        season = self.object_or_404(request, object_id)
        return self.form_page(
            request,
            SeasonForm,
            lambda data: admin_url(seasons.change_season(user_of(request), season, **data).campaign),
            title=season.name,
            initial={"name": season.name, "starts": season.starts},
            done=_("The season was saved."),
            delete_url=admin_url(season, "delete"),
        )

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        season = self.object_or_404(request, object_id)

        def delete(data: dict[str, Any]) -> str:
            seasons.delete_season(user_of(request), season)
            return admin_url(season.campaign)

        return self.form_page(
            request,
            forms.Form,
            delete,
            title=_("Delete the season “{season}”?").format(season=season),
            intro=_("Its nights stay, and count for the season before it, if there is one. No sheet changes."),
            button=_("Delete"),
            done=_("The season was deleted."),
        )
