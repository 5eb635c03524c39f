import random

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import select

from puzzle.formats.reading import parse_pack
from puzzle.leaderboard.storage import rebuild, schema
from tests.boards import CORRIDOR, PLAYER_ON_GOAL, TWO_BOXES, TWO_BOXES_SOLVED
from tests.leaderboard.harness import OPEN


def outcomes(response):
    return tuple(response.json()["outcome"].values())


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


@pytest.mark.parametrize(
    ("solution", "code", "move", "detail"),
    [
        ("2,2,1,0;3,2,0,-1;9,9,1,0", "illegal_move", 3, "move 3 (9,9,1,0): 9,9 is outside the 7 by 5 board"),
        ("125001(ud)", "limit", None, "there are more moves than the limit of 250,000"),
    ],
)
def test_a_refusal_carries_the_replays_error(site, solution, code, move, detail):
    response = site.submit("ann", TWO_BOXES, solution)
    assert (response.status_code, response.json()) == (422, {"detail": detail, "code": code, "move": move})
    assert site.ranking(TWO_BOXES) == []


def test_unknown_things_are_refused(site):
    site.tokens["nobody"] = "wrong"
    assert site.submit("nobody", CORRIDOR, "RR").status_code == 401
    assert (
        site.http.post(f"/api/v1/levels/{CORRIDOR.id}/solutions", json={"solution": "RR"}).status_code == 401
    )
    assert site.submit("ann", PLAYER_ON_GOAL, "urrdL").status_code == 404
    paths = ["/levels/%00", "/packs/%00", "/packs/x/standings", "/solutions/1", f"/solutions/{10**30}"]
    assert {site.get(path).status_code for path in paths} == {404}


def test_a_level_is_published_only_with_a_proof(site):
    assert site.publish("ann", solution="urrd").json()["code"] == "not_solved"
    assert site.publish("ann", board=["#@$.#"]).json()["code"] == "level"
    assert site.publish("ann", board=["999(999#)"]).json()["code"] == "limit"
    assert site.get(f"/levels/{PLAYER_ON_GOAL.id}").status_code == 404
    response = site.publish("ann")
    assert (response.status_code, response.json()) == (201, {"id": PLAYER_ON_GOAL.id})
    site.publish("bob", title="Mine too")
    level = site.get(f"/levels/{PLAYER_ON_GOAL.id}").json()
    assert (level["title"], level["publisher"], level["board"]) == ("Mine", "ann", list(PLAYER_ON_GOAL.rows))
    assert [(pack["name"], pack["levels"]) for pack in site.get("/packs").json()] == [
        ("samples", 3),
        ("community", 1),
    ]
    assert site.standings("community") == [("ann", 1, 5), ("bob", 1, 5)]


def test_rankings_follow_the_board_when_a_pack_changes(start):
    site = start()
    site.submit("ann", CORRIDOR, "RR")
    site.submit("ann", TWO_BOXES, "RRlldRR")
    changed = start(
        {"samples": parse_pack(f"{PLAYER_ON_GOAL}\n\n{TWO_BOXES}\n\n{TWO_BOXES}\n\n7#|#@$--.#|7#".encode())}
    )
    assert changed.standings() == [("ann", 1, 7)]
    assert [level["solvers"] for level in changed.get("/packs/samples").json()["levels"]] == [0, 1, 1, 0]
    assert changed.get(f"/levels/{CORRIDOR.id}").status_code == 404


def test_the_derived_tables_equal_a_rebuild_and_the_migrations_equal_the_schema(site):
    choose = random.Random(4).choice
    lines = [
        (CORRIDOR, "RR"),
        (TWO_BOXES, "RRlldRR"),
        (TWO_BOXES, "dRRlluRR"),
        (OPEN, "4(du)udRR"),
        (OPEN, "RurrdLulldRR"),
    ]
    for _ in range(50):
        level, solution = choose(lines)
        site.submit(
            choose("abcde"), level, ("" if level is CORRIDOR else choose(["", "ud", "du"])) + solution
        )
    with site.database.writing(alone=True) as connection:
        tables = schema.bests, schema.standings, schema.levels, schema.packs
        before = [set(connection.execute(select(table))) for table in tables]
        rebuild.rebuild_bests(connection)
        rebuild.rebuild_standings(connection, "samples")
        assert [set(connection.execute(select(table))) for table in tables] == before
        differences = compare_metadata(MigrationContext.configure(connection), schema.metadata)
    # SQLite does not report an index's direction.
    assert [each for each in differences if "ix_standings_order" not in str(each)] == []
