"""The admin's pages for persistent characters."""

from collections.abc import Iterable
from functools import partial
from typing import Any, NamedTuple, Protocol
from uuid import UUID

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.urls import URLPattern, path
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from campaign.admin_base import ServiceAdmin, admin_url, campaign_panel, staff_only
from campaign.models import Campaign, Player
from campaign.pages.shortcuts import user_of
from characters import selectors, services
from characters.forms import AdjustForm, AdvanceForm, EpitaphForm, NameForm, NewCharacterForm, PaperForm, RetireForm
from characters.models import Character
from characters.unlocks import unlocks_of
from engine.advancement import Career, Sheet
from engine.advancement.lines import advances_to_spend, wins_and_scars
from engine.core.cards import Pile
from engine.rules.help.setup import short_start, what_to_deal
from engine.text.words import in_edition, pile_name


class PlayerRow(NamedTuple):
    player: Player
    career: Career

    @property
    def summary(self) -> str:
        """The active character's sheet in one line, or nothing if there is none."""
        sheet = self.career.active
        return _summary(sheet, self.player.campaign.edition) if sheet else ""


class Listed(Protocol):
    """A character on the list page."""

    player: Player
    sheet: Sheet


def _rows(players: Iterable[Player]) -> list[PlayerRow]:
    players = list(players)
    careers = selectors.careers_of(players)
    return [PlayerRow(player, careers[player.pk]) for player in players]


def _stats(sheet: Sheet, edition: str) -> dict[str, int]:
    return {pile_name(stat, edition): sheet.stat(stat) for stat in Pile}


def _summary(sheet: Sheet, edition: str) -> str:
    parts = [f"{stat} {value}" for stat, value in _stats(sheet, edition).items()]
    parts += [unlock.name for unlock in unlocks_of(sheet) if unlock.held]
    parts += wins_and_scars(sheet.wins, len(sheet.scars))
    return ", ".join(parts)


@campaign_panel
def characters_panel(request: HttpRequest, campaign: Campaign) -> str:
    context = {"campaign": campaign, "rows": _rows(campaign.players.all())}
    return render_to_string("admin/characters/panel.html", context, request)


@admin.register(Character)
class CharacterAdmin(ServiceAdmin[Character]):
    list_display = ("name", "player", "campaign", "faction", "summary", "standing")
    list_filter = ("player__campaign",)
    way_to_campaign = "player__campaign"
    ordering = ("player__campaign", "player", "created_at")
    search_fields = ("name", "player__name")

    has_add_permission = staff_only

    def get_queryset(self, request: HttpRequest) -> QuerySet[Character]:
        # Joined in one query, since a merge could delete the player between two queries.
        return super().get_queryset(request).select_related("player__campaign")

    def get_urls(self) -> list[URLPattern]:
        staff = self.admin_site.admin_view
        return [
            path("create/<uuid:player_id>/", staff(self.create_view), name="characters_character_create"),
            path("paper/<uuid:player_id>/", staff(self.paper_view), name="characters_character_paper"),
            self.object_path("advance", self.advance_view),
            self.object_path("adjust", self.adjust_view),
            self.object_path("rename", self.rename_view),
            self.object_path("retire", self.retire_view),
            self.object_path("epitaph", self.epitaph_view),
            *super().get_urls(),
        ]

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        changelist = super().get_changelist_instance(request)
        changelist.title = _("Characters")
        sheets = selectors.sheets_of(changelist.result_list)
        changelist.result_list = [character for character in changelist.result_list if character.pk in sheets]
        for character in changelist.result_list:
            character.sheet = sheets[character.pk]
        return changelist

    @admin.display(description=gettext_lazy("campaign"), ordering="player__campaign")
    def campaign(self, character: Character) -> Campaign:
        return character.player.campaign

    @admin.display(description=gettext_lazy("Faction"), ordering="suit")
    def faction(self, character: Character) -> str:
        return character.get_suit_display()

    @admin.display(description=gettext_lazy("Sheet"))
    def summary(self, character: Listed) -> str:
        return _summary(character.sheet, character.player.campaign.edition)

    @admin.display(description=gettext_lazy("Now"))
    def standing(self, character: Listed) -> str:
        sheet = character.sheet
        if sheet.retired:
            return _("Retired")
        return advances_to_spend(sheet) if sheet.advances_owed else pgettext("character", "Active")

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        character = self.object_or_404(request, object_id)
        ruleset = character.player.campaign.ruleset
        sheet = selectors.sheet_of(character)
        translate = partial(in_edition, edition=ruleset.edition)
        return self.page(
            request,
            "admin/characters/sheet.html",
            title=character.name,
            obj=character,
            sheet=sheet,
            scars=selectors.with_stories({character.pk: sheet.scars})[character.pk],
            stats=_stats(sheet, ruleset.edition),
            unlocks=unlocks_of(sheet),
            deal=what_to_deal(sheet.legend, ruleset),
            short_start=short_start(sheet.legend, ruleset),
            ledger=[(line, line.translated(translate)) for line in selectors.character_ledger(character)],
        )

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        rows = _rows(_players().order_by("campaign", "sort_key"))
        return self.page(request, "admin/characters/choose_player.html", title=_("Add a character"), rows=rows)

    def create_view(self, request: HttpRequest, player_id: UUID) -> HttpResponse:
        player = _player_or_404(player_id)
        return self.form_page(
            request,
            partial(NewCharacterForm, player.campaign.edition),
            lambda data: admin_url(services.create_character(user_of(request), player, **data)),
            title=_("Create a character for {player}").format(player=player),
            button=_("Create"),
            done=_("The character was created."),
        )

    def paper_view(self, request: HttpRequest, player_id: UUID) -> HttpResponse:
        player = _player_or_404(player_id)
        return self.form_page(
            request,
            partial(PaperForm, player.campaign.edition),
            lambda data: admin_url(services.bring_in_from_paper(user_of(request), player, **data)),
            title=_("Bring in {player}’s character from paper").format(player=player),
            button=_("Bring in"),
            done=_("The character was brought in."),
        )

    def advance_view(self, request: HttpRequest, character: Character) -> HttpResponse:
        return self.form_page(
            request,
            partial(AdvanceForm, character.player.campaign.edition, selectors.sheet_of(character)),
            lambda data: admin_url(services.advance(user_of(request), character, **data)),
            title=_("Spend an advance for {character}").format(character=character),
            obj=character,
            button=_("Spend"),
            done=_("The advance was spent."),
        )

    def adjust_view(self, request: HttpRequest, character: Character) -> HttpResponse:
        return self.form_page(
            request,
            partial(AdjustForm, character.player.campaign.edition, selectors.sheet_of(character)),
            lambda data: admin_url(services.adjust(user_of(request), character, **data)),
            title=_("Adjust {character}").format(character=character),
            intro=_("Change what the sheet has wrong. If a game was logged wrongly, correct that session instead."),
            obj=character,
            button=_("Adjust"),
            done=_("The sheet was adjusted."),
        )

    def rename_view(self, request: HttpRequest, character: Character) -> HttpResponse:
        return self.form_page(
            request,
            NameForm,
            lambda data: admin_url(services.rename(user_of(request), character, **data)),
            title=_("Rename {character}").format(character=character),
            intro=_("A log that uses the old name will still find the character."),
            obj=character,
            initial={"name": character.name},
            button=_("Rename"),
            done=_("The character was renamed."),
        )

    def retire_view(self, request: HttpRequest, character: Character) -> HttpResponse:
        return self.form_page(
            request,
            RetireForm,
            lambda data: admin_url(
                services.retire(user_of(request), character, on=data["on"], epitaph=data["epitaph"])
            ),
            title=_("Retire {character}?").format(character=character),
            intro=_("The sheet and its ledger stay, but any advance still owed lapses. This cannot be undone."),
            obj=character,
            button=_("Retire"),
            done=_("{character} has retired.").format(character=character),
        )

    def epitaph_view(self, request: HttpRequest, character: Character) -> HttpResponse:
        return self.form_page(
            request,
            EpitaphForm,
            lambda data: admin_url(services.write_epitaph(user_of(request), character, **data)),
            title=_("An epitaph for {character}").format(character=character),
            obj=character,
            initial={"epitaph": character.epitaph},
            done=_("The epitaph was saved."),
        )


def _players() -> QuerySet[Player]:
    """Return the players, less those of a campaign that is still being imported."""
    return Player.objects.filter(campaign__hidden_at=None).select_related("campaign")


def _player_or_404(player_id: UUID) -> Player:
    return get_object_or_404(_players(), pk=player_id)
