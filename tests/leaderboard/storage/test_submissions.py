import pytest
from sqlalchemy import event, select

from puzzle.leaderboard.storage import schema, submissions
from tests.boards import TWO_BOXES, TWO_BOXES_SOLVED
from tests.leaderboard.harness import OPEN, outcomes


def stored_moves(site):
    with site.database.reading() as connection:
        return sorted(connection.scalars(select(schema.solutions.c.moves)))


def dawdle(site, times):
    return site.submit("ann", TWO_BOXES, f"{times}(ud)RRlldRR")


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


@pytest.mark.slow
def test_a_long_solution_that_is_no_better_is_not_kept(site):
    best = site.submit("ann", TWO_BOXES, "RRlldRR").json()["solution_id"]
    answer = dawdle(site, 30_000)
    assert outcomes(answer) == ("no better", "no better")
    assert (answer.json()["moves"], answer.json()["solution_id"], stored_moves(site)) == (60_007, best, [7])


@pytest.mark.parametrize(("limit", "value"), [("MAX_BEATEN_SOLUTIONS", 2), ("MAX_BEATEN_MOVES", 30)])
def test_only_so_many_beaten_solutions_are_kept(site, monkeypatch, limit, value):
    monkeypatch.setattr(submissions, limit, value)
    for times in (6, 5, 4, 3, 2, 1, 7, 8):
        assert dawdle(site, times).status_code == 200
    assert stored_moves(site) == [9, 11, 13]
    assert (site.ranking(TWO_BOXES), site.standings()) == ([("ann", 9, 4)], [("ann", 1, 9)])


def test_the_solution_that_dates_the_standings_is_kept(site, monkeypatch):
    monkeypatch.setattr(submissions, "MAX_BEATEN_SOLUTIONS", 0)
    for name, solution in [("ann", "RurrdLulldRR"), ("bob", "RurrdLulldRR"), ("ann", "5(ud)RR")]:
        site.submit(name, OPEN, solution)
    assert site.ranking(OPEN) == [("ann", 12, 2), ("bob", 12, 4)]
    assert site.standings() == [("ann", 1, 12), ("bob", 1, 12)]


@pytest.mark.parametrize("new_database", ["sqlite"], indirect=True)
def test_no_statement_needs_a_recent_sqlite(site):
    site.database.engine.dialect.insert_returning = False  # as SQLAlchemy finds before 3.35
    statements = []
    event.listen(site.database.engine, "before_cursor_execute", lambda *given: statements.append(given[2]))
    assert (dawdle(site, 1).status_code, site.publish_pack("ann", 1).status_code) == (200, 201)
    assert [each for each in statements if "RETURNING" in each or "ON CONFLICT" in each] == []
