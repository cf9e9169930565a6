import contextlib
import errno
import socket
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import DatabaseError, connection

from fronteira.server import Server

LOOPBACK = "127.0.0.1"


class Command(BaseCommand):
    help = "Bring the database up to date, and serve Fronteira to this machine."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="default 8000; 0 takes any free port")

    def handle(self, *, port: int, **options: Any) -> None:
        # The port comes first, so that a second copy stops before it migrates the database under the first.
        with listen(port) as listener, contextlib.suppress(KeyboardInterrupt):
            migrate()
            address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
            self.stdout.write(f"Fronteira is at {address} (Ctrl+C stops it). Its data folder is {settings.DATA_DIR}")
            self.stdout.flush()
            Server().run([listener])


def listen(port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"There is no port {port}: they run from 1 to 65535.")
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = "is taken, perhaps by another Fronteira" if error.errno == errno.EADDRINUSE else f"is not open: {error}"
        raise CommandError(f"Port {port} {cause}. Pick another with `--port N` or `make run PORT=N`.") from None
    # asyncio leaves this unset on a socket from create_server, and an answer's body then waits 40 ms behind its head.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def migrate() -> None:
    try:
        connection.ensure_connection()
    except DatabaseError as error:
        raise CommandError(f"Cannot open the database {connection.settings_dict['NAME']}: {error}") from None
    call_command("migrate", interactive=False, verbosity=0)
    connection.close()
