"""Store a night from a pocket table: once however often it is sent, and over nothing that has changed unasked."""

from dataclasses import replace
from functools import partial

from campaign.access import require_member
from campaign.db.locking import locked
from campaign.models import Campaign, User
from engine.log import read_log
from sessions.access import require_logs
from sessions.models import PocketReceipt, RevisionKind, Session
from sessions.packing.night import NightReply, Side
from sessions.services.accept import Accepted, accept
from sessions.services.corrections.edit_details import set_night
from sessions.services.corrections.edit_log import edit_log
from sessions.services.corrections.replay_moves import require_same_rules
from sessions.services.pocket.arrival import Arrival
from sessions.services.pocket.question import question_about
from sessions.services.start import start_with
from sessions.store.app_deck import require_real_cards
from sessions.store.draft import Draft, drafting, require_not_voided


def receive_night(
    actor: User, campaign: Campaign, text: str, *, choice: Side | None = None, seen: str = ""
) -> NightReply:
    """Add the night to the campaign, or bring its session up to date. Any member may add; updating takes the logger.

    If the game or a sheet has changed meanwhile, store nothing and reply with a question. `choice` answers the one
    whose `seen` is given.
    """
    with locked(campaign.pk):
        night = examine_night(actor, campaign, text)
        if reply := reply_without_storing(night, choice, seen):
            if reply.outcome == "already_there" and night.session and not night.came_before:
                _keep_receipt(night, night.session, night.session.revision)
            return reply
        if night.session and night.game_changed and choice == "campaign":
            _keep_receipt(night, night.session, night.shared_revision, left_out=True)
            return NightReply(outcome="left_out", session=night.session.pk)
        if choice == "campaign" and (with_sheets := night.with_the_campaigns_sheets()):
            accepted = _store(Arrival(actor, campaign, with_sheets))
        else:
            accepted = _store(night)
        _keep_receipt(night, accepted.session, accepted.session.revision)
        warnings = [warning.message for warning in accepted.warnings]
        return NightReply(
            outcome="updated" if night.session else "added", session=accepted.session.pk, warnings=warnings
        )


def examine_night(actor: User, campaign: Campaign, text: str) -> Arrival:
    """Read the night, or raise the Refusal that says why it cannot be read."""
    require_member(actor, campaign)
    return Arrival(actor, Campaign.objects.get(pk=campaign.pk), text)


def reply_without_storing(night: Arrival, choice: Side | None = None, seen: str = "") -> NightReply | None:
    """Return the reply for a night that the campaign has already, or that needs a choice. Otherwise return None."""
    session = night.session
    if session and night.came_before and night.receipt and night.receipt.left_out:
        return NightReply(outcome="left_out", session=session.pk)
    if session and (night.came_before or night.is_the_same):
        return NightReply(outcome="already_there", session=session.pk)
    if night.servers:
        require_logs(night.servers.visit.viewer)
        require_real_cards(night.servers.visit.session)
        require_not_voided(night.servers.visit.session)
    question = question_about(night)
    if question and not (seen == question.seen and choice in [it.side for it in question.choices]):
        return NightReply(outcome="question", session=session and session.pk, question=question)
    return None


def _store(night: Arrival) -> Accepted:
    if night.session is None:
        # With no Marshal in the log there was none, so the campaign's next one is not named.
        headers, later = replace(night.headers, marshal=night.headers.marshal or ""), night.next_that_day
        return start_with(night.actor, night.campaign, headers, night.moves, partial(_play_in_its_place, night, later))
    if not night.goes_on:
        return edit_log(night.actor, night.session, night.text)
    # As plain moves, so that the other phones and the webhooks follow the game, and nothing reads as a correction.
    with drafting(night.actor, night.session) as draft:
        require_same_rules(draft)
        draft.read(night.alignment.rest)
        return accept(draft, RevisionKind.MOVES)


def _play_in_its_place(night: Arrival, later: tuple[int, Session] | None, draft: Draft) -> None:
    if later:
        set_night(draft, title=None, date=None, place=later[0])
        draft.headers.clear()  # It is where the session starts, and no correction.
    draft.read(read_log(night.text).entries)


def _keep_receipt(night: Arrival, session: Session, revision: int | None, *, left_out: bool = False) -> None:
    if label := night.label:
        values = {"version": label.version, "revision": revision, "left_out": left_out, "started_at": label.started_at}
        PocketReceipt.objects.update_or_create(values, session=session, copy=label.id)
