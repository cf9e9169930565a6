"""The route for a legend's life."""

import datetime
from uuid import UUID

from django.http import HttpResponse
from rest_framework.request import Request

from api.http.authentication import caller
from api.http.endpoint import Endpoint, declare, respond
from api.http.lookups import find_character
from api.http.pagination import page_of_list
from api.http.shapes import Answer, Page
from characters.selectors import profile_of
from story.life.timeline import Moment, MomentKind, life_of


class LifeMoment(Answer):
    """One turn in a legend's life. `quote` is the story of a scar, or the epitaph, and is empty if there is none."""

    kind: MomentKind
    date: datetime.date
    session: UUID | None
    heading: str
    text: str
    quote: str


class Life(Endpoint):
    @declare("Read a character's life", answer=Page[LifeMoment])
    def get(self, request: Request, character_id: UUID) -> HttpResponse:
        """Oldest first. It holds the first scar and the latest 40, and `more_scars` stands for any between them."""
        character = find_character(request, character_id)
        return respond(page_of_list(request, life_of(caller(request), character, profile_of(character)), _show))


def _show(moment: Moment) -> LifeMoment:
    session = moment.night.session_id if moment.night else None
    return LifeMoment.from_object(moment, date=moment.when.date, session=session)
