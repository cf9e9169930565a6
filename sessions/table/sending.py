"""Taking a tap to the services: once, however often it is sent, and never ending a game unasked."""

from dataclasses import dataclass

from pydantic import TypeAdapter, ValidationError

from campaign.idempotency import Attempt, once
from campaign.models import User
from engine.events import GameEnded, Revealed
from engine.refusals import Refusal
from sessions import services
from sessions.models import Session
from sessions.selectors import view_of
from sessions.services import Accepted, StaleRevision
from sessions.table.taps import CardTap, LinesTap, MoveTap, ReplayTap, Sending, UndoTap, WordTap, first_fit

_NOT_NOW = {
    "card": "That card has nowhere to go now.",
    "stand": "There is no hand for you to stand now.",
    "settle": "There is no scene for you to settle now.",
}


@dataclass(frozen=True)
class Taken:
    """The revision that a tap made. It is kept for resends, so it holds nothing that depends on who is looking."""

    revision: int
    warnings: list[str]


_TAKEN_JSON = TypeAdapter(Taken)


def send(user: User, session: Session, key: str, body: bytes) -> Taken:
    """Raises what the services raise, a Refusal `bad_tap` for a body that cannot be read, or one `ends_game`."""

    def write() -> str:
        sending = Sending.model_validate_json(body)
        accepted = _apply(user, session, sending)
        if not sending.sure:
            _ask_before_the_end(accepted)
        taken = Taken(accepted.session.revision, [warning.message for warning in accepted.warnings])
        return _TAKEN_JSON.dump_json(taken).decode()

    try:
        answer = once(Attempt(user, f"taps {session.pk}", key, body), session.campaign_id, write)
    except ValidationError as error:
        first = error.errors()[0]
        field = f" ({first['loc'][-1]})" if first["loc"] and isinstance(first["loc"][-1], str) else ""
        reason = first["msg"].removeprefix("Value error, ")
        raise Refusal("bad_tap", f"That cannot be logged{field[:40]}. {reason[:300]}") from None
    return _TAKEN_JSON.validate_json(answer)


def _apply(user: User, session: Session, sending: Sending) -> Accepted:
    tap, revision = sending.tap, sending.revision
    match tap:
        case UndoTap():
            return services.undo(user, session, scene=tap.scene, revision=revision)
        case ReplayTap():
            return services.confirm_replay(user, session, revision=revision)
        case LinesTap():
            return services.play(user, session, tap.text, revision=revision)
        case MoveTap():
            return services.play(user, session, [tap.filled()], revision=revision)
        case CardTap() | WordTap():
            view = view_of(user, session)
            if revision != view.session.revision:
                raise StaleRevision(revision, view.session.revision)
            move = first_fit(tap, view.legal_moves)
            if move is None:
                raise Refusal("out_of_turn", _NOT_NOW[tap.do])
            return services.play(user, session, [move], revision=revision)


def _ask_before_the_end(accepted: Accepted) -> None:
    """The refusal rolls the move back, since `once` holds the transaction."""
    events = [told.event for told in accepted.events]
    turned_up = [secret for event in events if isinstance(event, Revealed) for secret in event.secrets]
    # To ask would tell what a face-down card does, and leave it face down. Undo is still there afterwards.
    if not all(map(accepted.view.viewer.sees, turned_up)):
        return
    for told in accepted.events:
        if isinstance(told.event, GameEnded):
            raise Refusal("ends_game", told.text)
