"""The hosts that a session may reach."""

import ipaddress
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self
from urllib.parse import urlsplit

from pytest_nurb.errors import BadInput

EVERY_HOST = "*"
_PORTS = {"http": 80, "ws": 80, "https": 443, "wss": 443}
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1", "0.0.0.0")
_NAME = r"\*|(\*\.)?[\w-]+(\.[\w-]+)*"


@dataclass(frozen=True)
class Address:
    host: str
    """A name, a number, `*.domain` or `*`."""
    port: int | None = None
    """None stands for every port."""

    @classmethod
    def parse(cls, text: str) -> Self:
        """Of a URL, only the host and the port count."""
        text = text.strip()
        try:
            if number := _number(text):
                return cls(str(number))
            parts = urlsplit(text if "://" in text else f"//{text}")
            name = (parts.hostname or "").removesuffix(".")
            host = str(_number(name) or name.encode("idna").decode())
            if not (_number(host) or re.fullmatch(_NAME, host)) or parts.port == 0:
                raise ValueError
            if parts.path.strip("/") and not parts.scheme:  # such as 10.0.0.0/8
                raise ValueError
            return cls(host, parts.port or _PORTS.get(parts.scheme))
        except ValueError:
            shown = text.rpartition("@")[2]  # never a password
            if shown != text:
                raise BadInput(
                    f"{'...@' + shown!r} is not a host. Escape any /, ? or # in its password"
                ) from None
            raise BadInput(
                f"{text!r} is not a host. Give one as HOST, HOST:PORT, *.DOMAIN or a URL"
            ) from None

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"{host}:{self.port}" if self.port else host

    @property
    def is_loopback(self) -> bool:
        number = _number(self.host)
        return self.host in _THIS_MACHINE or bool(number and number.is_loopback)

    @property
    def is_pattern(self) -> bool:
        return self.host.startswith("*")

    @property
    def loopback_numbers(self) -> tuple[str, ...]:
        """Those at which a client would look for it."""
        return ("127.0.0.1", "::1") if self.host in _THIS_MACHINE else (self.host,)

    def covers(self, asked: "Address") -> bool:
        if self.port not in (None, asked.port):
            return False
        if self.is_pattern:
            return asked.host.endswith(self.host[1:]) and not asked.is_loopback
        return self.host == asked.host or {self.host, asked.host} <= {*_THIS_MACHINE}

    def lies_in(self, network: str) -> bool:
        """Whether its number is in a range such as 10.0.0.0/8."""
        try:
            return ipaddress.ip_address(self.host) in ipaddress.ip_network(network, strict=False)
        except ValueError:
            return False


def allows(allowed: Iterable[Address], asked: Address) -> bool:
    return not asked.is_pattern and any(each.covers(asked) for each in allowed)


def _number(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None
