"""The pocket table, built once for all the workers, and a host that serves nothing but files."""

import ssl
from contextlib import ExitStack
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from django.conf import settings

from deploy.programs import program
from deploy.stack import Fronteira
from tests.deploy.certificates import self_signed

FETCHED = settings.BASE_DIR / ".venv" / "pocket"


@pytest.fixture(scope="session")
def built(made_once):
    """A folder in which the command has made `site`, and its own copy in `data`, from what `make setup` fetched."""
    program("npm")
    offline = {
        "npm_config_cache": str(FETCHED / "npm"),
        "npm_config_offline": "true",
        "PIP_NO_INDEX": "1",
        "PIP_FIND_LINKS": str(FETCHED / "wheels"),
    }
    return made_once("pocket", lambda folder: Fronteira(folder, offline).manage("pocket", folder / "site"))


class _Files(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture
def static_host(tmp_path):
    """static_host(folder) serves the folder's parent, and gives the folder's address."""
    with ExitStack() as stack:

        def serve(folder, https=False):
            host = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=folder.parent)))
            if https:
                self_signed(tmp_path)
                context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
                context.load_cert_chain(tmp_path / "fullchain.pem", tmp_path / "privkey.pem")
                host.socket = context.wrap_socket(host.socket, server_side=True, do_handshake_on_connect=False)
            Thread(target=host.serve_forever, args=(0.05,), daemon=True).start()
            stack.callback(host.shutdown)
            return f"http{'s' * https}://127.0.0.1:{host.server_port}/{folder.name}/"

        yield serve
