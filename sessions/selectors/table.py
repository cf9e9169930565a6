"""Gather the plain values from which sessions.drawing draws the table. Nothing here loads the session again."""

from dataclasses import replace

from characters.selectors import careers_of
from engine.advancement import Marks
from engine.core.events import EVENTS_JSON, Settled, Spent
from engine.core.moves import Move
from engine.core.refusals import Refusal
from engine.rules.help.setup import after_a_scar
from engine.rules.whereabouts import CardElsewhere
from engine.visibility import previews
from engine.visibility.table_view import SceneView
from sessions.access import may_tell_of, may_undo, takes_taps_back
from sessions.drawing.roles import parts_of
from sessions.drawing.values import Ending, Holder, Latecomer, Overview, Refused, Scarred, Shown
from sessions.selectors.ending import aftermath_of
from sessions.selectors.history import steps_shown
from sessions.selectors.session_view import SessionView
from sessions.selectors.table_story import latest
from sessions.store.load import Visit


class TableValues:
    """The table of a loaded session, as its visitor may see it. Making one runs no query."""

    def __init__(self, visit: Visit) -> None:
        self._visit, self._game = visit, visit.position.game
        self._view = view = SessionView(visit)
        user, session = visit.user, visit.session
        self.shown = Shown(
            reader=None if user is None else "guest" if user.is_guest else "member",
            viewer=view.viewer,
            keeps_record=may_undo(view.viewer),
            table=view.table,
            legal_moves=view.legal_moves,
            revision=session.revision,
            edition=session.edition,
            rules=self._game.rules,
            dealt=session.dealt,
            chairs=visit.chairs,
            outlaws=view.outlaws,
            tells_of=[seat.position for seat in visit.seats if may_tell_of(view.viewer, seat.position)],
            voided=session.voided,
            may_redo=view.may_redo,
            takes_back=takes_taps_back(view.viewer, self._game),
            marshal=session.marshal.name if session.marshal else "",
        )

    def overview(self) -> Overview:
        """Return what the page and the fragment show. While the game goes on this runs one query, for the story."""
        view, shown = self._view, self.shown
        # If one phone is passed round the table, the scene, the story and the odds must show only what everyone may
        # see.
        covered = shown.dealt and parts_of(view.viewer).passed_round
        in_the_open = SessionView(replace(self._visit, user=None)) if covered else view
        return Overview(
            scene=_scene_on_the_felt(in_the_open),
            latest=latest(in_the_open),
            odds=in_the_open.odds,
            may_look=previews.yankees_to_look(self._game) if shown.dealt else (),
            spenders={it.seat: it.done for it in view.spending} if shown.dealt else {},
            holders=_holders(view),
            changes_of_hands=view.changes_of_hands,
            ending=self.ending() if shown.finished and not shown.voided else None,
        )

    def ending(self) -> Ending:
        """Return how the finished game ended."""
        session = self._visit.session
        end = aftermath_of(self._view, self._visit.user if self.shown.reader == "member" else None)
        seats = {seat.player: seat for seat in self._visit.seats}
        return Ending(
            how=end.how,
            winner=end.winner.seat if end.winner else None,
            marks=end.winner.marks if end.winner else Marks(),
            outlaw=seats[end.winner.player].outlaw if end.winner else "",
            winner_has_account=bool(end.winner and end.winner.player.user_id),
            may_claim=end.may_claim,
            prize_waits=end.prize_waits,
            scarred=[Scarred(seats[it.player].position, it.marks, seats[it.player].scar_story) for it in end.scarred],
            short_start=after_a_scar(session.campaign.ruleset) if end.scarred else "",
            next_marshal=session.next_marshal.name if session.next_marshal else "",
        )

    def refused(self, refusal: Refusal) -> Refused:
        """Return as much of a refusal as the viewer may know."""
        if self.shown.dealt:
            return Refused(refusal.code, refusal.message)
        refused = Refused.of(refusal)
        if self.shown.viewer.logs and isinstance(refusal, CardElsewhere) and refusal.seen:
            return refused._replace(amend=self._last_move_naming(refusal))
        return refused

    def spend_results(self) -> dict[Move, Spent]:
        """Return what each of the viewer's cards would do to each hand that it could be spent on."""
        return previews.spend_results(self._game, self.shown.legal_moves)

    def latecomers(self) -> list[Latecomer] | None:
        """Return the campaign's players who are not at the table, or None if the viewer cannot seat anyone now."""
        game, session = self._game, self._visit.session
        if not previews.may_seat(game, self.shown.viewer, self.shown.legal_moves):
            return None
        here = [session.marshal_id, *(seat.player_id for seat in self._visit.seats)]
        players = [player for player in session.campaign.players.all() if player.pk not in here]
        legends = {pk: career.active.legend for pk, career in careers_of(players).items() if career.active}
        return [Latecomer.of(player.name, legends.get(player.pk), game) for player in players]

    def _last_move_naming(self, refusal: CardElsewhere) -> int | None:
        """Return the number of the last move that, as far as the viewer knows, named the refused card."""
        cards = {lying.card for lying in refusal.seen}
        steps = steps_shown(self._visit)
        named = ({getattr(step.move, "card", None), getattr(step.move, "face", None)} for step in steps)
        return max((number for number, its_cards in enumerate(named, 1) if cards & its_cards), default=None)


def _scene_on_the_felt(view: SessionView) -> SceneView | Settled | None:
    scene = view.table.scene
    if scene is not None and scene.stage != "aftermath":
        return scene
    settled = EVENTS_JSON.validate_json(view.session.settled)
    return next((event for event in reversed(settled) if isinstance(event, Settled)), None)


def _holders(view: SessionView) -> dict[int | None, Holder]:
    changes: dict[int | None, list[int]] = {seat.position: seat.changed_hands for seat in view.seats}
    changes[None] = view.session.marshal_changed_hands
    holders = {seat: Holder(False, 0, len(times)) for seat, times in changes.items() if times}
    return holders | {it.seat: Holder(it.held, it.uses, len(changes[it.seat])) for it in view.guests}
