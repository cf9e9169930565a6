"""Routes that correct a character, each with its preview."""

from collections.abc import Callable
from functools import partial
from uuid import UUID

from django.http import HttpResponse
from rest_framework.request import Request

from api.http.authentication import caller
from api.http.endpoint import Endpoint, declare
from api.http.lookups import find_character
from api.http.parsing import body_of
from api.http.shapes import Body, Date
from api.routes.characters import CharacterAnswer, as_sheet_keeper, show_character
from api.routes.dry_run import ConsequencesAnswer, show_consequences
from api.routes.players import MERGE_EXAMPLE, Merge
from characters.models import Character
from engine.core.cards import Pile, Suit
from sessions.services.corrections.dry_run import Consequences, rehearse, rehearse_merge
from sessions.services.corrections.roster.edit_legend import edit_legend, spent_advances, take_back_advance
from sessions.services.corrections.roster.merge_legends import merge_legends

Write = Callable[[Request, Character], Character]


class CharacterDetails(Body):
    """Keys that are left out are not changed. Sessions from `paper_date` on add to a sheet that came from paper."""

    name: str | None = None
    suit: Suit | None = None
    paper_date: Date | None = None


class MistakenAdvance(Body):
    """The advance that the win at `session` earned, or else the last one spent. With a `stat` it goes there instead."""

    session: UUID | None = None
    stat: Pile | None = None


class Details(Endpoint):
    @declare("Correct a character", body=CharacterDetails, answer=CharacterAnswer, example={"suit": "clubs"})
    def post(self, request: Request, character_id: UUID) -> HttpResponse:
        """For its player or an owner. Past seats keep the faction that they played, and are not flagged for it."""
        return _apply(request, character_id, _edit)


class DetailsPreview(Endpoint):
    @declare(
        "Preview a character's details", body=CharacterDetails, answer=ConsequencesAnswer, example={"suit": "clubs"}
    )
    def post(self, request: Request, character_id: UUID) -> HttpResponse:
        return _preview(request, character_id, _edit)


class Unspend(Endpoint):
    @declare("Take back an advance", body=MistakenAdvance, answer=CharacterAnswer, example={})
    def post(self, request: Request, character_id: UUID) -> HttpResponse:
        """For whoever may spend it. It is owed again, unless it is given a `stat`."""
        return _apply(request, character_id, _unspend)


class UnspendPreview(Endpoint):
    @declare("Preview taking back an advance", body=MistakenAdvance, answer=ConsequencesAnswer, example={})
    def post(self, request: Request, character_id: UUID) -> HttpResponse:
        return _preview(request, character_id, _unspend)


class CharacterMerge(Endpoint):
    @declare("Merge two characters", body=Merge, answer=CharacterAnswer, example=MERGE_EXAMPLE)
    def post(self, request: Request, character_id: UUID) -> HttpResponse:
        """For the player of both, or an owner. Moves the `duplicate`'s nights here, then deletes it for good."""
        return _apply(request, character_id, _merge)


class CharacterMergePreview(Endpoint):
    @declare("Preview a merge of characters", body=Merge, answer=ConsequencesAnswer, example=MERGE_EXAMPLE)
    def post(self, request: Request, character_id: UUID) -> HttpResponse:
        return _preview(request, character_id, _merge, rehearse_merge)


def _edit(request: Request, character: Character) -> Character:
    return edit_legend(caller(request), character, **body_of(request, CharacterDetails).model_dump())


def _unspend(request: Request, character: Character) -> Character:
    body, spent = body_of(request, MistakenAdvance), spent_advances(character)
    advance = (spent.filter(session=body.session) if body.session else spent).first()
    return take_back_advance(caller(request), character, advance, stat=body.stat)


def _merge(request: Request, character: Character) -> Character:
    return merge_legends(caller(request), character, find_character(request, body_of(request, Merge).duplicate))


def _apply(request: Request, character_id: UUID, write: Write) -> HttpResponse:
    character = find_character(request, character_id)
    return as_sheet_keeper(request, character.player, lambda: show_character(write(request, character)))


def _preview(
    request: Request, character_id: UUID, write: Write, run: Callable[..., Consequences[Character]] = rehearse
) -> HttpResponse:
    character = find_character(request, character_id)
    campaign, rehearsed = character.player.campaign, partial(write, request, character)
    return as_sheet_keeper(request, character.player, lambda: show_consequences(run(campaign, rehearsed)))
