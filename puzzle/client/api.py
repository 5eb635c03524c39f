"""Talking to a leaderboard. Every failure is a `RefusedError`, and the server's text is made printable."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar
from urllib.parse import quote

from puzzle.client.connection import WRONG_SHAPE, Connection, refusal_in, usable_url
from puzzle.engine.errors import PuzzleError
from puzzle.engine.solutions.export import Notation, export
from puzzle.engine.solutions.score import Metric, Score
from puzzle.engine.wording import excerpt, printable
from puzzle.formats.pack import Entry, Pack
from puzzle.protocol.errors import RefusedError
from puzzle.protocol.links import LevelLink, PackLink
from puzzle.protocol.names import description
from puzzle.protocol.outcome import Outcome

Answer = TypeVar("Answer")
_LEVELS_A_PAGE, _MOST_PAGES = 5000, 200
_PAGE = re.compile(r"(/api/v1)?(/(join|edit|published|player|(packs|levels|solutions)/.+))?/*$")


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


class Standings(NamedTuple):
    """A page of a pack's standings. `total` counts all its players."""

    total: int
    entries: list[Standing]


class ListedPack(NamedTuple):
    """A pack that a server offers. `publisher` is empty for the operator's own."""

    name: str
    title: str
    author: str
    description: str
    publisher: str
    levels: int


class Publication(NamedTuple):
    """A pack that has just been published, and the titles of the levels that this added and removed."""

    link: PackLink
    is_new: bool
    added: list[str]
    removed: list[str]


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
        player = {"name": name, "token": offered_token}
        self.token = None
        self.token = self.ask("/players", lambda account: checked_token(account["token"]), send=player)
        return self.token

    def submit(self, level_id: str, solution: str) -> Receipt:
        def read(answer: Any) -> Receipt:
            outcomes = (Outcome(answer["outcome"][metric]) for metric in Metric)
            return Receipt(int(answer["moves"]), int(answer["pushes"]), *outcomes)

        return self.ask(f"/levels/{level_id}/solutions", read, send={"solution": solution})

    def own_name(self) -> str:
        """Returns the name that the token belongs to."""
        return self.ask("/me", lambda answer: printable(answer["name"]), sends_token=True)

    def own_pack(self, key: str) -> str:
        """Returns the name of the pack that the token has published under this key, or nothing."""
        try:
            return self.ask(f"/me{_pack_path(key)}", self._pack_link, sends_token=True).name
        except RefusedError as refusal:
            if refusal.status != 404:
                raise
        return ""

    def publish(self, title: str, rows: Sequence[str], solution: str) -> LevelLink:
        level = {"title": title, "board": list(rows), "solution": solution}
        return self.ask("/levels", lambda answer: LevelLink(self.server, printable(answer["id"])), send=level)

    def publish_pack(
        self, key: str, source: str, pack: Pack, proved: Sequence[tuple[Entry, Score]], replaces: bool
    ) -> Publication:
        """Publishes these levels as the pack. Only `replaces` overwrites another of the same key."""

        def read(answer: Any) -> Publication:
            added, removed = (list(map(printable, answer[change])) for change in ("added", "removed"))
            return Publication(self._pack_link(answer), bool(answer["is_new"]), added, removed)

        levels = [
            {
                "title": entry.title,
                "author": entry.author,
                "tip": entry.tip,
                "board": list(proof.level.rows),
                "solution": export(proof, Notation.LURD),
            }
            for entry, proof in proved
        ]
        about = {"name": key, "title": pack.title, "author": pack.author, "description": pack.notes}
        try:
            return self.ask(
                "/packs", read, {**about, "source": source, "replace": replaces, "levels": levels}
            )
        except RefusedError as refusal:
            # The server counts the levels that were sent, and some of the pack's may have been left out.
            numbers = {
                f"level {place}": f"level {entry.number}" for place, (entry, _) in enumerate(proved, 1)
            }
            refusal.args = (
                re.sub(r"^level [0-9]+", lambda named: numbers.get(named[0], named[0]), str(refusal)),
            )
            raise

    def withdraw_pack(self, key: str) -> PackLink:
        return self.ask(f"{_pack_path(key)}/withdraw", self._pack_link, send={})

    def served_packs(self) -> list[ListedPack]:
        return self.ask("/packs", lambda answer: list(map(_listed_pack, answer)))

    def published_packs(self, search: str, limit: int, offset: int) -> tuple[int, list[ListedPack]]:
        """Returns how many published packs match, and a page of them."""

        def read(answer: Any) -> tuple[int, list[ListedPack]]:
            return int(answer["total"]), list(map(_listed_pack, answer["packs"][:limit]))

        try:
            return self.ask("/published", read, search=search, limit=limit, offset=offset)
        except RefusedError as refusal:
            if refusal.status != 404:
                raise
            return 0, []  # release 0.1.0 has no such list

    def level_ids(self, pack_name: str) -> dict[int, str]:
        """Returns the ids of a pack's levels, by their numbers."""

        def read(answer: Any) -> dict[int, str]:
            return {int(level["number"]): printable(level["id"]) for level in answer["levels"]}

        ids: dict[int, str] = {}
        for offset in range(0, _MOST_PAGES * _LEVELS_A_PAGE, _LEVELS_A_PAGE):
            page = self.ask(_pack_path(pack_name), read, limit=_LEVELS_A_PAGE, offset=offset)
            ids.update(page)
            if len(page) < _LEVELS_A_PAGE:
                break
        return ids

    def ranking(
        self, level_id: str, metric: Metric, limit: int, player: str = "", offset: int = 0
    ) -> Ranking:
        def read(answer: Any) -> Ranking:
            own = _ranked(answer["player_entry"]) if answer.get("player_entry") else None
            entries = list(map(_ranked, answer["entries"][:limit]))
            return Ranking(int(answer["total"]), entries, own, bool(answer.get("hides_solutions")))

        path = f"/levels/{level_id}/ranking"
        return self.ask(path, read, by=metric.value, limit=limit, player=player, offset=offset)

    def standings(self, pack_name: str, limit: int, offset: int = 0) -> Standings:
        def read(answer: Any) -> Standings:
            entries = [
                Standing(int(row["rank"]), printable(row["player"]), int(row["solved"]), int(row["moves"]))
                for row in answer["entries"][:limit]
            ]
            return Standings(int(answer["total"]), entries)

        return self.ask(f"{_pack_path(pack_name)}/standings", read, limit=limit, offset=offset)

    def solution(self, solution_id: int) -> str:
        return self.ask(f"/solutions/{solution_id}", lambda answer: str(answer["solution"]))

    def _pack_link(self, answer: Any) -> PackLink:
        return PackLink(self.server, printable(answer["name"]))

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
            response = self.http.request(method, address, json=send, params=query, headers=headers)
        if response.is_success:
            with suppress(*WRONG_SHAPE):
                return read(response.json())
        elif refusal := refusal_in(response, response.content):
            raise refusal
        # Perhaps a proxy's error page or a hotel's login page, so it is worth trying again later.
        raise RefusedError(413 if response.status_code == 413 else 502, "unreachable", self.misfit(response))


def _pack_path(name: str) -> str:
    return f"/packs/{quote(name, safe='')}"


def _listed_pack(row: Any) -> ListedPack:
    texts = (
        printable(" ".join((row.get(key) or "").split()))
        for key in ("title", "author", "description", "publisher")
    )
    title, author, notes, publisher = texts
    return ListedPack(
        printable(row["name"]), title, author, description(notes), publisher, int(row["levels"])
    )


def _ranked(row: Any) -> Ranked:
    counts = (int(row[key]) for key in ("moves", "pushes", "solution_id"))
    return Ranked(int(row["rank"]), printable(row["player"]), *counts)
