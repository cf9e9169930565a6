"""The `fronteira` command: Django's manage.py, with a help text that lists only what a host needs."""

import argparse
import gc
import io
import os
import sys

from django.core.management import execute_from_command_line, load_command_class
from django.db import DatabaseError
from django.utils import translation

from campaign.management.language import VARIABLE, command_language
from fronteira import __version__

# Written out, since asking the commands would start Django, and so create a data folder.
# English: like each command's --help.
WELCOME = """\
Fronteira keeps a campaign of the card game Grim Fronteira. To begin, run

    {command} serve

and open the address that it prints. Add --lan to let the phones on your home network in.

Playing
  serve            run the site
  launcher         put an icon on the desktop that runs it
  pocket           build the pocket table, for nights with no server in reach
  demo             add a sample campaign to look round
  resolve          tell a session log back, with no database

Looking after the data
  backup           save the whole server to a file
  restore          bring a backup back
  verify           check every session and sheet against its record
  export_campaign  save one campaign to a file
  import_campaign  add a campaign from such a file

Hosting
  reset_link       print a link that sets a new password
  createsuperuser  make an account that may use the admin
  worker           deliver webhooks, on a server with Redis

`{command} COMMAND --help` explains one, `{command} help` lists Django's too, and --version names this release.
Data goes into your user's data folder, or the one that FRONTEIRA_DATA names."""


def main(command: str = "fronteira") -> None:
    gc.set_threshold(20_000)  # Starting Django makes so many objects that collecting at the usual pace is slow.
    _use_utf8_output()
    match sys.argv[1:]:
        case [] | ["--help" | "-h"]:
            print(WELCOME.format(command=command))
        case ["--version" | "version", *_] | [_, "--version"]:
            print(f"Fronteira {__version__}")
        case ["resolve", *arguments]:
            # `resolve` needs neither models nor settings, and loading them would double its running time.
            load_command_class("sessions", "resolve").run_from_argv([command, "resolve", *arguments])
        case ["serve", *arguments]:
            _take_language(arguments)
            _run([command, "serve", *arguments])
        case arguments:
            _run([command, *arguments])


def _use_utf8_output() -> None:
    """Write UTF-8 to pipes and files, where Windows would use a code page that lacks the suits and many names."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


def _take_language(arguments: list[str]) -> None:
    """Read --language early, since the settings may have an error to tell before the command parses its arguments."""
    parser = argparse.ArgumentParser(add_help=False)
    parser.add_argument("--language", nargs="?")
    parser.add_argument("--lan", action="store_true")  # Otherwise it would be taken as short for --language.
    if asked := parser.parse_known_args(arguments)[0].language:
        os.environ[VARIABLE] = asked


def _run(argv: list[str]) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fronteira.settings")
    try:
        execute_from_command_line(argv)
    except DatabaseError as error:
        from fronteira.database import explain  # It needs Django to be set up.

        with translation.override(command_language()):
            if sentence := explain(error):
                sys.exit(sentence)
        raise


if __name__ == "__main__":
    main()
