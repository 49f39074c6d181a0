"""The gateway's process: a proxy for the allowed hosts alone. It ends when its stdin does."""

import asyncio
import contextlib
import json
import signal
import socket
import sys
from collections.abc import Iterable
from dataclasses import asdict
from http import HTTPStatus
from urllib.parse import urlsplit

import h11

from pytest_nurb.errors import BadInput
from pytest_nurb.trial.network.hosts import EVERY_HOST, Address, allows
from pytest_nurb.trial.network.orders import Orders, Visit
from pytest_nurb.trial.network.upstream import Peer, proxy_for, reach

_MOST_VISITS = 1000
_OF_ONE_HOP = (b"connection", b"keep-alive", b"proxy-connection", b"proxy-authorization", b"host")
_Headers = list[tuple[bytes, bytes]]


class _Denied(Exception):
    def __init__(self, status: HTTPStatus, message: str) -> None:
        self.status, self.message = status, message


class _Gateway:
    def __init__(self, orders: Orders) -> None:
        self.orders = orders
        self.allowed = [Address.parse(each) for each in orders.allowed]
        self.named = [each for each in self.allowed if each.host != EVERY_HOST]
        self.plain = [Address.parse(each) for each in orders.allowed if each.startswith("http://")]
        self.visits: set[Visit] = set()

    async def serve(self) -> None:
        door = socket.socket(fileno=self.orders.listener)
        listeners = await _handed_over(door) if self.orders.is_handover else [door]
        for listener in listeners:
            await asyncio.start_server(self._welcome, sock=listener)
        await asyncio.Future()

    async def _welcome(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        client, own = Peer(reader, writer), Address(*writer.get_extra_info("sockname")[:2])
        with contextlib.closing(writer), contextlib.suppress(OSError, h11.ProtocolError, _Denied):
            if forwarded := self.orders.forwarded.get(str(own)):
                await _join(client, await self._reach(Address.parse(forwarded), tunnel=True))
            else:
                await self._be_proxy(client)

    async def _be_proxy(self, client: Peer) -> None:
        http = h11.Connection(h11.SERVER, max_incomplete_event_size=1 << 18)
        if not isinstance(request := await client.next_event(http), h11.Request):
            return
        try:
            server = await self._reach(_asked(request), tunnel=request.method == b"CONNECT")
        except _Denied as denied:
            body = f"{denied.message}\n".encode()
            headers = [("Content-Length", str(len(body))), ("Connection", "close")]
            status = denied.status
            answer = h11.Response(status_code=status, reason=status.phrase, headers=headers)
            await client.send((http.send(answer) or b"") + body)
            # Closing on an unread body would reset the connection, and lose the answer.
            client.writer.write_eof()
            while await client.reader.read(1 << 16):
                pass
            return
        with contextlib.closing(server.writer):
            if request.method == b"CONNECT":
                await client.send(b"HTTP/1.1 200 Connection established\r\n\r\n")
                await server.send(http.trailing_data[0])
                await _join(client, server)
            else:
                await _pass_on(request, http, client, server)

    async def _reach(self, address: Address, *, tunnel: bool) -> Peer:
        if not allows(self.allowed, address):
            raise self._refuse(address)
        scheme = "http" if not tunnel or address in self.plain or address.port == 80 else "https"
        try:
            server = await reach(address, scheme, tunnel=tunnel)
        except OSError as error:
            self._note(Visit(str(address), "unreachable", str(error)))
            raise _Denied(HTTPStatus.BAD_GATEWAY, f"Cannot connect to {address}: {error}") from None
        # `*` stands for other machines, and only a connection shows where a name leads.
        vouched_for = allows(self.named, address) or proxy_for(address, scheme)
        if not vouched_for and server.is_this_machine:
            server.writer.close()
            raise self._refuse(address)
        self._note(Visit(str(address), "reached"))
        if self.orders.rehearsal:
            server.writer.close()
            await asyncio.Future()  # any answer could make a CLI drop its login
        return server

    def _refuse(self, address: Address) -> _Denied:
        self._note(Visit(str(address), "refused"))
        return _Denied(HTTPStatus.FORBIDDEN, f"This sandbox has no access to {address}.")

    def _note(self, visit: Visit) -> None:
        if visit not in self.visits and len(self.visits) < _MOST_VISITS:
            self.visits.add(visit)
            with contextlib.suppress(OSError):
                print(json.dumps(asdict(visit)), flush=True)


def _asked(request: h11.Request) -> Address:
    target = request.target.decode("latin-1")
    with contextlib.suppress(BadInput):
        address = Address.parse(target)
        if address.port and (request.method == b"CONNECT" or target.startswith("http://")):
            return address
    raise _Denied(HTTPStatus.BAD_REQUEST, "This is a proxy. Give CONNECT or a whole http:// URL.")


async def _handed_over(door: socket.socket) -> list[socket.socket]:
    """Only once, before the agent starts."""
    with door:
        door.setblocking(False)
        launcher, _ = await asyncio.get_running_loop().sock_accept(door)
    with launcher:
        launcher.setblocking(True)
        return [socket.socket(fileno=fd) for fd in socket.recv_fds(launcher, 1, 253)[1]]


async def _join(client: Peer, server: Peer) -> None:
    async def pour(source: Peer, sink: Peer) -> None:
        with contextlib.suppress(OSError):
            while data := await source.reader.read(1 << 16):
                await sink.send(data)
            if sink.writer.can_write_eof():
                sink.writer.write_eof()
                return
        sink.writer.close()

    with contextlib.closing(server.writer):
        await asyncio.gather(pour(client, server), pour(server, client))


async def _pass_on(request: h11.Request, http: h11.Connection, client: Peer, server: Peer) -> None:
    """One request and no more, since the user's proxy would take a second one to any host."""
    onward, url = h11.Connection(h11.CLIENT), urlsplit(request.target)
    host = url.netloc.rpartition(b"@")[2]
    target = url._replace(scheme=b"", netloc=b"", path=url.path or b"/").geturl()
    if server.proxy_headers is not None:
        # As we read it, in case the user's proxy would read the agent's spelling otherwise.
        target = f"http://{_asked(request)}".encode() + target
    headers = [(b"Host", host), *_last(request.headers.raw_items()), *(server.proxy_headers or [])]
    await server.send(
        onward.send(h11.Request(method=request.method, target=target, headers=headers))
    )

    async def send_body() -> None:
        with contextlib.suppress(OSError, h11.ProtocolError):
            while http.their_state is h11.SEND_BODY:
                await server.send(onward.send(await client.next_event(http)))
            await client.reader.read(1)
            server.writer.close()  # the client has left, so its model can stop

    sending = asyncio.create_task(send_body())
    try:
        while onward.their_state in (h11.SEND_RESPONSE, h11.SEND_BODY):
            event = await server.next_event(onward)
            if isinstance(event, h11.Response):
                kept = _last(event.headers.raw_items())
                event = h11.Response(
                    status_code=event.status_code, reason=event.reason, headers=kept
                )
            await client.send(http.send(event))
    finally:
        sending.cancel()


def _last(headers: Iterable[tuple[bytes, bytes]]) -> _Headers:
    """For the last message on a connection."""
    kept = [(name, value) for name, value in headers if name.lower() not in _OF_ONE_HOP]
    return [*kept, (b"Connection", b"close")]


async def _main() -> None:
    # It ends when its session does. A stray `pkill python` must not cost one.
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_IGN)
    serving = asyncio.create_task(_Gateway(Orders(**json.loads(sys.stdin.readline()))).serve())
    asyncio.get_running_loop().add_reader(sys.stdin, serving.cancel)
    with contextlib.suppress(asyncio.CancelledError):
        await serving


if __name__ == "__main__":
    asyncio.run(_main())
