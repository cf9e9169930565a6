"""The sentences of a ledger and of a character sheet, in the reader's language and Grim's terms."""

import datetime
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from uuid import UUID

from engine.advancement.career import Sheet
from engine.advancement.facts import Adjusted, Day, Night, Paper, Source
from engine.core.cards import Pile
from engine.core.language import ENGLISH, gettext_noop, ngettext, pgettext, speaking
from engine.core.language import gettext as _
from engine.core.legend import Legend
from engine.text.terms import suit_name, unlock_name
from engine.text.words import listed, pile_name

_ORIGINS = {
    Source.WIN: gettext_noop("Created with {traits}"),
    Source.PAPER: gettext_noop("Brought in from paper with {traits}"),
    Source.LOG: gettext_noop("First seen in a log with {traits}"),
}
_HELD = {
    "gun": {True: gettext_noop("the Gun"), False: gettext_noop("no Gun")},
    "rot": {True: gettext_noop("the Rot"), False: gettext_noop("no Rot")},
    "star": {True: gettext_noop("the Star"), False: gettext_noop("no Star")},
    "scarred": {True: gettext_noop("a short start"), False: gettext_noop("no short start")},
}
_GIVEN = {
    "gun": {True: gettext_noop("the Gun given"), False: gettext_noop("the Gun taken away")},
    "rot": {True: gettext_noop("the Rot given"), False: gettext_noop("the Rot taken away")},
    "star": {True: gettext_noop("the Star given"), False: gettext_noop("the Star taken away")},
    "scarred": {True: gettext_noop("a short start given"), False: gettext_noop("a short start taken away")},
}


@dataclass(frozen=True)
class Start:
    """How a character began."""

    source: Source
    carogna: int
    vendetta: int
    wins: int
    scars: int
    marks: tuple[str, ...]  # some of "gun", "rot", "star" and "scarred"

    @classmethod
    def of(cls, sheet: Sheet) -> "Start":
        marks = tuple(mark for mark in _HELD if getattr(sheet, mark))
        return cls(sheet.source, sheet.carogna, sheet.vendetta, sheet.wins, len(sheet.scars), marks)

    def __str__(self) -> str:
        marks = [_(_HELD[mark][True]) for mark in self.marks]
        traits = [*stats_named(self), *wins_and_scars(self.wins, self.scars), *marks]
        return _(_ORIGINS[self.source]).format(traits=listed(traits))


@dataclass(frozen=True)
class Gain:
    """One more point in a stat."""

    stat: Pile
    reached: int
    dropped: bool
    unlocked: tuple[str, ...]

    @classmethod
    def of(cls, before: Sheet, stat: Pile) -> "Gain":
        return cls(stat, before.stat(stat) + 1, before.points_to_five(stat) <= 1, before.unlocked_by(stat))

    def __str__(self) -> str:
        if not self.dropped:
            message = _("{stat} rose to {value}")
        elif not self.unlocked:
            message = _("{stat} reached 5 and dropped to 1")
        else:
            message = ngettext(
                "{stat} reached 5 and dropped to 1: {unlocks} is unlocked",
                "{stat} reached 5 and dropped to 1: {unlocks} are unlocked",
                len(self.unlocked),
            )
        return message.format(stat=pile_name(self.stat), value=self.reached, unlocks=unlocks_named(self.unlocked))


@dataclass(frozen=True)
class Match:
    """A sheet before and after it was matched to paper."""

    before: Paper
    after: Paper

    @property
    def changes(self) -> list[tuple[str, str, str]]:
        """Each thing that differs: its name, its value before, and its value after."""
        before, after = _paper_in_words(self.before), _paper_in_words(self.after)
        return [(what, before[what], after[what]) for what in before if before[what] != after[what]]

    def __str__(self) -> str:
        if changes := ", ".join(f"{what} {before} → {after}" for what, before, after in self.changes):
            return _("Matched to the paper sheet: {changes}").format(changes=changes)
        return _("Matched to the paper sheet, which says the same")


Detail = Start | Gain | Adjusted | Match


@dataclass(frozen=True)
class Line:
    """One sentence of a ledger. It is the same in every language until `text` or `translated` words it for a reader.

    `wording` is always English: a message to look up, unless the sentence is made from `detail`. What people typed is
    kept out of it, so that an edition's words never rewrite a title or a reason.
    """

    when: Night | Day
    character_id: UUID | None
    wording: str
    typed: str = ""
    dormant: bool = False  # the fact has no effect on the sheet, as when its win has been undone
    detail: Detail | None = None

    @classmethod
    def about(cls, when: Night | Day, character_id: UUID | None, detail: Detail) -> "Line":
        typed = detail.reason if isinstance(detail, Adjusted) else ""
        with speaking(ENGLISH):
            return cls(when, character_id, _worded(detail), typed, detail=detail)

    @property
    def date(self) -> datetime.date:
        return self.when.date

    @property
    def night(self) -> Night | None:
        return self.when if isinstance(self.when, Night) else None

    @property
    def text(self) -> str:
        return self.translated(str)

    def translated(self, translate: Callable[[str], str]) -> str:
        """Return the sentence in the reader's language, with `translate` applied to our own words only."""
        wording = _worded(self.detail) if self.detail else _(self.wording)
        return translate(wording).format(night=self._night_named(), typed=self.typed)

    def _night_named(self) -> str:
        if self.night and self.night.title:
            # Translators: add quotation marks if a title needs them inside a sentence.
            return pgettext("a night in a ledger", "{title}").format(title=self.night.title)
        # Translators: it fills in {night} for a night that has no title.
        return _("the game of {date}").format(date=date_in_figures(self.date))


def _worded(detail: Detail) -> str:
    return adjustment(detail) if isinstance(detail, Adjusted) else str(detail)


def date_in_figures(date: datetime.date) -> str:
    """Return a date in the reader's order, which in English is that of 2026-03-14."""
    year, month, day = date.isoformat().split("-")
    return _("{year}-{month}-{day}").format(year=year, month=month, day=day)


def stats_named(holder: Sheet | Legend | Start | Paper) -> list[str]:
    """Return both stats, such as ["Carogna 1", "Vendetta 2"]."""
    return [f"{pile_name(stat)} {getattr(holder, stat)}" for stat in Pile]


def wins_and_scars(wins: int, scars: int, *, even_none: bool = False) -> list[str]:
    """Return the counts, such as ["2 wins", "1 scar"]. A count of 0 is left out, unless `even_none`."""
    counts = [
        (ngettext("{count} win", "{count} wins", wins), wins),
        (ngettext("{count} scar", "{count} scars", scars), scars),
    ]
    return [message.format(count=count) for message, count in counts if count or even_none]


def _paper_in_words(paper: Paper) -> dict[str, str]:
    marks = {unlock_name(mark, article=True): getattr(paper, mark) for mark in ("gun", "rot", "star")}
    marks[_("a short start")] = paper.scarred
    counts = {pgettext("how many", "wins"): paper.wins, _("scars"): paper.scars}
    counts = {pile_name(stat): getattr(paper, stat) for stat in Pile} | counts
    counts[_("advances owed")] = paper.advances_owed
    held = {what: _("yes") if has else _("no") for what, has in marks.items()}
    return {what: str(count) for what, count in counts.items()} | held


def paper_says(paper: Paper) -> str:
    """Return a sentence with all that a paper sheet says."""
    marks = [_(words[True]) for mark, words in _HELD.items() if getattr(paper, mark)]
    owed = [advances_to_spend(paper)] if paper.advances_owed else []
    traits = [*stats_named(paper), *wins_and_scars(paper.wins, paper.scars, even_none=True), *marks, *owed]
    return _("The paper has {traits}.").format(traits=listed(traits))


def advances_to_spend(sheet: Sheet | Paper) -> str:
    count = sheet.advances_owed
    return ngettext("{count} advance to spend", "{count} advances to spend", count).format(count=count)


def first_sheet(sheet: Sheet) -> str:
    """Return the sentence for how a character began."""
    return str(Start.of(sheet))


def unlocks_named(unlocks: Iterable[str]) -> str:
    """List unlocks for a sentence, such as "the Gun and the Star"."""
    return listed([unlock_name(unlock.lower(), article=True) for unlock in unlocks])


def track_ahead(sheet: Sheet, stat: Pile) -> str:
    """Say how far this stat is from its next unlock."""
    unlocks, count = unlocks_named(sheet.unlocks_at_five(stat)), sheet.points_to_five(stat)
    if not unlocks:
        return _("Nothing left to unlock this way")
    message = ngettext("{count} advance to {unlocks}", "{count} advances to {unlocks}", count)
    return message.format(count=count, unlocks=unlocks)


def point_ahead(sheet: Sheet, stat: Pile) -> str:
    """Say what one more point in this stat would lead to."""
    unlocks, more = unlocks_named(sheet.unlocks_at_five(stat)), sheet.points_to_five(stat) - 1
    if not unlocks:
        return _("Nothing left to unlock this way") if more else _("Reaches 5 and drops to 1")
    if not more:
        return _("Reaches 5: unlocks {unlocks}, and drops to 1").format(unlocks=unlocks)
    message = ngettext("Then {count} more to unlock {unlocks}", "Then {count} more to unlock {unlocks}", more)
    return message.format(count=more, unlocks=unlocks)


def point_gained(before: Sheet, stat: Pile) -> str:
    return str(Gain.of(before, stat))


def adjustment(fact: Adjusted) -> str:
    """Return the sentence for an adjustment, with {typed} in the place of its reason."""
    changes = [f"{pile_name(stat)} {change:+}" for stat in Pile if (change := getattr(fact, stat))]
    counts = ((_("wins {change}"), fact.wins), (_("scars {change}"), fact.scars))
    changes += [message.format(change=f"{change:+}") for message, change in counts if change]
    changes += [_(words[given]) for mark, words in _GIVEN.items() if (given := getattr(fact, mark)) is not None]
    return _("Adjusted ({changes}): {typed}").format(changes=", ".join(changes), typed="{typed}")


def differences(written: Legend, on_sheet: Legend) -> str:
    """Return a sentence on how a log's legend differs from the sheet, or "" if they match.

    It leaves out the legend's name, so that putting it into another edition's terms cannot alter the name.
    """
    pairs = [(log, sheet) for log, sheet in zip(traits_of(written), traits_of(on_sheet), strict=True) if log != sheet]
    if not pairs:
        return ""
    log, sheet = zip(*pairs, strict=True)
    return _("The log has {log}, but on that night the sheet had {sheet}.").format(log=listed(log), sheet=listed(sheet))


def traits_of(legend: Legend) -> list[str]:
    """Return a phrase for the suit, for each stat, and for each mark that the legend has or lacks."""
    marks = [_(words[getattr(legend, mark)]) for mark, words in _HELD.items()]
    return [suit_name(legend.suit), *stats_named(legend), *marks]
