import pytest

from puzzle.server.app import ROUTERS
from tests.boards import TWO_BOXES, TWO_BOXES_SOLVED


@pytest.mark.parametrize("hides_solutions", [False, True])
def test_a_contest_leaks_its_strings_by_no_route(start, hides_solutions):
    site = start(hides_solutions=hides_solutions)
    site.submit("ann", TWO_BOXES, TWO_BOXES_SOLVED)
    values = {"id": TWO_BOXES.id, "level_id": TWO_BOXES.id, "name": "samples", "solution_id": 1}
    values["secret"] = "s" * 32
    routes = [route for router in ROUTERS for route in router.routes]
    paths = [route.path.format(**values) for route in routes if "GET" in getattr(route, "methods", ())]
    leaks = {path for path in paths if b"3,2,-1,0" in site.http.get(path, params={"name": "ann"}).content}
    assert leaks == (set() if hides_solutions else {"/api/v1/solutions/1", "/solutions/1"})
    assert site.ranking(TWO_BOXES) == [("ann", 7, 4)]
