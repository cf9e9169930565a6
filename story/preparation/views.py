"""The sheets in which a Marshal reads their preparation, and the pages that it links to, without leaving the table."""

import re
from uuid import UUID

from django.db.models import Case, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from campaign.pages.shortcuts import campaign_or_404, user_of
from engine.text.links import link_key, link_words
from sessions.table.views import from_the_page
from story.journal.links import Links
from story.journal.selectors import pages_for
from story.journal.shortcuts import html_of
from story.models import Kind, Page

MOST_LISTED = 12


class SheetLinks(Links):
    """Opens a link to a page in the same sheet."""

    def draw(self, link: re.Match[str]) -> SafeString:
        page = self._targets.get(link_key(link["name"]))
        if not isinstance(page, Page):
            return super().draw(link)
        in_sheet = reverse("preparation_page", args=[page.campaign_id, page.pk])
        html = '<a href="{}" hx-get="{}" hx-target="#sheet-body">{}</a>'  # English: HTML
        return format_html(html, page.get_absolute_url(), in_sheet, link_words(link))


@require_safe
@from_the_page
def preparation(request: HttpRequest, campaign_id: UUID, page_id: UUID | None = None) -> HttpResponse:
    """Show one page, or else the reader's latest preparation, and list the rest of it. Their own comes first."""
    user, campaign = user_of(request), campaign_or_404(request, campaign_id)
    pages = pages_for(user, campaign)
    own_first = Case(When(author=user, then=0), default=1)
    listed = list(pages.filter(kind=Kind.PREP).only("title").order_by(own_first, "-updated_at", "id")[:MOST_LISTED])
    wanted = page_id or next((it.pk for it in listed), None)
    page = get_object_or_404(pages, pk=wanted) if wanted else None
    context = {
        "campaign": campaign,
        "page": page,
        "html": html_of(user, campaign.pk, page.text, SheetLinks) if page else "",
        "others": [it for it in listed if it != page],
        "followed": page_id is not None,
        "in_sheet": True,
    }
    return render(request, "story/preparation/sheet.html", context)
