import errno
import json
import os
import sys
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from engine.core.language import ENGLISH, gettext_noop, languages, speaking
from engine.core.language import gettext as _
from engine.core.outcome import outcome
from engine.core.refusals import Refusal
from engine.history.recap import recap
from engine.log import read_file, read_log
from engine.log.playing import play_log
from sessions.text_files import to_text

# The system's own words for these are English.
_UNREADABLE = {
    errno.ENOENT: gettext_noop("This file cannot be read: No such file or directory."),
    errno.EISDIR: gettext_noop("This file cannot be read: Is a directory."),
    errno.EACCES: gettext_noop("This file cannot be read: Permission denied."),
}


class Command(BaseCommand):
    help = "Play session logs through the rules, and say how each game went. Nothing is stored."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="a session log, or - for standard input")
        parser.add_argument("--json", action="store_true", dest="as_json", help="print a line of JSON for each file")
        parser.add_argument(
            "--language", default=ENGLISH, metavar="CODE", help="the language to print in, such as it (default: en)"
        )

    def run_from_argv(self, argv: list[str]) -> None:
        try:
            super().run_from_argv(argv)
        except BrokenPipeError:
            # A pager was closed early. Python would fail again when it flushes the output on its way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)

    def handle(self, *, files: list[str], as_json: bool, language: str, **options: Any) -> None:
        if language not in (known := languages()):
            choices = ", ".join(f"{code} ({name})" for code, name in known.items())
            # English: the reader's language is not known.
            raise CommandError(f"There is no language “{language}”. There are: {choices}.")
        with speaking(language):
            self._resolve_each(files, as_json=as_json)

    def _resolve_each(self, files: list[str], *, as_json: bool) -> None:
        refused = False
        for number, name in enumerate(files):
            try:
                log = read_log(_read(name))
                played = play_log(log)
            except Refusal as refusal:
                refused = True
                self._refuse(name, refusal, as_json=as_json)
                continue
            if as_json:
                self.stdout.write(json.dumps(outcome(played.position.game, played.events)))
                continue
            if len(files) > 1:
                self.stdout.write("\n" * bool(number) + f"== {name} ==")
            self.stdout.write(recap(log.headers, played.position.game, played.steps))
        if refused:
            sys.exit(1)

    def _refuse(self, name: str, refusal: Refusal, *, as_json: bool) -> None:
        if as_json:
            error = _as_json(refusal) | {"unreadable": [_as_json(later) for later in refusal.unreadable]}
            self.stdout.write(json.dumps({"error": error}))
        else:
            for each in (refusal, *refusal.unreadable):
                self.stderr.write(f"{name}: {each}")


def _read(name: str) -> str:
    try:
        if name == "-":
            return read_file(sys.stdin.buffer, to_text)
        with Path(name).open("rb") as file:
            return read_file(file, to_text)
    except OSError as error:
        message = _UNREADABLE.get(error.errno or 0, gettext_noop("This file cannot be read: {reason}."))
        raise Refusal("unreadable_file", _(message).format(reason=error.strerror)) from None


def _as_json(refusal: Refusal) -> dict[str, Any]:
    return {"line": refusal.line, "code": refusal.code, "message": refusal.message}
