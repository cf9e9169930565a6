"""Routes for characters, their printed sheets and their advances."""

import datetime
from collections.abc import Callable, Sequence
from http import HTTPStatus
from typing import Literal
from uuid import UUID

from django.http import HttpResponse
from pydantic import StrictBool, StrictInt
from rest_framework.request import Request

from api.http.authentication import caller
from api.http.endpoint import Endpoint, declare, respond, respond_once
from api.http.filters import CharactersQuery
from api.http.lookups import find_campaign, find_character, find_player
from api.http.pagination import page_of
from api.http.parsing import body_of, query_of
from api.http.shapes import Answer, Body, Date, Page
from campaign.db.locking import locked
from campaign.models import Player
from characters import services
from characters.access import keeps_sheet_of
from characters.models import Character, Portrait
from characters.printing import blank_pdf, sheet_pdf
from characters.selectors import ToldScar, sheet_of, sheets_of, with_stories
from engine.advancement import Sheet
from engine.core.cards import Pile, Suit


class OpeningBalance(Body):
    """The rest of a paper sheet, as it stood at the start of `date`. An earlier legend has `retired_on`.

    With `take_nights`, the legend is seated in the results that name only its player: from `played_from`, or else from
    the night after the win that must have earned it.
    """

    date: Date | None = None
    gun: StrictBool = False
    rot: StrictBool = False
    star: StrictBool = False
    wins: StrictInt = 0
    scars: StrictInt = 0
    scarred: StrictBool = False
    retired_on: Date | None = None
    take_nights: StrictBool = False
    played_from: Date | None = None


class NewCharacter(Body):
    player: UUID
    name: str
    suit: Suit
    carogna: StrictInt
    vendetta: StrictInt
    opening: OpeningBalance | None = None


class CharacterChange(Body):
    """Keys that are left out are not changed. Only a retired character takes an `epitaph`."""

    name: str | None = None
    story: str | None = None
    epitaph: str | None = None


class NewAdvance(Body):
    stat: Pile


class Paper(Body):
    paper: Literal["a4", "letter"] = "a4"


class ScarAnswer(Answer):
    """A scar. One that came from a paper sheet or an adjustment has no session and no date."""

    session: UUID | None
    date: datetime.date | None
    scene: str
    story: str


class CharacterAnswer(Answer):
    """A character's sheet. `portrait` is a digest that changes with the picture, or null if there is none."""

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
    story: str
    epitaph: str
    portrait: str | None


class Characters(Endpoint):
    @declare("List characters", query=CharactersQuery, answer=Page[CharacterAnswer])
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        campaign = find_campaign(request, campaign_id)
        characters = query_of(request, CharactersQuery).matching(campaign).select_related("player")
        return respond(page_of(request, characters, ("created_at", "id"), _show_all))

    @declare("Create a character", body=NewCharacter, answer=CharacterAnswer, status=HTTPStatus.CREATED)
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        """Uses up the player's right to a new character. `carogna` and `vendetta` must add up to 3.

        With an `opening`, the character is brought in from a paper sheet instead.
        """
        campaign = find_campaign(request, campaign_id)
        body = body_of(request, NewCharacter)
        user, player = caller(request), find_player(campaign, body.player)

        def create() -> CharacterAnswer:
            sheet = body.model_dump(exclude={"player", "opening"})
            if body.opening is None:
                return show_character(services.create_character(user, player, **sheet))
            opening = services.Opening(**body.opening.model_dump())
            return show_character(services.bring_in_from_paper(user, player, **sheet, opening=opening))

        return as_sheet_keeper(request, player, create, status=HTTPStatus.CREATED)


class OneCharacter(Endpoint):
    @declare("Read a character", answer=CharacterAnswer)
    def get(self, request: Request, character_id: UUID) -> HttpResponse:
        return respond(show_character(find_character(request, character_id)))

    @declare(
        "Change a name, a story or an epitaph",
        body=CharacterChange,
        answer=CharacterAnswer,
        example={"name": "Doc Dust"},
    )
    def patch(self, request: Request, character_id: UUID) -> HttpResponse:
        """For the character's player or an owner. A log that uses the old name still finds the character."""
        character, body = find_character(request, character_id), body_of(request, CharacterChange)
        with locked(character.player.campaign_id):
            if body.name is not None:
                services.rename(caller(request), character, body.name)
            if body.story is not None:
                services.write_story(caller(request), character, body.story)
            if body.epitaph is not None:
                services.write_epitaph(caller(request), character, body.epitaph)
            return respond(show_character(character))


class BlankSheet(Endpoint):
    @declare("Print a blank sheet", query=Paper, media="application/pdf", etag=False)
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        return blank_pdf(request, find_campaign(request, campaign_id))


class PrintedSheet(Endpoint):
    @declare("Print a sheet", query=Paper, media="application/pdf", etag=False)
    def get(self, request: Request, character_id: UUID) -> HttpResponse:
        return sheet_pdf(request, find_character(request, character_id))


class Advances(Endpoint):
    @declare("Spend an advance", body=NewAdvance, answer=CharacterAnswer, example={"stat": "vendetta"})
    def post(self, request: Request, character_id: UUID) -> HttpResponse:
        character = find_character(request, character_id)
        body = body_of(request, NewAdvance)
        return as_sheet_keeper(
            request, character.player, lambda: show_character(services.advance(caller(request), character, body.stat))
        )


def as_sheet_keeper(
    request: Request, player: Player, write: Callable[[], Answer], *, status: int = HTTPStatus.OK
) -> HttpResponse:
    """Call `respond_once` for a write that is for whoever keeps the player's sheet."""

    def roles() -> set[str]:
        return {"keeps the sheet"} if keeps_sheet_of(caller(request), player) else set()  # English: a key

    return respond_once(request, player.campaign_id, write, status=status, roles=roles)


def show_character(character: Character) -> CharacterAnswer:
    sheet = sheet_of(character)
    scars = with_stories({character.pk: sheet.scars})[character.pk]
    return _answer(character, sheet, scars, _portraits([character]).get(character.pk))


def _show_all(characters: Sequence[Character]) -> list[CharacterAnswer]:
    sheets, portraits = sheets_of(characters), _portraits(characters)
    scars = with_stories({pk: sheet.scars for pk, sheet in sheets.items()})
    return [_answer(it, sheets[it.pk], scars[it.pk], portraits.get(it.pk)) for it in characters if it.pk in sheets]


def _portraits(characters: Sequence[Character]) -> dict[UUID, str]:
    return dict(Portrait.objects.filter(character__in=characters).values_list("character", "digest"))


def _answer(character: Character, sheet: Sheet, scars: list[ToldScar], portrait: str | None) -> CharacterAnswer:
    return CharacterAnswer.from_object(
        sheet,
        id=sheet.character_id,
        campaign=character.player.campaign_id,
        player=character.player_id,
        scars=[_scar(scar) for scar in scars],
        story=character.story,
        epitaph=character.epitaph,
        portrait=portrait,
    )


def _scar(scar: ToldScar) -> ScarAnswer:
    if scar.night is None:
        return ScarAnswer(session=None, date=None, scene=scar.scene, story="")
    return ScarAnswer(session=scar.night.session_id, date=scar.night.date, scene=scar.scene, story=scar.story)
