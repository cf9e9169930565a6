"""The journal in a campaign's archive: the revealed pages, and the secrets of whoever downloads it."""

from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Any, Literal

from django.db.models import Model
from django.utils.translation import gettext_noop
from pydantic import Field

from campaign.models import Campaign, User
from sessions.archive import format as fmt
from sessions.archive.reading import at, require
from sessions.archive.sections import Section
from story.journal import index, selectors
from story.journal.services import clean_text
from story.models import Mention, Name, Page, Version

PAGES_AT_ONCE, NIGHTS_AT_ONCE = 50, 200


class ArchivedVersion(fmt.Part):
    """A page as one save left it."""

    title: fmt.Name
    kind: Literal["person", "place", "thread", "prep"]
    text: Annotated[str, fmt.cleaned_by(clean_text)]
    secret: bool
    updated_at: fmt.Moment


class ArchivedPage(ArchivedVersion):
    """A page as it is now, with its `earlier` versions, the oldest first."""

    created_at: fmt.Moment
    former_titles: fmt.Many[fmt.Name] = Field(default=[])
    closed: bool = False
    deleted_at: fmt.Moment | None = None
    earlier: fmt.Many[ArchivedVersion] = Field(default=[])


class Journal(Section[ArchivedPage, tuple[Page, list[Version]]]):
    key = "journal"
    shape = ArchivedPage
    max_parts = 100_000
    tables = {Mention: "campaign", Name: "campaign", Version: "page__campaign", Page: "campaign"}  # noqa: RUF012

    def parts(self, reader: User, campaign: Campaign) -> Iterator[ArchivedPage]:
        # The command's reader has no account, and so no secrets.
        revealed = Page.objects.filter(campaign=campaign, secret=False)
        pages = selectors.pages_for(reader, campaign, deleted=None) if reader.pk else revealed
        for page in pages.order_by("created_at", "sort_key", "id").iterator(PAGES_AT_ONCE):
            versions = selectors.versions_for(reader, page) if reader.pk else page.versions.filter(secret=False)
            earlier = [
                ArchivedVersion(**_wording(it), updated_at=it.at) for it in versions.exclude(pk=page.version).reverse()
            ]
            yield ArchivedPage(**_wording(page), **_details(page), earlier=earlier)

    def checked(self, parts: Iterable[tuple[str, ArchivedPage]]) -> Iterator[tuple[Page, list[Version]]]:
        for place, part in parts:
            with at(place):
                require(part.kind == "thread" or not part.closed, gettext_noop("Only a thread can be closed."))
            page = Page(**_wording(part), **_details(part))
            versions = [
                Version(page_id=page.pk, number=number, at=it.updated_at, **_wording(it))
                for number, it in enumerate([*part.earlier, part], 1)
            ]
            page.version, page.search_text = versions[-1].pk, index.search_text(page)
            yield page, versions

    def rows(
        self, importer: User, campaign: Campaign, checked: Callable[[], Iterator[tuple[Page, list[Version]]]]
    ) -> Iterator[Iterable[Model]]:
        def pages() -> Iterator[Page]:
            for page, versions in checked():
                page.campaign_id = campaign.pk
                # Accounts are not archived, but what was written in secret needs someone who may read it.
                page.author_id = importer.pk if any(it.secret for it in versions) else None
                yield page

        yield pages()
        yield (version for _page, versions in checked() for version in versions)
        yield (row for page in pages() for row in index.rows_of_page(page))
        nights = list(campaign.sessions.values_list("pk", flat=True))
        for start in range(0, len(nights), NIGHTS_AT_ONCE):
            yield index.rows_of_nights(campaign.sessions.filter(pk__in=nights[start : start + NIGHTS_AT_ONCE]))


def _wording(source: Page | Version | ArchivedVersion) -> dict[str, Any]:
    return {name: getattr(source, name) for name in ("title", "kind", "text", "secret")}


def _details(source: Page | ArchivedPage) -> dict[str, Any]:
    names = ("created_at", "updated_at", "former_titles", "closed", "deleted_at")
    return {name: getattr(source, name) for name in names}
