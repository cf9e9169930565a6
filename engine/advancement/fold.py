"""Apply the rules of advancement to a ledger, one fact at a time."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple
from uuid import UUID

from engine.advancement.career import Career, Scar, Sheet
from engine.advancement.facts import (
    Adjusted,
    Advanced,
    Fact,
    Founded,
    Matched,
    Night,
    Played,
    Retired,
    Source,
    place_of,
    start_of,
)
from engine.advancement.lines import Detail, Gain, Line, Match, Start
from engine.core.cards import Pile
from engine.core.language import gettext_noop as _
from engine.text.links import without_brackets

_DORMANT = {
    Pile.CAROGNA: _("An advance in Carogna lies dormant: the win at {night} no longer counts"),
    Pile.VENDETTA: _("An advance in Vendetta lies dormant: the win at {night} no longer counts"),
}


class Told(NamedTuple):
    """A career, and the sentences for the facts that led to it."""

    career: Career
    lines: list[Line]


def fold(facts: Iterable[Fact], *, before: Night | None = None) -> Career:
    """Return the career that follows from one player's facts, or from those `before` they sat down to a night."""
    return _read(facts, before).career


def careers_before(facts: Iterable[Fact], nights: Iterable[Night]) -> Iterator[tuple[Night, Career]]:
    """Yield each night with the career before it, reading the facts only once."""
    ahead = deque(sorted(facts, key=place_of))
    reader = _LedgerReader(_first_sheets(ahead))
    for night in sorted(nights, key=start_of):
        start = start_of(night)
        while ahead and place_of(ahead[0]) < start:
            reader.take(ahead.popleft())
        yield night, reader.career


def tell(facts: Iterable[Fact]) -> list[Line]:
    """Return the facts as sentences, in the order played."""
    return _read(facts).lines


def fold_and_tell(facts: Iterable[Fact]) -> Told:
    reader = _read(facts)
    return Told(reader.career, reader.lines)


def oldest_unspent_win(facts: Iterable[Fact], character_id: UUID) -> Night | None:
    """Return the win that this character's next advance belongs to."""
    return next((win.when for win in _read(facts).unspent if win.character_id == character_id), None)


def right_used_by(facts: Iterable[Fact], character_id: UUID) -> Night | None:
    """Return the face-card win that entitled the player to a character when this one first appeared, if any."""
    return _read(facts).rights_used.get(character_id)


def extend(career: Career, fact: Fact) -> Told | None:
    """Return the career with one more fact, or None if the whole ledger must be folded again.

    This only appends to a sheet's scars, so a caller may pass a career without its scars and get only the new ones.
    """
    if isinstance(fact, Founded):
        earlier = (sheet for sheet in career.sheets if sheet.founded < place_of(fact) and not sheet.voided)
        superseded = any(sheet.character_id == fact.character_id for sheet in earlier)
        return Told(career, []) if superseded and fact.source is not Source.PAPER else None
    if isinstance(fact, Adjusted | Matched) or (career.last is not None and place_of(fact) < career.last):
        return None
    if fact.character_id and career.sheet(fact.character_id).since is None:
        return None  # The sentence for a first appearance counts the scars, which the caller may have left out.
    reader = _LedgerReader(career)
    reader.take(fact)
    return Told(reader.career, reader.lines)


def _first_sheets(ordered: Iterable[Fact]) -> Career:
    # Every first sheet is set up in advance, because a character may have played before the fact that creates it: an
    # earlier log names it without stats, or the win that earned it is redated.
    first: dict[UUID, Sheet] = {}
    matched = {}
    for fact in ordered:
        if isinstance(fact, Founded):
            known = first.get(fact.character_id)
            # A paper sheet replaces what logs have said of a legend.
            from_paper = known and known.source is Source.LOG and fact.source is Source.PAPER
            if known is None or from_paper or (known.voided and not fact.voided):
                first[fact.character_id] = Sheet.first(fact)
        elif isinstance(fact, Matched):
            matched[fact.character_id] = place_of(fact)
    return Career(sheets=tuple(replace(sheet, matched=matched.get(pk)) for pk, sheet in first.items()))


def _read(facts: Iterable[Fact], before: Night | None = None) -> "_LedgerReader":
    ordered = sorted(facts, key=place_of)
    reader = _LedgerReader(_first_sheets(ordered))
    for fact in ordered:
        if before is not None and place_of(fact) >= start_of(before):
            break
        reader.take(fact)
    return reader


class _LedgerReader:
    """One pass over a ledger, which builds the career and its sentences."""

    def __init__(self, career: Career) -> None:
        self.career = career
        self.lines: list[Line] = []
        self.unspent: list[Played] = []
        self.unused_face_wins: list[Night] = []
        self.rights_used: dict[UUID, Night | None] = {}

    def take(self, fact: Fact) -> None:
        match fact:
            case Founded() if fact.voided or place_of(fact) != self.career.sheet(fact.character_id).founded:
                return
            case Founded():
                self._found(fact)
            case Played(character_id=UUID() as character_id):
                self._play_legend(fact, character_id)
            case Played():
                self._play_face_card(fact)
            case Advanced(when=Night()):
                self._advance(fact)
            case Advanced() | Adjusted() | Matched() if self._sheet(fact).counts_already(place_of(fact)):
                self._say(fact, _("A change to the sheet, which the opening balance already counts"), dormant=True)
            case Advanced():
                self._advance_from_paper(fact)
            case Matched():
                self._match(fact)
            case Adjusted():
                self._adjust(fact)
            case Retired():
                self._retire(fact)
        self.career = replace(self.career, last=place_of(fact))

    def _say(self, fact: Fact, wording: str, typed: str = "", *, dormant: bool = False) -> None:
        self.lines.append(Line(fact.when, fact.character_id, wording, typed, dormant))

    def _describe(self, fact: Fact, detail: Detail) -> None:
        self.lines.append(Line.about(fact.when, fact.character_id, detail))

    def _sheet(self, fact: Advanced | Adjusted | Matched) -> Sheet:
        return self.career.sheet(fact.character_id)

    def _keep(self, sheet: Sheet) -> None:
        self.career = self.career.with_sheet(sheet)

    def _appear(self, fact: Fact, character_id: UUID) -> Sheet:
        """Return the character's sheet. Its first appearance uses up the player's right to create one."""
        sheet = self.career.sheet(character_id)
        if sheet.since is None:
            self._describe(fact, Start.of(sheet))
            sheet = replace(sheet, since=fact.when.date)
            self.rights_used[character_id] = self.career.right
            self.career = replace(self.career.with_sheet(sheet), right=None)
        return sheet

    def _claim_win(self, fact: Founded | Advanced, won_with: UUID | None) -> bool:
        """Use up the win that this fact belongs to. Return False if that is not the latest unclaimed win."""
        win = self.career.fresh_win
        if win is None or win.character_id != won_with or not isinstance(fact.when, Night):
            return False
        if win.when.session_id != fact.when.session_id:
            return False
        self.career = replace(self.career, fresh_win=None)
        return True

    def _found(self, fact: Founded) -> None:
        sheet = self._appear(fact, fact.character_id)
        if fact.source is not Source.WIN:
            return
        if self._claim_win(fact, won_with=None):
            del self.unused_face_wins[-1:]
            self.career = replace(self.career, right=None)
        else:
            self._keep(replace(sheet, flagged=True))
            self._say(fact, _("The win that earned this character, at {night}, no longer stands"))

    def _play_face_card(self, fact: Played) -> None:
        if not fact.won:
            wording = (
                _("Was put out of {night} with a face card") if fact.out else _("Sat down to {night} with a face card")
            )
            self._say(fact, wording)
            return
        self.unused_face_wins.append(fact.when)
        if self.career.right or self.career.active or self.career.awaits_paper:
            self._say(fact, _("Won {night} with a face card"))
            self.career = replace(self.career, fresh_win=fact)
        else:
            self._say(fact, _("Won {night} with a face card, and earned the right to a character"))
            self.career = replace(self.career, fresh_win=fact, right=fact.when)

    def _play_legend(self, fact: Played, character_id: UUID) -> None:
        if not self.career.sheet(character_id).follows(fact.when):
            if fact.won:
                wording = _("Won {night}, which the opening balance already counts")
            elif fact.out:
                wording = _("Was put out of {night}, which the opening balance already counts")
            else:
                wording = _("Sat down to {night}, which the opening balance already counts")
            self._say(fact, wording, dormant=True)
            return
        sheet = self._appear(fact, character_id)
        self._say(
            fact, _("Sat down to {night}, starting short for a scar") if sheet.scarred else _("Sat down to {night}")
        )
        sheet = replace(sheet, scarred=fact.out)
        if fact.out:
            sheet = replace(sheet, scars=(*sheet.scars, Scar(fact.when, without_brackets(fact.out_scene))))
            wording = (
                _("Was put out in {typed}, and took a scar") if fact.out_scene else _("Was put out, and took a scar")
            )
            self._say(fact, wording, without_brackets(fact.out_scene))
        if fact.won:
            # A game that was under way when the character retired counts as a win, but earns no advance.
            sheet = replace(sheet, wins=sheet.wins + 1, advances_owed=0 if sheet.retired else sheet.advances_owed + 1)
            self.career = replace(self.career, fresh_win=fact)
            self.unspent.append(fact)
            self._say(fact, _("Won {night}"))
        self._keep(sheet)

    def _advance(self, fact: Advanced) -> None:
        sheet = self.career.sheet(fact.character_id)
        if not self._claim_win(fact, won_with=fact.character_id):
            if not sheet.counts_already(place_of(fact)):
                self._keep(replace(sheet, dormant_advances=sheet.dormant_advances + 1))
            self._say(fact, _DORMANT[fact.stat], dormant=True)
            return
        del self.unspent[-1:]
        self._spend(fact, sheet)

    def _advance_from_paper(self, fact: Advanced) -> None:
        sheet = self._sheet(fact)
        self._spend(fact, replace(sheet, paper_advances=max(sheet.paper_advances - 1, 0)))

    def _spend(self, fact: Advanced, sheet: Sheet) -> None:
        self._describe(fact, Gain.of(sheet, fact.stat))
        self._keep(replace(sheet.raised(fact.stat), advances_owed=max(sheet.advances_owed - 1, 0)))

    def _match(self, fact: Matched) -> None:
        sheet = self._appear(fact, fact.character_id)
        matching = sheet.matching(fact.paper)
        self._describe(fact, Match(sheet.on_paper, matching.on_paper))
        self.unspent = [win for win in self.unspent if win.character_id != fact.character_id]
        self._keep(matching)

    def _adjust(self, fact: Adjusted) -> None:
        sheet = self._appear(fact, fact.character_id)
        self._describe(fact, fact)
        sheet = replace(
            sheet,
            wins=max(sheet.wins + fact.wins, 0),
            scars=sheet.scars[: fact.scars] if fact.scars < 0 else sheet.scars + (Scar(),) * fact.scars,
            gun=sheet.gun if fact.gun is None else fact.gun,
            rot=sheet.rot if fact.rot is None else fact.rot,
            star=sheet.star if fact.star is None else fact.star,
            scarred=sheet.scarred if fact.scarred is None else fact.scarred,
        )
        for stat, change in ((Pile.CAROGNA, fact.carogna), (Pile.VENDETTA, fact.vendetta)):
            if change < 0:
                sheet = sheet.with_stat(stat, max(sheet.stat(stat) + change, 0))
            for _point in range(change):
                # An advance spent later on an earlier win may have raised the stat, so this can reach 5.
                if sheet.points_to_five(stat) == 1:
                    self._describe(fact, Gain.of(sheet, stat))
                sheet = sheet.raised(stat)
        self._keep(sheet)

    def _retire(self, fact: Retired) -> None:
        sheet = self._appear(fact, fact.character_id)
        self._keep(replace(sheet, retirement=place_of(fact), advances_owed=0, paper_advances=0))
        self._say(fact, _("Retired"))
        if fact.returns_right and self.unused_face_wins and not self.career.active:
            self.career = replace(self.career, right=self.unused_face_wins[-1])
