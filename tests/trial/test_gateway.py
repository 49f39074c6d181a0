"""Which hosts the gateway lets through, and how it gets to them."""

import base64
import contextlib
import http.client
import os
import random
import socket
import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pytest_nurb.errors import BadInput
from pytest_nurb.trial.isolation import allowed_hosts
from pytest_nurb.trial.network.gateway import Gateway
from pytest_nurb.trial.network.hosts import Address, allows
from pytest_nurb.trial.network.orders import LOG, read_visits, refusals
from pytest_nurb.trial.network.upstream import proxy_for
from tests.support.services import Echo, Socks, closed_port, service


@pytest.fixture(autouse=True)
def _no_proxy(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.fixture
def gateway(tmp_path):
    """Starts one, and gives its port."""
    with contextlib.ExitStack() as running:

        def start(*allowed, **options):
            return running.enter_context(Gateway(allowed, **options).on_this_network(tmp_path)).port

        yield start


def connection(port):
    return contextlib.closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60))


def plainly(port, url, body=None):
    with connection(port) as client:
        client.request("POST" if body else "GET", url, body)
        answer = client.getresponse()
        return answer.status, answer.read()


def tunnelled(port, address, body=None):
    with connection(port) as client:
        client.set_tunnel(address)
        client.request("POST" if body else "GET", "/", body)
        return client.getresponse().read()


@pytest.mark.parametrize(
    ("allowed", "asked", "expected"),
    [
        ("example.test", "EXAMPLE.test.:8443", True),
        ("https://user:key@example.test/v1?key=1", "example.test:443", True),
        ("https://example.test", "example.test:80", False),
        ("example.test", "sub.example.test:443", False),
        ("example.test", "example.test.evil.test:443", False),
        ("*.example.test", "a.b.example.test:443", True),
        ("*.example.test", "badexample.test:443", False),
        ("*.example.test", "*.example.test:443", False),
        ("http://0.0.0.0:8000", "localhost:8000", True),
        ("localhost:8000", "[::1]:8000", True),
        ("localhost:8000", "127.0.0.1:8001", False),
        ("localhost:8000", "127.0.0.2:8000", False),
        ("bücher.test", "xn--bcher-kva.test:443", True),
        ("*", "example.test:443", True),
    ],
)
def test_what_an_allowed_host_covers(allowed, asked, expected):
    assert allows([Address.parse(allowed)], Address.parse(asked)) == expected


def test_hosts_have_one_spelling_in_a_runs_identity():
    asked = [" PyPI.test ", "pypi.test.", "https://b.test/simple", "::1", "[0:0::1]:80"]
    assert allowed_hosts(asked) == ("[::1]", "[::1]:80", "b.test:443", "pypi.test")


@pytest.mark.parametrize(
    "text", ["", "a.test,b.test", "a b", "a.test:0", "a.test:99999", "10.0.0.0/8", "a.*.test", "*a"]
)
def test_what_is_no_host_is_refused(text):
    with pytest.raises(BadInput, match=r"--allow-host .* is not a host"):
        allowed_hosts([text])


def test_a_password_that_breaks_a_url_is_blamed_and_not_shown():
    with pytest.raises(BadInput, match=r"^'\.\.\.@a.test' is not a host. Escape any /"):
        Address.parse("http://me:se/cret@a.test")


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("ab1.:*/[]@-% ü\n", max_size=12))
def test_a_host_reads_back_as_itself(text):
    with contextlib.suppress(BadInput):
        address = Address.parse(text)
        assert allowed_hosts([str(address)]) == (str(address),)


def test_only_an_allowed_host_is_reached(gateway, tmp_path):
    body = random.Random(1).randbytes(3_000_000)
    with service() as allowed, service() as other, closed_port() as down:
        port = gateway(allowed.address, down)
        assert plainly(port, f"http://{allowed.address}/a?b=c", body) == (200, body)
        assert allowed.seen[0][:2] == ("POST", "/a?b=c")
        assert tunnelled(port, allowed.address, body) == body
        assert plainly(port, f"http://{other.address}/", body)[0] == 403
        assert plainly(port, f"http://{allowed.address}@{other.address}/")[0] == 403
        with pytest.raises(OSError, match="403"):
            tunnelled(port, other.address)
        assert plainly(port, f"http://{down}/")[0] == 502
        assert plainly(port, "/")[0] == 400
    assert not other.seen
    visits = [(visit.address, visit.outcome) for visit in read_visits(tmp_path)]
    assert visits == [
        (allowed.address, "reached"),
        (other.address, "refused"),
        (down, "unreachable"),
    ]
    assert f"refused it {other.address}. " in refusals(tmp_path)


def test_every_host_leaves_out_this_machine_under_any_name(gateway):
    with service() as local, service() as named:
        port = gateway("*", f"127.1:{named.server_port}")
        for host in ("localhost", "127.1", "2130706433"):
            assert plainly(port, f"http://{host}:{local.server_port}/")[0] == 403
        assert plainly(port, f"http://127.1:{named.server_port}/")[0] == 200
    assert not local.seen


def test_a_reply_streams_and_the_server_learns_when_the_client_leaves(gateway):
    left = threading.Event()

    class Streams(Echo):
        def do_GET(self):
            self.wfile.write(b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nhi\r\n")
            self.rfile.read()
            left.set()

    with service(Streams) as server:
        with connection(gateway(server.address)) as client:
            client.request("GET", f"http://{server.address}/")
            with client.getresponse() as answer:
                assert answer.read(2) == b"hi"
        assert left.wait(60)


def test_the_users_proxy_is_used_with_its_password(gateway, monkeypatch, tmp_path):
    with service() as proxy, service() as local:
        for name in ("HTTPS_PROXY", "http_proxy"):
            monkeypatch.setenv(name, f"http://me:s3%40cret@{proxy.address}")
        port = gateway("model.test", "locked.test", local.address)
        assert tunnelled(port, "model.test:443") == b"hello"
        assert plainly(port, "http://model.test/v1") == (200, b"hello")
        assert plainly(port, f"http://{local.address}/") == (200, b"hello")
        with pytest.raises(OSError, match="502"):
            tunnelled(port, "locked.test:443")
    login = f"Basic {base64.b64encode(b'me:s3@cret').decode()}"
    assert [(how, path, sent.get("Proxy-Authorization")) for how, path, sent in proxy.seen] == [
        ("CONNECT", "model.test:443", login),
        ("GET", "/", None),
        ("GET", "http://model.test:80/v1", login),
        ("CONNECT", "locked.test:443", login),
    ]
    assert "Proxy-Authorization" not in local.seen[0][2]
    assert read_visits(tmp_path)[-1].why == "your proxy answered 407"
    assert "cret" not in (tmp_path / LOG).read_text()


def test_a_second_request_does_not_ride_on_the_first_to_the_users_proxy(gateway, monkeypatch):
    two = "".join(f"GET http://{h}/ HTTP/1.1\r\nHost: {h}\r\n\r\n" for h in ("a.test", "b.test"))
    with service() as proxy:
        monkeypatch.setenv("HTTP_PROXY", proxy.address)
        with socket.create_connection(("127.0.0.1", gateway("a.test")), timeout=60) as client:
            client.sendall(two.encode())
            assert client.makefile("rb").read().count(b"hello") == 1
    assert [path for _, path, _ in proxy.seen] == ["http://a.test:80/"]


def test_a_socks_proxy_is_used(gateway, monkeypatch):
    with service(Socks) as proxy:
        monkeypatch.setenv("ALL_PROXY", f"socks5h://{proxy.address}")
        assert tunnelled(gateway("model.test"), "model.test:443") == b"hello"
    assert proxy.seen[0][:2] == ("SOCKS", "model.test:443")


@pytest.mark.parametrize(
    ("no_proxy", "asked", "direct"),
    [
        ("a.test, .corp.test", "llm.corp.test:443", True),
        ("corp.test", "corp.test:8000", True),
        ("10.0.0.0/8", "10.1.2.3:8000", True),
        ("10.0.0.0/8", "11.1.2.3:8000", False),
        ("corp.test", "model.test:443", False),
    ],
)
def test_no_proxy_is_honoured(no_proxy, asked, direct, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", "proxy.test:3128")
    monkeypatch.setenv("NO_PROXY", no_proxy)
    assert (proxy_for(Address.parse(asked), "https") is None) == direct
