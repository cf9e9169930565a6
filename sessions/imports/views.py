"""The import pages: one to choose how to import, one for each way, one for tonight's result, and the sample files."""

import io
from contextlib import suppress
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache

from campaign.models import Campaign, Way
from campaign.pages.shortcuts import campaign_or_404, posted, user_of
from campaign.services import choose_way
from sessions.imports.faults import MAX_NIGHTS
from sessions.imports.file_forms import FilesForm, LogsForm, SpreadsheetForm
from sessions.imports.night_form import NightForm
from sessions.imports.review import review_import
from sessions.imports.samples import SAMPLES
from sessions.models import Session
from sessions.selectors.lineup import proposed_lineup


@login_required
def bring_in(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = campaign_or_404(request, campaign_id)
    context = {"campaign": campaign, "title": _("Bring the past in")}
    return render(request, "imports/hub.html", context)


@login_required
def night(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = campaign_or_404(request, campaign_id)
    after = _just_entered(request, campaign)
    form = NightForm(posted(request), campaign, after)
    review = review_import(request, campaign, form) if form.is_valid() else None
    if review and review.imported:
        return redirect(f"{request.path}?after={review.imported}")
    context = {"campaign": campaign, "title": _("A night by hand"), "form": form, "review": review, "after": after}
    return render(request, "imports/night.html", context | {"players": campaign.players.all()})


@login_required
@never_cache
def result(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Take a night that is kept by its result alone: a night by hand, with tonight's players filled in."""
    user, campaign = user_of(request), campaign_or_404(request, campaign_id)
    form = NightForm(posted(request), campaign)
    if not form.is_bound:
        form.fill_in(proposed_lineup(user, campaign, needs_faces=False), timezone.localdate())
    review = review_import(request, campaign, form) if form.is_valid() else None
    if review and review.imported:
        choose_way(user, campaign, Way.RESULT)
        return redirect("table", review.imported)
    context = {"campaign": campaign, "title": _("Tonight’s result"), "form": form, "review": review}
    return render(request, "campaign/result.html", context | {"players": campaign.players.all()})


@login_required
def logs(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = campaign_or_404(request, campaign_id)
    return _files(request, campaign, LogsForm(posted(request), request.FILES), "imports/logs.html", _("Logs"))


@login_required
def spreadsheet(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = campaign_or_404(request, campaign_id)
    form = SpreadsheetForm(posted(request), request.FILES, campaign)
    if form.is_valid() and not (form.sources or form.unopened):
        messages.info(request, " ".join(form.remarks))
        return redirect(request.path)
    return _files(request, campaign, form, "imports/spreadsheet.html", _("A spreadsheet of results"))


@login_required
def sample(request: HttpRequest, name: str) -> FileResponse:
    if name not in SAMPLES:
        raise Http404
    return FileResponse(io.BytesIO(SAMPLES[name]()), as_attachment=True, filename=name)


def _files(request: HttpRequest, campaign: Campaign, form: FilesForm, template: str, title: str) -> HttpResponse:
    review = review_import(request, campaign, form) if form.is_valid() else None
    if review and review.imported:
        count = len(review.reading.nights)
        message = ngettext("{count} night brought in.", "{count} nights brought in.", count)
        messages.success(request, message.format(count=count))
        return redirect("session_list", campaign.pk)
    context = {"campaign": campaign, "title": title, "form": form, "review": review, "max_nights": MAX_NIGHTS}
    return render(request, template, context)


def _just_entered(request: HttpRequest, campaign: Campaign) -> Session | None:
    with suppress(ValueError):
        return campaign.sessions.filter(pk=UUID(request.GET.get("after", ""))).first()
    return None
