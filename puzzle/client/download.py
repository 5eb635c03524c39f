"""Fetching a level file from any address, within limits and with no token."""

import codecs
import io
import re
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from http.cookiejar import CookieJar
from typing import NamedTuple

import httpx

from puzzle.client.connection import Connection, refusal_in, usable_url
from puzzle.engine.errors import PuzzleError
from puzzle.engine.wording import duration
from puzzle.formats.files import check_size, read_bytes
from puzzle.protocol.errors import RefusedError
from puzzle.protocol.links import read_link, read_sign_in_link

LONGEST_SECONDS = 60
_MOST_REDIRECTS = 5
_WEB_PAGE = re.compile(rb"(\xef\xbb\xbf)?\s*<(!doctype html|html)", re.IGNORECASE)
# Hosts put these on every text file, whatever it holds, and the reader tells them apart by itself.
_DEFAULT_CHARSETS = ("ascii", "iso8859-1", "utf-8")
_File = tuple[bytes, str | None]


class Download(NamedTuple):
    """A level file. `address` is the same whichever of a pack's pages was asked for."""

    address: str
    data: bytes
    charset: str | None


def download(typed: str) -> Download:
    """Fetches the pack or the level whose page or file this is."""
    if read_sign_in_link(typed):
        raise PuzzleError("that is a sign-in link, not a pack's: give it to `puzzle submit --token`")
    if not (url := usable_url(typed.strip())):
        raise PuzzleError("that is not an http or https address, or it holds a password")
    address = str(url.copy_with(fragment=None))
    link = read_link(address)
    # With an offset it is a later part of a long pack, which is a file of its own.
    if not link or "offset" in url.params:
        return Download(address, *_fetch_in_time(address))
    # A level's title, author and tip are those of the pack that its page names.
    query = {"pack": url.params["pack"]} if "pack" in url.params else {}
    try:
        return Download(link.file, *_fetch_in_time(str(httpx.URL(link.file, params=query))))
    except RefusedError as refusal:
        if refusal.code != "no_file" or refusal.is_temporary:
            raise
    # No leaderboard answered, so it may be another site's file, such as /packs/easy.sok.
    return Download(address, *_fetch_in_time(address))


def _fetch_in_time(address: str) -> _File:
    """Fetches in a thread, since httpx limits only each wait, and a trickle of bytes never times out."""
    result: Future[_File] = Future()
    is_late = threading.Event()

    def fetch() -> None:
        try:
            result.set_result(_fetch(httpx.URL(address), is_late.is_set))
        except Exception as error:
            result.set_exception(error)

    threading.Thread(target=fetch, daemon=True).start()
    try:
        return result.result(LONGEST_SECONDS)
    except TimeoutError:
        raise PuzzleError(f"the download took longer than {duration(LONGEST_SECONDS)}") from None
    finally:
        is_late.set()


def _fetch(url: httpx.URL, is_late: Callable[[], bool]) -> _File:
    cookies = CookieJar()
    for _ in range(_MOST_REDIRECTS + 1):
        # Each step has its own connection, since another host may have another proxy.
        with (
            Connection(f"{url.scheme}://{url.netloc.decode()}", cookies) as connection,
            connection.naming_failures(),
            connection.http.stream("GET", url, headers={"Accept-Encoding": "identity"}) as response,
        ):
            if not response.next_request:
                return _level_file(response, _body(response, is_late)), _charset(response)
            if not (following := usable_url(str(response.next_request.url))):
                raise PuzzleError("it redirects to something that is not an http or https address")
            url = following
    raise PuzzleError(f"it redirects more than {_MOST_REDIRECTS} times")


def _body(response: httpx.Response, is_late: Callable[[], bool]) -> bytes:
    body = io.BytesIO()
    # Raw, because httpx would decompress with no limit.
    for chunk in response.iter_raw():
        check_size(body.tell() + len(chunk))
        if is_late():
            raise TimeoutError
        body.write(chunk)
    body.seek(0)
    return read_bytes(body)


def _charset(response: httpx.Response) -> str | None:
    with suppress(LookupError, ValueError):
        codec = codecs.lookup(response.charset_encoding or "").name
        return None if codec in _DEFAULT_CHARSETS else codec
    return None


def _level_file(response: httpx.Response, body: bytes) -> bytes:
    if not response.is_success:
        raise refusal_in(response, body) or RefusedError(
            response.status_code, "no_file", f"the server gave no file (HTTP {response.status_code})"
        )
    if _WEB_PAGE.match(body):
        raise RefusedError(422, "no_file", "that is a web page, and not a pack's or a level's")
    return body
