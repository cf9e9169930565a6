"""The short form for a night that nobody logged."""

import datetime
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext
from django_stubs_ext import StrOrPromise

from campaign.models import Campaign
from characters.models import Character
from engine.core.cards import FACE_CARDS, Card
from engine.core.moves import MAX_NOTE, MAX_TITLE, Note, SitDown
from engine.core.names import MAX_NAME, clean_name, name_key
from engine.core.refusals import Refusal
from engine.rules.seating import MAX_PLAYERS
from sessions.imports.file_forms import ImportForm
from sessions.imports.nights import Reading, Result, Winner
from sessions.imports.questions import Answers
from sessions.models import Session
from sessions.selectors.lineup import Lineup

SEATS = range(1, MAX_PLAYERS + 1)
_SHOWN_AT_FIRST = 4
_FACE_CARDS = {card.code: card for card in FACE_CARDS}


class NameField(forms.CharField):
    """An optional name, with the campaign's players as suggestions."""

    def __init__(self, label: StrOrPromise) -> None:
        attrs = {"list": "players", "autocomplete": "off"}
        super().__init__(label=label, required=False, max_length=MAX_NAME, widget=forms.TextInput(attrs))

    def clean(self, value: Any) -> str:
        text = super().clean(value)
        try:
            return clean_name(text) if text else ""
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None


class NightForm(ImportForm):
    """One night's result. With `after`, it starts with the players of that session."""

    date = forms.DateField(label=gettext_lazy("Date"), widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"))
    title = forms.CharField(label=gettext_lazy("Title"), required=False, max_length=MAX_TITLE)
    marshal = NameField(gettext_lazy("Marshal"))
    note = forms.CharField(
        label=gettext_lazy("What happened (optional)"),
        required=False,
        max_length=MAX_NOTE,
        widget=forms.Textarea({"rows": 4}),
        help_text=gettext_lazy("This goes into the chronicle."),
    )
    winner = forms.ChoiceField(
        choices=[(it, it) for it in (*map(str, SEATS), "marshal", "nobody")],
        error_messages={"required": gettext_lazy("Say who won, or that nobody did.")},
    )

    def __init__(self, data: QueryDict | None, campaign: Campaign, after: Session | None = None) -> None:
        super().__init__(data, initial=_initial_after(after) if after else None, label_suffix="")
        characters = (
            Character.objects.filter(player__campaign=campaign).select_related("player").order_by("sort_key", "player")
        )
        self.legends = {str(character.pk): character for character in characters}
        choices: list[tuple[str, Any]] = [("", pgettext("what a player sat with", "Unknown"))]
        if self.legends:
            choices.append((_("Legends"), [(pk, f"{it.name} ({it.player})") for pk, it in self.legends.items()]))
        choices.append((_("Face cards"), [(code, str(card)) for code, card in _FACE_CARDS.items()]))
        for seat in SEATS:
            self.fields[f"name_{seat}"] = NameField(_("Player {number}").format(number=seat))
            self.fields[f"with_{seat}"] = forms.ChoiceField(label=_("Sat with"), choices=choices, required=False)
            self.fields[f"out_{seat}"] = forms.BooleanField(required=False)

    @property
    def rows(self) -> list[dict[str, Any]]:
        return [{"seat": str(seat)} | {it: self[f"{it}_{seat}"] for it in ("name", "with", "out")} for seat in SEATS]

    @property
    def crowded(self) -> bool:
        """Whether any seat that is collapsed at first has a name or an error to show."""
        return any(row["name"].value() or row["name"].errors for row in self.rows[_SHOWN_AT_FIRST:])

    @property
    def content(self) -> object:
        return self.cleaned_data

    def clean_note(self) -> Note | None:
        try:
            return Note(text=self.cleaned_data["note"]) if self.cleaned_data["note"] else None
        except ValueError:
            raise forms.ValidationError(_("A note cannot hold control characters.")) from None

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        for seat in SEATS:
            name, legend = data.get(f"name_{seat}"), self.legends.get(data.get(f"with_{seat}", ""))
            if legend and name == "":
                data[f"name_{seat}"] = legend.player.name
            elif legend and name and name_key(name) != legend.player.name_key:
                message = _("{legend} is {owner}'s legend, not {name}'s.")
                self.add_error(f"name_{seat}", message.format(legend=legend, owner=legend.player, name=name))
            elif name == "" and (data.get(f"with_{seat}") or data[f"out_{seat}"] or data.get("winner") == str(seat)):
                self.add_error(f"name_{seat}", _("Say who sat here."))
        if not self.errors and not any(data[f"name_{seat}"] for seat in SEATS):
            self.add_error("name_1", _("Name at least one player."))
        return data

    def read(self, answers: Answers) -> Reading:
        data = self.cleaned_data
        seats = {str(seat): self._seat(seat) for seat in SEATS if data[f"name_{seat}"]}
        out = [move for seat, move in seats.items() if data[f"out_{seat}"]]
        winner: Winner = seats.get(data["winner"], data["winner"])
        seated = list(seats.values())
        return Reading([Result("", data["date"], seated, winner, out, data["marshal"], data["title"], data["note"])])

    def fill_in(self, lineup: Lineup, date: datetime.date) -> None:
        """Start the form with tonight's Marshal and players, each with their legend or face card."""
        legends = {(it.player.name, it.name): pk for pk, it in self.legends.items()}
        self.initial = {"date": date, "marshal": lineup.marshal}
        for seat, (name, pick) in enumerate(lineup.seats.items(), 1):
            played = pick.code if isinstance(pick, Card) else legends.get((name, lineup.legends.get(name, "")))
            self.initial |= {f"name_{seat}": name, f"with_{seat}": played}

    def _seat(self, seat: int) -> SitDown:
        name, played = self.cleaned_data[f"name_{seat}"], self.cleaned_data[f"with_{seat}"]
        legend = self.legends.get(played)
        return SitDown(name=name, face=_FACE_CARDS.get(played), legend=legend.name if legend else None)


def _initial_after(session: Session) -> dict[str, Any]:
    """Return initial values for the next night: the winner is Marshal, and the old Marshal takes their seat."""
    next_marshal = session.next_marshal
    initial: dict[str, Any] = {"date": session.date, "marshal": next_marshal.name if next_marshal else ""}
    for number, seat in enumerate(session.seats.select_related("player"), 1):
        if seat.player != next_marshal:
            initial |= {f"name_{number}": seat.player.name, f"with_{number}": seat.character_id}
        elif session.marshal:
            initial[f"name_{number}"] = session.marshal.name
    return initial
