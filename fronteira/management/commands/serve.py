import contextlib
import errno
import io
import socket
from typing import Any

import ifaddr
import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import DatabaseError, connection
from django.http.request import split_domain_port

from campaign.models import User
from fronteira import lan as home_network
from fronteira.server import Server

LOOPBACK = "127.0.0.1"
EVERY_ADAPTER = "0.0.0.0"


class Command(BaseCommand):
    help = "Bring the database up to date, and serve Fronteira to this machine or the home network."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="default 8000; 0 takes any free port")
        parser.add_argument("--lan", action="store_true", help="let phones on the home network in")

    def handle(self, *, port: int, lan: bool, **options: Any) -> None:
        lan_addresses = find_lan_addresses() if lan else []
        # The port comes first, so that a second copy stops before it migrates the database under the first.
        with listen(EVERY_ADAPTER if lan else LOOPBACK, port) as listener, contextlib.suppress(KeyboardInterrupt):
            migrate()
            address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
            self.stdout.write(f"Fronteira is at {address} (Ctrl+C stops it). Its data folder is {settings.DATA_DIR}")
            if lan:
                self.open_to(lan_addresses, listener.getsockname()[1])
            self.stdout.flush()
            Server().run([listener])

    def open_to(self, addresses: list[str], port: int) -> None:
        # A form is sent to the host that served it, so the CSRF check needs no list of its own.
        settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *addresses, *home_network.names()]
        settings.LAN_URL = f"http://{addresses[0]}:{port}"
        self.stdout.write(f"On the home network it is at {settings.LAN_URL}/")
        self.stdout.write(terminal_qr(f"{settings.LAN_URL}/", self.stdout.encoding))
        if others := addresses[1:]:
            self.stdout.write(f"If phones cannot reach it, set FRONTEIRA_LAN_ADDRESS to {' or '.join(others)}.")
        if not User.objects.exists():
            self.stdout.write(f"First create your account, on this machine: http://{LOOPBACK}:{port}/")
        connection.close()


def find_lan_addresses() -> list[str]:
    chosen = settings.LAN_ADDRESS.lower()
    if split_domain_port(chosen) != (chosen, ""):
        raise CommandError("FRONTEIRA_LAN_ADDRESS takes an address or a name alone, such as 192.168.1.20")
    found = home_network.addresses(ifaddr.get_adapters())
    if not (chosen or found):
        raise CommandError("This machine is on no network. Join the Wi-Fi or a phone's hotspot, or leave out --lan.")
    return list(dict.fromkeys([chosen, *found])) if chosen else found


def terminal_qr(text: str, encoding: str | None) -> str:
    """Drawn with half blocks, to fit a small window, unless the terminal has no such characters."""
    drawing = io.StringIO()
    segno.make_qr(text).terminal(drawing, compact=encoding == "utf-8", border=2)
    # Its blocks are the light squares, whatever colours the terminal has.
    return "\n".join(f"\033[97;40m{line}\033[0m" for line in drawing.getvalue().splitlines())


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"There is no port {port}: they run from 1 to 65535.")
    try:
        listener = socket.create_server((host, port))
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
