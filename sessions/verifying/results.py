"""A session's seats and ledger rows against how its game ended."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial

from characters import cache
from characters.ledger import entry_for
from characters.models import Entry, Kind
from characters.nights import void_written
from engine.advancement import Played
from engine.events import Event, PutOut
from engine.moves import SitDown
from engine.state import Game
from sessions.seating import record_result
from sessions.verifying.audits import Audit
from sessions.visit import Visit


def check_seats(audit: Audit, visit: Visit, seated: Sequence[SitDown], game: Game) -> None:
    for seat, move, in_game in zip(visit.seats, seated, game.seats, strict=True):
        true = {
            "face": move.face.code if move.face else "",
            "legend": asdict(in_game.legend) if in_game.legend else None,
            "won": game.winner == seat.position,
            "out": game.over and in_game.status == "out",
        }
        if stale := [name for name, value in true.items() if getattr(seat, name) != value]:
            for name in stale:
                setattr(seat, name, true[name])
            text = f"{seat.player}'s seat differs from its record ({', '.join(stale)})."
            audit.stale(text, partial(seat.save, update_fields=stale))


def check_ledger(audit: Audit, visit: Visit, game: Game, events: Sequence[Event]) -> None:
    """Call it once the session and its seats say what the record does."""
    session, night = visit.session, visit.session.night
    entries = list(Entry.objects.filter(session=session).select_related("player"))
    players = {it.player_id: it.player for it in visit.seats} | {it.player_id: it.player for it in entries}
    held = {it.player_id: (it.character_id, it.details) for it in entries if it.kind == Kind.PLAYED}
    scenes = {event.seat: event.scene for event in events if isinstance(event, PutOut)}
    true = {}
    for seat in visit.seats if game.over and not session.voided else ():
        fact = Played(night, seat.character_id, seat.won, seat.out, scenes.get(seat.position, "") if seat.out else "")
        true[seat.player_id] = (seat.character_id, entry_for(seat.player_id, fact).details)
    wrong = {pk for pk in players if held.get(pk) != true.get(pk)}
    wrong |= {it.player_id for it in entries if (it.date, it.order, it.title) != (night.date, night.order, night.title)}
    wrong |= {it.player_id for it in entries if it.kind == Kind.WRITTEN and ("voided" in it.details) != session.voided}

    def repair() -> None:
        # Their cached careers may be unreadable too, so none is built on.
        with cache.refolding_once():
            cache.refold(players)
            record_result(session, visit.seats, game, events)
            void_written(night, players, voided=session.voided)

    for pk, player in players.items():
        if pk in wrong:
            audit.stale(f"{player}'s ledger tells that night differently.", repair)
