"""Reaching a server, with the user's proxy and certificates, and naming the cause when that fails.

httpx and urllib are imported where they are used, since they would slow every start of the game.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Self

import msgspec

from puzzle.engine.wording import excerpt
from puzzle.protocol.errors import RefusedError
from puzzle.protocol.links import is_this_machine
from puzzle.protocol.shapes import Problem

if TYPE_CHECKING:
    from http.cookiejar import CookieJar

    import httpx

WRONG_SHAPE = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)
"""What reading an answer raises when it is not the JSON that was expected."""
_TLS_SETTINGS = ("SSL_CERT_FILE", "SSL_CERT_DIR", "SSLKEYLOGFILE")


def usable_url(text: str) -> httpx.URL | None:
    """Returns the address if it is http or https, and has a host and no password."""
    import httpx

    with suppress(httpx.InvalidURL, UnicodeError):
        url = httpx.URL(text)
        has_host = url.host and "%" not in url.host and (url.port or 0) <= 65535
        if url.scheme in ("http", "https") and has_host and not url.userinfo:
            return url
    return None


def proxy_for(url: httpx.URL) -> tuple[str, str] | None:
    """Returns the name and the address of the proxy setting that applies. None applies to this machine."""
    from urllib.request import getproxies, proxy_bypass

    proxies = getproxies()
    scheme = next((each for each in (url.scheme, "all") if proxies.get(each)), None)
    if is_this_machine(url.host) or not scheme or any(map(proxy_bypass, (url.host, url.netloc.decode()))):
        return None
    proxy = proxies[scheme]
    return f"{scheme.upper()}_PROXY", proxy if "://" in proxy else f"http://{proxy}"


class Connection:
    """The way to one server. It follows no redirect, so a token cannot be led to another."""

    def __init__(self, server: str, cookies: CookieJar | None = None) -> None:
        import httpx

        self.server = server
        url = httpx.URL(server)
        setting, proxy = proxy_for(url) or (None, None)
        self.proxy: str | None = proxy
        self._route = f"{server} through the proxy in {setting}" if self.proxy else server
        try:
            self.certificates = httpx.create_ssl_context(trust_env=url.scheme == "https")
        except OSError as error:
            names = " or ".join(filter(os.environ.get, _TLS_SETTINGS)) or "the certificates"
            raise self._unreachable(f"{names} cannot be used: {error.strerror}") from None
        try:
            self.http = httpx.Client(
                timeout=httpx.Timeout(60, connect=5),
                cookies=cookies,
                verify=self.certificates,
                proxy=self.proxy,
                trust_env=False,  # httpx fails on settings that do not even apply to this server
            )
        except (ImportError, ValueError, httpx.InvalidURL):
            # The address is left out, since it may hold a password.
            raise self._unreachable("it is not the address of an HTTP proxy") from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.http.close()

    @contextmanager
    def naming_failures(self) -> Iterator[None]:
        """Turns a request that gets no answer into a `RefusedError`."""
        import httpx

        try:
            yield
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            cause = excerpt(re.sub(r"^\[.*?\] ", "", str(error)) or type(error).__name__, 80)
            raise self._unreachable(cause) from None

    def misfit(self, response: httpx.Response) -> str:
        """Says why an answer is not a leaderboard's, and where to go instead if the answer tells."""
        secure = self.server.replace("http:", "https:", 1)
        if moved := response.next_request:
            server, is_api, _ = str(moved.url).partition("/api/v1/")
            if is_api and server != self.server:
                return f"{self.server} has moved, so use the address {excerpt(server, 100)}"
        # Caddy and nginx answer so when plain HTTP reaches their port for TLS.
        elif response.status_code == 400 and secure != self.server and b"HTTPS" in response.content:
            return f"{self.server} needs https, so use the address {secure}"
        return f"{self.server} did not answer as a Pushback leaderboard (HTTP {response.status_code})"

    def _unreachable(self, cause: str) -> RefusedError:
        return RefusedError(503, "unreachable", f"cannot reach {self._route} ({cause})")


def refusal_in(response: httpx.Response, body: bytes) -> RefusedError | None:
    """Returns a leaderboard's refusal, or None if something else answered."""
    with suppress(*WRONG_SHAPE):
        problem, wait = msgspec.json.decode(body, type=Problem), response.headers.get("Retry-After", "")
        return RefusedError(
            response.status_code,
            excerpt(problem.code),
            excerpt(problem.detail, 300),
            move=problem.move,
            retry_after=int(wait) if wait.isdigit() else None,
        )
    return None
