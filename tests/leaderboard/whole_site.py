"""A site with something of everything, and a way to read all of it."""

import re
from itertools import product
from string import Formatter

from tests.boards import CORRIDOR, PLAYER_ON_GOAL, TWO_BOXES
from tests.leaderboard.contests import add_contest, add_days
from tests.leaderboard.harness import hall

LEVELS = [CORRIDOR, TWO_BOXES, PLAYER_ON_GOAL, *map(hall, [1, 3, 4, 5, 10, 11, 12, 13])]
PACKS = ["samples", "unserved", "community", "spam.halls", "ann.halls", "closed", "open", "coming", "winter"]
PLAYERS = ["ann", "spam", "bob"]


def fill(site, set_hour):
    """The player "spam" is first in everything, and ties with the others."""
    site.publish_pack("spam", 1, 3)
    site.publish("spam")
    site.publish_pack("ann", 3, 4, 5)
    add_contest(site, "closed", hall(11), opens=1, closes=2, season="winter")
    add_contest(site, "open", hall(12), opens=1, closes=9, season="winter")
    add_contest(site, "coming", hall(13), opens=8, closes=9)
    add_days(site, 1)
    set_hour(1)
    wins = [(CORRIDOR, "RR"), (PLAYER_ON_GOAL, "urrdL"), *((hall(n), "R" * n) for n in (1, 4, 10, 11, 12))]
    for name, (level, solution) in product(["spam", "ann", "bob"], wins):
        site.submit(name, level, solution)
    site.submit("spam", TWO_BOXES, "RRlldRR").raise_for_status()
    set_hour(3)


def every_answer(site, packs=PACKS, levels=LEVELS):
    """The status and body of every route that answers GET, for each thing that it can name, to a stranger."""
    from puzzle.server.app import ROUTERS

    ids = [level.id for level in levels]
    values = {"id": ids, "level_id": ids, "name": packs, "solution_id": range(1, 24), "day": ["2027-01-04"]}
    paths = [f"/player?name={name}" for name in PLAYERS] + [f"/report?pack={name}" for name in packs]
    for route in (route for router in ROUTERS for route in router.routes):
        if "GET" in getattr(route, "methods", ()):
            fields = [field for _, field, _, _ in Formatter().parse(route.path_format) if field]
            for chosen in product(*(values.get(field, [1]) for field in fields)):
                paths.append(route.path_format.format(**dict(zip(fields, chosen, strict=True))))
    answers = {path: site.http.get(path) for path in paths}
    return {
        path: (each.status_code, _without_what_varies(site, each.content)) for path, each in answers.items()
    }


def _without_what_varies(site, body):
    return re.sub(rb'name="ticket" value="\w+"', b"", body).replace(site.url.encode(), b"")
