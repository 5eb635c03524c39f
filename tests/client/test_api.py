"""Addresses, proxies and certificates. The name board.test only ever goes to a proxy on this machine."""

import json
import os
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import httpx
import pytest

from puzzle import PuzzleError, verify
from puzzle.client.api import Client, server_address
from puzzle.client.connection import proxy_for
from puzzle.player.solution_store import SolutionStore
from puzzle.protocol.errors import RefusedError
from tests.boards import CORRIDOR
from tests.processes import free_port


class Echo(BaseHTTPRequestHandler):
    """Answers with the path that was asked for, which is a whole address when it is asked as a proxy."""

    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"name": self.path}).encode())


@pytest.fixture
def echo():
    with HTTPServer(("127.0.0.1", 0), Echo) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(autouse=True)
def environment(monkeypatch):
    for name in list(os.environ):
        if name.upper().endswith("_PROXY") or name.startswith("SSL"):
            monkeypatch.delenv(name)
    return monkeypatch.setenv


def asked_for(server):
    with Client(server) as client:
        return client.identity().name


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("HTTP_PROXY", "http://{echo}"),
        ("ALL_PROXY", "socks5://{echo}"),
        ("NO_PROXY", "fd00::/8"),
        ("SSL_CERT_FILE", "gone.pem"),
    ],
)
def test_no_setting_comes_between_the_game_and_this_machine(environment, echo, name, value):
    environment(name, value.format(echo=echo))
    assert asked_for(f"http://{echo}") == "/api/v1/me"


@pytest.mark.parametrize(
    "host",
    ["localhost", "LOCALHOST.", "a.localhost", "127.8.0.1", "[::1]", "0.0.0.0", "in.test", "board.test:81"],
)
def test_this_machine_and_the_exceptions_have_no_proxy(environment, host):
    environment("ALL_PROXY", "proxy.test:3128")
    environment("NO_PROXY", "fd00::/8, .in.test,board.test:81")
    assert proxy_for(httpx.URL(f"http://{host}")) is None
    assert proxy_for(httpx.URL("http://board.test")) == ("ALL_PROXY", "http://proxy.test:3128")


def test_another_machine_is_reached_through_its_proxy(environment, echo):
    environment("HTTP_PROXY", echo)
    environment("ALL_PROXY", f"socks5://{echo}")
    environment("NO_PROXY", "fd00::/8")
    assert asked_for("http://board.test") == "http://board.test/api/v1/me"


@pytest.mark.parametrize(
    "proxy",
    ["socks5://127.0.0.1:{}", "ftp://ann:secret@127.0.0.1:{}", "127.0.0.1:x", "ann:secret@127.0.0.1:{}"],
)
def test_an_unusable_proxy_is_named_without_its_password(environment, proxy):
    environment("ALL_PROXY", proxy.format(free_port()))
    with pytest.raises(RefusedError, match="through the proxy in ALL_PROXY") as raised:
        asked_for("http://board.test")
    assert raised.value.is_temporary
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize("command", [["top"], ["submit", "sample.sok", "--level", 1, "--name", "ann"]])
def test_the_commands_name_a_stale_certificate_file(environment, puzzle, tmp_path, command):
    (tmp_path / "sample.sok").write_text(str(CORRIDOR))
    SolutionStore().add([verify(CORRIDOR, "RR")])
    environment("SSL_CERT_FILE", "gone.pem")
    outcome = puzzle(*command, "--server", f"https://127.0.0.1:{free_port()}")
    assert outcome.status != 0
    assert "SSL_CERT_FILE cannot be used: No such file" in " ".join((outcome.out + outcome.err).split())


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (" LocalHost:8000/ ", "http://localhost:8000"),
        ("Example.org", "https://example.org"),
        ("example.org:443", "https://example.org"),
        ("example.org:8443", "https://example.org:8443"),
        ("example.org:8000", "http://example.org:8000"),
        ("example.org/packs/ann.rooms/standings", "https://example.org"),
        ("http://example.org/levels/0123456789abcdef?pack=ann.rooms", "http://example.org"),
        ("example.org/solutions/12", "https://example.org"),
        ("example.org/player?name=ann", "https://example.org"),
        ("example.org/join/", "https://example.org"),
        ("example.org/api/v1", "https://example.org"),
        ("example.org/game/edit#secret", "https://example.org/game"),
        ("example.org/a%3Fb", "https://example.org/a%3Fb"),
        ("http://join", "http://join"),
    ],
)
def test_a_server_has_one_spelling(typed, address):
    assert server_address(typed) == address


@pytest.mark.parametrize(
    "typed", ["", "my server", "ftp://x", "x:99999", "http://me:secret@x", "http://[", "xn--"]
)
def test_a_bad_address_is_refused(typed):
    with pytest.raises(PuzzleError, match="a server's address, such as"):
        server_address(typed)


def test_a_server_that_wants_https_is_named_by_its_right_address(file_host):
    secure, path = file_host.url.replace("http:", "https:"), "/api/v1/me"
    for page in (
        (308, {"Location": secure + path}, []),
        (400, {}, [b"Sent an HTTP request to an HTTPS server."]),
    ):
        file_host.pages[path] = page
        with pytest.raises(RefusedError, match=f"use the address {secure}$") as raised:
            asked_for(file_host.url)
        assert raised.value.is_temporary
