import gzip
import threading
from itertools import repeat

import pytest

from puzzle.client.download import download
from puzzle.engine.errors import UserError
from puzzle.player.outbox import Outbox
from tests.boards import CORRIDOR

BOARD = str(CORRIDOR).encode()


def test_a_download_follows_a_redirect_unpacks_gzip_and_carries_no_token(file_host):
    Outbox().choose_account(file_host.url, "ann", "secret")
    file_host.pages = {"/old": (302, {"Location": "/new.sok.gz"}, []), "/new.sok.gz": gzip.compress(BOARD)}
    assert download(f"{file_host.url}/old#top") == (f"{file_host.url}/old", BOARD, None)
    assert [headers["Authorization"] for _, headers in file_host.requests] == [None, None]


def test_a_download_keeps_cookies_across_redirects(file_host):
    file_host.pages = {"/old": (302, {"Location": "/new", "Set-Cookie": "seen=1"}, []), "/new": BOARD}
    download(f"{file_host.url}/old")
    assert [headers["Cookie"] for _, headers in file_host.requests] == [None, "seen=1"]


@pytest.mark.parametrize(
    ("title", "codec", "charset"),
    [
        ("Склад", "cp1251", "windows-1251"),
        ("仓库", "gbk", "GBK"),
        ("Café", "utf-8", "ISO-8859-1"),
        ("Café", "cp1252", "utf-8"),
        ("Café", "utf-8", "binary"),
    ],
)
def test_a_download_is_read_in_the_hosts_charset_unless_that_is_a_default(
    puzzle, file_host, title, codec, charset
):
    headers = {"Content-Type": f"text/plain; charset={charset}"}
    file_host.pages["/a.sok"] = 200, headers, [f"{CORRIDOR}\nTitle: {title}".encode(codec)]
    puzzle("import", f"{file_host.url}/a.sok")
    assert puzzle("levels", "a", "--json").json[0]["title"] == title


def test_another_sites_file_may_have_an_address_like_a_packs(file_host):
    file_host.pages["/packs/easy.sok"] = BOARD
    assert download(f"{file_host.url}/packs/easy.sok") == (f"{file_host.url}/packs/easy.sok", BOARD, None)


def test_a_download_goes_through_the_proxy(file_host, monkeypatch):
    monkeypatch.setattr("urllib.request.getproxies", lambda: {"http": file_host.url})
    monkeypatch.setattr("urllib.request.proxy_bypass", lambda _: False)
    file_host.pages["http://board.test/a.sok"] = BOARD
    assert download("http://board.test/a.sok").data == BOARD


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        ((404, {}, []), r"no file \(HTTP 404\)"),
        (b"<!DOCTYPE html><pre>\n" + BOARD, "a web page"),
        ((302, {"Location": "/a"}, []), "more than 5 times"),
        ((302, {"Location": "ftp://127.0.0.1/a"}, []), "not an http or https address"),
        ((200, {}, repeat(b"#" * 1000)), "larger than the limit"),
        ((200, {"Content-Encoding": "gzip"}, [gzip.compress(b"#" * 20_000)]), "larger than the limit"),
        ((200, {"Content-Length": "999"}, [BOARD]), "cannot reach"),
        (
            (429, {}, [b'{"code": "busy", "detail": "\\u001b try again"}']),
            "\ufffd try again",
        ),
    ],
)
def test_a_failure_names_its_cause(file_host, monkeypatch, page, cause):
    monkeypatch.setattr("puzzle.formats.files.MAX_FILE_BYTES", 10_000)
    file_host.pages["/a"] = page
    with pytest.raises(UserError, match=cause):
        download(f"{file_host.url}/a")


def test_a_download_that_never_ends_is_given_up(file_host, monkeypatch):
    has_given_up = threading.Event()

    def stalling():
        yield b"#"
        has_given_up.wait(60)

    monkeypatch.setattr("puzzle.client.download.LONGEST_SECONDS", 0.05)
    file_host.pages["/a"] = 200, {}, stalling()
    with pytest.raises(UserError, match="took longer than"):
        download(f"{file_host.url}/a")
    has_given_up.set()
