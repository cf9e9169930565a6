"""A throwaway server, and a client that adds as little as it can to the times that it takes."""

import json
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from deploy.stack import WebServer

ROOT = Path(__file__).resolve().parents[2]
_LENGTH = re.compile(rb"\r\ncontent-length: (\d+)\r\n", re.IGNORECASE)


class Client:
    """One connection, kept alive. Whatever a client spends is added to both sides of a ratio, and flatters it."""

    def __init__(self, connection: socket.socket, token: str, campaigns: list[str]) -> None:
        self._connection, self._token, self.campaigns = connection, token, campaigns

    def timed(self, path: str, body: object, key: str = "") -> tuple[float, Any]:
        """Posts the body, and gives the seconds until the answer's last byte, and the answer."""
        text = json.dumps(body)
        head = [
            f"POST {path} HTTP/1.1",
            "Host: 127.0.0.1",
            f"Authorization: Bearer {self._token}",
            "Content-Type: application/json",
            f"Content-Length: {len(text)}",
            *([f"Idempotency-Key: {key}"] if key else []),
        ]
        request = "\r\n".join([*head, "", text]).encode()
        start = time.perf_counter()
        self._connection.sendall(request)
        status, answer = self._receive()
        seconds = time.perf_counter() - start
        if not status.startswith(b"HTTP/1.1 20"):
            raise RuntimeError(f"{path} refused {text[:200]}: {status[:12]!r} {answer[:500]!r}")
        return seconds, json.loads(answer)

    def start(self, campaign: str, **body: object) -> str:
        """Starts a session, and gives its address."""
        _, session = self.timed(f"/api/v1/campaigns/{campaign}/sessions/", body)
        return f"/api/v1/sessions/{session['id']}/"

    def _receive(self) -> tuple[bytes, bytes]:
        received = self._more()
        while b"\r\n\r\n" not in received:
            received += self._more()
        head, _, body = received.partition(b"\r\n\r\n")
        length = _LENGTH.search(head + b"\r\n")
        assert length is not None, head
        while len(body) < int(length[1]):
            body += self._more()
        return head, body

    def _more(self) -> bytes:
        if received := self._connection.recv(65536):
            return received
        raise ConnectionError("The server hung up.")


@contextmanager
def serving(database_url: str, *sizes: int) -> Iterator[Client]:
    """`serve`, with a campaign of each size. The database must be empty; with no URL it is a new SQLite file."""
    settings = {
        "DJANGO_SETTINGS_MODULE": "benchmarks.bare.settings",
        "FRONTEIRA_RATE_TOKEN": "1000000/10",  # Requests are still counted.
        "DATABASE_URL": database_url,
    }
    with tempfile.TemporaryDirectory(prefix="fronteira-moves-") as folder:
        server = WebServer(Path(folder), settings)
        seed = [sys.executable, "-m", "benchmarks.bare.seed", *map(str, sizes)]
        token, *campaigns = subprocess.check_output(seed, cwd=ROOT, env=server.env, text=True).split()
        with server, socket.create_connection(("127.0.0.1", server.port), timeout=60) as connection:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            yield Client(connection, token, campaigns)
