"""A form for each way to correct a legend, and one that removes a player. The pages and the admin share them."""

from copy import copy
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.models import Campaign, Player, User
from characters.access import keeps_sheet_of, speaks_for
from characters.forms import IdentityForm, MatchForm
from characters.models import Character, Entry, Kind
from characters.selectors import sheet_of
from characters.services import match_paper
from engine.advancement import Paper
from engine.advancement.lines import date_in_figures
from engine.core.cards import Pile
from engine.text.words import pile_name
from sessions.services.corrections.dry_run import Consequences, rehearse, rehearse_merge
from sessions.services.corrections.roster.edit_legend import edit_legend, spent_advances, take_back_advance
from sessions.services.corrections.roster.merge_legends import merge_legends
from sessions.services.corrections.roster.remove_player import remove_player


class FixForm(forms.Form):
    """A correction, which is previewed and then applied. `trouble` says what is wrong, in the table's words."""

    campaign: Campaign
    trouble: Any

    def apply(self, actor: User) -> object:
        """Apply a valid form."""
        raise NotImplementedError

    def preview(self, actor: User) -> Consequences[object]:
        return rehearse(self.campaign, lambda: self.apply(actor))

    def effect(self) -> str:
        """Return what a valid form will do, beyond what its preview lists."""
        return ""


class LegendForm(FixForm):
    """A correction to one legend. `what` names it in a page's address."""

    what: str

    def __init__(self, character: Character, **options: Any) -> None:
        super().__init__(label_suffix="", **options)
        self.character, self.campaign = character, character.player.campaign

    def is_offered_to(self, user: User) -> bool:
        return speaks_for(user, self.character.player)

    def apply(self, actor: User) -> object:
        return edit_legend(actor, self._copy(), **self.cleaned_data)

    def _copy(self) -> Character:
        """Return a copy for a service to change, since a preview's changes must not show on the page."""
        return copy(self.character)


class NameAndFactionForm(LegendForm, IdentityForm):
    what, trouble = "name", gettext_lazy("The name or the faction is wrong")

    def __init__(self, character: Character, **options: Any) -> None:
        super().__init__(character, **options)
        self.initial = {"name": character.name, "suit": sheet_of(character).suit}

    def effect(self) -> str:
        return _("Past nights stay as they were played, and none is flagged for this.")


class PaperDateForm(LegendForm):
    what, trouble = "date", gettext_lazy("The paper sheet has the wrong date")

    paper_date = forms.DateField(
        label=gettext_lazy("As it stood on"),
        help_text=gettext_lazy("Nights from this date on add to the sheet. Earlier ones are already in it."),
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        input_formats=["%Y-%m-%d"],
    )

    def __init__(self, character: Character, **options: Any) -> None:
        super().__init__(character, **options)
        self.initial = {"paper_date": character.ledger.filter(kind=Kind.OPENED).values_list("date", flat=True).first()}

    def is_offered_to(self, user: User) -> bool:
        return bool(self.initial["paper_date"]) and super().is_offered_to(user)

    def effect(self) -> str:
        date = date_in_figures(self.cleaned_data["paper_date"])
        return _("Nights from {date} on will add to the paper sheet.").format(date=date)


class _AdvanceField(forms.ModelChoiceField):  # type: ignore[type-arg]
    edition = "grim"

    def label_from_instance(self, obj: Entry) -> str:
        stat = pile_name(Pile(obj.details["stat"]), self.edition)
        return " · ".join(filter(None, (f"{stat} +1", date_in_figures(obj.date), obj.title)))


class AdvanceForm(LegendForm):
    what, trouble = "advance", gettext_lazy("An advance was spent by mistake")

    advance = _AdvanceField(None, label=gettext_lazy("Which one?"), empty_label=None)
    then = forms.ChoiceField(
        label=gettext_lazy("What should happen to it?"),
        choices=[
            ("move", gettext_lazy("It goes to the other stat")),
            ("owe", gettext_lazy("Take it back, to spend later")),
        ],
        initial="move",
        widget=forms.RadioSelect,
    )

    def __init__(self, character: Character, **options: Any) -> None:
        super().__init__(character, **options)
        field: Any = self.fields["advance"]
        field.queryset, field.edition = spent_advances(character), self.campaign.edition

    def is_offered_to(self, user: User) -> bool:
        return spent_advances(self.character).exists() and keeps_sheet_of(user, self.character.player)

    def apply(self, actor: User) -> object:
        advance = self.cleaned_data["advance"]
        other = next(stat for stat in Pile if stat != advance.details["stat"])
        stat = other if self.cleaned_data["then"] == "move" else None
        return take_back_advance(actor, self._copy(), advance, stat=stat)


class TwiceForm(LegendForm):
    what, trouble = "twice", gettext_lazy("This legend is here twice")

    duplicate = forms.ModelChoiceField(None, label=gettext_lazy("The entry to merge into it"), empty_label=None)  # type: ignore[var-annotated]

    def __init__(self, character: Character, **options: Any) -> None:
        super().__init__(character, **options)
        field: Any = self.fields["duplicate"]
        field.queryset = self.others = character.player.characters.exclude(pk=character.pk)

    def is_offered_to(self, user: User) -> bool:
        return self.others.exists() and super().is_offered_to(user)

    def apply(self, actor: User) -> object:
        return merge_legends(actor, self._copy(), self.cleaned_data["duplicate"])

    def preview(self, actor: User) -> Consequences[object]:
        return rehearse_merge(self.campaign, lambda: self.apply(actor))

    def effect(self) -> str:
        message = _("All that {duplicate} has done becomes part of {kept}. This cannot be undone.")
        return message.format(kept=self.character, **self.cleaned_data)


class MatchPaperForm(LegendForm, MatchForm):
    """For the admin. The site has a page of its own, which shows the difference beside the fields."""

    what, trouble = "match", gettext_lazy("Match the paper")

    def __init__(self, character: Character, **options: Any) -> None:
        super().__init__(character, edition=character.player.campaign.edition, sheet=sheet_of(character), **options)

    def apply(self, actor: User) -> object:
        return match_paper(actor, self._copy(), Paper(**self.cleaned_data))

    def effect(self) -> str:
        return _("The ledger gets one line. Earlier nights stay as they are, and owe nothing more.")


class RemovePlayerForm(FixForm):
    def __init__(self, player: Player, **options: Any) -> None:
        super().__init__(**options)
        self.player, self.campaign = player, player.campaign
        self.trouble = _("Remove {name}?").format(name=player)

    def apply(self, actor: User) -> None:
        remove_player(actor, self.player)

    def effect(self) -> str:
        return _("{player} has no game and no legend, so only the name goes.").format(player=self.player)


LEGEND_FORMS: dict[str, type[LegendForm]] = {
    form.what: form for form in (NameAndFactionForm, AdvanceForm, PaperDateForm, TwiceForm)
}
