"""Routes to import past nights from logs, spreadsheets and typed results."""

import datetime
import json
from collections.abc import Sequence
from dataclasses import replace
from http import HTTPStatus
from uuid import UUID

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from rest_framework.request import Request

from api.http.authentication import caller
from api.http.endpoint import Endpoint, declare, respond, respond_once
from api.http.lookups import find_campaign
from api.http.parsing import body_of
from api.http.problems import MAX_FIELD_ERRORS, FieldError, problem
from api.http.shapes import Answer
from api.routes.dry_run import ConsequencesAnswer, show_consequences
from api.routes.import_bodies import NewImport
from campaign.db.long_writes import plans_first
from sessions.imports.doubtful_names import settle_names
from sessions.imports.faults import Fault, ImportRefused
from sessions.imports.legends import ask_about_legends, seat_legends, with_answers
from sessions.imports.nights import Reading
from sessions.imports.roles import Layout, Role
from sessions.imports.services import Entered, import_nights, preview_import
from sessions.store.draft import Caution

_EXAMPLE = {
    # English: the schema
    "nights": [{"date": "2026-03-14", "seats": [{"name": "Ash", "face": "JS"}, {"name": "Mae"}], "winner": "Ash"}]
}


class EnteredNight(Answer):
    """An imported night. `place` says where in the import it was found. In a preview, `session` is null."""

    place: str
    session: UUID | None
    title: str
    date: datetime.date
    seats: list[str]
    winner: str | None
    warnings: list[Caution]


class ImportAnswer(Answer):
    """`remarks` say what was left out, and what was decided without asking."""

    nights: list[EnteredNight]
    remarks: list[str]


class ImportFault(Answer):
    """A fault that stops the import. `place` says where it is, and `text` is the line as it was typed.

    `question` is the id of the question whose answer would clear it, or is empty.
    """

    place: str
    message: str
    text: str
    question: str


class ImportQuestion(Answer):
    """A doubt about the cell at `place`. `choices` maps each answer that it takes to a label for people."""

    id: str
    place: str
    message: str
    choices: dict[str, str]
    answer: str | None


class SpreadsheetColumn(Answer):
    """What a column is taken to hold. `sample` is its first filled cell."""

    letter: str
    heading: str
    sample: str
    role: Role


class SpreadsheetAnswer(Answer):
    """How a file or a worksheet was understood."""

    name: str
    columns: list[SpreadsheetColumn]
    rows: Layout


class StrangerAnswer(Answer):
    """A name that would become a new player. `near` is a player with a similar name, for use in `same_as`."""

    name: str
    nights: int
    near: str | None


class ImportPreviewAnswer(ImportAnswer):
    """What an import would do. With any `faults` it would be refused.

    `doubtful_date` is a date that can be read day first or month first: send `day_first` to say which.
    """

    faults: list[ImportFault]
    strangers: list[StrangerAnswer]
    questions: list[ImportQuestion]
    spreadsheets: list[SpreadsheetAnswer]
    doubtful_date: str | None
    likely_legends: dict[UUID, datetime.date]
    consequences: ConsequencesAnswer | None


class Imports(Endpoint):
    # English: the schema
    @declare("Import past nights", body=NewImport, answer=ImportAnswer, status=HTTPStatus.CREATED, example=_EXAMPLE)
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        """Imports all of the nights or none, up to 250 nights and 1 MB. Any member may, and becomes their logger."""
        campaign, body = find_campaign(request, campaign_id), body_of(request, NewImport)
        reading, answers = body.read(campaign)

        def enter() -> ImportAnswer:
            # This may run again if the campaign changes meanwhile, and settling the names alters a reading.
            settled = replace(
                reading, nights=[*reading.nights], faults=[*reading.faults], questions={**reading.questions}
            )
            same_as = settle_names(campaign, settled, answers, body.same_as)[1]
            if settled.faults:
                raise ImportRefused([_with_how_to_answer(fault, settled) for fault in settled.faults])
            asked = ask_about_legends(campaign, settled.nights, same_as)
            nights = seat_legends(settled.nights, same_as, with_answers(campaign, asked, body.legends))
            entered = import_nights(caller(request), campaign, nights, same_as=same_as)
            return ImportAnswer(nights=[_night(it, it.session.pk) for it in entered], remarks=reading.remarks)

        try:
            return plans_first(respond_once)(request, campaign.pk, enter, status=HTTPStatus.CREATED)
        except ImportRefused as refusal:
            return _refused(refusal.code, refusal.faults)


class ImportPreview(Endpoint):
    # English: the schema
    @declare("Preview an import", body=NewImport, answer=ImportPreviewAnswer, example=_EXAMPLE)
    def post(self, request: Request, campaign_id: UUID) -> HttpResponse:
        campaign, body = find_campaign(request, campaign_id), body_of(request, NewImport)
        reading, answers = body.read(campaign)
        strangers, same_as = settle_names(campaign, reading, answers, body.same_as)
        faults, asked = reading.faults, ask_about_legends(campaign, reading.nights, same_as)
        nights = seat_legends(reading.nights, same_as, with_answers(campaign, asked, body.legends))
        try:
            found = preview_import(caller(request), campaign, nights, same_as=same_as)
        except ImportRefused as refusal:
            found, faults = None, faults + refusal.faults
        preview = ImportPreviewAnswer(
            nights=[_night(it, None) for it in found.result] if found else [],
            remarks=reading.remarks,
            faults=[ImportFault.from_object(it) for it in faults],
            strangers=[StrangerAnswer.from_object(it) for it in strangers],
            questions=[ImportQuestion.from_object(it, answer=it.answer or None) for it in reading.questions.values()],
            spreadsheets=[SpreadsheetAnswer.from_object(it, rows=it.layout) for it in reading.spreadsheets],
            doubtful_date=reading.doubtful_date or None,
            likely_legends={it.character.pk: it.answer for it in asked if it.answer},
            consequences=show_consequences(found) if found and not faults else None,
        )
        # Idempotency-Key is ignored here, since storing the answer would take the write lock.
        return respond(preview)


def _night(entered: Entered, session_id: UUID | None) -> EnteredNight:
    return EnteredNight(
        place=entered.place,
        session=session_id,
        title=entered.session.title,
        date=entered.session.date,
        seats=[seat.player.name for seat in entered.seats],
        winner=next((seat.player.name for seat in entered.seats if seat.won), None),
        warnings=list(entered.warnings),
    )


def _with_how_to_answer(fault: Fault, reading: Reading) -> Fault:
    if question := reading.questions.get(fault.question):
        key, *choices = (json.dumps(it, ensure_ascii=False) for it in (question.id, *question.choices))
        advice = _("In `answers`, set {key} to one of: {choices}.").format(key=key, choices=", ".join(choices))
    elif any(fault.place == sheet.name for sheet in reading.spreadsheets):
        advice = _("A spreadsheet's `columns` can say what each of its columns holds.")
    else:
        return fault
    return fault._replace(message=f"{fault.message} {advice}")


def _refused(code: str, faults: Sequence[Fault]) -> HttpResponse:
    detail = ngettext(
        "Nothing was imported, for {count} fault. The preview lists every one. {first}",
        "Nothing was imported, for {count} faults. The preview lists every one. {first}",
        len(faults),
    ).format(count=len(faults), first=faults[0])
    errors = [FieldError(field=it.place, detail=it.message) for it in faults[:MAX_FIELD_ERRORS]]
    return problem(HTTPStatus.UNPROCESSABLE_ENTITY, code, detail, errors=errors)
