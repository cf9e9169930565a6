"""Open this machine's browser on the server, for someone who started it by a double click."""

import webbrowser
from contextlib import suppress
from threading import Thread

import httpx


def open_soon(address: str) -> None:
    """Open the address without waiting, since some browsers return only when they are closed."""
    Thread(target=webbrowser.open, args=(address,), daemon=True).start()


def open_if_running(address: str) -> bool:
    """Open the address if a Fronteira already answers there, and return whether one does."""
    with suppress(httpx.HTTPError, httpx.InvalidURL):
        # One that is still starting answers once it has brought its database up to date.
        if httpx.get(f"{address}healthz", timeout=30, trust_env=False).text == "ok\n":
            webbrowser.open(address)
            return True
    return False
