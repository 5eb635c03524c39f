"""The addresses of a leaderboard's pages, which people hand to each other."""

import ipaddress
import re
from datetime import UTC, datetime
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

DAILY_PREFIX = "daily-"
"""With a date after it, the name of that day's pack."""

_LINK = re.compile(r"https?://\S+", re.IGNORECASE)
_SIGN_IN = re.compile(r"(?P<server>\S+)/join/?#token=(?P<token>\S*)")
_SHARED = re.compile(r"(?P<server>(?i:https?)://[^\s#]+)/edit/?(?:#(?P<secret>[!-~]*))?")
_SERVER = r"(?P<server>[^/]+//[^?#]+?)(?:/api/v1)?"
_PACK = re.compile(
    _SERVER + r"/(?:packs|contests)/(?P<name>[^/?#]+)(?:/standings|/levels\.sok)?/?(?:[?#].*)?"
)
_DAY = re.compile(_SERVER + r"/daily(?:/(?P<date>[0-9]{4}-[0-9]{2}-[0-9]{2}))?/?(?:[?#].*)?")
_LEVEL = re.compile(_SERVER + r"/levels/(?P<id>[0-9a-f]{16})(?:/level\.sok)?/?(?:[?#].*)?")


class SignInLink(NamedTuple):
    """A server and a token, which carry a name between the site and the game."""

    server: str
    token: str

    def __str__(self) -> str:
        return f"{self.server}/join#token={self.token}"


class SharedLink(NamedTuple):
    """A pack that is being edited together. The secret is after the #, so no server's log ever holds it."""

    server: str
    secret: str

    def __str__(self) -> str:
        return f"{self.server}/edit#{self.secret}"


class PackLink(NamedTuple):
    """A pack on a leaderboard. As text it is the address of its page."""

    server: str
    name: str

    def __str__(self) -> str:
        return f"{self.server}/packs/{quote(self.name, safe='')}"

    @property
    def file(self) -> str:
        return f"{self.server}/api/v1/packs/{quote(self.name, safe='')}/levels.sok"


class LevelLink(NamedTuple):
    """A level on a leaderboard. As text it is the address of its page."""

    server: str
    id: str

    def __str__(self) -> str:
        return f"{self.server}/levels/{self.id}"

    @property
    def file(self) -> str:
        return f"{self.server}/api/v1/levels/{self.id}/level.sok"


def is_link(text: str) -> bool:
    return bool(_LINK.fullmatch(text.strip()))


def is_this_machine(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return f".{host}".rstrip(".").endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def reach_of(server: str) -> str:
    """Returns a sentence to add to a link that no other device can open, or else nothing."""
    return " It works only on this computer." if is_this_machine(urlsplit(server).hostname or "") else ""


def read_sign_in_link(text: str) -> SignInLink | None:
    found = _SIGN_IN.fullmatch(text.strip())
    return SignInLink(found["server"], unquote(found["token"])) if found else None


def read_shared_link(text: str) -> SharedLink | None:
    """Returns a shared pack's link. Its secret is empty if the text has lost it."""
    found = _SHARED.fullmatch(text.strip())
    return SharedLink(found["server"], found["secret"] or "") if found else None


def read_link(address: str) -> PackLink | LevelLink | None:
    """Returns the pack or the level whose page or file this is. A contest and a day are packs."""
    if found := _PACK.fullmatch(address):
        return PackLink(found["server"], unquote(found["name"]))
    if found := _LEVEL.fullmatch(address):
        return LevelLink(found["server"], found["id"])
    if found := _DAY.fullmatch(address):
        return PackLink(found["server"], f"{DAILY_PREFIX}{found['date'] or datetime.now(UTC).date()}")
    return None
