from typing import Any

from django import forms

from campaign.pages.tools import OnceForm
from characters.forms import IdentityForm
from engine.advancement import STARTING_POINTS
from engine.cards import Pile, Suit
from engine.powers import Power, power_of
from engine.ruleset import Ruleset
from engine.words import say


class CreateForm(OnceForm, IdentityForm):
    """Its answers are the keyword arguments of create_character."""

    def __init__(self, rules: Ruleset, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.rules = rules
        splits = [
            (points, say(rules.edition, "{c} Carogna, {v} Vendetta", c=points, v=STARTING_POINTS - points))
            for points in range(STARTING_POINTS, -1, -1)
        ]
        self.fields["carogna"] = forms.TypedChoiceField(
            label=f"{STARTING_POINTS} points to split", choices=splits, coerce=int, widget=forms.RadioSelect
        )

    def factions(self) -> list[tuple[Suit, Power]]:
        return [(suit, power_of(suit, self.rules)) for suit in Suit]

    @property
    def answers(self) -> dict[str, Any]:
        return super().answers | {"vendetta": STARTING_POINTS - self.cleaned_data["carogna"]}


class StatForm(OnceForm):
    stat = forms.TypedChoiceField(choices=[(stat.value, stat.value) for stat in Pile], coerce=Pile)
