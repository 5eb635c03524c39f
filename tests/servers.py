"""Fixtures that start leaderboards, databases and Redis, all on loopback.

Each imports what it needs when it runs, so that other tests neither wait for the server's libraries nor need
the database drivers.
"""

import asyncio
import shutil
import subprocess
import threading
import uuid
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import httpx
import pytest

from tests.leaderboard.harness import PACK_TEXT, PACKS, Site
from tests.processes import (
    eventually,
    free_port,
    is_listening,
    postgres_folder,
    real_postgres,
    real_server,
    running,
)


@pytest.fixture(scope="session")
def postgres():
    pytest.importorskip("psycopg")
    if not postgres_folder():
        pytest.skip("needs PostgreSQL")
    with real_postgres("fsync=off") as url:
        yield url


@pytest.fixture
def redis():
    """A throw-away server's process, which gets the attribute `url`."""
    pytest.importorskip("redis")
    if not shutil.which("redis-server"):
        pytest.skip("needs redis-server")
    port = free_port()
    command = ["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""]
    with running(command, stdout=subprocess.DEVNULL) as server:
        eventually(lambda: is_listening(port))
        server.url = f"redis://127.0.0.1:{port}"
        yield server


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.slow)])
def new_database(request, tmp_path):
    def create():
        name = f"test_{uuid.uuid4().hex}"
        if request.param == "sqlite":
            return f"sqlite:///{tmp_path / name}"
        server = request.getfixturevalue("postgres")
        import psycopg

        with psycopg.connect(server + "postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return server + name

    return create


@pytest.fixture
def database_url(new_database):
    return new_database()


@contextmanager
def site_at(url):
    # The servers speak plain HTTP, and loading the certificates would cost more than most tests.
    with httpx.Client(base_url=url, timeout=60, verify=False) as http:
        site = Site(http)
        site.url = url
        yield site


@cache
def empty_database():
    """A new SQLite leaderboard's bytes, so that its migrations run only once."""
    from puzzle.leaderboard.storage.database import Database

    with TemporaryDirectory() as folder:
        with closing(Database(f"{folder}/empty")) as database:
            database.migrate()
        return Path(folder, "empty").read_bytes()


@contextmanager
def served_in_a_thread(database_url, packs, limits, port=0, **options):
    """Yields the `Site` of a real HTTP server in this process, with the `url`, `database` and `app`."""
    import uvicorn

    from puzzle.leaderboard.rate_limits import RateLimiter
    from puzzle.leaderboard.storage.database import Database
    from puzzle.server.app import configuration, create_app, listen

    # uvicorn sleeps for tenths of a second when it stops, which would be most of a short test's time.
    uvicorn.server.asyncio = SimpleNamespace(
        **vars(asyncio) | {"sleep": lambda wait: asyncio.sleep(wait / 10)}
    )
    database = Database(database_url)
    if database.is_sqlite and not (file := Path(database.url.database)).exists():
        file.write_bytes(empty_database())
    app = create_app(database, packs, RateLimiter(limits), **options)
    server = uvicorn.Server(configuration(app, log_config=None))
    with listen("127.0.0.1", port) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            with site_at(f"http://127.0.0.1:{listener.getsockname()[1]}") as site:
                site.database, site.app = database, app
                yield site
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture
def start(database_url):
    """Starts a server in a thread, on each kind of database. A second call shares the database."""
    with ExitStack() as stack:

        def start(packs=PACKS, url=database_url, limits=None, **options):
            return stack.enter_context(served_in_a_thread(url, packs, limits, **options))

        yield start


@pytest.fixture
def site(start):
    return start()


@pytest.fixture
def serve(tmp_path):
    """Starts a server in a thread for a client to talk to: on SQLite only, and with the usual rate limits."""
    with ExitStack() as stack:

        def serve(port=0):
            database_url = str(tmp_path / "served.sqlite3")
            return stack.enter_context(served_in_a_thread(database_url, PACKS, "memory://", port))

        yield serve


@pytest.fixture
def pack_file(tmp_path):
    (tmp_path / "samples.sok").write_text(PACK_TEXT)
    return tmp_path / "samples.sok"


@pytest.fixture
def serve_process(pack_file):
    """Starts `puzzle serve` in its own process, which the `Site` has as `process`. It takes seconds."""
    with ExitStack() as stack:

        def serve_process(*arguments):
            server = stack.enter_context(real_server("--no-bundled", "--pack", pack_file, *arguments))
            site = stack.enter_context(site_at(server.url))
            site.process = server
            return site

        yield serve_process


@pytest.fixture
def file_host():
    """A plain web server with the attributes `url`, `pages` and `requests`.

    A page is its bytes, or a status, headers and an iterable of chunks.
    """

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            host.requests.append((self.path, self.headers))
            page = host.pages.get(self.path, (404, {}, [b"Not here"]))
            status, headers, chunks = (200, {}, [page]) if isinstance(page, bytes) else page
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            with suppress(ConnectionError):
                for chunk in chunks:
                    self.wfile.write(chunk)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as host:
        host.url, host.pages, host.requests = f"http://127.0.0.1:{host.server_port}", {}, []
        threading.Thread(target=host.serve_forever, args=[0.01]).start()
        yield host
        host.shutdown()
