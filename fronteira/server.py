"""The web server that `serve` and the tests run."""

import uvicorn

from fronteira.asgi import application


class Server(uvicorn.Server):
    def __init__(self) -> None:
        super().__init__(uvicorn.Config(application, log_config=None, access_log=False, timeout_graceful_shutdown=5))
