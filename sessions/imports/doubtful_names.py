"""Asking about a spreadsheet's names that may not be new players, and applying the answers to its nights."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from django.utils.translation import gettext as _

from campaign.models import Campaign
from engine.core.moves import SitDown
from engine.core.names import MAX_NAME, name_key
from engine.log.tokens import shown
from engine.text.words import listed
from sessions.imports.faults import Fault
from sessions.imports.legends import players_for_legends
from sessions.imports.nights import Reading, Rename, Result, Winner
from sessions.imports.questions import NEW, NOBODY, SEVERAL, Answers, Question
from sessions.imports.spelling import are_alike, is_end_of, is_short_for, is_slip, name_words
from sessions.imports.unknown_names import Stranger, renaming, strangers_in
from sessions.imports.words import says

_BETWEEN = re.compile(r"(?:[^\w'’]|_)+")
_JOINED = re.compile(r"[,;&+|]|(?<!<)/| [-–—] |\S [EXx] \S|\w\w\. \w|\w\w-\w+-\w\w")
_SCORE = re.compile(r"(?<!\w)\d+(?!\d|[^\W\d]{4})")
_GLUED_SCORE = re.compile(r"([^\W\d]{2,})\d\d?")
_NOT_NAMES = ("empty", "no_winner", "the_marshal", "everyone", "ditto", "vague", "total", "not_played", "put_out")


def question_about(name: str) -> str:
    """Return the id of the question of who an unknown name is."""
    return f"name:{name}"


def settle_names(
    campaign: Campaign, reading: Reading, answers: Answers, same_as: Mapping[str, str]
) -> tuple[list[Stranger], dict[str, str]]:
    """Add a question for each doubtful name that `same_as` leaves open, and change the nights as it is answered.

    Return the unknown names, and `same_as` with the answers that name a player added.
    """
    reading.nights = players_for_legends(campaign, reading.nights, same_as)
    strangers = {it.name: it for it in strangers_in(campaign, reading.nights)}
    nights = {at: it for at, it in enumerate(reading.nights) if isinstance(it, Result) and it.cells}
    company = _Company(list(nights.values()), answers)
    meant, settled = dict(same_as), set(map(name_key, same_as))
    stands_for: dict[str, list[str]] = {}
    for name, stranger in strangers.items():
        key, answer = name_key(name), answers.to(question_about(name)) or ""
        if key not in settled and (question := company.doubt(stranger)):
            # The name of any player will do as an answer.
            choices = {**question.choices, **({answer: _is(answer)} if answer in stranger.others else {})}
            answer = reading.ask(question._replace(choices=choices), answers)
            settled.add(key)
            if answer in (NOBODY, SEVERAL):
                stands_for[key] = _names_within(name) if answer == SEVERAL else []
            elif answer and answer != NEW:
                meant[name] = answer
        elif answer in stranger.others:
            meant.setdefault(name, answer)
    rename = renaming(meant)
    for at, night in nights.items():
        changed = _with_names(night, stands_for, reading) if stands_for else night
        reading.nights[at] = _with_unlisted(changed, rename, settled, company, reading, answers)
    if nights:
        # An answer may have brought out names that no cell gave by themselves.
        for it in strangers_in(campaign, reading.nights):
            if it.name in strangers:
                strangers[it.name] = replace(strangers[it.name], nights=it.nights)
                continue
            strangers[it.name] = it
            if (answer := answers.to(question_about(it.name)) or "") in it.others:
                meant[it.name] = answer
    return list(strangers.values()), meant


class _Company:
    """Who the spreadsheets list on each night, which shows the names that are surely different people."""

    def __init__(self, nights: Sequence[Result], answers: Answers) -> None:
        self.known = {name_key(name) for name in answers.names}
        self.cells: dict[str, str] = {}
        self.sat_with: dict[str, set[str]] = defaultdict(set)
        self.could_mean: dict[str, dict[str, None]] = defaultdict(dict)
        self.alone: dict[str, Result] = {}
        self.written = {name_key(name) for night in nights for name in night.names}
        for night in nights:
            self.cells |= {key: cell for key, cell in night.cells.items() if key not in self.cells}
            there = {name_key(name) for name in _listed(night)}
            for key in there:
                self.sat_with[key] |= there
            if len(night.seats) == 1:
                self.alone[name_key(night.seats[0].name)] = night
        names = {name for night in nights for name in night.names if name_key(name) not in self.known}
        # Nobody is asked whether “Ash” is a slip for “Ash 21”.
        self.odd = {name_key(name) for name in names if self._without_score(name) != name or self._is_several(name)}
        self.capitalised = all(name[0].isupper() for night in nights for name in _listed(night))
        for night in nights:
            for seat in _unlisted(night, str):
                self.could_mean[name_key(seat.name)] |= dict.fromkeys(self.candidates(seat.name, _listed(night)))

    def candidates(self, name: str, there: Iterable[str]) -> list[str]:
        """Return those at the table whom a name may mean. Somebody's real name is not taken for a slip."""
        if name_key(name) in self.known or name_key(name) in self.sat_with:
            apart = self.sat_with.get(name_key(name), set())
            others = [it for it in there if name_key(it) not in apart or name_key(name) in map(name_key, it.split())]
            return [it for it in others if is_short_for(name, it) or is_short_for(it, name)]
        return [
            it
            for it in there
            if is_slip(name, it, shortest=3)
            or is_short_for(name, it, shortest=1)
            or is_short_for(it, name)
            or is_end_of(name, it)
        ]

    def doubt(self, stranger: Stranger) -> Question | None:
        name, key = stranger.name, name_key(stranger.name)
        if key not in self.cells:
            return None
        unlisted = key not in self.sat_with
        near = [it for it in self.could_mean[key] if unlisted and name_key(it) not in self.odd]
        if len(near) > 1:
            return None  # It is asked about night by night.
        # A name that is never listed is the slip, and not the listed one that it looks like.
        never_listed = self.written - self.sat_with.keys() - self.known
        others = [it for it in stranger.others if unlisted or name_key(it) not in never_listed]
        others = [it for it in others if name_key(it) not in self.odd]
        near = near or [it for it in others if name_key(it) not in self.sat_with.get(key, ()) and are_alike(name, it)]
        plain = self._without_score(name)
        choices: dict[str, str] = {}
        if self._is_several(name):
            message = _("{text} may be more than one name.")
            choices[SEVERAL] = _("is {other}").format(other=listed(_names_within(name)))
        elif plain != name and not self._is_numbered_apart(name, plain):
            message, near = _("{text} may hold a score."), [plain] if name_words(plain) else []
        elif near:
            message = _("{text} may be another spelling of {name}.")
        elif _is_no_name(name) or (unlisted and (len(name.split()) > 3 or (self.capitalised and name[0].islower()))):
            message = _("{text} may not be a name.")
        else:
            return None
        choices |= {it: _is(it) for it in near} | {NEW: _("is new"), NOBODY: _("is not a player")}
        message = message.format(text=shown(name), name=listed(near, "or"))
        return Question(question_about(name), self.cells[key], message, choices)

    def _without_score(self, name: str) -> str:
        """Return the name without its numbers. “Ash21” keeps them, unless “Ash” is also written another way."""
        if found := _GLUED_SCORE.fullmatch(name):
            stem, apart = name_key(found[1]), self.sat_with.get(name_key(name), set())
            others = (self.known | self.written) - apart - {name_key(name)}
            return found[1] if any(it.rstrip("0123456789") == stem for it in others) else name
        return " ".join(_SCORE.sub("", name).split()).strip(" -:#") if _SCORE.search(name) else name

    def _is_several(self, name: str) -> bool:
        parts = _names_within(name)
        if len(parts) < 2 or _SCORE.search(name):
            return False
        on_their_own = sum(name_key(it) in self.known or name_key(it) in self.written for it in parts)
        # Nobody plays alone, so a night's only name is suspect.
        alone = name_key(name) in self.alone and (len(parts) > 2 or on_their_own > 0)
        return bool(_JOINED.search(name)) or on_their_own > 1 or alone

    def _is_numbered_apart(self, name: str, plain: str) -> bool:
        """Return whether the number tells this player from another at the same table, as in “Chris 2”."""
        beside = self.sat_with.get(name_key(name), set()) - {name_key(name)}
        return bool(plain) and any(_SCORE.sub("", it).strip() == name_key(plain) for it in beside)


def _is(name: str) -> str:
    return _("is {other}").format(other=name)


def _is_no_name(name: str) -> bool:
    found = name_words(name)
    phrases = [name, *found, *(" ".join(pair) for pair in pairwise(found))]
    # Short words such as “Na” are also parts of real names.
    worded = any(says(it, *_NOT_NAMES) for it in phrases if it == name or len(it) > 2)
    worded |= name[-1].isdecimal() and says(name[:-1].strip(), "players")  # as “P2” is
    return worded or not found or (len(name) > 1 and says(name, "yes", "no", "won", "played")) or name in "xX"


def _names_within(name: str) -> list[str]:
    by_signs = re.split(r" ?[,;&+/|] ?| [-–—EXx] | and | e ", name)
    return [part[:MAX_NAME] for part in (by_signs if len(by_signs) > 1 else _BETWEEN.split(name)) if part]


def _listed(night: Result) -> list[str]:
    return [*(seat.name for seat in night.seats), *filter(None, [night.marshal])]


def _unlisted(night: Result, rename: Rename) -> list[SitDown]:
    there = {name_key(rename(name)) for name in _listed(night)}
    named = [it for it in (night.winner, *night.out) if isinstance(it, SitDown)]
    return [seat for seat in named if name_key(rename(seat.name)) not in there]


def _with_names(night: Result, stands_for: Mapping[str, list[str]], reading: Reading) -> Result:
    """Return the night with each name replaced by those that it stands for, which may be none."""

    def seats(given: Iterable[SitDown]) -> list[SitDown]:
        found = []
        for seat in given:
            names = stands_for.get(name_key(seat.name), [seat.name])
            found += (
                [seat.model_copy(update={"name": names[0]})] if len(names) == 1 else [SitDown(name=it) for it in names]
            )
        return found

    winners: Sequence[Winner] = seats([night.winner]) if isinstance(night.winner, SitDown) else [night.winner]
    winner = winners[0] if winners else "nobody"
    marshals = stands_for.get(name_key(night.marshal), [night.marshal])
    changed = replace(
        night, seats=seats(night.seats), out=seats(night.out), winner=winner, marshal="".join(marshals[:1])
    )
    if len(winners) > 1 or len(marshals) > 1:
        reading.faults.append(Fault(night.place, _("A night has one winner and one Marshal. Leave one name for each.")))
    elif not changed.seats:
        message = _("This night has no players. Write their names, like this: Ash, Mae and Bo")
        reading.faults.append(Fault(night.place, message))
    return changed


def _with_unlisted(
    night: Result, rename: Rename, settled: set[str], company: _Company, reading: Reading, answers: Answers
) -> Result:
    """Ask about a winner, or one put out, who is not on the night's list but could mean somebody on it."""
    stands_for = {}
    for seat in _unlisted(night, rename):
        key = name_key(seat.name)
        if key in night.cells and key not in settled and (near := company.candidates(seat.name, _listed(night))):
            if any((asked := reading.questions.get(question_about(it))) and not asked.answer for it in near):
                continue  # The answer about that name may settle this one.
            message = _("{text} is not among this night's players, and could mean {names}. Say who it is.")
            message = message.format(text=shown(seat.name), names=listed(near, "or"))
            choices = {it: it for it in near} | {NEW: _("Someone else, who also played")}
            question = Question(f"unlisted:{seat.name}:{','.join(sorted(near))}", night.cells[key], message, choices)
            if (answer := reading.ask(question, answers)) in near:
                stands_for[key] = [answer]
    return _with_names(night, stands_for, reading) if stands_for else night
