"""Create a character, spend an advance, adjust, rename or retire them, and set their story, epitaph and portrait."""

import datetime
from dataclasses import replace
from typing import IO

from django.db.models import Max
from django.utils import timezone
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.access import require_owner
from campaign.db.locking import locked, reread_player
from campaign.messaging import outbox
from campaign.models import Player, User
from characters import news
from characters.access import require_keeps_sheet_of, require_speaks_for
from characters.ledger import cache
from characters.ledger.entries import facts_of
from characters.models import Character, Kind, Portrait
from characters.portraits import portrait_from
from characters.selectors import reread_character, sheet_of
from characters.services.checks import changing, check_numbers, clean_suit, free_name, known_from_logs, now_in
from engine.advancement import (
    DAWN,
    Adjusted,
    Advanced,
    Career,
    Day,
    Founded,
    Night,
    Retired,
    Source,
    check_starting_points,
    oldest_unspent_win,
    right_used_by,
)
from engine.advancement.lines import date_in_figures
from engine.core.cards import Pile, Suit
from engine.core.legend import Legend
from engine.core.names import is_plain, name_key
from engine.core.refusals import Refusal

MAX_REASON = 500
MAX_SENTENCE = 200
MAX_STORY = 10_000

# English: these are keys, which callers of `clean_reason` pass as `needed_for`.
_ADJUSTING, _VOIDING, _RESTORING = "An adjustment", "Voiding a session", "Restoring a session"
_NEEDS_A_REASON = {
    _ADJUSTING: gettext_noop("An adjustment needs a reason."),
    _VOIDING: gettext_noop("Voiding a session needs a reason."),
    _RESTORING: gettext_noop("Restoring a session needs a reason."),
}


def create_character(actor: User, player: Player, *, name: str, suit: Suit, carogna: int, vendetta: int) -> Character:
    """Create the character that a face-card win earned the player."""
    with locked(player.campaign_id):
        reread_player(player)
        require_keeps_sheet_of(actor, player)
        career = cache.career_less_scars(player.pk)
        character, win = _logged_with_win(player, career, name) or (None, career.founding_win())
        check_starting_points(carogna, vendetta)
        if character is None:
            character = player.characters.create(name=free_name(player, name), suit=clean_suit(suit))
        else:
            character.suit = clean_suit(suit)
            character.save(update_fields=["suit"])
        legend = Legend(character.name, Suit(suit), carogna, vendetta)
        cache.enter({player.pk: Founded(win, character.pk, Source.WIN, legend)}, actor)
        outbox.post(player.campaign_id, lambda: news.created(character))
    return character


def advance(actor: User, character: Character, stat: Pile) -> Character:
    """Spend the advance that has been owed longest."""
    with changing(character) as player:
        require_keeps_sheet_of(actor, player)
        if stat not in tuple(Pile):
            raise Refusal("bad_stat", _("An advance goes to carogna or to vendetta."))
        career = cache.career_less_scars(player.pk)
        win = _win_to_spend(career, character)
        cache.enter({player.pk: Advanced(win, character.pk, Pile(stat))}, actor)
        outbox.post(player.campaign_id, lambda: news.advanced(character, career.sheet(character.pk), Pile(stat)))
    return character


def adjust(
    actor: User,
    character: Character,
    *,
    reason: str,
    carogna: int | None = None,
    vendetta: int | None = None,
    wins: int | None = None,
    scars: int | None = None,
    gun: bool | None = None,
    rot: bool | None = None,
    star: bool | None = None,
    scarred: bool | None = None,
) -> Character:
    """Set the sheet's values. Arguments left as None are not changed. Lowering `scars` removes the newest."""
    with changing(character) as player:
        require_owner(actor, player.campaign_id)
        check_numbers(carogna or 0, vendetta or 0, wins or 0, scars or 0)
        sheet = sheet_of(character)
        unchanged = Adjusted(now_in(cache.career_less_scars(player.pk)), character.pk, clean_reason(reason))
        fact = replace(
            unchanged,
            carogna=0 if carogna is None else carogna - sheet.carogna,
            vendetta=0 if vendetta is None else vendetta - sheet.vendetta,
            wins=0 if wins is None else wins - sheet.wins,
            scars=0 if scars is None else scars - len(sheet.scars),
            gun=None if gun == sheet.gun else gun,
            rot=None if rot == sheet.rot else rot,
            star=None if star == sheet.star else star,
            scarred=None if scarred == sheet.scarred else scarred,
        )
        if fact == unchanged:
            raise Refusal("nothing_to_adjust", _("The sheet already reads that way."))
        cache.enter({player.pk: fact}, actor)
        outbox.post(player.campaign_id, lambda: news.adjusted(character, sheet))
    return character


def rename(actor: User, character: Character, name: str) -> Character:
    """Rename a character. Logs that use a former name still find them."""
    with changing(character) as player:
        require_speaks_for(actor, player)
        name = free_name(player, name, renaming=character)
        character.former_names = [
            old for old in (*character.former_names, character.name) if name_key(old) != name_key(name)
        ]
        if name != character.name:
            character.renamings.create(old=character.name, new=name, by=actor)
        character.name = name
        character.save(update_fields=["name", "sort_key", "former_names"])
        cache.refold([player.pk])
    return character


def write_story(actor: User, character: Character, story: str) -> Character:
    with changing(character) as player:
        require_speaks_for(actor, player)
        story = "\n".join(story.expandtabs().splitlines()).strip()
        if len(story) > MAX_STORY or not is_plain(story.replace("\n", "")):
            raise Refusal(
                "bad_story",
                _("A story is plain text of at most {most} characters.").format(
                    most=number_format(MAX_STORY, force_grouping=True)
                ),
            )
        character.story = story
        character.save(update_fields=["story"])
    return character


def set_portrait(actor: User, character: Character, photo: IO[bytes] | None) -> Character:
    """Make a portrait from the photo, or remove the portrait if `photo` is None."""
    reread_character(character)
    require_speaks_for(actor, character.player)
    jpeg = None if photo is None else portrait_from(photo)  # Slow, so it is done before taking the lock.
    with changing(character) as player:
        require_speaks_for(actor, player)
        Portrait.objects.filter(character=character).delete()
        if jpeg:
            Portrait.of(character.pk, jpeg).save()
    return character


def retire(actor: User, character: Character, *, on: datetime.date | None = None, epitaph: str = "") -> Character:
    """Retire a character now, or `on` a past date, so that a face-card win since then earns another."""
    with changing(character) as player:
        require_speaks_for(actor, player)
        career = cache.career_less_scars(player.pk)
        if career.sheet(character.pk).retired:
            raise Refusal("character_retired", _("{character} has already retired.").format(character=character))
        day = now_in(career) if on is None else _retirement_day(character, on)
        cache.enter({player.pk: Retired(day, character.pk)}, actor)
        if epitaph:
            write_epitaph(actor, character, epitaph)
    return character


def write_epitaph(actor: User, character: Character, epitaph: str) -> Character:
    """Set a retired character's epitaph. An empty one removes it."""
    with changing(character) as player:
        require_speaks_for(actor, player)
        epitaph = clean_sentence(epitaph)
        if epitaph and not cache.career_less_scars(player.pk).sheet(character.pk).retired:
            message = _("{character} still rides. An epitaph comes with retirement.")
            raise Refusal("not_retired", message.format(character=character))
        character.epitaph = epitaph
        character.save(update_fields=["epitaph"])
    return character


def _logged_with_win(player: Player, career: Career, name: str) -> tuple[Character, Night] | None:
    """Return a character of this name who is known only from logs, with the earlier win that earned them, or None.

    Creating the character then gives the sheet that they would have had if that win had been entered first.
    """
    character = known_from_logs(player, career, name)
    if character is None:
        return None
    win = right_used_by(facts_of(player.pk), character.pk) if career.sheet(character.pk).since else career.right
    return (character, win) if win else None


def _win_to_spend(career: Career, character: Character) -> Night | Day:
    sheet = career.sheet(character.pk)
    if sheet.retired:
        raise Refusal(
            "character_retired", _("{character} has retired, and advances no further.").format(character=character)
        )
    if sheet.paper_advances:
        return now_in(career)
    fresh = career.fresh_win
    if sheet.advances_owed == 1 and fresh and fresh.character_id == character.pk:
        return fresh.when  # the usual case, which needs no reading of the ledger
    win = oldest_unspent_win(facts_of(character.player_id), character.pk) if sheet.advances_owed else None
    if win is None:
        raise Refusal(
            "no_advance_owed", _("{character} is owed no advance: each takes a win.").format(character=character)
        )
    return win


def _retirement_day(character: Character, on: datetime.date) -> Day:
    if on > timezone.localdate():
        raise Refusal("bad_date", _("A retirement cannot be dated in the future."))
    last = character.ledger.exclude(kind=Kind.ADJUSTED).aggregate(date=Max("date"))["date"]
    if on < last:
        raise Refusal(
            "bad_date",
            _("{character} cannot retire on {date}: the ledger runs to {last}.").format(
                character=character, date=date_in_figures(on), last=date_in_figures(last)
            ),
        )
    order = character.player.ledger.filter(date=on).aggregate(order=Max("order", default=DAWN))["order"]
    return Day(on, order)


def clean_reason(text: str, *, needed_for: str = _ADJUSTING) -> str:
    """Return the reason on one line, or refuse one that is empty, too long or not plain text."""
    reason = " ".join(text.split())
    if not reason:
        message = _NEEDS_A_REASON.get(needed_for, gettext_noop("{what} needs a reason."))
        raise Refusal("bad_reason", _(message).format(what=needed_for))
    if len(reason) > MAX_REASON or not is_plain(reason):
        raise Refusal("bad_reason", _("A reason is plain text of at most {most} characters.").format(most=MAX_REASON))
    return reason


def clean_sentence(text: str) -> str:
    """Return an epitaph or the story of a scar on one line, or refuse one that is too long or not plain text."""
    sentence = " ".join(text.split())
    if len(sentence) > MAX_SENTENCE or not is_plain(sentence):
        message = _("Keep it to plain text of at most {most} characters.")
        raise Refusal("bad_sentence", message.format(most=MAX_SENTENCE))
    return sentence
