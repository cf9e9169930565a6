"""Summarise a night as plain text, for a terminal or a chat."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from engine.core import events as ev
from engine.core.cards import Pile
from engine.core.entries import Step
from engine.core.events import Event
from engine.core.language import gettext as _
from engine.core.language import gettext_noop, ngettext
from engine.core.moves import Keep, Settle
from engine.core.outcome import next_marshal
from engine.core.state import Game
from engine.history.chapters import by_scene
from engine.legal.prompts import prompt
from engine.log import Headers, write_move
from engine.log.date_words import date_in_words
from engine.text.instructions import jokers_pile, shares
from engine.text.links import without_brackets
from engine.text.narration import tell
from engine.text.terms import scene_name
from engine.text.words import in_edition, listed, say_count
from engine.visibility.viewer import ONLOOKER, steps_for

INDENT = "  "
UNTITLED = gettext_noop("A night on the frontier")

_HANDS = {
    "passed": gettext_noop("{who} passes with {result} ({cards})."),
    "failed": gettext_noop("{who} fails with {result} ({cards})."),
    "bust": gettext_noop("{who} busts with {result} ({cards})."),
    "won": gettext_noop("{who} wins with {result} ({cards})."),
    "lost": gettext_noop("{who} loses with {result} ({cards})."),
}


def recap(headers: Headers, game: Game, steps: Sequence[Step]) -> str:
    """Return the full account: the scenes, the result, the standings, and what the engine filled in."""
    seen = steps_for(steps, ONLOOKER)
    ending = [_result(game, seen), _standings(game), _filled_in(game, seen)]
    parts = [_heading(headers, game, seen), *_chapters(game, seen), *ending]
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def in_brief(game: Game, scenes: Sequence[ev.Settled]) -> list[str]:
    """Return lines for a chat. The result and the players come before the scenes, since the end may be cut off."""
    if game.ending:
        head = [_tell(game, ev.GameEnded(ending=game.ending, winner=game.winner)), _next_marshal_line(game)]
    elif game.marshal:
        head = [_("The Marshal is {name}.").format(name=game.marshal)]
    else:
        head = [_("The game is being played.")]
    players = [f"{game.names[seat]}: {_standing(game, seat)}" for seat in _ranked(game)]
    parts = (head, players, [" — ".join(scene_in_brief(game, scene)) for scene in scenes])
    return [line for part in parts if part for line in ("", *part)][1:]


def scene_in_brief(game: Game, scene: ev.Settled) -> tuple[str, str]:
    """Return a scene's heading, and a sentence on how it went."""
    return f"{_numbered(scene)} ({_kind(game, scene)})", _tell(game, scene)


def edition_in_words(edition: str) -> str:
    return _("{name} edition").format(name=edition.title())


def house_rules_in_words(house_rules: Mapping[str, str]) -> str:
    """Return the house rules, each with the name and the value that a log gives it."""
    return _("House rules: {rules}").format(rules=", ".join(f"{name} {value}" for name, value in house_rules.items()))


def points_in_words(points: int) -> str:
    return ngettext("{count} point", "{count} points", points).format(count=points)


def _numbered(scene: ev.SceneStarted | ev.Settled | ev.ChapterStarted) -> str:
    heading = _("Scene {number}: {title}") if scene.title else _("Scene {number}")
    return heading.format(number=scene.number, title=without_brackets(scene.title))


def _kind(game: Game, scene: ev.SceneStarted | ev.Settled) -> str:
    return in_edition(scene_name(scene.kind, blind=scene.blind), game.rules.edition)


def _tell(game: Game, event: Event) -> str:
    return tell(event, game.names, game.rules.edition)


def _heading(headers: Headers, game: Game, steps: Sequence[Step]) -> list[str]:
    facts = [date_in_words(headers.date)] if headers.date else []
    facts.append(edition_in_words(game.rules.edition))
    if game.marshal:
        facts.append(_("Marshal: {name}").format(name=game.marshal))
    house_rules = game.rules.house_rules
    # Keeping score makes the cards loose, though the table did not choose that rule.
    if any(step.move == Keep(what="score") for step in steps) and (headers.rules or {}).get("cards") != "loose":
        del house_rules["cards"]
    if house_rules:
        facts.append(house_rules_in_words(house_rules))
    return [headers.title or _(UNTITLED), " · ".join(facts)]


def _chapters(game: Game, steps: Sequence[Step]) -> list[list[str]]:
    """Return the lines before the first scene, and then the lines of each scene."""
    events = [event for step in steps for event in step.events]
    summed_up = _summed_up(events)
    told = (e for place, e in enumerate(events) if place not in summed_up and not isinstance(e, ev.GameEnded))
    opening, *scenes = [list(_sentences(game, chapter.parts)) for chapter in by_scene(told, lambda event: [event])]
    return [opening, *([heading, *(INDENT + line for line in lines)] for heading, *lines in scenes)]


def _sentences(game: Game, events: Iterable[Event]) -> Iterator[str]:
    for pile, run in groupby(events, jokers_pile):
        if pile:
            yield from (_jokers_cards(game, pile, seats, count) for seats, count in shares(run))
            continue
        for event in run:
            match event:
                case ev.SceneStarted():
                    yield _scene_heading(game, event)
                case ev.ChapterStarted():
                    yield _numbered(event)
                case ev.SceneResumed():
                    yield _("Scene {number}, resumed").format(number=event.number)
                case ev.Settled():
                    yield from (_hand(game, hand) for hand in event.hands)
                case _:
                    yield _tell(game, event)


def _jokers_cards(game: Game, pile: Pile, seats: Sequence[int], count: int) -> str:
    who = listed([game.names[seat] for seat in seats])
    if len(seats) > 1:
        return say_count(
            game.rules.edition,
            "{who} each draw {count} {pile} for the Joker.",
            "{who} each draw {count} {pile} for the Joker.",
            count,
            who=who,
            pile=pile,
        )
    return say_count(
        game.rules.edition,
        "{who} draws {count} {pile} for the Joker.",
        "{who} draws {count} {pile} for the Joker.",
        count,
        who=who,
        pile=pile,
    )


def _summed_up(events: Sequence[Event]) -> set[int]:
    """Return the indexes of the deals, hits and stands that a settle sums up. A Joker keeps its own line."""
    places: set[int] = set()
    open_scenes: list[list[int]] = []
    for place, event in enumerate(events):
        match event:
            case ev.SceneStarted():
                open_scenes.append([])
            case ev.Dealt() | ev.Drew() if event.card.is_joker:
                pass
            case ev.Dealt() | ev.Drew() | ev.Stood():
                open_scenes[-1].append(place)
            case ev.Settled():
                places.update(open_scenes.pop())
    return places


def _scene_heading(game: Game, scene: ev.SceneStarted) -> str:
    names = [game.names[seat] for seat in scene.seats]
    cast = _("{who} draws on {rival}").format(who=names[0], rival=names[1]) if scene.kind == "gun" else listed(names)
    return f"{_numbered(scene)} ({_kind(game, scene)}: {cast})"


def _hand(game: Game, hand: ev.SettledHand) -> str:
    cards = ", ".join(map(str, hand.cards))
    if hand.modifier and hand.outcome != "bust":
        change = f"{hand.modifier:+}".replace("-", "−")
        cards = _("{cards}; {change} from cards spent").format(cards=cards, change=change)
    return _(_HANDS[hand.outcome]).format(who=game.names[hand.seat], result=hand.result, cards=cards)


def _result(game: Game, steps: Sequence[Step]) -> list[str]:
    if not game.over:
        state = [_("The game is still being played.")]
        if (left := game.cards_left) is not None:
            deck = ngettext("The deck has {count} card left.", "The deck has {count} cards left.", left)
            state.append(deck.format(count=left))
        return [" ".join(state), _("Next: {prompt}").format(prompt=prompt(game).text)]
    ended = [_tell(game, event) for step in steps for event in step.events if isinstance(event, ev.GameEnded)]
    return [*ended, _next_marshal_line(game)]


def _next_marshal_line(game: Game) -> str:
    if marshal := next_marshal(game):
        return _("The next Marshal is {name}.").format(name=marshal)
    return _("The Marshal stays for the next session.")


def _ranked(game: Game) -> list[int]:
    return sorted(
        range(len(game.seats)), key=lambda seat: (seat != game.winner, not game.seats[seat].in_game, -game.points(seat))
    )


def _standings(game: Game) -> list[str]:
    if not game.seats:
        return []
    width = max(map(len, game.names))
    lines = [f"{INDENT}{game.names[seat]:{width}}  {_standing(game, seat)}" for seat in _ranked(game)]
    return [_("How everyone stands"), *lines]


def _standing(game: Game, number: int) -> str:
    seat = game.seats[number]
    stash = f" ({', '.join(map(str, seat.bounties))})" if seat.bounties else ""
    facts = [points_in_words(game.points(number)) + stash]
    if not game.keeps_score:
        facts += [
            say_count(game.rules.edition, "{count} {pile}", "{count} {pile}", seat.pile(pile).count, pile=pile)
            for pile in Pile
        ]
    if seat.wounds:
        facts.append(ngettext("{count} Wound", "{count} Wounds", seat.wounds).format(count=seat.wounds))
    if not seat.in_game:
        facts.append(_("out of the game") if seat.status == "out" else _("went home"))
    return ", ".join(facts)


def _filled_in(game: Game, steps: Sequence[Step]) -> list[str]:
    """Return lines that list what the engine did unasked, since there the real cards may differ from the record."""
    lines = list(_filled_in_lines(game, steps))
    settled = [
        event.number for step in steps if step.supplied for event in step.events if isinstance(event, ev.Settled)
    ]
    if settled:
        text = ngettext(
            "Settled with no “settle” line: scene {numbers}.",
            "Settled with no “settle” line: scenes {numbers}.",
            len(settled),
        )
        lines.append(text.format(numbers=listed(settled)))
    return [_("Filled in without being written"), *(INDENT + line for line in lines)] if lines else []


def _filled_in_lines(game: Game, steps: Iterable[Step]) -> Iterator[str]:
    for step in steps:
        told = list(_sentences(game, filter(_is_automatic, step.events)))
        if step.supplied and not isinstance(step.move, Settle):
            told.insert(0, _("The only possible move was “{move}”.").format(move=write_move(step.move, game.names)))
        where = _("Line {line}: {message}") if step.line else _("At the end: {message}")
        yield from (where.format(line=step.line, message=sentence) for sentence in told)


def _is_automatic(event: Event) -> bool:
    """Return whether the event moved or overruled a card that no line of the log names."""
    match event:
        case ev.Granted():
            return event.cause == "joker"
        case ev.Reshuffled():
            return event.cause != "table"
        case ev.Discarded():
            return event.cause == "chichimeca"
        case _:
            return isinstance(event, ev.Stole | ev.SceneVoided | ev.DeckRanDry | ev.Warned)
