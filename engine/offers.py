"""The legal moves. This module only proposes and labels; the checks that `apply` uses decide."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from types import MappingProxyType
from typing import Any, NamedTuple

from engine import moves
from engine.cards import JOKERS, Card, Pile, Rank, Suit
from engine.game import allows
from engine.moves import Move
from engine.rules import stash
from engine.state import Game
from engine.words import listed, say

# Stands in for the card that the caller will name. No check looks at it.
SOME_CARD = Card(Rank.ACE)

NOTHING: Mapping[str, str] = MappingProxyType({})
A_CARD = {"card": "card"}
A_SUITED_CARD = {"card": "suited_card"}
A_COUNT = {"count": "count"}

# The ways to heal double with each Bounty, and loose cards put no limit on a stash.
MOST_TO_HEAL_FROM = 10

RECORD_KEEPING = (moves.SitDown, moves.Leave, moves.Note, moves.Ruling, moves.Skip, moves.Reshuffle, moves.CallOff)


class Offer(NamedTuple):
    """A legal move, once the keys in `needs` are filled in."""

    move: Move
    label: str
    needs: Mapping[str, str] = NOTHING

    def as_json(self) -> dict[str, Any]:
        fields = self.move.model_dump(mode="json", exclude=set(self.needs), exclude_unset=True)
        entry = {"type": self.move.type, **fields, "label": self.label}
        return {**entry, "needs": dict(self.needs)} if self.needs else entry


def legal_moves(game: Game) -> list[Offer]:
    """What the table waits for comes first, then what may be done meanwhile, then keeping the record."""
    proposer = _Proposer(game)
    proposed = (*proposer.demanded(), *proposer.in_turn(), *proposer.powers(), *proposer.record_keeping())
    return [offer for offer in proposed if allows(game, offer.move)]


def answers(game: Game) -> list[Offer]:
    """The legal answers to what the rules now demand."""
    return [offer for offer in _Proposer(game).demanded() if allows(game, offer.move)]


def _handfuls(bounties: Sequence[Card]) -> Iterator[tuple[Card, ...]]:
    """Each way to pick from a stash, smallest first. The lowest cards of a huge one are left out."""
    held = sorted(bounties, key=lambda card: (-card.value, card.code))[:MOST_TO_HEAL_FROM]
    for size in range(1, len(held) + 1):
        yield from dict.fromkeys(combinations(held, size))


class _Proposer:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.names = game.names

    def offer(self, move: Move, template: str, needs: Mapping[str, str] = NOTHING, **values: object) -> Offer:
        """A label may name the move's player as {who}, its rival as {on}, and its pile."""
        fields = move.__dict__
        for key, field in (("who", "seat"), ("on", "on")):
            if fields.get(field) is not None:
                values[key] = self.names[fields[field]]
        return Offer(move, say(self.game.rules.edition, template, pile=fields.get("pile"), **values), needs)

    def bounties(self, seat: int) -> list[Card]:
        """Bounties that are spelled alike are one answer."""
        return list(dict.fromkeys(self.game.seats[seat].bounties))

    def demanded(self) -> Iterator[Offer]:
        if not self.game.dues:
            return
        due, offer = self.game.dues[0], self.offer
        seat = due.seat
        match due.kind:
            case "toss":
                yield offer(moves.Toss(), "Toss the last card")
            case "peek":
                yield offer(moves.Peek(seat=seat, bury=False), "Keep it on top")
                yield offer(moves.Peek(seat=seat, bury=True), "Bury it")
            case "bounty":
                for owed in dict.fromkeys(each.seat for each in stash.owed(self.game)):
                    yield offer(moves.DrawBounty(seat=owed, card=SOME_CARD), "Bounty for {who}", A_CARD)
            case "wound":
                yield offer(moves.Shrug(seat=seat), "Shrug it off")
                yield offer(moves.Bleed(seat=seat), "Take the Wound")
            case "target":
                for rival in self.game.in_game:
                    yield offer(moves.Target(seat=seat, on=rival), "Pick {on}")
            case "pay":
                for pile in Pile:
                    yield offer(moves.Pay(seat=seat, pile=pile), "Pay a {pile}")
                for card in self.bounties(seat):
                    yield offer(moves.Pay(seat=seat, card=card), "Pay {card}", card=card)
            case "lose":
                for card in self.bounties(seat):
                    yield offer(moves.Lose(seat=seat, card=card), "Lose {card}", card=card)
            case "give":
                for card in self.bounties(seat):
                    yield offer(moves.Give(seat=seat, card=card), "Give {card}", card=card)
            case "take":
                for card in self.bounties(due.rival):
                    yield offer(moves.Take(seat=seat, card=card), "Take {card}", card=card)
            case "burn":
                for card in self.bounties(seat):
                    for pile in Pile:
                        yield offer(moves.Burn(seat=seat, card=card, pile=pile), "Burn {card} to {pile}", card=card)

    def in_turn(self) -> Iterator[Offer]:
        scene, offer = self.game.scene, self.offer
        if scene is None:
            yield from self.between_scenes()
        elif scene.stage == "difficulty":
            yield offer(moves.DrawDifficulty(card=SOME_CARD), "Difficulty card", A_CARD)
            if scene.blind:
                yield offer(moves.DrawDifficulty(card=None), "Difficulty card, unnamed")
        elif scene.stage in ("before_deal", "deal"):
            for seat in scene.undealt:
                yield offer(moves.Deal(seat=seat, card=SOME_CARD), "Deal to {who}", A_CARD)
            yield offer(moves.Gamble(card=SOME_CARD), "Gamble", A_CARD)
            yield offer(moves.Gamble(card=None), "Gamble, unnamed")
            yield offer(moves.DrawBlind(card=SOME_CARD), "Marshal draws", A_CARD)
            yield offer(moves.DrawBlind(card=None), "Marshal draws, unnamed")
            if not self.game.dues:
                yield offer(moves.Toss(), "Toss the last card")
        elif scene.stage == "turns" and (hand := scene.acting):
            yield offer(moves.Hit(seat=hand.seat, card=SOME_CARD), "Hit", A_CARD)
            yield offer(moves.Stand(seat=hand.seat), "Stand")
        else:
            yield offer(moves.Reveal(card=SOME_CARD), "Turn up a card", A_CARD)
            yield offer(moves.Settle(), "Settle")

    def between_scenes(self) -> Iterator[Offer]:
        everyone = tuple(self.game.in_game)
        yield self.offer(moves.CallScene(kind="test", seats=everyone, blind=False), "Test")
        yield self.offer(moves.CallScene(kind="shootout", seats=everyone, blind=False), "Shootout")
        yield self.offer(moves.CallScene(kind="test", seats=everyone, blind=True), "Test in the Blind")
        yield self.offer(moves.CallScene(kind="shootout", seats=everyone, blind=True), "Shootout in the Blind")
        for pair in combinations(everyone, 2):
            yield self.offer(moves.CallDuel(seats=pair), "Duel: {two}", two=listed([self.names[n] for n in pair]))
        for seat in everyone:
            if self.game.seats[seat].wounds:
                for cards in _handfuls(self.game.seats[seat].bounties):
                    heal = moves.Heal(seat=seat, cards=cards)
                    yield self.offer(heal, "{who}: heal with {cards}", cards=listed(cards))
            if not self.game.scenes_begun:
                for joker in JOKERS:
                    for pile in Pile:
                        show = moves.ShowJoker(seat=seat, card=joker, pile=pile)
                        yield self.offer(show, "{who}: show {card} in {pile}", card=joker)

    def powers(self) -> Iterator[Offer]:
        if self.game.dues:
            return
        everyone = self.game.in_game
        for seat in everyone:
            yield from self.spends(seat)
            yield from self.faction_power(seat)
            if self.game.seats[seat].gun:
                for rival in everyone:
                    yield self.offer(moves.DrawGun(seat=seat, on=rival), "{who}: draw the Gun on {on}")
        for seat in everyone:
            for pile in Pile:
                yield self.offer(moves.Award(seat=seat, pile=pile), "Award {who} a {pile}")

    def spends(self, seat: int) -> Iterator[Offer]:
        for hand in self.game.scene.hands if self.game.scene else ():
            if hand.seat == seat:
                spend, label = moves.Spend(seat=seat, pile=Pile.VENDETTA), "{who}: {pile}"
            else:
                spend, label = moves.Spend(seat=seat, pile=Pile.CAROGNA, on=hand.seat), "{who}: {pile} on {on}"
            cards = self.game.seats[seat].pile(spend.pile)
            if cards.count > cards.marked:
                yield self.offer(spend, label, A_SUITED_CARD)
            if cards.marked:
                yield self.offer(spend.model_copy(update={"flipped": True}), label + " (flipped)", A_SUITED_CARD)

    def faction_power(self, seat: int) -> Iterator[Offer]:
        match self.game.seats[seat].suit:
            case Suit.DIAMONDS:
                for pile in Pile:
                    yield self.offer(moves.Flip(seat=seat, pile=pile), "{who}: flip {pile} to {to}", to=pile.other)
            case Suit.CLUBS:
                yield self.offer(moves.Claim(seat=seat), "{who}: claim a Bounty")
                for rival in self.game.in_game:
                    yield self.offer(moves.Rob(seat=seat, on=rival), "{who}: rob {on}")
            case Suit.HEARTS:
                yield self.offer(moves.Peek(seat=seat, bury=False), "{who}: peek and keep")
                yield self.offer(moves.Peek(seat=seat, bury=True), "{who}: peek and bury")

    def record_keeping(self) -> Iterator[Offer]:
        offer, rule = self.offer, moves.Ruling
        yield offer(moves.Note(text=""), "Note", {"text": "text"})
        yield offer(moves.SitDown(name=""), "Sit down", {"name": "text", "face": "face_card"})
        for seat, who in enumerate(self.game.seats):
            yield offer(moves.Skip(seat=seat), "{who}: skip")
            yield offer(moves.Leave(seat=seat), "{who} leaves")
            yield offer(rule(what="wounds", seat=seat), "Set {who}'s Wounds", A_COUNT)
            yield offer(rule(what="carogna", seat=seat), "Set {who}'s Carogna", A_COUNT)
            yield offer(rule(what="vendetta", seat=seat), "Set {who}'s Vendetta", A_COUNT)
            yield offer(rule(what="bounties", seat=seat), "Set {who}'s Bounties", {"cards": "cards"})
            if who.status != "out":
                yield offer(rule(what="out", seat=seat), "Put {who} out")
            if not who.in_game:
                yield offer(rule(what="in", seat=seat), "Bring {who} back")
            yield offer(rule(what="wins", seat=seat), "Declare {who} the winner")
        yield offer(moves.Reshuffle(), "Shuffle the discards in")
        if not self.game.rules.loose:
            yield offer(rule(what="deck"), "Set the deck's count", A_COUNT)
        yield offer(rule(what="dry"), "The deck has run dry")
        yield offer(moves.CallOff(), "Call the game off")
