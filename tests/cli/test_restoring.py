"""A backup alone brings the whole site back."""

import shutil
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from sqlalchemy import MetaData, select

from puzzle.leaderboard.storage.database import Database
from puzzle.library.packs import find_pack
from puzzle.server import app as server
from tests.boards import CORRIDOR, TWO_BOXES
from tests.leaderboard.harness import hall
from tests.leaderboard.whole_site import LEVELS, PACKS, every_answer, fill
from tests.servers import served_in_a_thread

pytestmark = pytest.mark.slow


@pytest.fixture
def serving(puzzle, monkeypatch):
    """Runs `puzzle serve` up to its application, and serves that in a thread, which the test's clock sets."""

    @contextmanager
    def serving(url, *arguments):
        calls, create_app = [], server.create_app

        def noting(database, packs, limiter, **options):
            calls.append((packs, options | {"log": None}))
            return create_app(database, packs, limiter, **options)

        with monkeypatch.context() as patch:
            patch.setattr(server, "create_app", noting)
            patch.setattr(server, "serve", lambda *_: None)
            assert puzzle("serve", "--port", 0, "--no-generator", "--database", url, *arguments).status == 0
        ((packs, options),) = calls
        with served_in_a_thread(url, packs, None, **options) as site:
            yield site

    return serving


@pytest.fixture
def admin(puzzle):
    def admin(url, *arguments):
        result = puzzle("admin", *arguments, "--database", url)
        assert result.status == 0, result.err
        return result.out

    return admin


@pytest.fixture
def postgres_url(postgres, request):
    import psycopg

    name = f"restored_{abs(hash(request.node.name))}"
    with psycopg.connect(postgres + "postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return postgres + name


def rows_of(url, tables=None):
    """Every row, in the columns of `tables` or else in all."""
    with closing(Database(str(url))) as database, database.reading() as connection:
        metadata = MetaData()
        metadata.reflect(connection)
        tables = tables or {name: table.c.keys() for name, table in metadata.tables.items()}
        queries = {name: select(*metadata.tables[name].c[tuple(columns)]) for name, columns in tables.items()}
        return tables, {name: set(map(tuple, connection.execute(query))) for name, query in queries.items()}


@pytest.mark.parametrize("options", [[], ["--no-bundled", "--hide-solutions"]], ids=["open", "hidden"])
def test_every_page_is_the_same_on_postgresql_and_back(
    serving, admin, postgres_url, pack_file, set_hour, options
):
    for name, length in ("unserved", 20), ("zebra", 21):
        Path(f"{name}.sok").write_text(str(hall(length)))
    named = [*PACKS, "zebra", "tutorial"], [*LEVELS, hall(20), find_pack("tutorial").read().entries[0].level]
    with serving("first.db", "--no-bundled", "--pack", "unserved.sok"):
        pass
    with serving("first.db", "--pack", "zebra.sok", "--pack", pack_file, *options) as site:
        fill(site, set_hour)
        site.http.post("/report?pack=ann.halls", data={"reason": "Rude"})
        gone_id = site.submit("gone", CORRIDOR, "RR").json()["solution_id"]
        for command in "ban spam", "rename-player bob Bo", "rename-pack zebra Stripes", "remove-player gone":
            admin("first.db", *command.split())
        before, tokens = every_answer(site, *named), site.tokens
        admin("first.db", "backup", "one.db")
    assert before["/packs/unserved"][0] == before["/packs/coming"][0] == 404
    for file in pack_file, Path("unserved.sok"):
        file.unlink()
    Path("zebra").write_text("another file of that name")
    admin(postgres_url, "restore", "one.db")
    admin(postgres_url, "backup", "two.db")
    admin("last.db", "restore", "two.db")
    assert rows_of("last.db") == rows_of("one.db")
    for url in postgres_url, "last.db", "one.db":
        with serving(url) as site:
            assert every_answer(site, *named) == before
            site.tokens = tokens
            assert site.submit("ann", TWO_BOXES, "RRlldRR").json()["solution_id"] == gone_id + 1
            assert site.submit("spam", CORRIDOR, "RR").status_code == 403
            assert site.http.post("/report?pack=ann.halls", data={"reason": "Copied"}).status_code == 303
            assert "2 reports" in admin(url, "reports")


def test_a_backups_option_holds_until_a_start_gives_that_option(serving, admin, pack_file):
    def shown(url, *options):
        with serving(url, *options) as site:
            return site.get("/packs/samples").is_success, site.app.state.leaderboard.hides_solutions

    assert shown("first.db", "--no-bundled", "--pack", pack_file, "--hide-solutions") == (True, True)
    for name in "one.db", "two.db":
        admin("first.db", "backup", name)
    assert shown("first.db", "--no-bundled") == (False, False)
    assert shown("one.db") == shown("one.db") == (True, True)
    assert shown("one.db", "--no-bundled") == (False, True)
    assert shown("two.db", "--show-solutions") == shown("two.db") == (True, False)
    shown("one.db", "--no-bundled", "--hide-solutions")
    assert shown("one.db", "--no-bundled") == (False, False)


@pytest.mark.parametrize("released", ["0.2.0/leaderboard.sqlite3", "0.2.0/sharing/server.sqlite3"])
def test_a_released_database_migrates_whole_on_both_kinds(postgres_url, released, tmp_path):
    from puzzle.leaderboard.storage import backup

    old = shutil.copy(Path(__file__).parents[1] / "released" / released, str(tmp_path / "old.db"))
    with closing(Database(old)) as source, closing(Database(postgres_url)) as target:
        backup._copy(source, target)  # in the release's own schema
    tables, _ = rows_of(old)
    del tables["alembic_version"]
    tables["packs"].remove("search_text")  # which now holds the levels' titles too
    before = rows_of(old, tables)
    for url in old, postgres_url:
        with closing(Database(url)) as database:
            database.migrate()
        assert rows_of(url, tables) == before
    assert rows_of(old) == rows_of(postgres_url)
