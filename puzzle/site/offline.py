"""What `static/service-worker.js` keeps for playing with no network. None of it depends on who asks."""

import hashlib
import json
import threading
from contextlib import closing
from functools import lru_cache

from fastapi import APIRouter, Request, Response
from sqlalchemy import Connection

from puzzle.engine.rules import TILE_RULES
from puzzle.leaderboard.service import Leaderboard, LeaderboardDep
from puzzle.leaderboard.storage import catalog
from puzzle.protocol.shapes import LevelDetail, PackSummary
from puzzle.site import journey_values, static_files
from puzzle.site.journey_values import Journey
from puzzle.site.level_pages import after_pack
from puzzle.site.pack_pages import MOST_LEVELS, home_values
from puzzle.site.paging import Pages
from puzzle.site.playable import Listing, playable_levels
from puzzle.site.rendering import rendered

router = APIRouter(include_in_schema=False)

_MOST_BOARD_CHARACTERS = 1_000_000
_WORKER = "service-worker.js"
# A class opens a pack at one moment, and only the first should have it parsed.
_parsing = threading.Lock()


@router.get(f"/{_WORKER}")
def service_worker() -> Response:
    """Its bytes change with the version, which is how a browser learns that it has a successor."""
    files = [static_files.address(name) for name in static_files.files() if name != _WORKER]
    release = json.dumps({"version": static_files.version(), "files": files})
    source = static_files.files()[_WORKER].decode()
    return Response(f"self.RELEASE = {release};\n{source}", media_type="text/javascript")


@router.get("/offline/pages.json")
def pages(leaderboard: LeaderboardDep) -> dict[str, str]:
    """Returns the pages with no visitor, and with blanks that `static/pages/fill.js` fills from a pack."""
    with leaderboard.database.reading() as connection:
        home = home_values(connection, leaderboard, None)
    pack = PackSummary(name="", title="", author="", description="", publisher=None, levels=0, solvers=0)
    level = LevelDetail("", "", 0, "", (), None, "", "", par=1)
    links = {"previous": "#", "next": "#", "go_on": ("#", "Next level")}
    return {
        "home": rendered("home", offline="home", **home),
        "pack": rendered("pack", offline="pack", pack=pack, progress=[], pages=Pages(1, 0)),
        "level": rendered(
            "level", offline="level", pack=pack, level=level, parsed_level={}, tile_rules=TILE_RULES, **links
        ),
        "other": rendered("offline", offline="other"),
    }


@router.get("/offline/packs/{name}")
def pack_levels(name: str, request: Request, leaderboard: LeaderboardDep) -> Response:
    """Returns a pack's levels, ready to play."""
    with leaderboard.database.reading(snapshot=True) as connection:
        if name == journey_values.NAME and (stops := Journey.of(connection, leaderboard, None).bests):
            listings = tuple(map(journey_values.listing, stops))
            heading, after = ("The journey", "", len(stops)), (journey_values.ADDRESS, "To the map")
        else:
            pack = catalog.pack(connection, leaderboard.packs, name)
            listings = _listings(connection, leaderboard, name)
            heading, after = (pack.title, pack.author, pack.levels), after_pack(connection, leaderboard, name)
    with _parsing:
        body, tag = _pack_json(name, *heading, after, listings)
    if tag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers={"ETag": tag})
    return Response(body, media_type="application/json", headers={"ETag": tag})


def _listings(connection: Connection, leaderboard: Leaderboard, name: str) -> tuple[Listing, ...]:
    listings: list[Listing] = []
    size = 0
    with closing(catalog.boards_of(connection, name, 0)) as rows:
        for row in rows:
            size += len(row["board"])
            if len(listings) == MOST_LEVELS or size > _MOST_BOARD_CHARACTERS:
                break
            board, look = tuple(row["board"].split("\n")), leaderboard.looks.get(row["id"], "")
            par = None if leaderboard.hides_solutions else row["par"]
            listings.append(Listing(board, look, par, row["title"], row["author"], row["tip"]))
    return tuple(listings)


@lru_cache(maxsize=16)
def _pack_json(
    name: str, title: str, author: str, total: int, after: tuple[str, str], listings: tuple[Listing, ...]
) -> tuple[bytes, str]:
    """Returns the JSON, and its entity tag."""
    pack = {"name": name, "title": title, "author": author, "total": total, "after": after}
    body = json.dumps(pack | playable_levels(listings), separators=(",", ":")).encode()
    return body, f'"{hashlib.sha256(body).hexdigest()[:24]}"'
