from tests.boards import CORRIDOR, PLAYER_ON_GOAL, TWO_BOXES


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
