import os

import pytest

from puzzle.library.packs import bundled_packs
from puzzle.server import app as server
from tests.boards import CORRIDOR, TWO_BOXES
from tests.processes import real_server
from tests.servers import site_at


@pytest.fixture
def run_serve(puzzle, database_url, monkeypatch):
    """Runs the command up to the point where it would take requests."""
    monkeypatch.setattr(server, "serve", lambda *_: None)
    return lambda *arguments: puzzle("serve", "--port", 0, "--database", database_url, *arguments)


def test_it_says_what_is_turned_off(run_serve, puzzle, database_url):
    assert "turned off" not in run_serve("--no-bundled").err
    for feature in ("submissions", "publishing"):
        assert f"turn-on {feature}" not in run_serve("--no-bundled").err
        puzzle("admin", "turn-off", feature, "--database", database_url)
        assert f"has {feature} turned off" in run_serve("--no-bundled").err


@pytest.mark.slow
def test_a_backup_serves_its_packs_without_their_files(site, puzzle, database_url, run_serve):
    site.submit("ann", CORRIDOR, "RR")
    assert "add --pack samples" in run_serve("--no-bundled").err
    puzzle("admin", "backup", "copy.db", "--database", database_url)
    with (
        real_server("--database", "copy.db", "--no-bundled", "--pack", "samples") as process,
        site_at(process.url) as served,
    ):
        assert (served.titles("samples"), served.standings()) == (
            ["First", "Second", "Third"],
            [("ann", 1, 2)],
        )


@pytest.mark.slow
def test_the_operator_sets_the_databases_ceiling(serve_process):
    site = serve_process("--max-database-mib", 1)
    assert site.submit("ann", TWO_BOXES, "70000(ud)RRlldRR").status_code == 200
    assert site.submit("ann", CORRIDOR, "RR").json()["code"] == "full"


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_a_database_that_is_not_utf8_is_refused(puzzle, postgres, encoding):
    import psycopg

    name = encoding.lower()
    with psycopg.connect(postgres + "postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} ENCODING {encoding} TEMPLATE template0")
    status, _, err = puzzle("admin", "turn-on", "sharing", "--database", postgres + name)
    assert (status, f"encoding is {encoding}" in err, err.count("\n")) == (2, True, 1)


@pytest.mark.slow
def test_bundled_levels_have_their_par_and_a_file_cannot_take_a_published_name(site, pack_file, database_url):
    site.publish_pack("ann", 1)
    file = pack_file.rename(pack_file.with_name("ann.halls.sok"))
    with real_server("--database", database_url, "--pack", file) as process, site_at(process.url) as served:
        assert (served.titles("ann.halls"), served.titles("ann-halls")[0]) == (["Hall 1"], "First")
        for source in bundled_packs():
            pars = [level["par"] for level in served.get(f"/packs/{source.name}").json()["levels"]]
            assert pars == [entry.par.moves for entry in source.read_with_solutions().entries]


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_a_new_database_and_its_logs_are_private(serve_process, tmp_path):
    serve_process("--database", tmp_path / "new.db").submit("ann", CORRIDOR, "RR")
    assert [file.stat().st_mode & 0o777 for file in tmp_path.glob("new.db*")] == [0o600] * 3
