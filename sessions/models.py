"""Game sessions, their seats and their revisions. Write through sessions.services, read through sessions.selectors."""

import datetime
import uuid

from django.db import models
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext, pgettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.models import Campaign, Player, User
from characters.ledger.mismatch import MismatchField
from characters.models import Character
from engine.advancement import Night
from engine.core.ruleset import EDITIONS, Ruleset

MAX_EXTERNAL_ID = 200

_ENDINGS = {
    "bounties": pgettext_lazy("how a game ended", "Bounties"),
    "dry_deck": pgettext_lazy("how a game ended", "Dry deck"),
    "sudden_death": pgettext_lazy("how a game ended", "Sudden death"),
    "wipeout": pgettext_lazy("how a game ended", "Wipeout"),
    "ruling": pgettext_lazy("how a game ended", "Ruling"),
    "called_off": pgettext_lazy("how a game ended", "Called off"),
}


def title_or_date(title: str, date: datetime.date) -> str:
    """Return what a session is called in a list."""
    # Translators: a date, in the letters of Django's `date` filter.
    return title or date_format(date, pgettext("an untitled session's name", "Y-m-d"))


class Status(models.TextChoices):
    PLAYING = "playing", pgettext_lazy("a session's status", "Playing")
    FINISHED = "finished", pgettext_lazy("a session's status", "Finished")


class Deck(models.TextChoices):
    PHYSICAL = "physical"
    APP = "app"


class SessionQuerySet(models.QuerySet["Session"]):
    def counted(self) -> "SessionQuerySet":
        """Return the sessions whose results count: finished, and not voided."""
        return self.filter(status=Status.FINISHED, voided=False)

    def running(self) -> "SessionQuerySet":
        """Return the sessions that are still being played, and not voided."""
        return self.filter(status=Status.PLAYING, voided=False)

    def with_cards_for(self, player: Player | models.OuterRef) -> "SessionQuerySet":
        """Return the unfinished sessions in which the player sees face-down cards.

        Voided ones count: they can be restored.
        """
        shown = models.Q(marshal=player) | models.Q(deck=Deck.APP, seats__player=player)
        return self.filter(shown, status=Status.PLAYING)

    def for_a_list(self) -> "SessionQuerySet":
        """Leave out the large columns, which only a table or a search reads."""
        return self.defer("position", "settled", "seen", "search_text", "dealer")


class Session(models.Model):
    """One game night. Its moves are in its revisions, and its row caches where they lead."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="sessions", verbose_name=_("campaign"))
    title = models.TextField(_("title"), blank=True)
    date = models.DateField(_("date"))
    order = models.PositiveIntegerField(_("order in its day"), default=1)
    marshal = models.ForeignKey(
        Player, models.RESTRICT, null=True, blank=True, related_name="marshalled_sessions", verbose_name=_("marshal")
    )
    marshal_guest = models.ForeignKey(User, models.SET_NULL, null=True, editable=False, related_name="+")
    marshal_link_uses = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    marshal_changed_hands = models.JSONField(default=list, db_default=[], editable=False)  # like Seat.changed_hands
    logger = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="logged_sessions")
    edition = models.CharField(max_length=16, choices=[(name, name.title()) for name in EDITIONS], default="grim")
    house_rules = models.JSONField(default=dict, blank=True)
    deck = models.CharField(max_length=16, choices=Deck, default=Deck.PHYSICAL)
    external_id = models.CharField(_("id in its log"), max_length=MAX_EXTERNAL_ID, blank=True)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    # The time of the last revision, or of a later change beside the moves: see sessions.store.touch.
    updated_at = models.DateTimeField(default=timezone.now, editable=False)
    # The revisions of the undos that can still be redone, the latest last.
    undos = models.JSONField(default=list, db_default=[], editable=False)
    voided = models.BooleanField(default=False, db_default=False, editable=False)
    # The Marshal was named after cards had been drawn face down, and so sees only those drawn since.
    marshal_came_late = models.BooleanField(default=False, db_default=False, editable=False)

    # The rest follows from the revisions. It is kept here so that neither a move nor a list has to read them.
    revision = models.PositiveIntegerField(default=0, editable=False)
    engine_version = models.PositiveIntegerField(default=0, editable=False)
    move_count = models.PositiveIntegerField(default=0, editable=False)
    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.PLAYING, editable=False)
    ending = models.CharField(max_length=16, choices=_ENDINGS, blank=True, editable=False)
    winner = models.ForeignKey(
        Player, models.RESTRICT, null=True, editable=False, related_name="won_sessions", verbose_name=_("winner")
    )
    next_marshal = models.ForeignKey(Player, models.RESTRICT, null=True, editable=False, related_name="+")
    # JSON that pydantic reads and writes whole. The position holds face-down cards: never show it as it is.
    position = models.TextField(default='{"game": {}}', editable=False)
    settled = models.TextField(default="[]", editable=False)
    # For each account's id, the numbers of the face-down cards that it has seen.
    seen = models.JSONField(default=dict, editable=False)
    # With the app's deck, where every card lies. Only sessions.store.app_deck reads it, and nothing may show it.
    dealer = models.TextField(default="", db_default="", editable=False)
    # An undo has put the app's deck back, and no move has been made since.
    rewound = models.BooleanField(default=False, db_default=False, editable=False)
    # Written by sessions.store.search_text. Whatever changes the title must write it again.
    search_text = models.TextField(default="", editable=False)

    objects = SessionQuerySet.as_manager()

    class Meta:
        verbose_name = _("session")
        verbose_name_plural = _("sessions")
        ordering = ("-date", "-order", "-id")
        indexes = (
            models.Index(fields=("campaign", "date", "order"), name="sessions_as_played"),
            models.Index(fields=("campaign", "status", "date", "order"), name="sessions_by_status"),
        )
        constraints = (
            models.UniqueConstraint(
                fields=("campaign", "external_id"), condition=~models.Q(external_id=""), name="one_session_per_log"
            ),
        )

    def __str__(self) -> str:
        return title_or_date(self.title, self.date)

    @property
    def ruleset(self) -> Ruleset:
        return Ruleset.of(self.edition, self.house_rules)

    @property
    def finished(self) -> bool:
        return self.status == Status.FINISHED

    @property
    def dealt(self) -> bool:
        """Whether it is played with the app's deck."""
        return self.deck == Deck.APP

    @property
    def marshal_holder_id(self) -> int | None:
        """The id of the account or guest that is the Marshal, if there is one."""
        return (self.marshal.user_id or self.marshal_guest_id) if self.marshal else None

    def holder_or_logger(self, holder_id: int | None) -> int | None:
        """Return the id of whoever acts for a seat or the Marshal: its holder, or the logger if it has none."""
        return holder_id or self.logger_id

    def shown_to(self, holder_id: int | None) -> int | None:
        """Return who is shown the face-down cards of a seat, or the Marshal, with this holder.

        If it has no holder, the logger is shown them, but only with the app's deck.
        """
        return self.holder_or_logger(holder_id) if self.dealt else holder_id

    @property
    def marshal_shown_to(self) -> int | None:
        """The id of the account or guest that is shown the Marshal's face-down cards."""
        return self.shown_to(self.marshal_holder_id)

    @property
    def night(self) -> Night:
        """This session as the ledger refers to it."""
        return Night(self.pk, self.date, self.order, self.title)


class Seat(models.Model):
    """A player's place in a session, with the legend that they played and how they fared."""

    session = models.ForeignKey(Session, models.CASCADE, related_name="seats")
    position = models.PositiveSmallIntegerField(default=0)
    player = models.ForeignKey(Player, models.RESTRICT, related_name="seats")
    guest = models.ForeignKey(User, models.SET_NULL, null=True, editable=False, related_name="guest_seats")
    # How many browsers have taken this seat by a guest link. It never falls, and the table shows it.
    link_uses = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    # The session's revision at each time that this seat's face-down cards passed to someone else.
    changed_hands = models.JSONField(default=list, db_default=[], editable=False)
    face = models.CharField(_("face card"), max_length=2, blank=True)
    character = models.ForeignKey(Character, models.RESTRICT, null=True, blank=True, related_name="seats")
    # The fields of the Legend that the seat played with, whatever the sheet has become since.
    legend = models.JSONField(null=True, blank=True)
    # How `legend` differs from the sheet for that night, stored as facts and read as a sentence in Grim's terms.
    # sessions.store.flags keeps it up to date.
    mismatch = MismatchField(blank=True)
    # Both are false until the game ends.
    won = models.BooleanField(default=False)
    out = models.BooleanField(default=False)
    # The revision at which the player said that they were done spending. Any later one asks them again.
    done_at = models.PositiveIntegerField(null=True, editable=False)
    # Its place round the real table, if the chairs have been put in order since it sat down. No rule reads it.
    chair = models.PositiveSmallIntegerField(null=True, editable=False)
    # The name of a one-night outlaw. A seat with a legend has none. No rule reads it.
    outlaw = models.TextField(default="", db_default="", editable=False)
    # A sentence on how the legend was scarred that night. It is kept, and not shown, while that scar does not stand.
    scar_story = models.TextField(default="", db_default="", editable=False)

    class Meta:
        ordering = ("position",)
        constraints = (models.UniqueConstraint(fields=("session", "player"), name="one_seat_per_player"),)

    def __str__(self) -> str:
        return gettext("{player} in {session}").format(player=self.player, session=self.session)

    @property
    def holder_id(self) -> int | None:
        """The id of the account or guest that plays this seat, if there is one."""
        return self.player.user_id or self.guest_id

    @property
    def chair_order(self) -> tuple[bool, int]:
        """A key that sorts seats in the order of their chairs, with latecomers last."""
        return (True, self.position) if self.chair is None else (False, self.chair)


class VacatedSeat(models.Model):
    """A seat that an undo or an amend took away. If its player is seated again, they get back what it had."""

    KEPT = ("guest_id", "link_uses", "changed_hands", "chair", "outlaw", "scar_story")

    session = models.ForeignKey(Session, models.CASCADE, related_name="vacated_seats")
    revision = models.PositiveIntegerField()  # the revision that removed the seat
    position = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    guest = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    link_uses = models.PositiveIntegerField()
    changed_hands = models.JSONField()
    chair = models.PositiveSmallIntegerField(null=True)
    outlaw = models.TextField(default="", db_default="")
    scar_story = models.TextField(default="", db_default="")

    def __str__(self) -> str:
        return f"{self.player}, no longer in {self.session}"  # English: only a programmer sees it


class RevisionKind(models.TextChoices):
    STARTED = "started"
    MOVES = "moves"
    UNDO = "undo"
    AMEND = "amend"
    HANDOVER = "handover"
    REPLAY = "replay", "Resolved again after an upgrade"  # English: no page shows these labels
    DETAILS = "details", "Title, date, order or Marshal changed"  # English: as above
    VOID = "void"
    RESTORE = "restore"


# The key in `Revision.headers` of an amend that a legend from paper made, as one of many. It holds the seat's legends.
LEGEND_SEATED = "legend"


class Revision(models.Model):
    """One accepted request, with its moves and their events. It is never changed.

    Of the moves that stood before it, the first `kept` still stand and the rest are struck out; its own follow them.
    sessions.store.record reads the moves of a session from these rows.
    """

    # No index of its own: the unique constraint serves as one, and a second would slow every move.
    session = models.ForeignKey(Session, models.CASCADE, related_name="revisions", db_index=False)
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=16, choices=RevisionKind)
    actor = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    kept = models.PositiveIntegerField()
    # JSON, with face-down cards in it: never show it as it is.
    moves = models.TextField(default="[]", editable=False)
    # With the app's deck, where every card lay before each of those moves. An undo adds a last line for just before it.
    # Never show this.
    dealers = models.TextField(default="", db_default="", editable=False)
    # True for a redo, whose moves are those that an undo had struck out.
    redo = models.BooleanField(default=False, db_default=False, editable=False)
    handed_to = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    # For each header that it changed, the old value and the new, as text.
    headers = models.JSONField(default=dict, blank=True, editable=False)
    reason = models.TextField(blank=True)
    # The ids of the players for whom the table began to wait.
    awaited = models.JSONField(default=list, db_default=[], editable=False)

    class Meta:
        ordering = ("number",)
        constraints = (models.UniqueConstraint(fields=("session", "number"), name="one_row_per_revision"),)

    def __str__(self) -> str:
        return f"Revision {self.number} of {self.session}"  # English: only a programmer sees it


class PocketReceipt(models.Model):
    """The last version that arrived of a pocket table's copy of a session. An older or equal one changes nothing."""

    session = models.ForeignKey(Session, models.CASCADE, related_name="+", db_index=False)
    copy = models.CharField(max_length=32)
    version = models.PositiveIntegerField()
    # The last revision of the session that the copy had all of. It is null if the two have never been the same.
    revision = models.PositiveIntegerField(null=True)
    left_out = models.BooleanField(default=False)  # The sender chose the campaign's game over that version.
    started_at = models.DateTimeField(null=True)  # by the phone's clock, if the game began on it
    at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("session", "copy"), name="one_receipt_per_copy"),)

    def __str__(self) -> str:
        return f"Version {self.version} of {self.session}"  # English: only a programmer sees it


class Tally(models.Model):
    """A running total in the hall of legends. sessions.store.tally_figures says what each key counts."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=96)
    # Not PositiveIntegerField: subtracting from a wrong tally must not make a move fail.
    games = models.IntegerField()
    wins = models.IntegerField()
    outs = models.IntegerField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=("campaign", "key"), name="one_tally_per_key"),)

    def __str__(self) -> str:
        return self.key


class TalliedResult(models.Model):
    """What a session added to the tallies, kept so that it can be subtracted when the session changes."""

    session = models.OneToOneField(Session, models.CASCADE, primary_key=True, related_name="+")
    result = models.TextField()

    def __str__(self) -> str:
        return f"Result of {self.session}"  # English: only a programmer sees it
