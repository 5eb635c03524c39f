from tests.boards import TWO_BOXES, TWO_BOXES_SOLVED
from tests.leaderboard.harness import outcomes


def test_counts_come_from_the_replay_and_the_canonical_string_is_stored(site):
    receipt = site.submit("ann", TWO_BOXES, ' "rrlldrr lll" ').json()
    assert (receipt["moves"], receipt["pushes"]) == (7, 4)
    assert site.get(f"/solutions/{receipt['solution_id']}").json()["solution"] == TWO_BOXES_SOLVED


def test_one_row_a_player_dated_from_its_first_sending(site):
    assert outcomes(site.submit("ann", TWO_BOXES, "dRRlluRR")) == ("record", "record")
    first = site.submit("ann", TWO_BOXES, "RRlldRR")
    assert outcomes(site.submit("bob", TWO_BOXES, "RRlldRR")) == ("personal best", "personal best")
    again = site.submit("ann", TWO_BOXES, TWO_BOXES_SOLVED)
    assert (outcomes(first), outcomes(again)) == (("record", "record"), ("no better", "no better"))
    assert again.json()["solution_id"] == first.json()["solution_id"]
    assert site.ranking(TWO_BOXES) == [("ann", 7, 4), ("bob", 7, 4)]
