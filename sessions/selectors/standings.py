"""Read a campaign's standings from its tallies. The caller has checked that the reader may see the campaign.

Only sessions count here. Wins and scars brought in from a paper sheet show only on the character's sheet.
Given a season's `totals`, each function reads those instead of the tallies of all time.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from uuid import UUID

from campaign.models import Campaign, Player, Season
from characters.models import Character
from engine.core.cards import Suit
from sessions.models import Tally
from sessions.store.tallies import scores_of, season_totals
from sessions.store.tally_figures import Of, Score, key

# Below this many games a rate says more about luck than about the player.
FEW_GAMES = 5

Totals = Mapping[str, Score] | None


@dataclass(frozen=True)
class Record(Score):
    @property
    def win_rate(self) -> float | None:
        return self.wins / self.games if self.games else None

    @property
    def percent(self) -> int | None:
        """The win rate to the nearest whole number, a half going up."""
        return (200 * self.wins + self.games) // (2 * self.games) if self.games else None

    @property
    def few_games(self) -> bool:
        return self.games < FEW_GAMES


@dataclass(frozen=True, kw_only=True)
class Standing(Record):
    """A player's record. Players who are level on wins share a `rank`."""

    player: Player
    marshalled: int
    rank: int


@dataclass(frozen=True, kw_only=True)
class LegendRecord(Record):
    character: Character

    @property
    def suit(self) -> Suit:
        return Suit(self.character.suit)


@dataclass(frozen=True, kw_only=True)
class FactionRecord(Record):
    """A faction's record. Its `games` count seats, so two Yankees at one table are two."""

    suit: Suit


@dataclass(frozen=True, kw_only=True)
class Rivalry(Record):
    """One player's record in the games that the rival also played. `losses` counts those that the rival won."""

    rival: Player
    losses: int

    @property
    def neither(self) -> int:
        return self.games - self.wins - self.losses


def totals_of(season: Season | None, *, rivals: bool = False) -> Totals:
    """Return a season's totals, or None for all time. `head_to_head` needs those of the `rivals`."""
    return season_totals(season, rivals=rivals) if season else None


def nights_counted(campaign: Campaign, totals: Totals = None) -> int:
    return _at(campaign.pk, [key(Of.CAMPAIGN)], totals).get(key(Of.CAMPAIGN), Score()).games


def standings(campaign: Campaign, totals: Totals = None) -> list[Standing]:
    """Return every player's record: the most wins first, then the fewest games, and last those who never sat."""
    scores, marshals = _scores(campaign, Of.PLAYER, totals), _scores(campaign, Of.MARSHAL, totals)
    players = [(player, scores.get(str(player.pk), Score())) for player in Player.objects.filter(campaign=campaign)]
    players.sort(key=lambda it: (-it[1].wins, not it[1].games, it[1].games))
    ranks: dict[int, int] = {}
    return [
        Standing(
            **vars(score),
            player=player,
            marshalled=marshals.get(str(player.pk), Score()).games,
            rank=ranks.setdefault(score.wins, place),
        )
        for place, (player, score) in enumerate(players, 1)
    ]


def leaders(rows: list[Standing]) -> list[Standing]:
    """Return those who are level on the most wins, or nobody if there is no win."""
    return [row for row in rows if row.rank == 1 and row.wins]


def legends(campaign: Campaign, totals: Totals = None) -> list[LegendRecord]:
    """Return the record of each character who has sat, retired or not, the most wins first."""
    scores = _scores(campaign, Of.LEGEND, totals)
    characters = Character.objects.filter(player__campaign=campaign).select_related("player")
    records = [LegendRecord(**vars(scores[str(it.pk)]), character=it) for it in characters if str(it.pk) in scores]
    return sorted(records, key=lambda it: (-it.wins, it.games, it.character.sort_key))


def factions(campaign: Campaign, totals: Totals = None) -> list[FactionRecord]:
    """Return each faction's record, the best win rate first."""
    scores = _scores(campaign, Of.FACTION, totals)
    records = [FactionRecord(**vars(scores.get(suit, Score())), suit=suit) for suit in Suit]
    return sorted(records, key=lambda it: (-(it.win_rate or 0), -it.games))


def head_to_head(player: Player, totals: Totals = None) -> list[Rivalry]:
    """Return the player's record against each rival, the most nights together first."""
    rivals = list(Player.objects.filter(campaign=player.campaign_id))
    ours = {rival.pk: key(Of.RIVALS, player.pk, rival.pk) for rival in rivals}
    theirs = {rival.pk: key(Of.RIVALS, rival.pk, player.pk) for rival in rivals}
    scores = _at(player.campaign_id, [*ours.values(), *theirs.values()], totals)
    rivalries = [
        Rivalry(**vars(scores[ours[it.pk]]), rival=it, losses=scores[theirs[it.pk]].wins)
        for it in rivals
        if ours[it.pk] in scores
    ]
    return sorted(rivalries, key=lambda it: -it.games)


def _scores(campaign: Campaign, of: Of, totals: Totals) -> dict[str, Score]:
    prefix = key(of, "")
    if totals is None:
        totals = scores_of(Tally.objects.filter(campaign=campaign, key__startswith=prefix))
    return {name.removeprefix(prefix): score for name, score in totals.items() if name.startswith(prefix)}


def _at(campaign_id: UUID, keys: list[str], totals: Totals) -> Mapping[str, Score]:
    """Return scores that include those with these keys."""
    return scores_of(Tally.objects.filter(campaign=campaign_id, key__in=keys)) if totals is None else totals
