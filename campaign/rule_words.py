"""The editions and house rules, explained for someone who is choosing between them."""

from typing import NamedTuple

from engine.core.language import gettext_noop as _
from engine.core.ruleset import Ruleset
from engine.text.words import say


class Explained(NamedTuple):
    """A rule's title, and a sentence for each of its values. They are in English until `in_edition` is called."""

    title: str
    values: dict[str, str]

    def in_edition(self, edition: str) -> "Explained":
        """Return it in the reader's language and the edition's words."""
        values = {value: say(edition, text) for value, text in self.values.items()}
        return Explained(say(edition, self.title), values)


EDITION = Explained(
    _("Edition"),
    {
        "grim": _("Grim Fronteira: the full game, with Carogna, Vendetta and Bounties."),
        "weird": _("Weird: the starter rules, with Scum, Vengeance and Rewards."),
    },
)

HOUSE_RULE_WORDS = {
    "bounty_ace": Explained(
        _("An Ace as a Bounty"),
        {
            "11": _("It is worth 11 points."),
            "1": _("It is worth 1 point."),
            "either": _(
                "One Ace is worth 11 while that keeps the stash at 21 or under; any other is worth 1. "
                "Paid for healing, an Ace is always 11."
            ),
        },
    ),
    "duel_wound": Explained(
        _("Losing a duel"),
        {
            "loser": _("The loser always takes a Wound."),
            "bust": _("The loser is wounded only when they went over 21."),
        },
    ),
    "paisa": Explained(
        _("The Paisà's power"),
        {
            "printed": _("As your edition prints it: in Grim, three Carogna rob a rival of a Bounty."),
            "original": _(
                "As in the Italian original: in Grim too, three Vendetta draw a Bounty from the deck, "
                "and robbing comes with the Rot."
            ),
        },
    ),
    "scar_wound": Explained(
        _("A fresh scar"),
        {
            "off": _("The character begins their next game with just 1 Carogna and 1 Vendetta."),
            "on": _("They begin it with a Wound as well."),
        },
    ),
    "cards": Explained(
        _("Keeping track of cards"),
        {
            "tracked": _("Fronteira counts the deck, and refuses a card that it knows to be somewhere else."),
            "loose": _(
                "You shuffle your own deck whenever you like: such a card only gets a warning, "
                "and the Marshal says when the deck has run dry."
            ),
        },
    ),
}


def choices_in(edition: str) -> dict[str, Explained]:
    """Return the words for the choice of edition and for each house rule, ready for the reader."""
    # Each edition is described in its own terms, so those are not swapped.
    house_rules = {name: words.in_edition(edition) for name, words in HOUSE_RULE_WORDS.items()}
    return {"edition": EDITION.in_edition("grim")} | house_rules


def explained(rules: Ruleset) -> list[tuple[str, str]]:
    """Return the title of the edition and of each house rule, with the sentence for its chosen value."""
    return [(words.title, words.values[getattr(rules, name)]) for name, words in choices_in(rules.edition).items()]
