from puzzle.engine.solutions.score import Metric
from tests.boards import CORRIDOR, PLAYER_ON_GOAL, TWO_BOXES
from tests.leaderboard.contests import add_contest
from tests.leaderboard.harness import hall


def test_top_shows_a_packs_standings_or_a_levels_ranking(puzzle, serve, pack_file):
    site = serve()

    def players(*arguments):
        return [row["player"] for row in puzzle("top", *arguments, "--server", site.url, "--json").json]

    assert puzzle("top", "samples", "--server", site.url).out == "Nobody is ranked there yet.\n"
    site.submit("ann", CORRIDOR, "RR")
    site.submit("ann", TWO_BOXES, "dRRlluRR")
    site.submit("bob", TWO_BOXES, "RRlldRR")
    assert (players("samples"), players(pack_file, "--level", 2)) == (["ann", "bob"], ["bob", "ann"])


def test_top_asks_for_a_server_when_it_knows_none(puzzle):
    assert puzzle("top") == (2, "", "puzzle: say which leaderboard with --server\n")


def test_top_gives_no_other_standings_than_were_asked_for(puzzle, serve, tmp_path):
    site = serve()
    (tmp_path / "samples.sok").write_text(str(PLAYER_ON_GOAL))
    assert "no such pack" in puzzle("top", "samples.sok", "--server", site.url).err
    by_pushes = puzzle("top", "samples", "--by", "pushes", "--server", site.url)
    assert (by_pushes.status, "standings are by moves" in by_pushes.err) == (2, True)


def test_a_contest_is_imported_entered_and_followed_by_commands(puzzle, serve, set_hour):
    site = serve()
    add_contest(site, "week-1", hall(3), opens=0, by=Metric.PUSHES, season="spring")
    assert puzzle("import", f"{site.url}/contests/week-1").status == 0
    entering = "submit", "week-1", "--level", 1, "--solution", "RRR", "--name"
    assert "in time for week-1" in puzzle(*entering, "ann").out
    assert "by pushes. Open until" in puzzle("top", "week-1").err
    set_hour(2)
    assert puzzle(*entering, "bob", "--json").json[0]["is_late"]
    assert "in time for week-1" in puzzle(*entering, "ann").out
    standing = {"rank": 1, "player": "ann", "solved": 1, "moves": 3, "pushes": 3}
    assert puzzle("top", "week-1", "--by", "pushes", "--json").json == [standing]
    assert puzzle("top", "--season", "spring", "--json").json == [{"rank": 1, "player": "ann", "points": 1}]
    assert "Closed on" in puzzle("top", "--contests").out
