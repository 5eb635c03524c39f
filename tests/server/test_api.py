from itertools import product
from string import Formatter

import pytest

from puzzle.formats.reading import parse_pack
from tests.boards import TWO_BOXES, TWO_BOXES_SOLVED
from tests.leaderboard.harness import hall, sent_hall

SPOILED = f"""Collection: Contest
Closes on Friday.
Comment:
The first goes RRlldRR, or {TWO_BOXES_SOLVED}
Comment-End:

First

{TWO_BOXES}
Tip: Think. RRlldRR
A private note
Solution: RRlldRR!?x

Solution
RRlldRR
"""


def get_routes(routes):
    """The path of every route that answers GET, however deep in included routers."""
    for route in routes:
        if "GET" in (getattr(route, "methods", None) or ()):
            yield route.path_format
        elif included := getattr(route, "original_router", None):
            yield from get_routes(included.routes)


@pytest.mark.parametrize("hides_solutions", [False, True])
def test_hidden_solutions_leave_by_no_route(start, hides_solutions):
    site = start({"contest": parse_pack(SPOILED.encode())}, hides_solutions=hides_solutions)
    site.submit("ann", TWO_BOXES, TWO_BOXES_SOLVED)
    site.publish_pack("ann", {"board": list(TWO_BOXES.rows), "solution": "RRlldRR", "tip": "RRlldRR"})
    leaks, answered = set(), set()
    for route, pack in product(get_routes(site.app.routes), ["contest", "community", "ann.halls"]):
        values = {"id": TWO_BOXES.id, "level_id": TWO_BOXES.id, "name": pack, "solution_id": 1}
        fields = {field: values.get(field, 1) for _, field, _, _ in Formatter().parse(route) if field}
        path = route.format(**fields)
        response = site.http.get(path, params={"name": "ann", "pack": pack}, headers=site.headers("ann"))
        if any(secret in response.content for secret in (b"3,2,-1,0", b"RlldR", b"private note")):
            leaks.add(path)
        if response.is_success:
            answered.add(path)
    assert leaks == (
        set() if hides_solutions else {"/api/v1/solutions/1", "/solutions/1", "/solutions/1/embed"}
    )
    assert answered >= {"/", "/healthz", "/api/v1/me", "/api/v1/packs/ann.halls/levels.sok"}
    assert site.ranking(TWO_BOXES) == [("ann", 7, 4)]


def test_a_contest_lists_only_its_own_packs_and_gives_no_par(start):
    packs = {"contest": parse_pack(SPOILED.encode())}

    def pars(site):
        alone = [site.get(f"/levels/{level.id}").json() for level in (TWO_BOXES, hall(2))]
        listed = [site.get(f"/packs/{name}").json()["levels"][0] for name in ("contest", "ann.halls")]
        return [level["par"] for level in alone + listed]

    before = start(packs)
    before.publish_pack("ann", sent_hall(2))
    assert pars(before) == [7, 2, 7, 2]
    site = start(packs, hides_solutions=True)
    assert pars(site) == [None] * 4
    [listed] = site.get("/packs").json()
    assert (listed["title"], listed["publisher"]) == ("Contest", None)
    assert listed["description"].startswith("Closes on Friday.")
    assert site.get("/published").json() == {"total": 0, "packs": [], "total_levels": 0, "levels": []}
    assert site.titles("community") == ["Hall 2"]


def test_a_token_tells_its_name(site):
    assert site.http.get("/api/v1/me", headers=site.headers("Ann")).json() == {
        "name": "Ann",
        "former_names": [],
    }
    site.tokens["Ann"] = "wrong"
    refused = site.get("/me"), site.http.get("/api/v1/me", headers=site.headers("Ann"))
    assert [response.status_code for response in refused] == [401, 401]


def test_a_client_may_bring_its_own_token(site):
    def register(name, token):
        return site.http.post("/api/v1/players", json={"name": name, "token": token})

    site.tokens["ann"] = token = "a1" * 16
    assert register("ann", token).json() == {"name": "ann", "token": token}
    assert site.http.get("/api/v1/me", headers=site.headers("ann")).json()["name"] == "ann"
    assert register("bob", token).json()["code"] == "token_taken"
    assert register("bob", "short").status_code == 422


def test_a_publisher_finds_their_own_pack_by_its_key(site):
    site.publish_pack("ann", 1, name="My rooms+")
    ann, bob = (
        site.http.get("/api/v1/me/packs/My rooms+", headers=site.headers(who)) for who in ("ann", "bob")
    )
    assert (ann.json()["name"], bob.status_code) == ("ann.my-rooms", 404)
