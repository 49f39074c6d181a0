"""Servers on loopback for a sandboxed session to reach, or not."""

import contextlib
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Echo(BaseHTTPRequestHandler):
    """Answers with the request's body, or else `hello`. As a proxy, it answers for every host."""

    protocol_version = "HTTP/1.1"

    def do_GET(self):
        self.server.seen.append((self.command, self.path, dict(self.headers)))
        body = self.rfile.read(int(self.headers["content-length"] or 0)) or b"hello"
        self.send_response(200)
        self.send_header("content-length", len(body))
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def do_CONNECT(self):
        self.server.seen.append((self.command, self.path, dict(self.headers)))
        self.send_response(407 if "locked" in self.path else 200)
        self.end_headers()
        self.close_connection = False

    def log_message(self, *_):
        pass


class Socks(Echo):
    def handle(self):
        self.rfile.read(self.rfile.read(2)[1])
        self.wfile.write(b"\x05\x00")
        host = self.rfile.read(self.rfile.read(5)[4]).decode()
        self.server.seen.append(("SOCKS", f"{host}:{int.from_bytes(self.rfile.read(2))}", {}))
        self.wfile.write(b"\x05\x00\x00\x01" + bytes(6))
        super().handle()


@contextlib.contextmanager
def service(handler=Echo):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.seen, server.address = [], f"127.0.0.1:{server.server_port}"
        server.handle_error = lambda *_: None
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextlib.contextmanager
def closed_port():
    """One that nothing else can take meanwhile."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"
