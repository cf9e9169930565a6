"""The character forms that only the pages use."""

from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from campaign.models import Campaign, User
from characters.access import keeps_sheet_of
from characters.forms import IdentityForm, PaperForm
from characters.models import Entry, Kind
from characters.portraits import MAX_MEGABYTES
from engine.advancement import STARTING_POINTS
from engine.core.cards import Pile, Suit
from engine.core.ruleset import Ruleset
from engine.rules.help.powers import Power, power_of
from engine.text.words import say


class CreateForm(IdentityForm):
    """A character earned by a win, with a choice of how to split the starting points."""

    def __init__(self, rules: Ruleset, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.rules = rules
        split = gettext_noop("{carogna} Carogna, {vendetta} Vendetta")
        splits = [
            (points, say(rules.edition, split, carogna=points, vendetta=STARTING_POINTS - points))
            for points in range(STARTING_POINTS, -1, -1)
        ]
        self.fields["carogna"] = forms.TypedChoiceField(
            label=_("{points} points to split").format(points=STARTING_POINTS),
            choices=splits,
            coerce=int,
            widget=forms.RadioSelect,
        )

    def factions(self) -> list[tuple[Suit, Power]]:
        return [(suit, power_of(suit, self.rules)) for suit in Suit]

    @property
    def answers(self) -> dict[str, Any]:
        """The keyword arguments of create_character."""
        return self.cleaned_data | {"vendetta": STARTING_POINTS - self.cleaned_data["carogna"]}


class StatForm(forms.Form):
    stat = forms.TypedChoiceField(choices=[(stat.value, stat.value) for stat in Pile], coerce=Pile)


class PaperPageForm(PaperForm):
    """A paper sheet and whose it is. The cleaned data are the arguments of bring_in_from_paper."""

    def __init__(self, campaign: Campaign, user: User, **kwargs: Any) -> None:
        super().__init__(edition=campaign.edition, **kwargs)
        allowed = [player.pk for player in campaign.players.all() if keeps_sheet_of(user, player)]
        self.fields["player"] = forms.ModelChoiceField(
            campaign.players.filter(pk__in=allowed),
            label=_("Player"),
            help_text=_(
                "Yourself, or a player whose game you have logged; for an owner, anyone. Add names under People."
            ),
        )
        self.order_fields(["player", "name", "suit", "date"])
        if not Entry.objects.filter(player__in=allowed, kind=Kind.PLAYED).exists():
            del self.fields["take_nights"], self.fields["played_from"]


class StoryForm(forms.Form):
    story = forms.CharField(
        label=_("Story"),
        required=False,
        widget=forms.Textarea(attrs={"rows": 12}),
        help_text=_("An empty line starts a new paragraph."),
    )


class PortraitForm(forms.Form):
    photo = forms.FileField(
        label=_("Photo"),
        # Naming the types makes an iPhone convert its HEIC photos as it sends them.
        widget=forms.FileInput(attrs={"accept": "image/jpeg,image/png,image/webp"}),
        help_text=format_lazy(
            _(
                "A JPEG, PNG or WebP of up to {megabytes} MB. It is cropped to the frame, "
                "and where and when it was taken is not kept."
            ),
            megabytes=MAX_MEGABYTES,
        ),
    )
