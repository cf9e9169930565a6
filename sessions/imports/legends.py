"""Giving an import's results to the campaign's legends, where they name only a player or only a legend."""

import datetime
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from uuid import UUID

from django.utils.translation import gettext as _

from campaign.models import Campaign
from characters.models import Character
from characters.selectors import likely_spans_of
from engine.core.moves import SitDown
from engine.core.names import name_key
from engine.core.refusals import Refusal
from sessions.imports.nights import Night, Rename, Result
from sessions.imports.unknown_names import renaming


@dataclass(frozen=True)
class PlayedFrom:
    """The question of when a player began to play a legend. With no `answer`, it played none of these nights."""

    character: Character
    # The nights that name its player with no legend or card, up to its retirement. The earliest is first.
    dates: Sequence[datetime.date]
    answer: datetime.date | None

    @property
    def id(self) -> str:
        return f"legend_{self.character.pk.hex}"

    def answered(self, typed: str | None) -> "PlayedFrom":
        """Return the question with a form's answer, which is one of its dates or "never". Any other is ignored."""
        choices = {"never": None} | {date.isoformat(): date for date in self.dates}
        return replace(self, answer=choices.get(typed or "", self.answer))


def ask_about_legends(campaign: Campaign, nights: Sequence[Night], same_as: Mapping[str, str]) -> list[PlayedFrom]:
    """Return a question for each legend that may have played these nights, with its most likely answer."""
    rename = renaming(same_as)
    unsaid: dict[str, set[datetime.date]] = defaultdict(set)
    wins: dict[str, list[datetime.date]] = defaultdict(list)
    for night in nights:
        if isinstance(night, Result):
            for key in {name_key(rename(seat.name)) for seat in night.players} - _with_card_or_legend(night, rename):
                unsaid[key].add(night.date)
            if isinstance(night.winner, SitDown):
                wins[name_key(rename(night.winner.name))].append(night.date)
    characters = [it for it in _legends_of(campaign) if it.player.name_key in unsaid]
    spans = likely_spans_of({it.player_id: wins[it.player.name_key] for it in characters})
    questions = []
    known = (it for it in characters if it.pk in spans)
    for it in sorted(known, key=lambda it: (it.player.sort_key, spans[it.pk].last)):
        if dates := sorted(date for date in unsaid[it.player.name_key] if date <= spans[it.pk].last):
            questions.append(PlayedFrom(it, dates, next(filter(spans[it.pk].holds, dates), None)))
    return questions


def with_answers(
    campaign: Campaign, questions: Sequence[PlayedFrom], answers: Mapping[UUID, datetime.date]
) -> list[PlayedFrom]:
    """Return the questions with these answers alone, given by character id. Refuse an id from elsewhere."""
    if unknown := answers.keys() - {it.pk for it in _legends_of(campaign)}:
        raise Refusal("unknown_legend", _("This campaign has no legend with the id {id}.").format(id=min(unknown)))
    return [replace(it, answer=answers.get(it.character.pk)) for it in questions]


def seat_legends(nights: Sequence[Night], same_as: Mapping[str, str], questions: Sequence[PlayedFrom]) -> list[Night]:
    """Return the nights with each player's legend in their seat. Of two that could have played, the earlier did."""
    rename = renaming(same_as)
    played = {
        (it.character.player.name_key, date): it.character.name
        for it in reversed(questions)
        for date in it.dates
        if it.answer and it.answer <= date
    }

    def seated(night: Result) -> Result:
        # Another game of the same day may be the one that names no legend or card.
        said = _with_card_or_legend(night, rename)

        def with_legend(seat: SitDown) -> SitDown:
            key = name_key(rename(seat.name))
            return seat if key in said else seat.model_copy(update={"legend": played.get((key, night.date))})

        return night.with_each_player(with_legend)

    return [seated(it) if played and isinstance(it, Result) else it for it in nights]


def players_for_legends(campaign: Campaign, nights: Sequence[Night], same_as: Mapping[str, str]) -> list[Night]:
    """Return the nights with a player and their legend, where a spreadsheet's winner or loser is a legend's name."""
    legends = _legends_of(campaign)
    listed = (seat.name for night in nights if isinstance(night, Result) for seat in night.seats)
    people = {*campaign.players.values_list("name_key", flat=True), *map(name_key, (*listed, *same_as))}

    def read(night: Result) -> Result:
        there = {name_key(seat.name) for seat in night.seats}

        def meant(seat: SitDown) -> SitDown:
            if name_key(seat.name) in people or seat.face or seat.legend:
                return seat
            named = [it for it in legends if it.answers_to(seat.name)]
            named = [it for it in named if it.player.name_key in there] or named
            return SitDown(name=named[0].player.name, legend=named[0].name) if len(named) == 1 else seat

        return night.with_each_player(meant)

    return [read(it) if legends and isinstance(it, Result) and it.cells else it for it in nights]


def _legends_of(campaign: Campaign) -> list[Character]:
    return list(Character.objects.filter(player__campaign=campaign).select_related("player"))


def _with_card_or_legend(night: Result, rename: Rename) -> set[str]:
    """Return the keys of the players for whom the night says what they sat with."""
    return {name_key(rename(seat.name)) for seat in night.players if seat.face or seat.legend}
