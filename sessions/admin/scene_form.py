"""One whole scene as a form, with a row for each player and for each card spent."""

import re
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from django import forms
from django.contrib.admin.widgets import AdminRadioSelect, AdminTextInputWidget
from django.forms.boundfield import BoundField
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise
from pydantic import Field, TypeAdapter, ValidationError

from engine.core.cards import Card, Pile
from engine.core.moves import MAX_TITLE, Title
from engine.core.refusals import Refusal
from engine.legal.prompts import prompt
from engine.play.whole_scene import Choice, ChoiceMissing, SceneBounty, SceneHand, SpentCard, WholeScene
from engine.text.words import pile_name, say
from engine.visibility.viewer import moves_for
from sessions.admin.board import Board
from sessions.admin.forms import SessionForm

SPENT_ROWS = 12
SPENT_ROWS_OPEN = 2
MAX_CARDS_TEXT = 100


@dataclass(frozen=True)
class Answer:
    """An answer to a choice that the rules asked for. It carries its wording, so that the form can show it again."""

    question: str
    label: str
    move: Annotated[Choice, Field(discriminator="type")]

    @property
    def value(self) -> str:
        return _ANSWER.dump_json(self).decode()


_ANSWER: TypeAdapter[Answer] = TypeAdapter(Answer)
_TITLE: TypeAdapter[str] = TypeAdapter(Title)


class AnswersField(forms.Field):
    widget = forms.CheckboxSelectMultiple

    def to_python(self, value: Any) -> list[Answer]:
        try:
            return [_ANSWER.validate_json(one) for one in value or ()]
        except ValidationError:
            raise forms.ValidationError(
                _("An answer could not be read. Send the scene again to be asked anew.")
            ) from None


class CardsField(forms.CharField):
    """Cards separated by spaces or commas, cleaned to a tuple."""

    def __init__(self, label: StrOrPromise, *, help_text: StrOrPromise = "") -> None:
        attrs = {"class": "cards", "autocomplete": "off", "spellcheck": "false", "aria-label": label}
        super().__init__(
            label=label, help_text=help_text, required=False, max_length=MAX_CARDS_TEXT, widget=forms.TextInput(attrs)
        )

    def clean(self, value: Any) -> Any:
        try:
            return tuple(map(Card.parse, re.findall(r"[^\s,]+", super().clean(value))))
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None


class CardField(CardsField):
    def clean(self, value: Any) -> Any:
        cards = super().clean(value)
        if len(cards) > 1:
            raise forms.ValidationError(_("Only one card goes here."))
        return cards[0] if cards else None


class SpentCardField(CardField):
    """A card, or just its effect as a number."""

    def clean(self, value: Any) -> Any:
        effect = re.fullmatch(r"\s*[-+−]([12])\s*", value or "")
        return int(effect[1]) if effect else super().clean(value)


class PlayerRow(NamedTuple):
    name: str
    hand: BoundField
    dealt: BoundField
    bounties: BoundField
    paid: BoundField


class SpentRow(NamedTuple):
    by: BoundField
    what: BoundField
    card: BoundField
    flipped: BoundField


def _order_field(label: str, initial: int) -> forms.IntegerField:
    widget = forms.NumberInput({"class": "order", "aria-label": label})
    return forms.IntegerField(label=label, initial=initial, required=False, widget=widget)


def _select(label: str, choices: list[tuple[str, str]]) -> forms.ChoiceField:
    widget = forms.Select({"aria-label": label})
    return forms.ChoiceField(label=label, choices=[("", "—"), *choices], required=False, widget=widget)


class SceneForm(SessionForm):
    """A form whose cleaned data has the WholeScene under `scene`."""

    kind = forms.ChoiceField(
        label=gettext_lazy("Kind"),
        initial="test",
        widget=AdminRadioSelect(attrs={"class": "radiolist inline"}),  # English: CSS
    )
    blind = forms.BooleanField(required=False)
    title = forms.CharField(
        label=gettext_lazy("Title"), required=False, max_length=MAX_TITLE, widget=AdminTextInputWidget
    )
    difficulty = CardField(
        gettext_lazy("Difficulty card"), help_text=gettext_lazy("Such as 7H, 10S, Q or RJ. A duel has none.")
    )
    gamble = CardField(gettext_lazy("Gamble"))
    draws = CardsField(gettext_lazy("Further cards"))
    tossed = forms.BooleanField(label=gettext_lazy("Last one tossed"), required=False)
    # The answers from earlier submissions, and those to the question just asked.
    given = AnswersField(required=False)
    answers = AnswersField(required=False)

    def __init__(self, board: Board, **kwargs: Any) -> None:
        super().__init__(board, **kwargs)
        seats = board.table.seats
        # Someone put out since the page was opened keeps their row, so that what was typed there is not dropped.
        self.players = {
            number: seat.name
            for number, seat in enumerate(seats)
            if seat.status == "in" or f"hand_{number}" in self.data
        }
        self.may_flip = any(seat.marked_carogna or seat.marked_vendetta for seat in seats)
        self._set_up_scene_fields()
        self._add_players()
        self._add_spending()

    def _set_up_scene_fields(self) -> None:
        board = self.board
        guns = [
            (f"gun_{n}", _("{who} draws the Gun").format(who=name))
            for n, name in self.players.items()
            if board.table.seats[n].gun
        ]
        self.fields["kind"].choices = [("test", _("Test")), ("shootout", _("Shootout")), ("duel", _("Duel")), *guns]  # type: ignore[attr-defined]
        if board.table.scene and board.table.scene.kind not in ("test", "shootout"):
            self.fields["kind"].initial = "duel"
        self.fields["blind"].label = say(board.session.edition, "In the Blind")
        self.fields["draws"].help_text = say(board.session.edition, "Only in the Blind, in the order drawn.")
        cards = ["difficulty", "gamble", "draws", "tossed"]
        if not board.session.ruleset.grim:
            cards.remove("gamble")
            del self.fields["gamble"]
        self.fieldsets = (
            (_("The scene"), {"fields": ["kind", "blind", "title"]}),
            (_("The Marshal’s cards"), {"fields": cards}),
        )

    def _add_players(self) -> None:
        for place, (seat, name) in enumerate(self.players.items(), 1):
            self.fields[f"hand_{seat}"] = CardsField(_("{name}’s hand").format(name=name))
            self.fields[f"dealt_{seat}"] = _order_field(_("{name}’s place in the deal").format(name=name), place)
            self.fields[f"bounties_{seat}"] = CardsField(
                say(self.board.session.edition, "{name}’s Bounties", name=name)
            )
            self.fields[f"paid_{seat}"] = _order_field(_("{name}’s place in the paying").format(name=name), place)

    def _add_spending(self) -> None:
        edition, players = self.board.session.edition, [(str(seat), name) for seat, name in self.players.items()]
        uses = [("vendetta", pile_name(Pile.VENDETTA, edition))]
        uses += [(seat, say(edition, "Carogna on {name}", name=name)) for seat, name in players]
        for row in range(1, SPENT_ROWS + 1):
            self.fields[f"by_{row}"] = _select(_("Spent card {row}: who").format(row=row), players)
            self.fields[f"what_{row}"] = _select(_("Spent card {row}: as").format(row=row), uses)
            self.fields[f"card_{row}"] = SpentCardField(_("Spent card {row}: card").format(row=row))
            self.fields[f"flipped_{row}"] = forms.BooleanField(
                required=False,
                widget=forms.CheckboxInput({"aria-label": _("Spent card {row}: marked").format(row=row)}),
            )

    def player_rows(self) -> list[PlayerRow]:
        return [
            PlayerRow(name, *(self[f"{column}_{seat}"] for column in PlayerRow._fields[1:]))
            for seat, name in self.players.items()
        ]

    def spent_rows(self) -> tuple[list[SpentRow], list[SpentRow]]:
        """Return the rows of spent cards to show, and the unused ones to collapse."""
        rows = [SpentRow(*(self[f"{name}_{row}"] for name in SpentRow._fields)) for row in range(1, SPENT_ROWS + 1)]
        used = max((place for place, row in enumerate(rows, 1) if any(cell.value() for cell in row)), default=0)
        in_view = max(SPENT_ROWS_OPEN, used)
        return rows[:in_view], rows[in_view:]

    def given_answers(self) -> list[Answer]:
        data = self.cleaned_data if self.is_bound else {}
        return [*data.get("given", ()), *data.get("answers", ())]

    def clean_title(self) -> str:
        try:
            return _TITLE.validate_python(self.cleaned_data["title"])
        except ValidationError:
            raise forms.ValidationError(_("A title cannot hold control characters.")) from None

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        spent = tuple(filter(None, map(self._spent, range(1, SPENT_ROWS + 1))))
        if self.errors:
            return data
        kind, _mark, shooter = data["kind"].partition("_")
        dealt = [seat for seat in self._in_order("dealt") if data[f"hand_{seat}"]]
        if not dealt:
            raise forms.ValidationError(_("Fill in the hand of each player who was in the scene."))
        if shooter and int(shooter) not in dealt:
            raise forms.ValidationError({f"hand_{shooter}": _("Whoever draws the Gun needs a hand.")})
        dealt.sort(key=lambda seat: str(seat) != shooter)
        try:
            data["scene"] = WholeScene(
                kind=kind,
                title=data["title"],
                blind=data["blind"],
                difficulty=data["difficulty"],
                gamble=data.get("gamble"),
                draws=data["draws"],
                tossed=data["tossed"],
                hands=tuple(SceneHand(seat=seat, cards=data[f"hand_{seat}"]) for seat in dealt),
                spent=spent,
                choices=tuple(answer.move for answer in self.given_answers()),
                bounties=tuple(
                    SceneBounty(seat=seat, card=card)
                    for seat in self._in_order("paid")
                    for card in data[f"bounties_{seat}"]
                ),
            )
        except ValidationError:
            raise forms.ValidationError(_("This is more cards than one scene can hold.")) from None
        return data

    def _in_order(self, column: str) -> list[int]:
        return sorted(self.players, key=lambda seat: self.cleaned_data[f"{column}_{seat}"] or 0)

    def _spent(self, row: int) -> SpentCard | None:
        cells = {name: self.cleaned_data.get(name) for name in (f"by_{row}", f"what_{row}", f"card_{row}")}
        if not any(cells.values()):
            return None
        if not all(cells.values()):
            for name, value in cells.items():
                if not value and name not in self.errors:
                    self.add_error(name, _("Fill this in, or empty the row."))
            return None
        by, what, card = (self.cleaned_data[name] for name in cells)
        return SpentCard(
            seat=int(by),
            pile=Pile.VENDETTA if what == "vendetta" else Pile.CAROGNA,
            on=None if what == "vendetta" else int(what),
            card=card if isinstance(card, Card) else None,
            effect=None if isinstance(card, Card) else card,
            flipped=self.cleaned_data[f"flipped_{row}"],
        )

    def refused(self, refusal: Refusal) -> dict[str, Any]:
        if not isinstance(refusal, ChoiceMissing):
            return super().refused(refusal)
        asked = prompt(refusal.game)
        offers = moves_for(refusal.game, self.board.view.viewer)
        options = [Answer(asked.text, it.label, it.move) for it in offers if isinstance(it.move, Choice)]
        return {"asked": asked, "options": options}
