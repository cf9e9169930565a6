"""The form that starts a session. It carries the lineup in hidden fields, and each button asks for one change."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy

from campaign.forms import NamesField
from campaign.models import Way
from engine.core.moves import MAX_TITLE, Keep, Move
from engine.core.names import clean_name
from engine.core.refusals import Refusal
from sessions.drawing.lineup import changed, check_seats, check_start, with_seats
from sessions.models import Deck
from sessions.selectors.lineup import Lineup

# The field `deck` picks the way. It has the two kinds of deck, and keeping score with a real one.
WAYS = {"score": Way.SCORE, Deck.PHYSICAL.value: Way.CARDS, Deck.APP.value: Way.APP}


class NewSessionForm(forms.Form):
    title = forms.CharField(label=gettext_lazy("Title (optional)"), required=False, max_length=MAX_TITLE)
    date = forms.DateField(
        label=gettext_lazy("Date"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"), input_formats=["%Y-%m-%d"]
    )
    deck = forms.ChoiceField(choices=[(value, way.label) for value, way in WAYS.items()], required=False)
    marshal = forms.CharField(required=False)
    seats = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    names = NamesField(required=False)
    change = forms.CharField(required=False)

    def __init__(self, lineup: Lineup, **kwargs: Any) -> None:
        """Take the proposed lineup, or for a bound form an empty one, which validation fills."""
        super().__init__(**kwargs)
        self.lineup = lineup
        self.unseated_names = ""

    @property
    def starts(self) -> bool:
        """Whether to start the game. Names left in the box are seated first, so the page can say what to deal them."""
        return not (self.data.get("change") or self.data.get("names", "").strip())

    @property
    def way(self) -> Way:
        return WAYS.get(self["deck"].value(), Way.CARDS)

    @property
    def app_deals(self) -> bool:
        return self.way is Way.APP

    @property
    def moves(self) -> list[Move]:
        """The moves with which the game starts."""
        return [*self.lineup.moves, *([Keep(what="score")] if self.way is Way.SCORE else [])]

    @property
    def outlaws(self) -> dict[str, str]:
        """What was typed as the outlaw's name, for each player who has one and is seated with no legend."""
        typed = {name: self.data.get(f"outlaw:{name}", "").strip() for name, pick in self.lineup.seats.items() if pick}
        return {name: outlaw for name, outlaw in typed.items() if outlaw}

    def clean(self) -> None:
        self.unseated_names = self.data.get("names", "")
        self.lineup = replace(self.lineup, needs_faces=self.way is not Way.SCORE)
        try:
            self._read_lineup()
            self._change_lineup()
            for outlaw in self.outlaws.values():
                clean_name(outlaw)
            if self.starts:
                check_start(self.lineup, logs_cards=self.way is Way.CARDS)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None
        finally:
            if self.way is Way.CARDS:
                self.lineup = self.lineup.leaving_nothing_to_chance()

    def _read_lineup(self) -> None:
        seats = self.cleaned_data["seats"] or ()
        self.lineup = with_seats(self.lineup.marshalled_by(self.cleaned_data.get("marshal", "")), seats)
        check_seats(self.lineup, seats)

    def _change_lineup(self) -> None:
        if after := changed(self.lineup, self.cleaned_data.get("change", "")):
            self.lineup = after
        elif "names" in self.cleaned_data:
            for name in self.cleaned_data["names"]:
                self.lineup = self.lineup.seating(name)
            self.unseated_names = ""
