"""Checking a session's row against its record. Its stored events decide the result, whatever today's engine says."""

from contextlib import suppress
from functools import partial
from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine.core.events import EVENTS_JSON, GameEnded
from engine.core.moves import SitDown
from engine.core.state import Game
from engine.play.scribe import Position
from engine.rules.apply import ENGINE_VERSION
from engine.visibility.viewer import ONLOOKER, table_for
from sessions.archive.tables import scene_for_archive
from sessions.models import RevisionKind, Session
from sessions.store import cached_fields, positions
from sessions.store.load import Visit
from sessions.store.record import Record, events_of
from sessions.verifying.audits import UNREADABLE, Audit
from sessions.verifying.deck import deck_columns
from sessions.verifying.replaying import Damage, Replay, replayed, whole_record
from sessions.verifying.results import check_ledger, check_seats

# The finding for each cached column.
COLUMNS = {
    "revision": gettext_noop("Its stored revision number differs from its record."),
    "move_count": gettext_noop("Its stored count of moves differs from its record."),
    "status": gettext_noop("Its stored status differs from its record."),
    "ending": gettext_noop("Its stored ending differs from its record."),
    "winner": gettext_noop("Its stored winner differs from its record."),
    "next_marshal": gettext_noop("Its stored next Marshal differs from its record."),
    "voided": gettext_noop("Its stored mark of being voided differs from its record."),
    "position": gettext_noop("Its stored table differs from its record."),
    "settled": gettext_noop("Its stored list of settled scenes differs from its record."),
    "seen": gettext_noop("Its stored list of who has seen a face-down card differs from its record."),
    "search_text": gettext_noop("Its stored search text differs from its record."),
    "dealer": gettext_noop("Its stored deck differs from its record."),
    "rewound": gettext_noop("Its stored notice of an undo differs from its record."),
}


def audit_session(session_id: UUID) -> Audit:
    audit = Audit()
    # It may have been deleted since the sessions were listed.
    if session := Session.objects.select_related("marshal", "winner", "next_marshal").filter(pk=session_id).first():
        try:
            _check(audit, Visit(session, list(session.seats.select_related("player")), None))
        except Damage as damage:
            audit.damaged(str(damage))
        except UNREADABLE:
            audit.damaged(_("What is stored of it cannot be read."))
    return audit


def _check(audit: Audit, visit: Visit) -> None:
    session, record = visit.session, whole_record(visit.session)
    seated = [logged.move for logged in record.logged if isinstance(logged.move, SitDown)]
    if [seat.position for seat in visit.seats] != list(range(len(seated))):
        raise Damage(_("Its seats are not those that its record names."))
    replay, events = replayed(visit, record), events_of(record.logged)
    if replay.differs_at:
        game, columns = _stored_game(audit, visit, record, replay.differs_at), {}
    elif session.finished and session.ending and not replay.position.game.over:
        raise Damage(_("It is finished, but its record does not reach the end of the game."))
    else:
        game, columns = replay.position.game, _position_column(visit, replay) | deck_columns(visit, record, replay)
    columns |= _counts(record) | _columns_from_events(session, record)
    columns |= cached_fields.result(session, visit.seats, game)
    stale = {name: value for name, value in columns.items() if getattr(session, name) != value}
    save = partial(session.save, update_fields=stale)
    for name, value in stale.items():
        setattr(session, name, value)
        finding = COLUMNS.get(name, gettext_noop("Its stored {column} differs from its record."))
        audit.stale(_(finding).format(column=name), save)
    check_seats(audit, visit, seated, game)
    check_ledger(audit, visit, game, events)


def _stored_game(audit: Audit, visit: Visit, record: Record, differs_at: int) -> Game:
    """Return the stored game of a session whose moves no longer replay, or raise Damage if it cannot be trusted."""
    session = visit.session
    if session.engine_version == ENGINE_VERSION:
        raise Damage(
            _("Move {number} does not lead to what its record says happened. It is left as it is.").format(
                number=differs_at
            )
        )
    outlook = _("Its result stands.") if session.finished else _("Its logger will be asked to confirm that.")
    difference = _("This release would resolve it differently, from move {number} on.").format(number=differs_at)
    audit.remark(f"{difference} {outlook}")
    game = visit.position.game
    ended = [(it.ending, it.winner) for it in events_of(record.logged) if isinstance(it, GameEnded)]
    if ended != ([(game.ending, game.winner)] if game.over else []):
        raise Damage(_("Its stored table differs from its record, and this release cannot rebuild it."))
    return game


def _counts(record: Record) -> dict[str, object]:
    voidings = [it.kind for it, _moves in record.revisions if it.kind in (RevisionKind.VOID, RevisionKind.RESTORE)]
    return {
        "revision": len(record.revisions),
        "move_count": len(record.standing),
        "voided": voidings[-1:] == [RevisionKind.VOID],
    }


def _columns_from_events(session: Session, record: Record) -> dict[str, object]:
    columns = cached_fields.after_moves(session, record.logged, afresh=True)
    # Compare parsed values, since another release may have written different JSON for the same scenes.
    with suppress(ValueError):
        if EVENTS_JSON.validate_json(session.settled) == EVENTS_JSON.validate_json(str(columns["settled"])):
            del columns["settled"]
    return columns


def _position_column(visit: Visit, replay: Replay) -> dict[str, object]:
    """Return the right `position` column, or nothing if the stored one is sound."""
    expected = Position(replay.position.game) if visit.session.dealt else replay.position
    with suppress(*UNREADABLE):
        if _comparable(visit, visit.position) == _comparable(visit, expected):
            return {}
    return {"position": positions.written(expected)}


def _comparable(visit: Visit, position: Position) -> object:
    """Return the parts of a position that must match.

    For a finished game, or one from an older engine, only the visible table is compared: play never goes on from such a
    position, and an archive keeps no more than that.
    """
    game = position.game
    if game.over or visit.session.engine_version != ENGINE_VERSION:
        table = table_for(game, ONLOOKER)
        scenes = [scene_for_archive(scene) for scene in (table.scene, table.waiting) if game.over]
        return game.rules, game.keeping, game.seats, game.deck, game.ending, game.winner, scenes
    # With the app's deck a supplied move is never taken back, so the positions before such moves are not kept.
    earlier = () if visit.session.dealt else position.supplied
    return [visit.renamed(Position(it)) for it in (game, *earlier)]
