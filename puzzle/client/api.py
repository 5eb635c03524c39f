"""Talking to a leaderboard. Every failure is a `RefusedError`, and the server's text is made printable."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar
from urllib.parse import quote

import msgspec

from puzzle.client.connection import WRONG_SHAPE, Connection, refusal_in, usable_url
from puzzle.engine.errors import PuzzleError
from puzzle.engine.solutions.score import Metric
from puzzle.engine.wording import excerpt, printable
from puzzle.protocol import shapes
from puzzle.protocol.errors import RefusedError, suppress_status
from puzzle.protocol.links import LevelLink, PackLink

Answer = TypeVar("Answer")
_LEVELS_A_PAGE, _MOST_PAGES = 5000, 200
_PAGE = re.compile(
    r"(/api/v1)?(/(join|edit|published|player|contests|daily|days|"
    r"(packs|levels|solutions|contests|seasons|daily)/.+))?/*$"
)


def server_address(typed: str) -> str:
    """Returns one spelling for each server, given its address or that of one of its pages.

    With no scheme it is https, unless it is local or has a port. A port that ends in 443 is https too.
    """
    text = typed.strip()
    if "://" not in text:
        is_plain = re.fullmatch(r"(localhost|127\.0\.0\.1|[^/]*:[0-9]+(?<!443))(/.*)?", text, re.IGNORECASE)
        text = f"{'http' if is_plain else 'https'}://{text}"
    if not (url := usable_url(text)):
        fault = f"'{excerpt(typed)}' is not" if typed.strip() else "give"
        raise PuzzleError(f"{fault} a server's address, such as localhost:8000")
    path = _PAGE.sub("", url.raw_path.decode().partition("?")[0])
    return str(url.copy_with(path=path, query=None, fragment=None)).rstrip("/")


def checked_token(typed: str) -> str:
    if not re.fullmatch(r"[!-~]+", typed.strip()):
        raise PuzzleError("that is not a token: a token is one word of letters and digits")
    return typed.strip()


class Client(Connection):
    """A connection to one leaderboard. Every request blocks until it is answered."""

    def __init__(self, server: str, token: str | None = None) -> None:
        super().__init__(server)
        self.token = token

    def register(self, name: str, offered_token: str) -> str:
        self.token = None
        account = self._shaped(shapes.Account, "/players", shapes.NewPlayer(name, offered_token))
        self.token = checked_token(account.token)
        return self.token

    def submit(self, level_id: str, solution: str) -> shapes.Receipt:
        return self._shaped(shapes.Receipt, f"/levels/{level_id}/solutions", shapes.Submission(solution))

    def identity(self) -> shapes.Identity:
        """Returns whom the token belongs to."""
        return self._shaped(shapes.Identity, "/me", sends_token=True)

    def own_pack(self, key: str) -> shapes.PackFeedback:
        """Returns the pack that the token has published under this key. With none, its name is empty."""
        with suppress_status(404):
            return self._shaped(shapes.PackFeedback, f"/me{_pack_path(key)}", sends_token=True)
        return shapes.PackFeedback("")

    def publish(self, title: str, rows: Sequence[str], solution: str) -> LevelLink:
        level = shapes.NewLevel(title, list(rows), solution)
        return LevelLink(self.server, self._shaped(shapes.PublishedLevel, "/levels", level).id)

    def publish_pack(self, pack: shapes.NewPack) -> shapes.Publication:
        return self._shaped(shapes.Publication, "/packs", pack)

    def withdraw_pack(self, key: str) -> PackLink:
        return PackLink(self.server, self._shaped(shapes.Name, f"{_pack_path(key)}/withdraw", {}).name)

    def served_packs(self) -> list[shapes.PackSummary]:
        return self._shaped(list[shapes.PackSummary], "/packs")

    def published(self, search: str, limit: int, offset: int) -> shapes.Published:
        return self._shaped(shapes.Published, "/published", search=search, limit=limit, offset=offset)

    def level_ids(self, pack_name: str) -> dict[int, str]:
        """Returns the ids of a pack's levels, by their numbers."""
        ids: dict[int, str] = {}
        for offset in range(0, _MOST_PAGES * _LEVELS_A_PAGE, _LEVELS_A_PAGE):
            page = self._shaped(shapes.PackDetail, _pack_path(pack_name), limit=_LEVELS_A_PAGE, offset=offset)
            ids.update((level.number, level.id) for level in page.levels)
            if len(page.levels) < _LEVELS_A_PAGE:
                break
        return ids

    def ranking(
        self, level_id: str, metric: Metric, limit: int, player: str = "", offset: int = 0
    ) -> shapes.Ranking:
        path = f"/levels/{level_id}/ranking"
        return self._shaped(shapes.Ranking, path, by=metric.value, limit=limit, player=player, offset=offset)

    def standings(self, pack_name: str, limit: int, offset: int = 0) -> shapes.Standings:
        return self._shaped(
            shapes.Standings, f"{_pack_path(pack_name)}/standings", limit=limit, offset=offset
        )

    def contests(self, limit: int, offset: int = 0) -> shapes.Contests:
        with suppress_status(404):  # from a server of version 0.2.0
            return self._shaped(shapes.Contests, "/contests", limit=limit, offset=offset)
        return shapes.Contests(0, [])

    def contest(self, name: str) -> shapes.Contest | None:
        with suppress_status(404):
            return self._shaped(shapes.Contest, f"/contests/{quote(name, safe='')}")
        return None

    def contest_standings(self, name: str, limit: int, offset: int = 0) -> shapes.ContestStandings:
        path = f"/contests/{quote(name, safe='')}/standings"
        return self._shaped(shapes.ContestStandings, path, limit=limit, offset=offset)

    def season_standings(self, name: str, limit: int) -> shapes.SeasonStandings:
        return self._shaped(shapes.SeasonStandings, f"/seasons/{quote(name, safe='')}/standings", limit=limit)

    def daily(self) -> shapes.Daily:
        """Returns today's level, with the token's streak if there is a token."""
        return self._shaped(shapes.Daily, "/daily", sends_token=True)

    def solution(self, solution_id: int) -> str:
        return self._shaped(shapes.Solution, f"/solutions/{solution_id}").solution

    def _shaped(self, shape: type[Answer], path: str, send: object = None, **options: Any) -> Answer:
        return self.ask(path, lambda answer: msgspec.convert(_printable(answer), shape), send, **options)

    def ask(
        self,
        path: str,
        read: Callable[[Any], Answer],
        send: object = None,
        sends_token: bool = False,
        **query: str | int,
    ) -> Answer:
        """Posts `send` with the token, or with nothing to send gets the path. `read` is given the JSON."""
        method = "GET" if send is None else "POST"
        has_token = self.token and (sends_token or method == "POST")
        headers = {"Authorization": f"Bearer {self.token}"} if has_token else {}
        with self.naming_failures():
            address = f"{self.server}/api/v1{path}"
            response = self.http.request(
                method, address, json=msgspec.to_builtins(send), params=query, headers=headers
            )
            # An edited level's old id leads to its new one. No other redirect is followed.
            if (moved := response.next_request) and str(moved.url).startswith(
                f"{self.server}/api/v1/levels/"
            ):
                response = self.http.send(moved)
        if response.is_success:
            with suppress(*WRONG_SHAPE):
                return read(response.json())
        elif refusal := refusal_in(response, response.content):
            raise refusal
        # Perhaps a proxy's error page or a hotel's login page, so it is worth trying again later.
        raise RefusedError(413 if response.status_code == 413 else 502, "unreachable", self.misfit(response))


def _pack_path(name: str) -> str:
    return f"/packs/{quote(name, safe='')}"


def _printable(value: Any) -> Any:
    """Returns JSON with each of its texts as one printable line."""
    if isinstance(value, dict):
        return {key: _printable(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_printable, value))
    return printable(" ".join(value.split())) if isinstance(value, str) else value
