"""Finding a campaign's sessions: the filter, and a page at a time."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple
from uuid import UUID

from django import forms
from django.db.models import Exists, OuterRef, Q, QuerySet

from campaign.models import Campaign
from characters.models import Character
from engine.words import in_edition
from sessions.models import Seat, Session, Status
from sessions.search import folded

MAX_SEARCH = 200
PAGE_SIZE = 25
MAX_ORDER = 2**31 - 1

ENDINGS = {
    "bounties": "Won on Bounties",
    "dry_deck": "The deck ran dry",
    "sudden_death": "Sudden death",
    "wipeout": "Every player out",
    "ruling": "Won by a ruling",
    "called_off": "Called off",
    "playing": "Unfinished",
}


def _day(label: str) -> forms.DateField:
    return forms.DateField(label=label, required=False, widget=forms.DateInput({"type": "date"}))


class SessionFilter(forms.Form):
    """SessionFilter(campaign, query).matching(), once is_valid(). The caller has checked who is asking."""

    q = forms.CharField(
        label="Search titles and notes", required=False, max_length=MAX_SEARCH, widget=forms.SearchInput
    )
    player = forms.ModelChoiceField(None, required=False, empty_label="Anyone")
    character = forms.ModelChoiceField(None, required=False, empty_label="Any")
    since = _day("From")
    until = _day("To")
    ending = forms.ChoiceField(required=False)
    voided = forms.ChoiceField(
        label="Voided sessions", required=False, choices=[("", "Show"), ("false", "Hide"), ("true", "Only these")]
    )

    def __init__(self, campaign: Campaign, data: Mapping[str, Any]) -> None:
        super().__init__(data, label_suffix="")
        self.campaign = campaign
        fields: dict[str, Any] = self.fields
        fields["player"].queryset = campaign.players.all()
        fields["character"].queryset = Character.objects.filter(player__campaign=campaign).only("name").order_by("name")
        endings = [(name, in_edition(label, campaign.edition)) for name, label in ENDINGS.items()]
        fields["ending"].choices = [("", "Any"), *endings]

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until < since:
            self.add_error("until", "The last day comes before the first.")

    def matching(self) -> QuerySet[Session]:
        """The last played first. A player counts as there with a seat, or as the Marshal."""
        asked, found = self.cleaned_data, self.campaign.sessions.all()
        seats = Seat.objects.filter(session=OuterRef("pk"))
        for word in folded(asked["q"]).split():
            found = found.filter(search_text__contains=word)
        if player := asked["player"]:
            found = found.filter(Q(marshal=player) | Exists(seats.filter(player=player)))
        if character := asked["character"]:
            found = found.filter(Exists(seats.filter(player=character.player_id, character=character)))
        if asked["since"]:
            found = found.filter(date__gte=asked["since"])
        if asked["until"]:
            found = found.filter(date__lte=asked["until"])
        if asked["ending"] == Status.PLAYING:
            found = found.filter(status=Status.PLAYING)
        elif asked["ending"]:
            found = found.filter(ending=asked["ending"])
        if asked["voided"]:
            found = found.filter(voided=asked["voided"] == "true")
        return found


class Bookmark(NamedTuple):
    """A place in the order played. It stays good when its session is moved, or others are added."""

    date: datetime.date
    order: int
    session: UUID

    @classmethod
    def at(cls, session: Session) -> "Bookmark":
        return cls(session.date, session.order, session.pk)

    @classmethod
    def parse(cls, text: str) -> "Bookmark":
        """Raises ValueError for anything that str() did not write."""
        date, order, session = text.split(".")
        if not 0 <= int(order) <= MAX_ORDER:
            raise ValueError(order)
        return cls(datetime.date.fromisoformat(date), int(order), UUID(session))

    def __str__(self) -> str:
        return f"{self.date}.{self.order}.{self.session.hex}"


@dataclass(frozen=True)
class Leaf:
    """A page, the last played first. Where there are more, `earlier` and `later` lead to them."""

    sessions: list[Session]
    earlier: Bookmark | None
    later: Bookmark | None


def leaf_of(sessions: QuerySet[Session], mark: Bookmark | None = None, *, later: bool = False) -> Leaf:
    """The sessions played just before the bookmark, or with `later` just after it. Nothing is counted or skipped."""
    way, sign = ("gt", "") if later else ("lt", "-")
    if mark:
        in_its_day = Q((f"order__{way}", mark.order)) | Q((f"pk__{way}", mark.session), order=mark.order)
        # The first condition is the one that the index can start from.
        sessions = sessions.filter(Q((f"date__{way}e", mark.date)), ~Q(date=mark.date) | in_its_day)
    found = list(sessions.order_by(f"{sign}date", f"{sign}order", f"{sign}pk")[: PAGE_SIZE + 1])
    page = found[:PAGE_SIZE]
    onward = Bookmark.at(page[-1]) if len(found) > PAGE_SIZE else None
    back = Bookmark.at(page[0]) if mark and page else None
    return Leaf(page[::-1], back, onward) if later else Leaf(page, onward, back)
