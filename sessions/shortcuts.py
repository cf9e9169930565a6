"""Helpers that the views of several features share."""

from typing import NamedTuple
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header

from campaign.models import User
from campaign.pages.links import only_this_machine, public_url
from campaign.pages.qr import qr_svg
from campaign.pages.shortcuts import user_of
from engine.core.refusals import Refusal
from engine.log.text import split_lines
from sessions.access import sessions_of
from sessions.models import Session
from sessions.packing.night import file_stem
from sessions.selectors import export_log


def session_or_404(request: HttpRequest, session_id: UUID) -> Session:
    """Return the session, if the signed-in user may know that it exists."""
    return get_object_or_404(
        sessions_of(user_of(request)).select_related("campaign", "marshal", "logger"), pk=session_id
    )


def log_file(user: User, session: Session) -> HttpResponse:
    """Return the session's log as a download."""
    return session_file(session, export_log(user, session), "text/plain", "txt")


def session_file(session: Session, text: str, media_type: str, extension: str) -> HttpResponse:
    """Return the text as a download that is named after the session."""
    response = HttpResponse(text, f"{media_type}; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, file_name(session, extension)) or ""
    return response


def file_name(session: Session, extension: str) -> str:
    """Return a name for a file about the session, from its date and its title."""
    return f"{file_stem(session.date, session.title)}.{extension}"


def link_context(request: HttpRequest, path: str) -> dict[str, object]:
    """Return the template context for handing a link to another device: its full address and its QR code."""
    address = public_url(request, path)
    return {"path": path, "address": address, "qr": qr_svg(address), "local": only_this_machine(request)}


class RefusedLine(NamedTuple):
    line: int
    text: str
    message: str


def refused_lines(text: str, refusal: Refusal) -> list[RefusedLine]:
    """Return the line of a log that was refused, as it was typed, and then the later ones that cannot be read."""
    if refusal.line is None:
        return []
    lines = dict(enumerate(split_lines(text), 1))
    return [
        RefusedLine(it.line, lines.get(it.line, ""), it.message) for it in (refusal, *refusal.unreadable) if it.line
    ]
