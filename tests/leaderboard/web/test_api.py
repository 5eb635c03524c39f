import pytest

from tests.boards import CORRIDOR, PLAYER_ON_GOAL, TWO_BOXES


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
