"""Who is looking at a page. The site remembers a name by keeping its token in a cookie."""

import hashlib
import re
import secrets
from contextlib import suppress
from typing import Annotated, Any

from fastapi import Depends, Request, Response

from puzzle.leaderboard import names
from puzzle.leaderboard.errors import RefusedError
from puzzle.leaderboard.storage import accounts
from puzzle.leaderboard.web.rate_limits import network_of
from puzzle.leaderboard.web.responses import html
from puzzle.leaderboard.web.service import LeaderboardDep

_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
_TICKET_BYTES = 24


class Visitor:
    """The sender of one request. `player` is None until they have a name."""

    def __init__(self, request: Request, leaderboard: LeaderboardDep) -> None:
        self._request, self._leaderboard = request, leaderboard
        # Browsers share cookies among a host's ports, so two servers on one machine need two names.
        self._cookie = "pushback" + "".join(re.findall(r":([0-9]{1,5})$", request.headers.get("host", "")))
        self.may_use_cookie = request.method == "GET" or _comes_from_this_site(request)
        self.player: accounts.Player | None = None
        self.token = ""
        if self.may_use_cookie and (token := request.cookies.get(self._cookie)):
            with suppress(RefusedError):
                self.sign_in(token)

    def sign_in(self, token: str) -> None:
        with self._leaderboard.database.reading() as connection:
            self.player = accounts.by_token(connection, token)
        self.token = token.strip()

    def join(self, name: str, ticket: str) -> None:
        """Registers a name. Doing it again with the same ticket, as a double click does, changes nothing."""
        token = None
        if len(ticket) >= 2 * _TICKET_BYTES:
            key = names.name_key(names.clean(name, "name", names.LONGEST_NAME))
            token = hashlib.sha256(f"{ticket} {key}".encode(errors="replace")).hexdigest()[:48]
        try:
            _, token = self._leaderboard.register(name, network_of(self._request.client), token)
        except RefusedError as refusal:
            if not token or not self._is_known(token):
                raise refusal from None
        self.sign_in(token)

    def _is_known(self, token: str) -> bool:
        with suppress(RefusedError):
            self._leaderboard.require_token(token)
            return True
        return False

    def require_this_site(self) -> None:
        if not self.may_use_cookie:
            raise RefusedError(403, "other_site", "this form works only from this site's own pages")

    def page(self, template: str, /, **values: Any) -> Response:
        """Renders a page for this visitor."""
        is_contest = self._leaderboard.is_contest
        return html(template, visitor=self.player, is_contest=is_contest, ticket=new_ticket(), **values)

    def remembered_by(self, response: Response) -> Response:
        """Sets the cookie, or renews it."""
        if self.player and self.may_use_cookie:
            # Behind a proxy, only the browser's own header says that the site is on https.
            is_secure = self._request.headers.get("origin", str(self._request.url)).startswith("https:")
            response.set_cookie(
                self._cookie, self.token, _COOKIE_SECONDS, secure=is_secure, httponly=True, samesite="lax"
            )
        return response

    def forgotten_by(self, response: Response) -> Response:
        response.delete_cookie(self._cookie, httponly=True, samesite="lax")
        return response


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
