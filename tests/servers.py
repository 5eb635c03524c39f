import shutil
import subprocess
import threading
import uuid
from contextlib import ExitStack, contextmanager

import httpx
import psycopg
import pytest
import uvicorn

from puzzle.leaderboard.storage.database import Database
from puzzle.leaderboard.web.rate_limits import RateLimiter
from puzzle.leaderboard.web.server import create_app, listen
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
    if not postgres_folder():
        pytest.skip("needs PostgreSQL")
    with real_postgres("fsync=off") as url:
        yield url


@pytest.fixture
def redis():
    """A throw-away server's process, which gets the attribute `url`."""
    if not shutil.which("redis-server"):
        pytest.skip("needs redis-server")
    port = free_port()
    command = ["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""]
    with running(command, stdout=subprocess.DEVNULL) as server:
        eventually(lambda: is_listening(port))
        server.url = f"redis://127.0.0.1:{port}"
        yield server


@pytest.fixture(params=["sqlite", "postgres"])
def new_database(request, tmp_path):
    def create():
        name = f"test_{uuid.uuid4().hex}"
        if request.param == "sqlite":
            return f"sqlite:///{tmp_path / name}"
        server = request.getfixturevalue("postgres")
        with psycopg.connect(server + "postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return server + name

    return create


@pytest.fixture
def database_url(new_database):
    return new_database()


@contextmanager
def served_in_a_thread(app):
    server = uvicorn.Server(uvicorn.Config(app, log_config=None))
    with listen("127.0.0.1", 0) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            with httpx.Client(base_url=url, timeout=60) as http:
                yield http
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture
def start(database_url):
    """Starts the application in this process. Called again, it is another server on the same database."""
    with ExitStack() as stack:

        def start(packs=PACKS, url=database_url, limits=None, **options):
            app = create_app(Database(url), packs, RateLimiter(limits), **options)
            site = Site(stack.enter_context(served_in_a_thread(app)))
            site.database = app.state.leaderboard.database
            return site

        yield start


@pytest.fixture
def site(start):
    return start()


@pytest.fixture
def pack_file(tmp_path):
    (tmp_path / "samples.sok").write_text(PACK_TEXT)
    return tmp_path / "samples.sok"


@pytest.fixture
def serve(pack_file):
    """Starts `puzzle serve` in its own process."""
    with ExitStack() as stack:

        def serve(*arguments, port=0):
            server = stack.enter_context(
                real_server("--no-bundled", "--pack", pack_file, *arguments, port=port)
            )
            site = Site(stack.enter_context(httpx.Client(base_url=server.url, timeout=60)))
            site.process, site.url = server, server.url
            return site

        yield serve
