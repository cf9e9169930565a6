"""Add hints to a refusal: where a card went, how to correct the record, and what the table is waiting for."""

from collections.abc import Sequence

from engine.core import events as ev
from engine.core.cards import Card, Pile
from engine.core.entries import Step
from engine.core.events import Event
from engine.core.language import ENGLISH, speaking
from engine.core.language import gettext as _
from engine.core.moves import Settle
from engine.core.refusals import Refusal
from engine.core.state import Game
from engine.legal.prompts import prompt
from engine.rules.checks import PileShort
from engine.rules.stash import NotInStash
from engine.rules.whereabouts import CardElsewhere
from engine.text.words import filled, in_edition
from engine.visibility.viewer import Viewer, refusal_for


def explain(refusal: Refusal, game: Game, steps: Sequence[Step], line: int | None) -> Refusal:
    """Return the same refusal, with its line number and hints added."""
    # Whoever wrote these steps has seen the face-down cards in them.
    typed = frozenset(event.secret for step in steps for event in step.events if isinstance(event, ev.MarshalDrew))
    sentences = [refusal_for(refusal, Viewer(secrets=typed)).message]
    if isinstance(refusal, CardElsewhere) and refusal.seen:
        sentences += _about_card(refusal, game, steps)
    elif isinstance(refusal, PileShort):
        sentences += _about_pile(refusal, game, steps)
    elif isinstance(refusal, NotInStash):
        sentences += _about_bounty(refusal, game, steps)
    if not game.over:
        sentences.append(waiting_for(game))
    refusal.message = " ".join(sentences)
    refusal.line = line
    return refusal


def waiting_for(game: Game) -> str:
    """Return the sentence that ends a refusal while a game goes on."""
    return _("The table is waiting for: {prompt}.").format(prompt=prompt(game).text)


def _ruling(game: Game, seat: int, term: str, value: object) -> str:
    """Return a ruling as a line of a log, whose words are English for every reader."""
    with speaking(ENGLISH):
        keyword = in_edition(term, game.rules.edition).lower()
    return f"ruling {_as_logged(game.seats[seat].name)} {keyword} {value}"  # English: the log format


def _as_logged(name: str) -> str:
    return name if name.isalpha() else '"{}"'.format(name.replace('"', '""'))


def _names_card(step: Step, card: Card) -> bool:
    fields = vars(step.move)
    return card in (fields.get("card"), fields.get("face"), *fields.get("cards", ()))


def _about_card(refusal: CardElsewhere, game: Game, steps: Sequence[Step]) -> list[str]:
    sentences = []
    if len(refusal.seen) == 1:
        line = next((step.line for step in reversed(steps) if _names_card(step, refusal.seen[0].card)), None)
        if line is not None:
            sentences.append(_("It was last named on line {line}: correct that line, or this one.").format(line=line))
    places = {lying.place.where: lying.place.seat for lying in refusal.seen}
    if "discards" in places and steps and steps[-1].supplied and isinstance(steps[-1].move, Settle):
        sentences.append(_("If the table shuffled the discards in, “settle” and then “reshuffle” before this mend it."))
    elif "discards" in places:
        sentences.append(_("If the table shuffled the discards in, “reshuffle” before this mends it."))
    elif (seat := places.get("stash")) is not None:
        sentences.append(_how_to_set_a_stash(game, seat))
    else:
        sentences.append(_("If both are really on the table, “ruling deck twin” before this lets it in."))
    return sentences


def _how_to_set_a_stash(game: Game, seat: int) -> str:
    ruling = _ruling(game, seat, "Bounties", "…")  # English: the log format
    return _("If the stash is wrong, “{ruling}” sets it.").format(ruling=ruling)


def _gone_from_stash(event: Event, seat: int) -> tuple[Card, ...]:
    if isinstance(event, ev.BountyTaken):
        return (event.card,) if event.rival == seat else ()
    if isinstance(event, ev.BountyLost | ev.Burned | ev.Healed) and event.seat == seat:
        return event.cards if isinstance(event, ev.Healed) else (event.card,)
    return ()


def _about_bounty(refusal: NotInStash, game: Game, steps: Sequence[Step]) -> list[str]:
    gone = ((s.line, card) for s in reversed(steps) for e in s.events for card in _gone_from_stash(e, refusal.seat))
    line = next((line for line, card in gone if card.could_be(refusal.card)), None)
    went = [] if line is None else [_("It left the stash on line {line}.").format(line=line)]
    return [*went, _how_to_set_a_stash(game, refusal.seat)]


def _takes_from_pile(event: Event, seat: int, pile: Pile) -> bool:
    if isinstance(event, ev.Stole):
        return event.rival == seat and pile is Pile.CAROGNA
    if isinstance(event, ev.Spent | ev.Discarded | ev.Flipped | ev.JokerShown):
        return (event.seat, event.pile) == (seat, pile)
    return False


def _about_pile(refusal: PileShort, game: Game, steps: Sequence[Step]) -> list[str]:
    who, pile, edition = game.seats[refusal.seat], refusal.pile, game.rules.edition
    drained = ((s.line, e) for s in reversed(steps) for e in s.events if _takes_from_pile(e, refusal.seat, pile))
    line, event = next(drained, (None, None))
    sentences = []
    if line is not None:
        message = _where_it_went(event, last=not who.pile(pile).count)
        sentences.append(filled(edition, message, {"who": who.name, "pile": pile, "line": line}))
    ruling = _ruling(game, refusal.seat, pile.title(), refusal.needed)
    return [*sentences, _("If the record is wrong, “{ruling}” before this mends it.").format(ruling=ruling)]


def _where_it_went(event: Event | None, *, last: bool) -> str:
    match event:
        case ev.Spent() if last:
            return _("{who} spent the last {pile} on line {line}.")
        case ev.Spent():
            return _("{who} spent a {pile} on line {line}.")
        case ev.Flipped() if last:
            return _("{who} flipped the last {pile} on line {line}.")
        case ev.Flipped():
            return _("{who} flipped a {pile} on line {line}.")
        case _ if last:
            return _("{who} lost the last {pile} on line {line}.")
        case _:
            return _("{who} lost a {pile} on line {line}.")
