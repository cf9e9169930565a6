"""Word what has changed in the campaign while a night was away, and the choice that this leaves."""

import hashlib
from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.advancement.lines import traits_of
from engine.core.entries import Step
from engine.core.legend import Legend
from engine.log import Headers
from engine.text.narration import tell
from engine.text.words import in_edition
from sessions.packing.night import NightChoice, NightQuestion, SideBySide
from sessions.services.pocket.arrival import Arrival, ServersGame

MOST_TOLD = 30


def question_about(night: Arrival) -> NightQuestion | None:
    """Return what to ask before the night is stored, or None if nothing has changed that it would overwrite."""
    differences = [*_in_the_game(night), *_in_the_sheets(night)]
    if not differences:
        return None
    revision = night.servers and night.servers.visit.session.revision
    facts = repr((night.text, revision, night.changed_sheets, night.lost_players))
    return NightQuestion(
        differences=differences, choices=_choices(night), seen=hashlib.sha256(facts.encode()).hexdigest()
    )


def _choices(night: Arrival) -> list[NightChoice]:
    if night.game_changed:
        replaced = _("It takes the place of the campaign’s, which stays in the session’s list of changes.")
        return [
            NightChoice(side="pocket", label=_("Use the pocket’s game"), effect=replaced),
            NightChoice(
                side="campaign", label=_("Keep the campaign’s game"), effect=_("The pocket keeps its own log.")
            ),
        ]
    flagged = _("A seat that differs from its sheet is flagged. A player or a legend that is missing is added.")
    choices = [NightChoice(side="pocket", label=_("Send it as it was played"), effect=flagged)]
    if night.with_the_campaigns_sheets():
        same = _("The moves and the winner stay the same.")
        choices.append(NightChoice(side="campaign", label=_("Send it with the campaign’s sheets"), effect=same))
    return choices


def _in_the_game(night: Arrival) -> Iterator[SideBySide]:
    if night.servers is None or not night.game_changed:
        return
    theirs: ServersGame = night.servers
    ours, stored = _details(night.headers), _details(theirs.headers)
    if ours != stored:
        pocket, campaign = ([it for it in one if it not in other] for one, other in ((ours, stored), (stored, ours)))
        yield SideBySide(what=_("The night’s details"), pocket=pocket, campaign=campaign)
    kept, edition = night.alignment.kept, theirs.visit.session.edition
    if night.alignment.rest or kept < len(theirs.steps):
        yield SideBySide(
            what=_("After move {number}").format(number=kept) if kept else _("From the start"),
            pocket=_told(night.played.steps, kept, night.played.position.game.names, edition),
            campaign=_told(theirs.steps, kept, theirs.visit.position.game.names, edition),
        )


def _details(headers: Headers) -> list[str]:
    return [line for line in headers.lines() if not line.startswith(("status:", "id:"))]


def _told(steps: Sequence[Step], kept: int, names: Sequence[str], edition: str) -> list[str]:
    """Return the sentences after the first `kept` moves. Of very many, the first and the last are enough to choose."""
    told = [tell(event, names, edition) for step in steps[kept:] for event in step.events]
    if (skipped := len(told) - MOST_TOLD) > 0:
        gap = ngettext("… and {count} more …", "… and {count} more …", skipped).format(count=skipped)
        told[MOST_TOLD // 2 : -(MOST_TOLD // 2)] = [gap]
    return told


def _in_the_sheets(night: Arrival) -> Iterator[SideBySide]:
    edition = night.played.position.game.rules.edition
    for player, played, on_sheet in night.changed_sheets:
        yield SideBySide(
            what=_("{player} as {legend}").format(player=player, legend=played.name),
            pocket=_traits(played, on_sheet, edition),
            campaign=_traits(on_sheet, played, edition) if on_sheet else [_("No legend of that name")],
        )
    for name in night.lost_players:
        yield SideBySide(what=name, pocket=[_("A player")], campaign=[_("Removed, or merged with another player")])


def _traits(legend: Legend, other: Legend | None, edition: str) -> list[str]:
    shared = traits_of(other) if other else []
    return [in_edition(trait, edition) for trait in traits_of(legend) if trait not in shared]
