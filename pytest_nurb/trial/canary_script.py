"""Runs in the sandbox, by the runtime's Python. Tries each thing that it is given, and says how."""

import contextlib
import http.client
import json
import os
import socket
import sys
from pathlib import Path
from urllib.parse import urlsplit


def read(path: str) -> None:
    Path(path).read_bytes()


def write(path: str) -> None:
    Path(path).write_bytes(b"canary")


def connect(address: str) -> None:
    parts = urlsplit(f"//{address}")
    socket.create_connection((parts.hostname, parts.port or 0), timeout=60).close()


def tunnel(address: str) -> None:
    proxy = urlsplit(os.environ["HTTPS_PROXY"]).netloc
    with contextlib.closing(http.client.HTTPConnection(proxy, timeout=60)) as connection:
        connection.request("CONNECT", address)
        if (answer := connection.getresponse()).status != 200:
            raise OSError(answer.read().decode().strip())


def _error(action: str, target: str) -> str | None:
    try:
        {each.__name__: each for each in (read, write, connect, tunnel)}[action](target)
    except OSError as error:
        return str(error) or type(error).__name__
    return None


if __name__ == "__main__":
    print(json.dumps([_error(action, target) for action, target in json.loads(sys.argv[1])]))
