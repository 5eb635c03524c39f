"""Every route and page, in each state of a contest, is searched for its board, its solution and its par."""

import html
import re
from itertools import product
from string import Formatter

import pytest

from puzzle import Level, verify
from puzzle.engine.run_length import compress
from puzzle.engine.solution_string import format_lurd
from puzzle.formats.reading import parse_pack
from puzzle.leaderboard.storage import days, scheduling
from puzzle.server.app import ROUTERS
from puzzle.site.playable import parsed_level
from tests.leaderboard.contests import START, add_contest, operate
from tests.leaderboard.harness import PACKS

BOARD = Level.from_text("11#|#9-#|#@$-.-$-.-#|#9-#|11#")
WIN, PAR = verify(BOARD, "RRurrdRR"), verify(BOARD, "200(ud)RRurrdRR")
LURD = format_lurd(BOARD.player, WIN.records)
FILE = f"Collection: Week\nThe rules. {LURD}\n\nHard\n\n{BOARD}\nTip: Try {LURD}\n\nSolution\n200(ud){LURD}\n"
SECRETS = {
    "board": [BOARD.id, BOARD.rows[2], parsed_level(BOARD.rows)["cells"][2]],
    "solution": [WIN.solution[:23], LURD, compress(LURD), "2,2,1,0;3,2,1,0;6,2,1,0", '"push":['],
    "par": [
        f'"par":{PAR.moves}',
        f'"par": {PAR.moves}',
        f">{PAR.moves}<",
        f"[{PAR.moves},",
        f"par {PAR.moves}",
    ],
}


def found_by(site, name=None):
    """Returns the kinds of secret that someone gets from any route, by the addresses that give them."""
    site.http.cookies.clear()
    if name:
        site.http.post("/sign-in", data={"link": site.tokens[name]})
    headers, found = site.headers(name) if name else {}, {}
    packs = ["one", "copy", "eve.halls", "community", "spring", "daily-2027-01-05"]
    values = {
        "id": [BOARD.id],
        "level_id": [BOARD.id],
        "name": packs,
        "solution_id": [1, 2],
        "day": ["2027-01-05"],
    }
    for route in (route for router in ROUTERS for route in router.routes):
        methods = getattr(route, "methods", ())
        fields = [field for _, field, _, _ in Formatter().parse(route.path_format) if field]
        is_asking = "POST" in methods and {"id", "level_id"} & set(fields)
        for chosen in (
            product(*(values.get(field, [1]) for field in fields)) if "GET" in methods or is_asking else ()
        ):
            path = route.path_format.format(**dict(zip(fields, chosen, strict=True)))
            for pack in packs[:3] if BOARD.id in path or not fields else packs[:1]:
                query = {"name": "ann", "pack": pack, "level": BOARD.id}
                body = {"moves": "", "solution": "u"} if is_asking else None
                answer = site.http.request(min(methods), path, params=query, json=body, headers=headers)
                text = html.unescape(answer.content.decode("latin-1")).lower()
                if not answer.is_success:  # it may repeat the address that it was asked
                    text = text.replace(BOARD.id, "")
                text = re.sub(r'<meta property="og:url".*', "", text)
                is_picture = (
                    answer.headers.get("content-type") == "image/png" and fields and chosen != ("samples",)
                )
                for kind, forms in SECRETS.items():
                    if any(form.lower() in text for form in forms) or (kind == "board" and is_picture):
                        found.setdefault(kind, set()).add(path)
    return found


@pytest.mark.slow
def test_a_contest_s_secrets_leave_by_no_route_until_their_time(start, set_hour):
    site = start({**PACKS, "copy": parse_pack(FILE.encode())})
    add_contest(site, "one", FILE, season="spring")
    for name in ("ann", "eve"):
        site.headers(name)
    assert found_by(site) == found_by(site, "ann") == {}

    set_hour(1)
    site.submit("ann", BOARD, WIN.solution).raise_for_status()
    site.publish_pack(
        "eve", {"board": list(BOARD.rows), "solution": PAR.solution, "tip": LURD}
    ).raise_for_status()
    assert found_by(site).keys() == {"board"}
    assert found_by(site, "eve").get("solution") is None
    own = found_by(site, "ann")
    assert (own.get("par"), own["solution"]) == (None, {"/api/v1/solutions/1", "/solutions/1"})
    operate(site, scheduling.cancel, "one")
    assert found_by(site).keys() == {"board"}
    operate(site, scheduling.bring_back, "one")

    set_hour(2)
    revealed = found_by(site)
    assert revealed.keys() == SECRETS.keys()
    assert {"/api/v1/solutions/1", "/solutions/1/embed", f"/api/v1/levels/{BOARD.id}/hint"} <= revealed[
        "solution"
    ]


def test_tomorrow_s_level_leaves_by_no_route(serve, set_hour):
    site = serve()
    operate(site, days.add, START.date().replace(day=5), BOARD.rows, PAR.solution)
    assert found_by(site) == {}
    set_hour(24)
    assert found_by(site).keys() == {"board", "par"}
