"""Reaching a host as the user's own programs would, through their proxy if they have one."""

import asyncio
import base64
import ipaddress
from dataclasses import dataclass
from urllib.parse import SplitResult, unquote, urlsplit
from urllib.request import getproxies_environment, proxy_bypass_environment  # type: ignore[attr-defined]

import h11
from python_socks import ProxyError, ProxyType
from python_socks.async_.asyncio import Proxy

from pytest_nurb.trial.network.hosts import Address

_PATIENCE_S = 30


@dataclass
class Peer:
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter
    proxy_headers: list[tuple[bytes, bytes]] | None = None
    """Set where this is the user's proxy, which takes a plain request for the host."""

    @property
    def is_this_machine(self) -> bool:
        far, near = (self.writer.get_extra_info(end)[0] for end in ("peername", "sockname"))
        return far == near or ipaddress.ip_address(far.removeprefix("::ffff:")).is_loopback

    async def next_event(self, http: h11.Connection) -> h11.Event:
        while (event := http.next_event()) is h11.NEED_DATA:
            http.receive_data(await self.reader.read(1 << 16))
        return event if isinstance(event, h11.Event) else h11.ConnectionClosed()

    async def send(self, data: bytes | None) -> None:
        self.writer.write(data or b"")
        await self.writer.drain()


async def reach(address: Address, scheme: str, *, tunnel: bool) -> Peer:
    """Raises `OSError`, with no password in it."""
    try:
        async with asyncio.timeout(_PATIENCE_S):
            if not (proxy := proxy_for(address, scheme)):
                return Peer(*await asyncio.open_connection(address.host, address.port))
            if proxy.scheme.startswith("socks"):
                return await _through_socks(proxy, address)
            return await _through_http(proxy, address, tunnel)
    except TimeoutError:
        raise OSError(f"no answer in {_PATIENCE_S} s") from None
    except (ProxyError, h11.ProtocolError, asyncio.IncompleteReadError) as error:
        raise OSError(f"your proxy failed: {error}") from None
    except ValueError:
        raise OSError("your proxy variable holds no URL. Escape any / or # in a password") from None


def proxy_for(address: Address, scheme: str) -> SplitResult | None:
    proxies = getproxies_environment()
    ranges = (each.strip() for each in proxies.get("no", "").split(","))
    if address.is_loopback or any(map(address.lies_in, ranges)):
        return None
    url = proxies.get(scheme) or proxies.get("all")
    if not url or proxy_bypass_environment(str(address), proxies):
        return None
    return urlsplit(url if "://" in url else f"http://{url}")


async def _through_socks(proxy: SplitResult, address: Address) -> Peer:
    kind = ProxyType.SOCKS4 if "4" in proxy.scheme else ProxyType.SOCKS5
    user, password = (each and unquote(each) for each in (proxy.username, proxy.password))
    server = Proxy(kind, proxy.hostname or "", proxy.port or 1080, user, password, rdns=True)
    connected = await server.connect(address.host, address.port or 443)
    return Peer(*await asyncio.open_connection(sock=connected))


async def _through_http(proxy: SplitResult, address: Address, tunnel: bool) -> Peer:
    secure = proxy.scheme == "https"
    port = proxy.port or (443 if secure else 80)
    peer = Peer(*await asyncio.open_connection(proxy.hostname, port, ssl=secure))
    login = base64.b64encode(unquote(f"{proxy.username}:{proxy.password or ''}").encode())
    headers = [(b"Proxy-Authorization", b"Basic " + login)] if proxy.username else []
    if not tunnel:
        return Peer(peer.reader, peer.writer, headers)
    http, target = h11.Connection(h11.CLIENT), str(address).encode()
    request = h11.Request(method="CONNECT", target=target, headers=[(b"Host", target), *headers])
    await peer.send(http.send(request))
    # No further than the answer's end, since the host may speak first.
    http.receive_data(await peer.reader.readuntil(b"\r\n\r\n"))
    answer = http.next_event()
    if not isinstance(answer, h11.Response) or answer.status_code >= 300:
        peer.writer.close()
        raise OSError(f"your proxy answered {getattr(answer, 'status_code', 'nothing')}")
    return peer
