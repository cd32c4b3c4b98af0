"""Serve a WSGI application on a loopback port, from a thread."""

import errno
import socket
import threading
from typing import Any
from wsgiref.types import WSGIApplication

from werkzeug.serving import WSGIRequestHandler, make_server

from seealso.errors import UserError

LOOPBACK = "127.0.0.1"


class _Quiet(WSGIRequestHandler):
    disable_nagle_algorithm = True

    def log(self, type: str, message: str, *args: Any) -> None:
        """Log nothing, since a request's line would hold addresses and report tokens."""


class Server:
    """A server that holds its port from the start, so that its address can go into what it will serve."""

    def __init__(self, port: int = 0) -> None:
        try:
            with socket.create_server((LOOPBACK, port), backlog=512) as listener:
                self._server = make_server(
                    LOOPBACK, port, lambda *_: [], threaded=True, request_handler=_Quiet, fd=listener.fileno()
                )
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise
            raise UserError(f"Port {port} is in use. Choose another with --port.") from None
        self._thread = threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True)

    def origin(self, host: str = LOOPBACK) -> str:
        return f"http://{host}:{self._server.port}"

    def serve(self, app: WSGIApplication) -> None:
        """Start serving `app`, in place of any earlier one."""
        self._server.app = app
        if not self._thread.is_alive():
            self._thread.start()

    def close(self) -> None:
        if self._thread.is_alive():
            self._server.shutdown()
        self._server.server_close()
