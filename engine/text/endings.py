"""The caption that says how a game ended."""

from engine.core.language import gettext_noop
from engine.text.words import say, say_count

# Captions, which stand under the winner's name.
_WON = {
    "dry_deck": gettext_noop("with the richest stash when the deck ran dry"),
    "sudden_death": gettext_noop("in sudden death"),
    "ruling": gettext_noop("by the Marshal's ruling"),
}
_NOT_WON = {
    "wipeout": gettext_noop("Every player is out."),
    "dry_deck": gettext_noop("No card was left to break the tie."),
    "called_off": gettext_noop("The game was called off."),
}


def ending_caption(ending: str, points: int | None, edition: str) -> str:
    """Return the caption of a finished game's result. `points` are the winner's, or None if no player won."""
    if points is None:
        return say(edition, _NOT_WON.get(ending, ""))
    if ending == "bounties":
        return say_count(edition, "with {count} point in Bounties", "with {count} points in Bounties", points)
    return say(edition, _WON[ending])
