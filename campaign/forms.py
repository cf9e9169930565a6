"""Campaign forms for the pages and the admin. They parse what was typed, and the services validate it."""

from typing import Any

from django import forms
from django.contrib.admin.widgets import AdminRadioSelect, AdminTextInputWidget
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from campaign.models import Campaign, Player, User, language_choices
from campaign.rule_words import Explained, choices_in
from engine.core.names import name_key, split_names
from engine.core.ruleset import EDITIONS, HOUSE_RULES

MAX_NAMES_AT_ONCE = 100


class NamesField(forms.Field):
    """A list of names, one to a line or separated by commas."""

    widget = forms.Textarea(attrs={"rows": 5})

    def __init__(self, *, required: bool = True, label: StrOrPromise | None = None) -> None:
        help_text = gettext_lazy("One name a line, or parted by commas. Players need no account.")
        super().__init__(required=required, label=label or gettext_lazy("Names"), help_text=help_text)

    def to_python(self, value: Any) -> list[str]:
        return split_names(value or "")

    def validate(self, value: list[str]) -> None:
        super().validate(value)
        if len(value) > MAX_NAMES_AT_ONCE:
            raise forms.ValidationError(_("Add at most {limit} names at once.").format(limit=MAX_NAMES_AT_ONCE))


def _choice(words: Explained, values: tuple[str, ...]) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=words.title,
        choices=[(value, words.values[value]) for value in values],
        initial=values[0],
        widget=AdminRadioSelect(attrs={"class": "radiolist"}),
    )


class CampaignForm(forms.Form):
    """A campaign's settings. The cleaned data are the keyword arguments of change_campaign."""

    name = forms.CharField(label=gettext_lazy("Name"), widget=AdminTextInputWidget)
    # Negative, so that a request which omits the checkbox leaves the odds on.
    no_odds = forms.BooleanField(
        label=gettext_lazy("Switch the odds off"),
        required=False,
        help_text=gettext_lazy(
            "They give the chances of a hand or a stash, behind a tap. This applies to games under way too."
        ),
    )
    language = forms.TypedChoiceField(
        label=gettext_lazy("Language of notices"),
        choices=language_choices,
        initial=get_language,
        required=False,
        empty_value=None,
        help_text=gettext_lazy("For Discord and other webhooks. Each device reads the pages in its own language."),
    )

    fieldsets = (
        (gettext_lazy("Name and edition"), {"fields": ["name", "edition"]}),
        (
            gettext_lazy("House rules"),
            {
                "fields": list(HOUSE_RULES),
                "description": gettext_lazy(
                    "The first choice of each is the usual one. A session keeps the rules that it started with."
                ),
            },
        ),
        (gettext_lazy("Odds"), {"fields": ["no_odds"]}),
        (gettext_lazy("Language"), {"fields": ["language"]}),
    )

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        words = choices_in(self.initial.get("edition", EDITIONS[0]))
        for name, values in {"edition": EDITIONS, **HOUSE_RULES}.items():
            self.fields[name] = _choice(words[name], values)

    @staticmethod
    def initial_for(campaign: Campaign) -> dict[str, Any]:
        chosen = {"name": campaign.name, "edition": campaign.edition, "no_odds": not campaign.show_odds}
        return {**chosen, "language": campaign.spoken_language, **campaign.house_rules}

    def house_rule_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in HOUSE_RULES]

    def departs_from_usual_rules(self) -> bool:
        return any(self[name].value() != values[0] for name, values in HOUSE_RULES.items())

    def clean(self) -> dict[str, Any]:
        house_rules = {name: self.cleaned_data.pop(name) for name in HOUSE_RULES if name in self.cleaned_data}
        show_odds = not self.cleaned_data.pop("no_odds")
        return self.cleaned_data | {"house_rules": house_rules, "show_odds": show_odds}


class NewCampaignForm(CampaignForm):
    """A new campaign. The cleaned data are the keyword arguments of create_campaign."""

    players = NamesField(required=False, label=gettext_lazy("Players"))

    fieldsets = (
        (gettext_lazy("The campaign"), {"fields": ["name", "players", "edition"]}),
        *CampaignForm.fieldsets[1:],
    )

    def clean_language(self) -> str:
        return str(self.cleaned_data["language"] or get_language())


class DeleteCampaignForm(forms.Form):
    """Confirms a deletion by asking for the campaign's name."""

    name = forms.CharField(
        label=gettext_lazy("Type the campaign's name"), widget=forms.TextInput(attrs={"autocomplete": "off"})
    )

    def __init__(self, campaign: Campaign, **options: Any) -> None:
        super().__init__(**options)
        self.campaign = campaign

    def clean_name(self) -> str:
        typed = " ".join(self.cleaned_data["name"].split())
        if name_key(typed) != name_key(self.campaign.name):
            raise forms.ValidationError(
                _("That is not “{name}”, so nothing was deleted.").format(name=self.campaign.name)
            )
        return typed


class NewPlayersForm(forms.Form):
    campaign = forms.ModelChoiceField(Campaign.objects.all(), label=gettext_lazy("Campaign"))
    names = NamesField()


class PlayerForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name"), widget=AdminTextInputWidget)
    user = forms.ModelChoiceField(
        User.objects.none(),
        label=gettext_lazy("Account"),
        required=False,
        empty_label=gettext_lazy("No account"),
        help_text=gettext_lazy("The member of the campaign who plays under this name."),
    )

    def __init__(self, player: Player, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        members = User.objects.filter(memberships__campaign=player.campaign_id)
        self.fields["user"].queryset = members  # type: ignore[attr-defined]


class MemberForm(forms.Form):
    is_owner = forms.BooleanField(
        label=gettext_lazy("Owner"),
        required=False,
        help_text=gettext_lazy("An owner may set the rules, add and remove members, and correct any session or sheet."),
    )


class NewMemberForm(MemberForm):
    campaign = forms.ModelChoiceField(Campaign.objects.all(), label=gettext_lazy("Campaign"))
    user = forms.ModelChoiceField(
        User.objects.filter(is_active=True, is_guest=False),
        label=gettext_lazy("Account"),
        help_text=gettext_lazy("If they have none yet, add it under Users first."),
    )

    field_order = ("campaign", "user", "is_owner")
