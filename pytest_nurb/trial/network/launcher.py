"""Runs first in a sandbox with a network of its own, by the runtime's Python.

It opens ports on that network, hands them to the gateway outside, and becomes the agent. So the
agent has no relay to see or to kill. Usage: launcher.py SOCKET HOST:PORT,... PROGRAM...
"""

import contextlib
import os
import signal
import socket
import sys


def _main(door: str, addresses: str, *argv: str) -> None:
    listeners = []
    for address in addresses.split(","):
        host, _, port = address.rpartition(":")
        if host.startswith("["):
            with contextlib.suppress(OSError):  # IPv6 may be turned off
                wanted = host.strip("[]"), int(port)
                listeners.append(socket.create_server(wanted, family=socket.AF_INET6))
        else:
            listeners.append(socket.create_server((host, int(port))))
    with socket.socket(socket.AF_UNIX) as gateway:
        gateway.connect(door)
        socket.send_fds(gateway, [b"."], [each.fileno() for each in listeners])
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    try:
        os.execvp(argv[0], argv)
    except OSError as error:
        print(f"{argv[0]}: {error.strerror}", file=sys.stderr)
        sys.exit(127)


if __name__ == "__main__":
    _main(*sys.argv[1:])
