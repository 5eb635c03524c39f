from puzzle.formats.reading import parse_pack
from tests.boards import CORRIDOR, PLAYER_ON_GOAL, TWO_BOXES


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
