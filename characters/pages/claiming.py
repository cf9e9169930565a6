"""The pages for taking a win's reward: create a character, or spend an advance."""

from typing import NamedTuple
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from campaign.db.idempotency import one_choice
from campaign.db.locking import locked
from campaign.pages.shortcuts import player_or_404, posted, refusals_on, safe_next, user_of
from characters import hooks, services
from characters.access import require_keeps_sheet_of
from characters.pages.forms import CreateForm, StatForm
from characters.pages.lookups import about, character_or_404
from characters.selectors import career_of, sheet_of
from engine.advancement.lines import point_ahead, point_gained
from engine.core.cards import Pile
from engine.text.words import in_edition, pile_name


class Way(NamedTuple):
    """One of the two ways to spend an advance."""

    stat: Pile
    name: str
    before: int
    after: int
    leads_to: str


@login_required
@never_cache
def create(request: HttpRequest, player_id: UUID) -> HttpResponse:
    user, player = user_of(request), player_or_404(request, player_id)
    require_keeps_sheet_of(user, player)
    career = career_of(player)
    outlaw = hooks.outlaw_of.ask(player, career.right) if career.right else ""
    form = CreateForm(player.campaign.ruleset, data=posted(request), initial={"name": outlaw})
    if form.is_valid():
        with refusals_on(form):
            created = services.create_character(user, player, **form.answers)
            messages.success(request, _("{character} is now a legend.").format(character=created.name))
            return redirect(safe_next(request) or reverse("character", args=[created.pk]))
    context = {
        "title": _("A legend for {player}").format(player=player),
        "campaign": player.campaign,
        "player": player,
        "form": form,
    }
    return render(request, "characters/create.html", context | {"career": career, "next": safe_next(request)})


@one_choice  # One page spends one advance, even if both of its buttons are tapped.
@login_required
@never_cache
def advance(request: HttpRequest, character_id: UUID) -> HttpResponse:
    user, character = user_of(request), character_or_404(request, character_id)
    require_keeps_sheet_of(user, character.player)
    campaign, form = character.player.campaign, StatForm(posted(request))
    if form.is_valid():
        with refusals_on(form), locked(campaign.pk):
            before, stat = sheet_of(character), form.cleaned_data["stat"]
            services.advance(user, character, stat)
            messages.success(request, f"{character}: {in_edition(point_gained(before, stat), campaign.edition)}.")
            return redirect(safe_next(request) or reverse("character", args=[character.pk]))
    sheet, edition = sheet_of(character), campaign.edition
    ways = [
        Way(stat, pile_name(stat, edition), sheet.stat(stat), sheet.raised(stat).stat(stat), point_ahead(sheet, stat))
        for stat in Pile
    ]
    context = {"form": form, "ways": ways, "next": safe_next(request)}
    return render(request, "characters/advance.html", context | about(character) | {"sheet": sheet})
