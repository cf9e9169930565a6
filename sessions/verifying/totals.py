"""What many sessions add up to: a player's sheets and flags, and the hall's tallies."""

from functools import partial
from uuid import UUID

from pydantic import TypeAdapter

from campaign.models import Campaign
from characters import cache
from characters.ledger import facts_of
from engine.advancement import careers_before, differences
from engine.legend import Legend
from sessions import hall
from sessions.models import Seat
from sessions.verifying.audits import UNREADABLE, Audit

_LEGEND = TypeAdapter(Legend)


def audit_sheet(player_id: UUID) -> Audit:
    audit, refold = Audit(), partial(cache.refold, [player_id])
    try:
        if not cache.is_true(player_id):
            audit.stale("Their sheet differs from their ledger.", refold)
        for date in _wrongly_flagged(player_id):
            audit.stale(f"The flag on their seat of {date} is not what their sheet gives.", refold)
    except UNREADABLE:
        audit.damaged("Their ledger cannot be read.")
    return audit


def audit_hall(campaign: Campaign) -> Audit:
    audit = Audit()
    try:
        if stale := hall.stale(campaign):
            audit.stale(f"Its tallies differ from the results ({len(stale)}).", partial(hall.rebuild, campaign))
    except UNREADABLE:
        audit.damaged("It cannot be counted while a seat cannot be read.")
    return audit


def _wrongly_flagged(player_id: UUID) -> list[str]:
    night = [f"session__{name}" for name in ("date", "order", "title", "voided")]
    rows = Seat.objects.filter(player=player_id).exclude(character=None).select_related("session")
    seats = {seat.session.night: seat for seat in rows.only("character", "legend", "mismatch", *night)}
    wrong = []
    for when, career in careers_before(facts_of(player_id), seats):
        seat = seats[when]
        sheet = next((it for it in career.sheets if it.character_id == seat.character_id), None)
        true = ""
        if sheet and sheet.follows(when) and not seat.session.voided:
            true = differences(_LEGEND.validate_python(seat.legend), sheet.legend)
        if seat.mismatch != true:
            wrong.append(str(when.date))
    return wrong
