"""Gather the plain values from which sessions.drawing draws a night in the pocket."""

from engine.advancement import Marks
from engine.core.events import Settled
from engine.core.language import gettext as _
from engine.core.names import name_key
from engine.core.outcome import next_marshal
from engine.odds.chances import odds_for
from engine.play.scribe import Scribe
from engine.rules.help.setup import after_a_scar
from engine.text.endings import ending_caption
from engine.text.instructions import instructions
from engine.text.narration import tell
from engine.visibility import previews
from engine.visibility.viewer import moves_for, table_for
from sessions.drawing.values import Ending, Latecomer, Latest, Line, Overview, Scarred, Shown
from sessions.pocket.game import last_tap
from sessions.pocket.legends import Legends, names_in
from sessions.pocket.nights import replay_of
from sessions.pocket.records import Moves, Night
from sessions.pocket.send_tap import LOGGER
from sessions.pocket.store import Store

MOST_TOLD = 40


class NightValues:
    def __init__(self, store: Store, night: Night) -> None:
        self._night, self._moves = night, store.get(Moves, night.id)
        self._legends, self._replay = Legends(store, night.campaign), replay_of(night, self._moves)
        self._game = game = self._replay.game
        self.shown = Shown(
            reader="guest",  # who is led to no page of a server
            viewer=LOGGER,
            keeps_record=True,
            table=table_for(game, LOGGER),
            legal_moves=moves_for(game, LOGGER),
            revision=night.version,
            edition=night.edition,
            rules=game.rules,
            dealt=False,
            may_redo=bool(self._moves.undone),
            marshal=night.marshal or "",
            chairs=night.seats_by_chair,
        )

    def overview(self) -> Overview:
        events, table, campaign = self._replay.events()[::-1], self.shown.table, self._legends.campaign
        story = [Line(it.type, tell(it, self._game.names, self._night.edition)) for it in events[:MOST_TOLD]]
        settled = (event for event in events if isinstance(event, Settled))
        return Overview(
            scene=table.scene if table.scene and table.scene.stage != "aftermath" else next(settled, None),
            latest=Latest(story, self._to_do()),
            odds=odds_for(table, self._night.ruleset) if campaign is None or campaign.show_odds else None,
            ending=self._ending() if self._game.over else None,
        )

    def latecomers(self) -> list[Latecomer] | None:
        """Return the known players who are not at the table, or None if nobody can be seated now."""
        if not previews.may_seat(self._game, LOGGER, self.shown.legal_moves):
            return None
        here = {name_key(self._legends.present_name(self._night, name)) for name in names_in(self._night)}
        absent = [name for name in self._legends.players if name_key(name) not in here]
        return [Latecomer.of(name, self._legends.legend_of(name, before=self._night), self._game) for name in absent]

    def _to_do(self) -> list[str]:
        moves, names, edition = self._moves, self._game.names, self._night.edition
        if not moves.just_undid:
            return instructions(self._replay.events(last_tap(moves.standing) or 0), names, edition)
        last = moves.undone[-1]
        if self._game.keeps_score and last.moves[0].move.traits.scores:
            scribe = Scribe(self._replay.positions[last.kept])
            scribe.play(last.moves[0].move)
            return [_("Undone: “{told}”").format(told=tell(scribe.steps[0].events[0], names, edition))]
        return [_("Undone: put the cards back as they are shown.")]

    def _ending(self) -> Ending:
        game, night = self._game, self._night
        marks = [self._legends.marks_left(night, seat) for seat in night.seats]
        winner = None if game.winner is None else self.shown.table.seats[game.winner]
        return Ending(
            how=ending_caption(game.ending or "", winner.points if winner else None, night.edition),
            winner=winner,
            marks=Marks() if game.winner is None else marks[game.winner],
            scarred=[Scarred(seat, own) for seat, own in enumerate(marks) if own.scar],
            short_start=after_a_scar(night.ruleset),
            next_marshal=next_marshal(game) or "",
        )
