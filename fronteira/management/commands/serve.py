"""The `serve` command."""

import contextlib
import errno
import io
import os
import socket
import sys
from contextvars import Context
from typing import Any

import ifaddr
import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.http.request import split_domain_port
from django.utils.translation import gettext as _

from campaign.management.language import in_command_language
from campaign.models import User
from engine.text.words import listed
from fronteira import backups, database
from fronteira.server import browser
from fronteira.server import lan as home_network
from fronteira.server.workers import THREADS, serve_alone, supervise

LOOPBACK = "127.0.0.1"
EVERY_ADAPTER = "0.0.0.0"
MAX_WORKERS = 64
STORE_PYTHON = "PythonSoftwareFoundation.Python."  # starts the name of its private folder


class Command(BaseCommand):
    help = "Bring the database up to date, and serve Fronteira to this machine, the home network or a proxy."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="default 8000; 0 takes any free port")
        parser.add_argument("--workers", type=int, default=1, help="web processes, about one for each core; default 1")
        parser.add_argument("--language", metavar="CODE", help="the language of what it prints here, such as it")
        parser.add_argument("--open", action="store_true", dest="browse", help="open it in this machine's browser")
        where = parser.add_mutually_exclusive_group()
        where.add_argument("--lan", action="store_true", help="let phones on the home network in")
        where.add_argument("--host", default=LOOPBACK, help="the address to listen on; default %(default)s")

    @in_command_language
    def handle(self, *, port: int, workers: int, lan: bool, host: str, browse: bool = False, **options: Any) -> None:
        if not 1 <= workers <= MAX_WORKERS:
            raise CommandError(_("--workers takes a number from 1 to {most}.").format(most=MAX_WORKERS))
        if lan and settings.PUBLIC_URL:
            raise CommandError(_("--lan serves plain HTTP, which FRONTEIRA_URL forbids. Leave out one of the two."))
        if browse and 0 < port < 2**16 and browser.open_if_running(address := f"http://{LOOPBACK}:{port}/"):
            self.stdout.write(_("Fronteira is already running, at {address}").format(address=address))
            return
        # Whoever started it by a double click cannot leave out --lan.
        if lan and browse and not (settings.LAN_ADDRESS or home_network.addresses(ifaddr.get_adapters())):
            self.stdout.write(_("This machine is on no network, so no phone can join."), self.style.WARNING)
            lan = False
        lan_addresses = find_lan_addresses() if lan else []
        # Take the port first, so that a second copy stops before it migrates the database that the first is using.
        with listen(EVERY_ADAPTER if lan else host, port) as listener, contextlib.suppress(KeyboardInterrupt):
            database.migrate()
            overrides = self.announce(listener, lan_addresses)
            if workers > 1:
                overrides |= self.share_among_workers()
            threads = int(os.environ.get("FRONTEIRA_THREADS", "").strip() or settings.SERVER_THREADS)
            for warning in database.warnings(workers * (threads + settings.SPARE_CONNECTIONS)):
                self.stdout.write(warning, self.style.WARNING)
            database.let_go()
            self.stdout.flush()
            if browse:
                browser.open_soon(_local_address(listener))
            # A fresh context, so that the command's language reaches neither the answers nor the log.
            Context().run(_serve, workers, listener, overrides)

    def announce(self, listener: socket.socket, lan_addresses: list[str]) -> dict[str, object]:
        """Print where the server is, and return the settings that follow from that."""
        bound, port = listener.getsockname()[:2]
        host, address = _local_host(bound), _local_address(listener)
        self.stdout.write(
            _("Fronteira is at {address} (Ctrl+C stops it). Its data folder is {folder}").format(
                address=address, folder=settings.DATA_DIR
            )
        )
        if STORE_PYTHON in str(settings.DATA_DIR):
            self.stdout.write(
                _(
                    "Windows deletes that folder if Python from the Microsoft Store is removed. To keep your "
                    "data, stop Fronteira, move the folder to your home folder, and set FRONTEIRA_DATA to its "
                    "new place."
                ),
                self.style.WARNING,
            )
        if settings.PUBLIC_URL:
            self.stdout.write(_("Visitors reach it through your proxy, at {url}/").format(url=settings.PUBLIC_URL))
        overrides: dict[str, object] = {}
        if lan_addresses:
            overrides = self.open_to(lan_addresses, port)
        elif bound not in (LOOPBACK, "::1"):
            overrides = {"ALLOWED_HOSTS": [*settings.ALLOWED_HOSTS, host], "MAY_BE_PROXIED": True}
        if overrides.get("MAY_BE_PROXIED", settings.MAY_BE_PROXIED) and not User.objects.exists():
            self.stdout.write(_("First create your account, with the same settings: fronteira createsuperuser"))
        elif lan_addresses and not User.objects.exists():
            self.stdout.write(_("First create your account, on this machine: {address}").format(address=address))
        return overrides

    def open_to(self, addresses: list[str], port: int) -> dict[str, object]:
        """Print the home network's address with its QR code, and return the settings that let phones in."""
        url = f"http://{addresses[0]}:{port}"
        self.stdout.write(_("On the home network it is at {url}/").format(url=url))
        self.stdout.write(terminal_qr(f"{url}/", self.stdout.encoding))
        if others := addresses[1:]:
            others_listed = listed(others, "or")
            self.stdout.write(
                _("If phones cannot reach it, set FRONTEIRA_LAN_ADDRESS to {addresses}.").format(
                    addresses=others_listed
                )
            )
        # A form is posted to the host that served it, so CSRF_TRUSTED_ORIGINS is not needed.
        overrides: dict[str, object] = {
            "ALLOWED_HOSTS": [*settings.ALLOWED_HOSTS, *addresses, *home_network.names()],
            "LAN_URL": url,
        }
        if sys.stderr.isatty() and "FRONTEIRA_LOG_REQUESTS" not in os.environ:
            overrides["LOG_REQUESTS"] = False  # Request lines would push the QR code off the screen.
        return overrides

    def share_among_workers(self) -> dict[str, object]:
        """Set each worker's thread count, and return the settings that several workers need."""
        os.environ["FRONTEIRA_THREADS"] = os.environ.get("FRONTEIRA_THREADS", "").strip() or str(THREADS)
        if settings.REDIS_URL:
            return {}
        self.stdout.write(
            _(
                "With no REDIS_URL the workers cannot tell each other of a move: streams poll the database for "
                "it, and each worker counts the rate limits alone."
            ),
            self.style.WARNING,
        )
        return {"STREAM_POLL_SECONDS": settings.STREAM_POLL_SECONDS_REDIS_DOWN}


def _local_host(bound: str) -> str:
    return {EVERY_ADAPTER: LOOPBACK, "::": "[::1]"}.get(bound) or (f"[{bound}]" if ":" in bound else bound)


def _local_address(listener: socket.socket) -> str:
    bound, port = listener.getsockname()[:2]
    return f"http://{_local_host(bound)}:{port}/"


def _serve(workers: int, listener: socket.socket, overrides: dict[str, object]) -> None:
    with backups.while_serving():
        if workers > 1:
            supervise(workers, listener, overrides)
        else:
            serve_alone(listener, overrides)


def find_lan_addresses() -> list[str]:
    """Return this machine's addresses on the home network, with FRONTEIRA_LAN_ADDRESS first if it is set."""
    chosen = settings.LAN_ADDRESS.lower()
    if split_domain_port(chosen) != (chosen, ""):
        raise CommandError(_("FRONTEIRA_LAN_ADDRESS takes an address or a name alone, such as 192.168.1.20"))
    found = home_network.addresses(ifaddr.get_adapters())
    if not (chosen or found):
        raise CommandError(_("This machine is on no network. Join the Wi-Fi or a phone's hotspot, or leave out --lan."))
    return list(dict.fromkeys([chosen, *found])) if chosen else found


def terminal_qr(text: str, encoding: str | None) -> str:
    """Return a QR code as text, in half blocks to fit a small window if the terminal has them."""
    drawing = io.StringIO()
    segno.make_qr(text).terminal(drawing, compact=encoding == "utf-8", border=2)
    # segno draws the light squares as blocks, so force white on black whatever the terminal's colours are.
    return "\n".join(f"\033[97;40m{line}\033[0m" for line in drawing.getvalue().splitlines())


def listen(host: str, port: int) -> socket.socket:
    """Return a listening socket, or raise a CommandError that says what to do."""
    if not 0 <= port <= 65535:
        raise CommandError(_("There is no port {port}: they run from 1 to 65535.").format(port=port))
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno not in (errno.EADDRINUSE, errno.EACCES):
            raise CommandError(
                _("Cannot listen on {host}: {error}. --host takes an address of this machine.").format(
                    host=host, error=error
                )
            ) from None
        if error.errno == errno.EADDRINUSE:
            cause = _("Port {port} is taken, perhaps by another Fronteira.").format(port=port)
        else:
            cause = _("Port {port} is not open: {error}.").format(port=port, error=error)
        advice = _("Pick another with `--port N` (or `make run PORT=N`).")
        raise CommandError(f"{cause} {advice}") from None
    # asyncio does not set this on a socket from create_server, and each response body would then be delayed by 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener
