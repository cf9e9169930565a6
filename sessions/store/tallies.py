"""Keep the hall's running totals, so that neither the hall nor the end of a game reads the whole campaign."""

from collections.abc import Iterable, Iterator, Mapping
from uuid import UUID

from campaign.db.inserts import Write, inserts
from campaign.db.locking import locked
from campaign.db.snapshots import snapshot
from campaign.models import Campaign, Season
from sessions.models import Session, TalliedResult, Tally
from sessions.store.tally_figures import RESULT_JSON, Result, Score, results_of, total

BATCH = 500


def recount(session: Session) -> None:
    """Update the tallies to match this session as it is now stored, replacing whatever it added before.

    Call it under the campaign's lock, after saving a change to its status, voiding, seats or Marshal. Calling it when
    nothing has changed does no harm.
    """
    tallied = TalliedResult.objects.filter(session=session)
    old = {pk: RESULT_JSON.validate_json(result) for pk, result in tallied.values_list("session", "result")}
    new = results_of(Session.objects.counted().filter(pk=session.pk))
    if old == new:
        return
    taken, added = total(old.values()), total(new.values())
    keys = taken.keys() | added.keys()
    tallies = Tally.objects.filter(campaign=session.campaign_id)
    stored = scores_of(tallies.filter(key__in=keys))
    scores = {key: stored.get(key, Score()) - taken.get(key, Score()) + added.get(key, Score()) for key in keys}
    if old:
        tallied.delete()
        tallies.filter(key__in=[key for key, score in scores.items() if not score.games]).delete()
    _store(session.campaign_id, new, {key: score for key, score in scores.items() if score.games})


def rebuild(campaign: Campaign) -> None:
    """Count the whole campaign again. Call it after writing sessions or seats in bulk."""
    with locked(campaign.pk):
        results = results_of(Session.objects.counted().filter(campaign=campaign))
        TalliedResult.objects.filter(session__campaign=campaign).delete()
        Tally.objects.filter(campaign=campaign).delete()
        _store(campaign.pk, results, total(results.values()))


def adding(campaign_id: UUID, results: Mapping[UUID, Result]) -> Iterator[Write]:
    """Yield the writes that add these new sessions to the tallies, which must not change before those are run."""
    stored = scores_of(Tally.objects.filter(campaign=campaign_id)) if results else {}
    scores = {key: stored.get(key, Score()) + score for key, score in total(results.values()).items()}
    yield from inserts(_result_rows(results))
    yield from inserts(_tally_rows(campaign_id, scores), replacing=("campaign_id", "key"))


def stale(campaign: Campaign) -> list[str]:
    """Return the keys of the tallies, and the ids of the tallied sessions, that disagree with the stored results."""
    with snapshot():
        results = results_of(Session.objects.counted().filter(campaign=campaign))
        tallied = TalliedResult.objects.filter(session__campaign=campaign).values_list("session", "result")
        true: dict[object, object] = {pk: _text(result) for pk, result in results.items()}
        true.update(total(results.values()).items())
        held: dict[object, object] = dict(tallied)
        held.update(scores_of(Tally.objects.filter(campaign=campaign)).items())
    return sorted(str(key) for key in true.keys() | held.keys() if true.get(key) != held.get(key))


def season_totals(season: Season, *, rivals: bool = False) -> dict[str, Score]:
    """Add up the tallied results of a season's nights. Nothing is stored, so a season or a night may move freely."""
    tallied = TalliedResult.objects.filter(session__campaign=season.campaign_id, session__date__range=season.days)
    return total(map(RESULT_JSON.validate_json, tallied.values_list("result", flat=True)), rivals=rivals)


def score_of(tally: Tally) -> Score:
    return Score(tally.games, tally.wins, tally.outs)


def scores_of(tallies: Iterable[Tally]) -> dict[str, Score]:
    return {tally.key: score_of(tally) for tally in tallies}


def _text(result: Result) -> str:
    return RESULT_JSON.dump_json(result).decode()


def _result_rows(results: Mapping[UUID, Result]) -> Iterator[TalliedResult]:
    return (TalliedResult(session_id=pk, result=_text(result)) for pk, result in results.items())


def _tally_rows(campaign_id: UUID, scores: Mapping[str, Score]) -> Iterator[Tally]:
    return (Tally(campaign_id=campaign_id, key=key, **vars(score)) for key, score in scores.items())


def _store(campaign_id: UUID, results: Mapping[UUID, Result], scores: Mapping[str, Score]) -> None:
    TalliedResult.objects.bulk_create(_result_rows(results), batch_size=BATCH)
    Tally.objects.bulk_create(
        _tally_rows(campaign_id, scores),
        batch_size=BATCH,
        update_conflicts=True,
        unique_fields=["campaign", "key"],
        update_fields=["games", "wins", "outs"],
    )
