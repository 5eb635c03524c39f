"""The home page, and the pages of packs, of shared packs and of players."""

from collections.abc import Iterable
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from sqlalchemy import Connection

from puzzle.engine.solutions.medals import medal_limits
from puzzle.leaderboard import clock
from puzzle.leaderboard.features import Feature
from puzzle.leaderboard.service import Leaderboard, LeaderboardDep
from puzzle.leaderboard.storage import accounts, catalog, closed_features, contests, days, feedback, rankings
from puzzle.protocol.errors import not_found
from puzzle.protocol.shapes import LevelSummary, PackSummary
from puzzle.site import journey_values
from puzzle.site.daily_values import todays_if_any
from puzzle.site.journey_values import Journey
from puzzle.site.level_pages import address_in_pack, next_pack
from puzzle.site.paging import PAGE_SIZE, PageNumber, Pages, window
from puzzle.site.responses import go_to
from puzzle.site.visitors import VisitorDep

router = APIRouter(include_in_schema=False)

MOST_LEVELS = 5_000
"""How many of a pack's levels a browser is sent at once, to count its progress or to play offline."""
_PREVIEWS = 4


@router.get("/")
def home(leaderboard: LeaderboardDep, visitor: VisitorDep) -> Response:
    with leaderboard.database.reading() as connection:
        is_open = closed_features.is_open(connection, Feature.SUBMISSIONS)
        daily = todays_if_any(connection, leaderboard, visitor.player)
        return visitor.page(
            "home",
            is_open=is_open,
            daily=daily,
            contests=contests.current(connection),
            **home_values(connection, leaderboard, visitor.player),
        )


def home_values(
    connection: Connection, leaderboard: Leaderboard, player: accounts.Player | None
) -> dict[str, object]:
    packs = leaderboard.listed_packs(connection)
    # Anyone can make `community` longer, and nobody finishes it.
    own = (pack.name for pack in packs if pack.name != catalog.COMMUNITY)
    progress = {name: _progress(connection, leaderboard, name, player) for name in own}
    journey = Journey.of(connection, leaderboard, player)
    return {
        "packs": _with_previews(connection, packs),
        "progress": progress,
        "journey": journey.values() if journey.bests else None,
    }


def _progress(
    connection: Connection, leaderboard: Leaderboard, pack: str, player: accounts.Player | None
) -> list[tuple[str, tuple[int, int] | None, int | None]]:
    """Returns a pack's levels as `static/pages/progress.js` takes them."""
    rows = catalog.pars_and_bests(connection, pack, player.id if player else None, MOST_LEVELS)
    return [
        (level_id, medal_limits(par) if par and not leaderboard.hides_solutions else None, moves)
        for level_id, par, moves in rows
    ]


@router.get(journey_values.ADDRESS)
@router.get(f"/packs/{journey_values.NAME}")
def journey_map(leaderboard: LeaderboardDep, visitor: VisitorDep) -> Response:
    with leaderboard.database.reading() as connection:
        journey = Journey.of(connection, leaderboard, visitor.player)
    if not journey.bests:
        raise not_found("page")
    return visitor.page("journey", journey=journey.values())


@router.get("/published")
def published(
    leaderboard: LeaderboardDep, visitor: VisitorDep, search: str = "", page: PageNumber = 1
) -> Response:
    with leaderboard.database.reading(snapshot=True) as connection:
        found = leaderboard.published(connection, search, *window(page))
        packs = _with_previews(connection, found.packs)
    pages = Pages(page, max(found.total, found.total_levels))
    return visitor.page("published", packs=packs, levels=found.levels, search=search, pages=pages)


@router.get("/packs/{name}")
def pack(name: str, leaderboard: LeaderboardDep, visitor: VisitorDep, page: PageNumber = 1) -> Response:
    with leaderboard.database.reading(snapshot=True) as connection:
        found = catalog.pack(connection, leaderboard.packs, name)
        levels = catalog.levels_of(connection, name, *window(page))
        ids = [level.id for level in levels]
        is_own = visitor.name == found.publisher
        return visitor.page(
            "pack",
            pack=found,
            levels=levels,
            contest=contests.find(connection, name),
            with_tiles=catalog.count_with_tiles(connection, name),
            feedback={each.id: each for each in feedback.of_pack(connection, name)} if is_own else {},
            addresses={each: address_in_pack(connection, leaderboard, each, name) for each in ids},
            solved=rankings.solved_among(connection, visitor.player.id, ids) if visitor.player else set(),
            is_open=closed_features.is_open(connection, Feature.SUBMISSIONS),
            pages=Pages(page, found.levels),
            progress=_progress(connection, leaderboard, name, visitor.player),
            next_pack=next_pack(connection, leaderboard, name),
        )


@router.post("/packs/{name}/withdraw")
def withdraw(name: str, request: Request, leaderboard: LeaderboardDep, visitor: VisitorDep) -> Response:
    visitor.require_this_site()
    leaderboard.withdraw_pack(visitor.token, name)
    return go_to(request, "/published")


@router.get("/packs/{name}/standings")
def standings(name: str, leaderboard: LeaderboardDep, visitor: VisitorDep, page: PageNumber = 1) -> Response:
    with leaderboard.database.reading(snapshot=True) as connection:
        found = catalog.pack(connection, leaderboard.packs, name)
        if contests.find(connection, name):
            return RedirectResponse(f"/contests/{quote(name)}#standings")
        total, entries = rankings.pack_standings(connection, name, *window(page))
        if entries and visitor.player and (own := rankings.standing_of(connection, name, visitor.player)):
            entries = sorted({*entries, own})
        with_tiles = catalog.count_with_tiles(connection, name)
    return visitor.page(
        "standings", pack=found, with_tiles=with_tiles, entries=entries, pages=Pages(page, total)
    )


@router.get("/player")
def player(name: str, leaderboard: LeaderboardDep, visitor: VisitorDep, page: PageNumber = 1) -> Response:
    """Shows a player's solutions. The name is in the query, since it may hold a slash or be two dots."""
    _, offset = window(page)
    with leaderboard.database.reading() as connection:
        found = accounts.by_name(connection, name)
        listed = [each.name for each in leaderboard.listed_packs(connection)]
        rows = rankings.solved_by(connection, listed, found.id, PAGE_SIZE + 1, offset)
        solved = days.solved_on_their_day(connection, found.id)
    return visitor.page(
        "player",
        player=found,
        days=len(solved),
        streak=days.streak(solved, clock.today()),
        rows=rows[:PAGE_SIZE],
        pages=Pages(page, offset + len(rows)),
    )


def _with_previews(
    connection: Connection, packs: Iterable[PackSummary]
) -> list[tuple[PackSummary, list[LevelSummary]]]:
    return [(pack, catalog.levels_of(connection, pack.name, _PREVIEWS)) for pack in packs]


@router.get("/edit")
def invitation(visitor: VisitorDep, leaderboard: LeaderboardDep) -> Response:
    """Tells someone who opened a link in a browser how to join. The browser keeps the secret to itself."""
    with leaderboard.database.reading() as connection:
        return visitor.page("edit", is_open=closed_features.is_open(connection, Feature.SHARING))
