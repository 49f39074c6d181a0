"""A site on this machine's loopback address, and on no other."""

import errno
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from pytest_nurb.errors import BadInput

HOST = "127.0.0.1"
USUAL_PORT = 8642


class _Handler(SimpleHTTPRequestHandler):
    def send_head(self) -> Any:
        # Another site's page can point its own name at this address, but then sends that name.
        if urlsplit(f"//{self.headers['Host']}").hostname not in (HOST, "localhost"):
            return self.send_error(HTTPStatus.FORBIDDEN)
        root, path = Path(self.directory).resolve(), Path(self.translate_path(self.path)).resolve()
        if not path.is_relative_to(root) or any(p[0] == "." for p in path.relative_to(root).parts):
            return self.send_error(HTTPStatus.NOT_FOUND)
        return super().send_head()

    def list_directory(self, path: Any) -> None:
        self.send_error(HTTPStatus.NOT_FOUND)

    def end_headers(self) -> None:
        # The same address may serve another site a minute later.
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        pass


def listen(folder: Path, port: int | None) -> ThreadingHTTPServer:
    """With no port, the usual one if it is free, and otherwise any."""
    handler = partial(_Handler, directory=str(folder))
    try:
        return ThreadingHTTPServer((HOST, USUAL_PORT if port is None else port), handler)
    except OSError as error:
        if port is None and error.errno == errno.EADDRINUSE:
            return listen(folder, 0)
        said = f"cannot listen on port {port or USUAL_PORT}: {error.strerror}"
        raise BadInput(f"{said}. Choose another with --port") from None
