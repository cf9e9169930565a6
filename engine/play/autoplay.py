"""Play a whole legal game at random, from a real deck. The same seed gives the same game."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from engine.app_deck.allowed import RULINGS_ON_CARDS
from engine.app_deck.dealer import Dealer
from engine.core import moves, scoring
from engine.core.cards import RANKS_IN_A_DECK, Card
from engine.core.events import Event, Reshuffled, Tied
from engine.core.moves import Move
from engine.core.refusals import Refusal
from engine.core.ruleset import Ruleset
from engine.core.state import Game
from engine.legal.offers import answers, legal_moves
from engine.legal.stalls import may_tie_for_ever
from engine.rules.apply import apply

# How likely each kind of move is, however many ways there are to make it. A kind not listed weighs 1.
Weights = Mapping[str, float]
SENSIBLE: Weights = {
    "blind": 0.2, "duel": 0.15, "gamble": 0.2, "marshal_draw": 0.8, "toss": 0.15, "spend": 0.15, "flip": 0.04,
    "gun": 0.04, "rob": 0.3, "claim": 0.3, "award": 0.02, "heal": 2, "seat": 0.4,
    "earn": 6, "wounded": 1.5, "take_from": 0.4, "chapter": 2,
    "leave": 0, "skip": 0, "note": 0, "reshuffle": 0, "end": 0, "wounds": 0, "out": 0, "in": 0, "wins": 0,
}  # fmt: skip
SAFE_TOTAL = 16
MOST_TIES = 10  # in a sudden death with few cards, before the Marshal declares a winner


class Turn(NamedTuple):
    """A move, what it caused, and the game and the real cards after it."""

    move: Move
    events: tuple[Event, ...]
    game: Game
    dealer: Dealer


def autoplay(
    seats: Sequence[moves.SitDown],
    rules: Ruleset,
    seed: int,
    *,
    marshal: str | None = None,
    latecomers: Sequence[moves.SitDown] = (),
    weights: Weights = SENSIBLE,
    score_after: int | None = None,
) -> Iterator[Turn]:
    """Yield every move of one game, including settles and forced answers. Latecomers sit down in order, if at all.

    With `score_after`, the table keeps score once that many scenes have been logged card by card.
    """
    players = _Players(Game(rules=rules, marshal=marshal), Random(seed), latecomers, weights)
    for seat in seats:
        yield players.play(seat)
        while forced := players.dealer.forced(players.game):
            yield players.play(forced)
    while not players.game.over:
        game = players.game
        had_enough = score_after is not None and game.scenes_begun >= score_after
        if had_enough and not (game.keeps_score or game.scene or game.dues):
            yield players.play(moves.Keep(what="score"))
            if weights.get("chapter"):
                yield players.play(moves.NextChapter())
        yield players.take_turn()


def kind_of(move: Move) -> str:
    """Return a move's key in the weights: its type, "blind" for a Blind scene, or what a ruling is on."""
    if isinstance(move, moves.CallScene) and move.blind:
        return "blind"
    return move.what if isinstance(move, moves.Ruling) else move.type


class _Players:
    def __init__(self, game: Game, rng: Random, latecomers: Sequence[moves.SitDown], weights: Weights) -> None:
        self.game = game
        self.rng = rng
        self.dealer = Dealer.shuffled(rng)
        self.latecomers = list(latecomers)
        self.weights = weights
        self.ties = 0

    def play(self, move: Move) -> Turn:
        game, events = apply(self.game, move)
        if not game.keeps_score:
            self.dealer = self.dealer.follow(self.game, events, self.rng)
        self.game = game
        self.ties += game.sudden_death and any(isinstance(event, Tied) for event in events)
        return Turn(move, events, self.game, self.dealer)

    def take_turn(self) -> Turn:
        if self.game.keeps_score:
            asked = answers(self.game)
            return self.play(self.rng.choice(asked).move if asked else self.choose())
        if forced := self.dealer.forced(self.game):
            return self.play(forced)
        if self.ties >= MOST_TIES and self.game.scene and may_tie_for_ever(self.game):
            return self.play(moves.Ruling(what="wins", seat=self.rng.choice(self.game.scene.seats)))
        if self.game.rules.loose and not self.dealer.deck:
            # With loose cards a table does not log its shuffles, only that no card is left.
            self.dealer = self.dealer.follow(self.game, [Reshuffled(cause="table", deck=None)], self.rng)
            if not self.dealer.deck:
                return self.play(moves.Ruling(what="dry"))
        move = self.choose()
        try:
            return self.play(self.dealer.name(move))
        except Refusal as refusal:
            if refusal.code != "deck_short":
                raise
        return self.take_turn() if isinstance(move, moves.SitDown) else self.play(moves.Ruling(what="dry"))

    def choose(self) -> Move:
        legal = [offer.move for offer in legal_moves(self.game) if self.would_play(offer.move)]
        ways = Counter(map(kind_of, legal))
        weights = [self.weights.get(kind_of(move), 1) * self.preference(move) / ways[kind_of(move)] for move in legal]
        return self.filled_in(self.rng.choices(legal, weights)[0])

    def would_play(self, move: Move) -> bool:
        match move:
            case moves.ShowJoker():
                return False  # `dealer.forced` plays this when there is a Joker to show
            case moves.Keep():
                return False  # the dealer could not follow the cards back from keeping score
            case moves.SitDown():
                arrives = bool(self.latecomers) and self.game.scene is None
                return arrives and self.latecomers[0].face in (None, *self.dealer.deck)
            case moves.Ruling() if move.what in RULINGS_ON_CARDS:
                return False
            case moves.Ruling() | moves.CallOff() | moves.Reshuffle():
                return not self.game.dues  # a real session would first supply any forced answer
        return True

    def preference(self, move: Move) -> float:
        """Return a weight that makes players mostly hit on a low hand, and stand on a high one."""
        if isinstance(move, moves.Lose) and self.game.keeps_score:
            return 0.3
        if not isinstance(move, moves.Hit | moves.Stand):
            return 1
        hand = self.game.scene.hand_of(move.seat) if self.game.scene else None
        assert hand is not None
        if isinstance(move, moves.Stand):
            return 0.5 if hand.result < SAFE_TOTAL else 1
        return 1 if hand.result < SAFE_TOTAL else 0.1 * (hand.result < scoring.BLACKJACK)

    def filled_in(self, move: Move) -> Move:
        """Return the move with what a player would add to the offer. The dealer names drawn cards."""
        match move:
            case moves.SitDown():
                return self.latecomers.pop(0)
            case moves.CallScene() if self.rng.random() < 0.5:
                some = self.rng.sample(move.seats, self.rng.randint(1, len(move.seats)))
                return move.model_copy(update={"seats": tuple(some)})
            case moves.Spend():
                cards = [held.card for held in self.dealer.pile(move.seat, move.pile) if held.marked == move.flipped]
                return move.model_copy(update={"card": self.rng.choice(cards)})
            case moves.Earn():
                return moves.Earn(seat=move.seat, card=Card(self.rng.choice(list(RANKS_IN_A_DECK.elements()))))
            case moves.Note():
                return moves.Note(text="The wind rises.")  # English: sample data, as if a player had typed it
            case moves.Ruling(what="wounds", seat=int(seat)):
                # Toggle between no Wound and one, which puts nobody out. A fatal Wound is left as it is.
                wounds = self.game.seats[seat].wounds
                return move.model_copy(update={"count": 1 - wounds if wounds <= 1 else wounds})
        return move
