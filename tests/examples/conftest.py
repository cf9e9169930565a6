"""A table for the examples to follow, and a connection to it that can be cut."""

import socket
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Event, Thread

import pytest

from sessions.services import import_log


class Wire(ThreadingTCPServer):
    """Passes bytes to and from the server. Between `cut` and `mend`, a new connection waits."""

    daemon_threads = True

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), Relay)
        self.url, self.port = f"http://127.0.0.1:{self.server_address[1]}", port
        self.sockets, self.whole = [], Event()
        self.mend()

    def cut(self):
        self.whole.clear()
        for each in self.sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    def mend(self):
        self.whole.set()


class Relay(BaseRequestHandler):
    def handle(self):
        self.server.whole.wait()
        with socket.create_connection(("127.0.0.1", self.server.port)) as far:
            self.server.sockets += [self.request, far]
            Thread(target=pump, args=(self.request, far), daemon=True).start()
            pump(far, self.request)


def pump(source, sink):
    with suppress(OSError):
        while chunk := source.recv(65536):
            sink.sendall(chunk)
        sink.shutdown(socket.SHUT_WR)


@pytest.fixture
def wire(server):
    with Wire(server.port) as wire:
        Thread(target=wire.serve_forever, args=(0.05,), daemon=True).start()
        yield wire
        wire.shutdown()
        wire.cut()


@pytest.fixture
def session(server, owner, campaign):
    """Rosa logs it."""
    log = 'title: The last ford\nmarshal: Bo\nseat Ash JS\nseat Mae QD\nseat "<b>Zoë</b>" KH'
    return import_log(owner, campaign, log).session
