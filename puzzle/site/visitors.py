"""Who is looking at a page. The site remembers a name by keeping its token in a cookie.

One cookie says which name is in use. Each name also has a cookie of its own, which only signing out of it
deletes, so neither another name nor another database at this address can overwrite a token's only copy.
"""

import hashlib
import re
import secrets
from contextlib import suppress
from itertools import islice
from typing import Annotated, Any

from fastapi import Depends, Request, Response

from puzzle.leaderboard import clock
from puzzle.leaderboard.service import LeaderboardDep
from puzzle.leaderboard.storage import accounts
from puzzle.protocol import names
from puzzle.protocol.errors import RefusedError, banned
from puzzle.site.responses import html

_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
_TICKET_BYTES = 24
_MOST_COOKIES = 180  # that a browser keeps for a host


class Visitor:
    """The sender of one request. `player` is None until they have a name."""

    def __init__(self, request: Request, leaderboard: LeaderboardDep) -> None:
        self._request, self._leaderboard = request, leaderboard
        # Browsers share cookies among a host's ports, so two servers on one machine need two names.
        self._cookie = "pushback" + "".join(re.findall(r":([0-9]{1,5})$", request.headers.get("host", "")))
        self._salt_cookie = f"{self._cookie}-salt"
        self.may_use_cookie = request.method == "GET" or _comes_from_this_site(request)
        self.player: accounts.Player | None = None
        self.ban_reason: str | None = None
        self._former_names: list[str] = []
        self.token = ""
        self._first_token = request.cookies.get(self._cookie, "") if self.may_use_cookie else ""
        if self._first_token:
            with suppress(RefusedError):
                self.sign_in(self._first_token)

    @property
    def name(self) -> str:
        return self.player.name if self.player else ""

    def sign_in(self, token: str) -> None:
        with self._leaderboard.database.reading() as connection:
            self.player, self.ban_reason = accounts.holder_of(connection, token)
            self._former_names = accounts.names_before(connection, self.player.id)
        self.token = token.strip()

    def other_names(self) -> dict[str, str]:
        """Returns the token of each other name that this browser keeps and this server knows."""
        tokens = {}
        with self._leaderboard.database.reading() as connection:
            for cookie, token in islice(self._request.cookies.items(), _MOST_COOKIES):
                if self.may_use_cookie and cookie == self._own_cookie(token) and token != self.token:
                    with suppress(RefusedError):
                        tokens[accounts.holder_of(connection, token)[0].name] = token
        return tokens

    def join(self, name: str, ticket: str) -> None:
        """Registers a name. Doing it again with the same ticket, as a double click does, changes nothing."""
        token = self._token_for(name, ticket)
        if self.player and token != self.token:
            raise self._other_name()
        try:
            self._leaderboard.register(name, token)
        except RefusedError as refusal:
            try:
                self._leaderboard.require_token(token)
            except RefusedError:
                raise refusal from None
        self.sign_in(token)

    def _token_for(self, name: str, ticket: str) -> str:
        """Makes the token that a form gives. Signing out deletes the salt, so no old form signs in again."""
        self.require_this_site()
        if len(ticket) < 2 * _TICKET_BYTES:
            raise RefusedError(422, "invalid_request", "this form is incomplete: reload the page")
        salt = self._request.cookies.get(self._salt_cookie, "")
        if not salt and "origin" in self._request.headers:  # a browser, which would drop the token too
            message = "cookies are needed to keep a name: allow them for this site, and reload"
            raise RefusedError(403, "no_cookies", message)
        key = names.name_key(names.clean(name, "name", names.LONGEST_NAME))
        return hashlib.sha256(f"{ticket} {salt} {key}".encode(errors="replace")).hexdigest()[:48]

    def require_this_site(self) -> None:
        if not self.may_use_cookie:
            raise RefusedError(403, "other_site", "this form works only from this site's own pages")

    def require_name_of(self, form: dict[str, str]) -> None:
        """Refuses a form from a page that showed another name than the cookie now holds."""
        if self.may_use_cookie and form.get("as", self.name) not in (self.name, *self._former_names):
            raise self._other_name()

    def _other_name(self) -> RefusedError:
        now = f"signed in as {self.name}" if self.player else "signed out"
        return RefusedError(409, "other_name", f"this browser is now {now}")

    def page(self, template: str, /, **values: Any) -> Response:
        """Renders a page for this visitor."""
        response = html(
            template,
            visitor=self.player,
            hides_solutions=self._leaderboard.hides_solutions,
            ticket=new_ticket(),
            now=clock.now(),
            origin=str(self._request.base_url).rstrip("/"),
            page_url=str(self._request.url),
            ban=None if self.ban_reason is None else banned(self.ban_reason),
            former_names=self._former_names,
            **values,
        )
        asks_for_name = template in ("join", "level") and self.may_use_cookie and not self.player
        if asks_for_name and self._salt_cookie not in self._request.cookies:
            self._set_cookie(response, self._salt_cookie, new_ticket())
        return response

    def remembered_by(self, response: Response) -> Response:
        """Sets the cookies, or renews them."""
        if self.player and self.may_use_cookie:
            self._set_cookie(response, self._cookie, self.token)
            for token in {self._first_token, self.token} - {""}:
                self._set_cookie(response, self._own_cookie(token), token)
        return response

    def forgotten_by(self, response: Response) -> Response:
        if self.player:
            for cookie in (self._cookie, self._own_cookie(self.token), self._salt_cookie):
                response.delete_cookie(cookie, httponly=True, samesite="lax")
        return response

    def _own_cookie(self, token: str) -> str:
        return f"{self._cookie}-{accounts.hash_of(token)[:12]}"

    def _set_cookie(self, response: Response, cookie: str, value: str) -> None:
        # Behind a proxy, only the browser's own header says that the site is on https.
        is_secure = self._request.headers.get("origin", str(self._request.url)).startswith("https:")
        response.set_cookie(cookie, value, _COOKIE_SECONDS, secure=is_secure, httponly=True, samesite="lax")


VisitorDep = Annotated[Visitor, Depends()]


def new_ticket() -> str:
    """Returns a secret for a form, from which the token of a name that it registers is made."""
    return secrets.token_hex(_TICKET_BYTES)


def _comes_from_this_site(request: Request) -> bool:
    """Whether no other origin sent it. SameSite alone would let in another port or a neighbouring host."""
    if site := request.headers.get("sec-fetch-site"):
        return site == "same-origin"
    if origin := request.headers.get("origin"):
        return origin.partition("://")[2] == request.headers.get("host")
    return True
