from tests.boards import CORRIDOR, TWO_BOXES
from tests.leaderboard.harness import OPEN, outcomes


def test_moves_and_pushes_are_ranked_apart(site):
    site.submit("ann", OPEN, "6(ud)RR")
    assert outcomes(site.submit("bob", OPEN, "RurrdLulldRR")) == ("record", "personal best")
    assert site.ranking(OPEN, by="moves") == [("bob", 12, 4), ("ann", 14, 2)]
    assert site.ranking(OPEN, by="pushes") == [("ann", 14, 2), ("bob", 12, 4)]
    page = site.get(f"/levels/{OPEN.id}/ranking", limit=1, offset=1, player="BOB", by="pushes").json()
    assert (page["total"], page["entries"]) == (2, [page["player_entry"]])
    assert page["player_entry"]["rank"] == 2


def test_standings_go_by_levels_then_moves_then_time(site):
    for name, level, solution in [
        ("one", CORRIDOR, "RR"),
        ("late", CORRIDOR, "RR"),
        ("slow", CORRIDOR, "RR"),
        ("slow", TWO_BOXES, "dRRlluRR"),
        ("early", TWO_BOXES, "udRRlldRR"),
        ("early", CORRIDOR, "RR"),
        ("early", TWO_BOXES, "RRlldRR"),
        ("late", TWO_BOXES, "RRlldRR"),
    ]:
        site.submit(name, level, solution)
    assert site.standings() == [("early", 2, 9), ("late", 2, 9), ("slow", 2, 10), ("one", 1, 2)]
