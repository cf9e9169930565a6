"""The admin's pages for campaigns, and their players and members."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import URLPattern, reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign import services
from campaign.accounts import admin as accounts_admin  # noqa: F401  # It registers the pages for accounts.
from campaign.accounts.removal_form import RemoveMemberForm, remove_and_revoke
from campaign.admin_base import ServiceAdmin, admin_url, campaign_panel, campaign_panels, staff_only
from campaign.forms import (
    CampaignForm,
    DeleteCampaignForm,
    MemberForm,
    NewCampaignForm,
    NewMemberForm,
    NewPlayersForm,
    PlayerForm,
)
from campaign.models import Campaign, Membership, Player, Way
from campaign.pages.shortcuts import user_of
from campaign.schedule.admin import NextNightForm
from campaign.schedule.next_night import set_next_night


@campaign_panel
def people_panel(request: HttpRequest, campaign: Campaign) -> str:
    people = {
        "campaign": campaign,
        "players": campaign.players.select_related("user"),
        "memberships": campaign.memberships.select_related("user").order_by("user__sort_key"),
    }
    return render_to_string("admin/campaign/people.html", people, request)


class CampaignAndWayForm(CampaignForm):
    way = forms.TypedChoiceField(
        label=gettext_lazy("Offered first"),
        choices=Way.choices,
        coerce=Way,
        required=False,
        help_text=gettext_lazy("Each night sets it anew."),
    )

    fieldsets = (*CampaignForm.fieldsets, (gettext_lazy("How a night is kept"), {"fields": ["way"]}))  # type: ignore[assignment]


@admin.register(Campaign)
class CampaignAdmin(ServiceAdmin[Campaign]):
    list_display = ("name", "edition", "created_at")
    search_fields = ("name",)
    has_add_permission = has_change_permission = staff_only

    def get_urls(self) -> list[URLPattern]:
        return [self.object_path("next_night", self.next_night_view), *super().get_urls()]

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        return self.form_page(
            request,
            NewCampaignForm,
            lambda data: admin_url(services.create_campaign(user_of(request), **data)),
            title=_("New campaign"),
            button=_("Create"),
            done=_("The campaign is ready."),
        )

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        campaign = self.object_or_404(request, object_id)

        def change(data: dict[str, Any]) -> str:
            if way := data.pop("way"):
                services.choose_way(user_of(request), campaign, way)
            return admin_url(services.change_campaign(user_of(request), campaign, **data))

        return self.form_page(
            request,
            CampaignAndWayForm,
            change,
            title=campaign.name,
            obj=campaign,
            initial=CampaignForm.initial_for(campaign) | {"way": campaign.way},
            done=_("The campaign was saved."),
            template="admin/campaign/campaign.html",
            panels=campaign_panels(request, campaign),
            delete_url=admin_url(campaign, "delete"),
        )

    def next_night_view(self, request: HttpRequest, campaign: Campaign) -> HttpResponse:
        def change(data: dict[str, Any]) -> str:
            set_next_night(user_of(request), campaign, data["when"])
            return admin_url(campaign)

        intro = _("The time is the server’s: {zone}. Leave it empty for no next night.")
        return self.form_page(
            request,
            NextNightForm,
            change,
            title=_("The next night"),
            intro=intro.format(zone=timezone.get_current_timezone_name()),
            obj=campaign,
            initial={"when": campaign.next_night},
            done=_("The campaign was saved."),
        )

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        campaign = self.object_or_404(request, object_id)

        def delete(data: dict[str, Any]) -> str:
            services.delete_campaign(user_of(request), campaign)
            return reverse("admin:campaign_campaign_changelist")

        return self.form_page(
            request,
            partial(DeleteCampaignForm, campaign),
            delete,
            template="admin/campaign/delete.html",
            title=_("Delete {campaign}?").format(campaign=campaign),
            intro=_("Its players, characters and sessions go with it. This cannot be undone."),
            button=_("Delete"),
            obj=campaign,
            done=_("{campaign} was deleted.").format(campaign=campaign),
        )


@admin.register(Player)
class PlayerAdmin(ServiceAdmin[Player]):
    list_display = ("name", "campaign", "user")
    list_filter = ("campaign",)
    list_select_related = ("campaign", "user")
    way_to_campaign = "campaign"
    search_fields = ("name",)
    has_add_permission = has_change_permission = staff_only

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        def add(data: dict[str, Any]) -> str:
            services.add_players(user_of(request), **data)
            return admin_url(data["campaign"])

        return self.form_page(
            request,
            NewPlayersForm,
            add,
            title=_("Add players"),
            button=_("Add"),
            initial=request.GET.dict(),
            done=_("Added."),
        )

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        player = self.object_or_404(request, object_id)

        def change(data: dict[str, Any]) -> str:
            services.rename_player(user_of(request), player, data["name"])
            services.link_player(user_of(request), player, data["user"])
            return admin_url(player.campaign)

        return self.form_page(
            request,
            partial(PlayerForm, player),
            change,
            title=_("{name}, a player in {campaign}").format(name=player, campaign=player.campaign),
            initial={"name": player.name, "user": player.user_id},
            done=_("The player was saved."),
            delete_url=reverse("admin:campaign_player_remove", args=[player.pk]),
            delete_label=_("Remove"),
        )


@admin.register(Membership)
class MembershipAdmin(ServiceAdmin[Membership]):
    list_display = ("user", "campaign", "is_owner")
    list_filter = ("campaign",)
    ordering = ("campaign", "user__sort_key")
    has_add_permission = has_change_permission = staff_only

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        return self.form_page(
            request,
            NewMemberForm,
            lambda data: admin_url(services.add_member(user_of(request), **data).campaign),
            title=_("Add a member"),
            button=_("Add"),
            initial=request.GET.dict(),
            done=_("Added."),
        )

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        membership = self.object_or_404(request, object_id)

        def change(data: dict[str, Any]) -> str:
            services.change_member(user_of(request), membership.campaign, membership.user, **data)
            return admin_url(membership.campaign)

        return self.form_page(
            request,
            MemberForm,
            change,
            title=str(membership),
            initial={"is_owner": membership.is_owner},
            done=_("The member was saved."),
            delete_url=admin_url(membership, "delete"),
            delete_label=_("Remove from the campaign"),
        )

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        membership = self.object_or_404(request, object_id)

        def remove(data: dict[str, Any]) -> str:
            remove_and_revoke(user_of(request), membership, **data)
            return admin_url(membership.campaign)

        return self.form_page(
            request,
            partial(RemoveMemberForm, user_of(request), membership),
            remove,
            title=_("Remove {account} from {campaign}?").format(account=membership.user, campaign=membership.campaign),
            intro=_("Their player stays in the campaign with all its history, but without an account."),
            button=_("Remove"),
            done=_("{account} was removed.").format(account=membership.user),
        )
