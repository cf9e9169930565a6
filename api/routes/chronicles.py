"""Routes to read a session as a story or step through it. Every reader gets what an onlooker saw."""

import datetime
from typing import Annotated, Literal
from uuid import UUID

from django.http import Http404, HttpResponse
from pydantic import Field
from rest_framework.request import Request

from api.http.authentication import caller
from api.http.endpoint import Endpoint, declare, respond
from api.http.lookups import find_session
from api.http.parsing import query_of
from api.http.shapes import Answer, Body
from engine.core.cards import Card
from engine.core.traits import Keeping
from engine.history.chronicle import Episode, Line, Note, Passage
from engine.history.table_from_events import Felt, Sitter
from sessions.chronicle.markdown import markdown_of
from sessions.chronicle.selectors import Part, moment_of, story_of


class ReplayQuery(Body, extra="ignore"):
    move: Annotated[int, Field(ge=1, description="Past the last move, the last.")] = 1


class ToldPassage(Answer):
    """A sentence of the story, or a note that someone typed. `card` is the Bounty that it mentions."""

    kind: Literal["line", "note"]
    text: str
    card: Card | None


class FeltPassage(Answer):
    kind: Literal["felt"]
    felt: Felt


class TurningPoint(Answer):
    kind: str
    text: str


class EpisodeAnswer(Answer):
    """One scene, with the `seats` as they stood at its end. A part that is in no scene has no `number`."""

    number: int | None
    resumed: bool
    heading: str
    title: str
    passages: list[ToldPassage | FeltPassage]
    turns: list[TurningPoint]
    seats: list[Sitter]
    scored: Annotated[bool, Field(description="The table kept score in it, so it has no cards.")]


class CastMember(Answer):
    """`mismatch` says how the character's sheet now differs from what the seat played with."""

    player: UUID
    character: UUID | None
    outlaw: str | None
    seat: Sitter
    won: bool
    mismatch: str


class ChronicleAnswer(Answer):
    session: UUID
    title: str
    date: datetime.date
    voided: bool
    facts: list[str]
    verdict: str
    cast: list[CastMember]
    episodes: list[EpisodeAnswer]


class ChapterStart(Answer):
    move: int
    heading: str
    title: str


class MomentAnswer(Answer):
    """The table just after move number `move`. `last` is the number of the session's last move."""

    move: int
    last: int
    sentences: list[str]
    seats: list[Sitter]
    felt: Felt | None
    chapters: list[ChapterStart]
    keeping: Keeping


class SessionChronicle(Endpoint):
    @declare("Read a chronicle", answer=ChronicleAnswer)
    def get(self, request: Request, session_id: UUID) -> HttpResponse:
        story = story_of(caller(request), find_session(request, session_id))
        return respond(
            ChronicleAnswer.from_object(
                story,
                session=story.session.pk,
                date=story.session.date,
                voided=story.session.voided,
                cast=[_cast_member(part) for part in story.cast],
                episodes=[_episode(episode) for episode in story.told.episodes],
            )
        )


class MarkdownChronicle(Endpoint):
    @declare("Read a chronicle as Markdown", media="text/markdown")
    def get(self, request: Request, session_id: UUID) -> HttpResponse:
        story = story_of(caller(request), find_session(request, session_id))
        return HttpResponse(markdown_of(story), content_type="text/markdown; charset=utf-8")


class Replay(Endpoint):
    @declare("See the table after a move", query=ReplayQuery, answer=MomentAnswer)
    def get(self, request: Request, session_id: UUID) -> HttpResponse:
        """A session with no moves answers 404."""
        moment = moment_of(caller(request), find_session(request, session_id), query_of(request, ReplayQuery).move)
        if moment is None:
            raise Http404
        table = moment.table
        return respond(
            MomentAnswer.from_object(
                moment, seats=table.seats, felt=table.felt, keeping=table.keeping, chapters=moment.marks
            )
        )


def _cast_member(part: Part) -> CastMember:
    seat = part.seat
    return CastMember(
        player=seat.player_id,
        character=seat.character_id,
        outlaw=seat.outlaw or None,
        seat=part.sitter,
        won=seat.won,
        mismatch=part.mismatch,
    )


def _episode(episode: Episode) -> EpisodeAnswer:
    return EpisodeAnswer.from_object(episode, passages=[_passage(it) for it in episode.passages])


def _passage(passage: Passage) -> ToldPassage | FeltPassage:
    if isinstance(passage, Line):
        return ToldPassage(kind="line", text=passage.text, card=passage.card)
    if isinstance(passage, Note):
        return ToldPassage(kind="note", text=passage.text, card=None)
    return FeltPassage(kind="felt", felt=passage.felt)
