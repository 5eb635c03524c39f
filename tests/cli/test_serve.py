import pytest

from puzzle.leaderboard.web import server
from puzzle.library.packs import bundled_packs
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
def test_bundled_levels_have_their_par_and_a_file_cannot_take_a_published_name(site, pack_file, database_url):
    site.publish_pack("ann", 1)
    file = pack_file.rename(pack_file.with_name("ann.halls.sok"))
    with real_server("--database", database_url, "--pack", file) as process, site_at(process.url) as served:
        assert (served.titles("ann.halls"), served.titles("ann-halls")[0]) == (["Hall 1"], "First")
        for source in bundled_packs():
            pars = [level["par"] for level in served.get(f"/packs/{source.name}").json()["levels"]]
            assert pars == [entry.par.moves for entry in source.read_with_solutions().entries]
