"""Characters and their advances."""

import datetime
from collections.abc import Sequence
from http import HTTPStatus
from typing import Literal
from uuid import UUID

from django.http import HttpResponse
from pydantic import StrictBool, StrictInt
from rest_framework.request import Request

from api.authentication import caller
from api.endpoint import Endpoint, declare, respond, respond_once
from api.lookups import find_campaign, find_character, find_player
from api.pagination import page_of
from api.parsing import body_of
from api.shapes import Answer, Body, Date, Page
from campaign.models import Player, User
from characters import services
from characters.access import keeps_sheet_of
from characters.models import Character
from characters.printing import sheet_pdf
from characters.selectors import sheets_of
from engine.advancement import Scar, Sheet
from engine.cards import Pile, Suit


class OpeningBalance(Body):
    date: Date | None = None
    gun: StrictBool = False
    rot: StrictBool = False
    star: StrictBool = False
    wins: StrictInt = 0
    scars: StrictInt = 0
    scarred: StrictBool = False


class NewCharacter(Body):
    player: UUID
    name: str
    suit: Suit
    carogna: StrictInt
    vendetta: StrictInt
    opening: OpeningBalance | None = None


class NewAdvance(Body):
    stat: Pile


class Paper(Body):
    paper: Literal["a4", "letter"] = "a4"


class ScarAnswer(Answer):
    """A scar from paper, or from an adjustment, has no session and no date."""

    session: UUID | None
    date: datetime.date | None
    scene: str


class CharacterAnswer(Answer):
    id: UUID
    campaign: UUID
    player: UUID
    name: str
    suit: Suit
    carogna: int
    vendetta: int
    gun: bool
    rot: bool
    star: bool
    wins: int
    scars: list[ScarAnswer]
    scarred: bool
    advances_owed: int
    retired: bool
    flagged: bool


class Characters(Endpoint):
    @declare("List characters", answer=Page[CharacterAnswer])
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        campaign = find_campaign(request, campaign_id)
        characters = Character.objects.filter(player__campaign=campaign).select_related("player")
        return respond(page_of(request, characters, ("created_at", "id"), _show_all))

    @declare("Create a character", body=NewCharacter, answer=CharacterAnswer, status=HTTPStatus.CREATED)
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        """`carogna` and `vendetta` add up to 3 and use the player's right, unless an `opening` brings it from paper."""
        campaign = find_campaign(request, campaign_id)
        body = body_of(request, NewCharacter)
        user, player = caller(request), find_player(campaign, body.player)

        def create() -> CharacterAnswer:
            sheet = body.model_dump(exclude={"player", "opening"})
            if body.opening is None:
                return _show(services.create_character(user, player, **sheet))
            opening = services.Opening(**body.opening.model_dump())
            return _show(services.bring_in_from_paper(user, player, **sheet, opening=opening))

        return respond_once(request, campaign.pk, create, status=HTTPStatus.CREATED, roles=lambda: _roles(user, player))


class OneCharacter(Endpoint):
    @declare("Read a character", answer=CharacterAnswer)
    def get(self, request: Request, character_id: UUID) -> HttpResponse:
        return respond(_show(find_character(request, character_id)))


class PrintedSheet(Endpoint):
    @declare("Print a sheet", query=Paper, media="application/pdf")
    def get(self, request: Request, character_id: UUID) -> HttpResponse:
        return sheet_pdf(request, find_character(request, character_id))


class Advances(Endpoint):
    @declare("Spend an advance", body=NewAdvance, answer=CharacterAnswer, example={"stat": "vendetta"})
    def post(self, request: Request, character_id: UUID) -> HttpResponse:
        character = find_character(request, character_id)
        body = body_of(request, NewAdvance)
        user, player = caller(request), character.player
        return respond_once(
            request,
            player.campaign_id,
            lambda: _show(services.advance(user, character, body.stat)),
            roles=lambda: _roles(user, player),
        )


def _roles(user: User, player: Player) -> set[str]:
    return {"keeps the sheet"} if keeps_sheet_of(user, player) else set()


def _show(character: Character) -> CharacterAnswer:
    return _show_all([character])[0]


def _show_all(characters: Sequence[Character]) -> list[CharacterAnswer]:
    sheets = sheets_of(characters)
    return [_answer(character.player, sheets[character.pk]) for character in characters]


def _answer(player: Player, sheet: Sheet) -> CharacterAnswer:
    return CharacterAnswer(
        id=sheet.character_id,
        campaign=player.campaign_id,
        player=player.pk,
        name=sheet.name,
        suit=sheet.suit,
        carogna=sheet.carogna,
        vendetta=sheet.vendetta,
        gun=sheet.gun,
        rot=sheet.rot,
        star=sheet.star,
        wins=sheet.wins,
        scars=[_scar(scar) for scar in sheet.scars],
        scarred=sheet.scarred,
        advances_owed=sheet.advances_owed,
        retired=sheet.retired,
        flagged=sheet.flagged,
    )


def _scar(scar: Scar) -> ScarAnswer:
    if scar.night is None:
        return ScarAnswer(session=None, date=None, scene=scar.scene)
    return ScarAnswer(session=scar.night.session_id, date=scar.night.date, scene=scar.scene)
