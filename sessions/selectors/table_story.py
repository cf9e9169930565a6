"""Read the end of a session's story for the table. Only the last revisions are read, so a long game is no slower."""

from collections.abc import Sequence
from operator import itemgetter

from django.db.models import OuterRef, Subquery
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.models import Player, User
from engine.text.instructions import instructions
from engine.text.narration import tell
from engine.visibility.viewer import ONLOOKER
from sessions.drawing.values import Latest, Line
from sessions.models import Revision, RevisionKind, Seat, Session
from sessions.selectors.handovers import tell_handover
from sessions.selectors.history import ToldEvent, told_events
from sessions.selectors.session_view import SessionView
from sessions.store.app_deck import REWOUND
from sessions.store.record import LOGGED_JSON

REVISIONS_READ = 40
MOST_TOLD = 40

_LOGGER_SEES = gettext_noop("The logger sees the cards of anyone with no account or guest link.")
_NEWS = {
    RevisionKind.UNDO: gettext_noop("Undone: put the cards back as they are shown."),
    RevisionKind.AMEND: gettext_noop("An earlier move was amended: check the cards against the screen."),
    RevisionKind.REPLAY: gettext_noop("The game was resolved again: check the cards against the screen."),
}

_USER_COLUMNS = [f"{user}__{it}" for user in ("actor", "handed_to") for it in ("username", "first_name", "is_guest")]
_PLAYER_NAMES = Player.objects.filter(campaign=OuterRef("session__campaign")).values("name").order_by()
# Built once and with few columns, since every tap reads it.
_REVISIONS = (
    Revision.objects.select_related("actor", "handed_to")
    .only("number", "kind", "kept", "moves", *_USER_COLUMNS)
    .annotate(
        actor_name=Subquery(_PLAYER_NAMES.filter(user=OuterRef("actor"))),
        handed_to_name=Subquery(_PLAYER_NAMES.filter(user=OuterRef("handed_to"))),
    )
    .order_by("-number")
)


def latest(view: SessionView) -> Latest:
    """Return the last events as the viewer may know them, and what the last revision means. It runs one query."""
    session, names = view.session, [seat.name for seat in view.table.seats]
    edition, (rows, people) = session.ruleset.edition, _last_revisions(view)
    story: list[ToldEvent] = []
    lines: list[tuple[int, Line]] = []
    standing, tappers = session.move_count, _tappers(view, rows, people)
    for row in rows:
        if standing > row.kept and len(story) < MOST_TOLD:
            for logged in reversed(LOGGED_JSON.validate_json(row.moves)[: standing - row.kept][-MOST_TOLD:]):
                told = told_events(logged.events, row.number, view.viewer, names, edition)[::-1]
                by = tappers.get(logged.origin or row.number, "")
                story += told
                lines += [(row.number, Line(it.event.type, it.text, by)) for it in told]
        standing = min(standing, row.kept)
    del lines[MOST_TOLD:]
    in_score = view.table.keeping == "score" and rows
    if in_score and (undone := _undone(rows, names, edition, tappers.get(rows[0].number))):
        return Latest([line for _number, line in lines], to_do=[undone])
    if not session.dealt:
        return Latest([line for _number, line in lines], to_do=_to_do(view, rows[0], story, people) if rows else [])
    # With the app's deck, undos and handovers stay in the story, since either can show someone a card.
    for row in rows:
        if row.kind == RevisionKind.UNDO:
            undo = _("Undo by {who}.").format(who=people[row.actor])
            lines.append((row.number, Line(row.kind, f"{undo} {_(REWOUND)}")))
        elif row.kind == RevisionKind.HANDOVER:
            lines.append((row.number, Line(row.kind, f"{tell_handover(row, people)} {_(_LOGGER_SEES)}")))
    lines = sorted(lines, key=itemgetter(0), reverse=True)[:MOST_TOLD]
    news = [line for number, line in reversed(lines) if number == session.revision and line.kind != "sat_down"]
    return Latest([line for _number, line in lines], news=news)


def _last_revisions(view: SessionView) -> tuple[Sequence[Revision], dict[User | None, str]]:
    """Return the last revisions, newest first, and what the table calls each account that they mention."""
    session = view.session
    last = (session.revision - REVISIONS_READ, session.revision)
    rows = list(_REVISIONS.filter(session=session.pk, number__range=last))
    named = (pair for row in rows for pair in ((row.actor, row.actor_name), (row.handed_to, row.handed_to_name)))
    holders, someone = holder_names(session, view.seats), _("Someone")
    # A guest whose link was replaced no longer has a seat, so use the name stored on their guest account.
    return rows, {
        user: name or holders.get(user.pk) or (user.is_guest and user.first_name) or str(user) if user else someone
        for user, name in named
    }


def holder_names(session: Session, seats: Sequence[Seat]) -> dict[int | None, str]:
    """Return the name of each seat's player and of the Marshal, by the id of the account or guest that they use."""
    names = {seat.holder_id: seat.player.name for seat in seats}
    return names | {session.marshal_holder_id: session.marshal.name} if session.marshal else names


def _tappers(view: SessionView, rows: Sequence[Revision], people: dict[User | None, str]) -> dict[int, str]:
    """Return who made each revision, by its number. An onlooker is told players' names, and no username."""
    return {
        row.number: people[row.actor]
        for row in rows
        if row.actor and row.kind != RevisionKind.STARTED
        if view.viewer != ONLOOKER or row.actor.is_guest or getattr(row, "actor_name", None)
    }


def _undone(rows: Sequence[Revision], names: Sequence[str], edition: str, who: str | None) -> str:
    """Return which score tap the last revision undid, or "". With several phones it need not have been the last."""
    last = rows[0]
    if last.kind != RevisionKind.UNDO:
        return ""
    source = next((row for row in rows[1:] if row.kept <= last.kept and row.moves != "[]"), None)
    struck = LOGGED_JSON.validate_json(source.moves)[last.kept - source.kept :] if source else []
    if not struck or not struck[0].move.traits.scores or not struck[0].events:
        return ""
    told = tell(struck[0].events[0], names, edition)
    return (_("{who} undid “{told}”") if who else _("Undone: “{told}”")).format(who=who, told=told)


def _to_do(view: SessionView, last: Revision, story: list[ToldEvent], people: dict[User | None, str]) -> list[str]:
    """Return the instructions for a table with real cards after the last revision."""
    if last.kind == RevisionKind.HANDOVER:
        return [_("{who} is logging the game now.").format(who=people[last.handed_to])]
    if last.kind in _NEWS:
        return [_(_NEWS[RevisionKind(last.kind)])]
    names = [seat.name for seat in view.table.seats]
    events = [told.event for told in reversed(story) if told.revision == last.number]
    # The cards of an imported game were moved long ago.
    imported = last.kind == RevisionKind.STARTED and len(events) > len(names)
    return [] if imported else instructions(events, names, view.session.edition)
