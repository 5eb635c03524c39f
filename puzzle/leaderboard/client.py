"""Talking to a leaderboard. Every failure is a `RefusedError`, and the server's text is made printable."""

import ipaddress
import os
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Self, TypeVar
from urllib.parse import quote
from urllib.request import getproxies, proxy_bypass

import httpx

from puzzle.engine.errors import PuzzleError
from puzzle.engine.solutions.score import Metric
from puzzle.engine.wording import excerpt, printable
from puzzle.leaderboard.errors import RefusedError
from puzzle.leaderboard.outcome import Outcome

Answer = TypeVar("Answer")
_TLS_SETTINGS = ("SSL_CERT_FILE", "SSL_CERT_DIR", "SSLKEYLOGFILE")


class Receipt(NamedTuple):
    """The server's counts for a submission, and what it achieved in each ranking."""

    moves: int
    pushes: int
    by_moves: Outcome
    by_pushes: Outcome


class Ranked(NamedTuple):
    """One row of a level's ranking."""

    rank: int
    player: str
    moves: int
    pushes: int
    solution_id: int


class Ranking(NamedTuple):
    """The top of a level's ranking. `own` is the row of the player who was asked about."""

    total: int
    entries: list[Ranked]
    own: Ranked | None
    hides_solutions: bool


class Standing(NamedTuple):
    """One row of a pack's standings."""

    rank: int
    player: str
    solved: int
    moves: int


def server_address(typed: str) -> str:
    """Returns one spelling for each server. With no scheme it is https, unless it has a port or is local."""
    text = typed.strip()
    if "://" not in text:
        is_plain = re.fullmatch(r"(localhost|127\.0\.0\.1|[^/]*:(?!443\b)[0-9]+)(/.*)?", text, re.IGNORECASE)
        text = f"{'http' if is_plain else 'https'}://{text}"
    try:
        url = httpx.URL(text)
        is_usable = url.scheme in ("http", "https") and url.host and "%" not in url.host and not url.userinfo
    except (httpx.InvalidURL, UnicodeError):
        is_usable = False
    if not is_usable or (url.port or 0) > 65535:
        fault = f"'{excerpt(typed)}' is not" if typed.strip() else "give"
        raise PuzzleError(f"{fault} a server's address, such as localhost:8000")
    return str(url.copy_with(query=None, fragment=None)).rstrip("/")


def checked_token(typed: str) -> str:
    if not re.fullmatch(r"[!-~]+", typed.strip()):
        raise PuzzleError("that is not a token: a token is one word of letters and digits")
    return typed.strip()


def proxy_for(url: httpx.URL) -> tuple[str, str] | None:
    """Returns the name and the address of the proxy setting that applies. None applies to this machine."""
    try:
        address = ipaddress.ip_address(url.host)
        is_this_machine = address.is_loopback or address.is_unspecified
    except ValueError:
        is_this_machine = f".{url.host}".rstrip(".").endswith(".localhost")
    proxies = getproxies()
    scheme = next((each for each in (url.scheme, "all") if proxies.get(each)), None)
    if is_this_machine or not scheme or any(map(proxy_bypass, (url.host, url.netloc.decode()))):
        return None
    proxy = proxies[scheme]
    return f"{scheme.upper()}_PROXY", proxy if "://" in proxy else f"http://{proxy}"


class Client:
    """A connection to one server. Every request blocks until it is answered."""

    def __init__(self, server: str, token: str | None = None) -> None:
        self.server = server
        self.token = token
        url = httpx.URL(server)
        setting, proxy = proxy_for(url) or (None, None)
        self._route = f"{server} through the proxy in {setting}" if proxy else server
        try:
            certificates = httpx.create_ssl_context(trust_env=url.scheme == "https")
        except OSError as error:
            names = " or ".join(filter(os.environ.get, _TLS_SETTINGS)) or "the certificates"
            raise self._unreachable(f"{names} cannot be used: {error.strerror}") from None
        try:
            # Redirects are not followed, so a token cannot be led to another server.
            self._http = httpx.Client(
                base_url=f"{server}/api/v1",
                timeout=httpx.Timeout(60, connect=5),
                verify=certificates,
                proxy=proxy,
                trust_env=False,  # httpx fails on settings that do not even apply to this server
            )
        except (ImportError, ValueError, httpx.InvalidURL):
            # The address is left out, since it may hold a password.
            raise self._unreachable("it is not the address of an HTTP proxy") from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._http.close()

    def register(self, name: str) -> str:
        self.token = self._ask(
            "/players", lambda account: checked_token(account["token"]), send={"name": name}
        )
        return self.token

    def submit(self, level_id: str, solution: str) -> Receipt:
        def read(answer: Any) -> Receipt:
            outcomes = (Outcome(answer["outcome"][metric]) for metric in Metric)
            return Receipt(int(answer["moves"]), int(answer["pushes"]), *outcomes)

        return self._ask(f"/levels/{level_id}/solutions", read, send={"solution": solution})

    def publish(self, title: str, rows: Sequence[str], solution: str) -> str:
        level = {"title": title, "board": list(rows), "solution": solution}
        return self._ask("/levels", lambda answer: printable(answer["id"]), send=level)

    def ranking(self, level_id: str, metric: Metric, limit: int, player: str = "") -> Ranking:
        def read(answer: Any) -> Ranking:
            own = _ranked(answer["player_entry"]) if answer.get("player_entry") else None
            entries = list(map(_ranked, answer["entries"][:limit]))
            return Ranking(int(answer["total"]), entries, own, bool(answer.get("hides_solutions")))

        return self._ask(f"/levels/{level_id}/ranking", read, by=metric.value, limit=limit, player=player)

    def standings(self, pack_name: str, limit: int) -> list[Standing]:
        def read(answer: Any) -> list[Standing]:
            return [
                Standing(int(row["rank"]), printable(row["player"]), int(row["solved"]), int(row["moves"]))
                for row in answer["entries"]
            ]

        return self._ask(f"/packs/{quote(pack_name, safe='')}/standings", read, limit=limit)

    def solution(self, solution_id: int) -> str:
        return self._ask(f"/solutions/{solution_id}", lambda answer: str(answer["solution"]))

    def _ask(
        self, path: str, read: Callable[[Any], Answer], send: object = None, **query: str | int
    ) -> Answer:
        headers = {"Authorization": f"Bearer {self.token}"} if send and self.token else {}
        try:
            response = self._http.request(
                "POST" if send else "GET", path, json=send, params=query, headers=headers
            )
        except (httpx.HTTPError, UnicodeError) as error:
            cause = excerpt(re.sub(r"^\[.*?\] ", "", str(error)) or type(error).__name__, 80)
            raise self._unreachable(cause) from None
        try:
            if response.is_success:
                return read(response.json())
            raise _refusal(response)
        except (ValueError, TypeError, LookupError, AttributeError, OverflowError):
            # Perhaps a proxy's error page or a hotel's login page, so it is worth trying again later.
            message = f"{self.server} did not answer as a Pushback leaderboard (HTTP {response.status_code})"
            raise RefusedError(413 if response.status_code == 413 else 502, "unreachable", message) from None

    def _unreachable(self, cause: str) -> RefusedError:
        return RefusedError(503, "unreachable", f"cannot reach {self._route} ({cause})")


def _ranked(row: Any) -> Ranked:
    counts = (int(row[key]) for key in ("moves", "pushes", "solution_id"))
    return Ranked(int(row["rank"]), printable(row["player"]), *counts)


def _refusal(response: httpx.Response) -> RefusedError:
    problem = response.json()
    wait = response.headers.get("Retry-After", "")
    return RefusedError(
        response.status_code,
        excerpt(problem["code"]),
        excerpt(problem["detail"], 300),
        move=int(problem["move"]) if problem.get("move") else None,
        retry_after=int(wait) if wait.isdigit() else None,
    )
