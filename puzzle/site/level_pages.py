"""A level's page, on which it is played and ranked, and a solution's page."""

from typing import Any
from urllib.parse import quote, urlencode

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from sqlalchemy import Connection

from puzzle.engine.rules import TILE_RULES
from puzzle.engine.solutions.score import Metric
from puzzle.engine.wording import counted
from puzzle.leaderboard.features import Feature
from puzzle.leaderboard.histogram import histogram
from puzzle.leaderboard.service import Leaderboard, LeaderboardDep
from puzzle.leaderboard.storage import (
    accounts,
    best_counts,
    catalog,
    closed_features,
    contests,
    feedback,
    rankings,
)
from puzzle.protocol.errors import RefusedError
from puzzle.protocol.shapes import Contest, ContestState, Outcome, PackSummary, Ranked, Receipt
from puzzle.site import daily_values, journey_values
from puzzle.site.journey_values import Journey
from puzzle.site.paging import PageNumber, Pages, window
from puzzle.site.playable import parsed_level, playable_level
from puzzle.site.responses import EMBEDDED_POLICY, Form, go_to, html, refill, refusal_headers, wants_json
from puzzle.site.visitors import Visitor, VisitorDep

router = APIRouter(include_in_schema=False)


@router.get("/levels/{level_id}")
def level(
    level_id: str, leaderboard: LeaderboardDep, visitor: VisitorDep, page: PageNumber = 1, pack: str = ""
) -> Response:
    return _level_page(leaderboard, visitor, level_id, page, pack)


@router.post("/levels/{level_id}")
def submit(
    level_id: str, request: Request, leaderboard: LeaderboardDep, visitor: VisitorDep, form: Form
) -> Response:
    """Takes a solution under the visitor's name, or a new name that comes with it."""
    solution, name, ticket = (form.get(field, "") for field in ("solution", "name", "ticket"))
    visitor.require_name_of(form)
    try:
        if name and not visitor.player:
            visitor.join(name, ticket)
        receipt = leaderboard.submit(visitor.token, level_id, solution)
    except RefusedError as refusal:
        if wants_json(request):
            # The name stands even if the solution does not, so the page must hear of it.
            body = {"detail": str(refusal), "code": refusal.code, "name": visitor.name}
            response: Response = JSONResponse(body, refusal.status, refusal_headers(refusal))
        else:
            response = _level_page(
                leaderboard, visitor, level_id, refusal=refusal, **refill(solution=solution, name=name)
            )
        return visitor.remembered_by(response)
    with leaderboard.database.reading(snapshot=True) as connection:
        if current := catalog.find_current(connection, leaderboard.packs, level_id):
            level_id = current.id
        contest = contests.of_level(connection, level_id)
        own_rank = _rankings(connection, level_id, contest, visitor.player, 1, "")["own_rank"]
    message = f"{_outcome(receipt)} {own_rank}"
    return visitor.remembered_by(
        go_to(request, f"/levels/{level_id}#rankings", name=visitor.name, message=message)
    )


@router.get("/solutions/{solution_id}")
def replay(solution_id: int, leaderboard: LeaderboardDep, visitor: VisitorDep) -> Response:
    solution, listed = leaderboard.solution(solution_id, visitor.player)
    parsed = parsed_level(listed.board, leaderboard.looks.get(listed.id, ""))
    with leaderboard.database.reading() as connection:
        is_secret = leaderboard.is_secret(connection, listed.id)
    return visitor.page("replay", solution=solution, level=listed, parsed_level=parsed, is_secret=is_secret)


@router.get("/solutions/{solution_id}/embed")
def embedded_replay(solution_id: int, leaderboard: LeaderboardDep) -> Response:
    """Shows a replay in another site's frame. It reads no cookie, so it shows what a stranger may see."""
    solution, listed = leaderboard.solution(solution_id, None)
    parsed = parsed_level(listed.board, leaderboard.looks.get(listed.id, ""))
    page = html("embed", solution=solution, level=listed, parsed_level=parsed)
    page.headers["Content-Security-Policy"] = EMBEDDED_POLICY
    return page


def address_in_pack(connection: Connection, leaderboard: Leaderboard, level_id: str, pack: str) -> str:
    """Returns the address of a level's page, which names the pack if the level would be shown in another."""
    usual_pack = catalog.level(connection, leaderboard.packs, level_id).pack
    return f"/levels/{level_id}" if usual_pack == pack else f"/levels/{level_id}?{urlencode({'pack': pack})}"


def next_pack(connection: Connection, leaderboard: Leaderboard, name: str) -> PackSummary | None:
    """Returns the server's own pack that follows this one on the home page."""
    own = [each for each in leaderboard.packs if each != catalog.COMMUNITY]
    later = own[own.index(name) + 1 :] if name in own else []
    packs = (catalog.pack(connection, own, each) for each in later)
    return next((pack for pack in packs if pack.levels), None)


def after_pack(connection: Connection, leaderboard: Leaderboard, name: str) -> tuple[str, str]:
    """Returns the address and the words of the link that follows a win on a pack's last level."""
    if following := next_pack(connection, leaderboard, name):
        return f"/packs/{quote(following.name)}", "Next pack"
    if contests.find(connection, name):
        return f"/contests/{quote(name)}#standings", "Standings"
    return f"/packs/{quote(name)}", "Back to the pack"


def _level_page(
    leaderboard: Leaderboard, visitor: Visitor, level_id: str, page: int = 1, pack: str = "", **form: object
) -> Response:
    with leaderboard.database.reading(snapshot=True) as connection:
        listed = catalog.level(connection, leaderboard.packs, level_id, pack or None)
        if leaderboard.hides_solutions:
            listed.par = None
        is_own = visitor.name == listed.publisher
        previous, following = (
            address_in_pack(connection, leaderboard, each, listed.pack) if each else None
            for each in catalog.neighbours(connection, listed.pack, listed.number)
        )
        go_on = (following, "Next level") if following else after_pack(connection, leaderboard, listed.pack)
        links: dict[str, Any] = {"previous": previous, "next": following, "go_on": go_on}
        look = leaderboard.looks.get(level_id, "")
        if pack == journey_values.NAME:
            links |= Journey.of(connection, leaderboard, None).level_values(level_id)
        if stop := links.get("stop"):
            look, listed.tip = stop["listing"].look, stop["listing"].tip
        contest = contests.of_level(connection, level_id)
        return visitor.page(
            "level",
            level=listed,
            parsed_level=playable_level(listed.board, look, listed.par),
            is_secret=leaderboard.is_secret(connection, level_id),
            contest=contest,
            tile_rules=TILE_RULES,
            pack=catalog.pack(connection, leaderboard.packs, listed.pack),
            feedback=feedback.of_level(connection, listed) if is_own else None,
            start_key=feedback.start_key(connection, level_id) if listed.publisher and not is_own else "",
            is_open=closed_features.is_open(connection, Feature.SUBMISSIONS),
            **_rankings(connection, level_id, contest, visitor.player, page, pack),
            **links | daily_values.of_level(connection, leaderboard, listed, visitor.player),
            **form,
        )


def _rankings(
    connection: Connection,
    level_id: str,
    contest: Contest | None,
    player: accounts.Player | None,
    page: int,
    pack: str,
) -> dict[str, Any]:
    """Returns what `rankings.html` shows. The player's own row is on every page."""
    entries, own = {}, {}
    for metric in Metric:
        total, rows = rankings.ranking(connection, level_id, metric, *window(page))
        if player and (row := rankings.place_of(connection, level_id, metric, player.id)):
            own[metric] = row
        entries[metric] = sorted({*rows, own[metric]}) if metric in own else rows
    players_by_moves = best_counts.players_by_moves(connection, level_id)
    own_rank = ""
    if best := own.get(Metric.MOVES):
        if contest and not contest.day:
            own_rank = _own_rank_in(contest, own[contest.by], total)
        else:
            own_rank = _own_rank(best, total, dict(players_by_moves)[best.moves] - 1)
    return {
        "rankings": entries,
        "pages": Pages(page, total),
        "query": {"pack": pack} if pack else {},
        "histogram": histogram(players_by_moves, best.moves if best else None),
        "own_best": best.moves if best else None,
        "own_rank": own_rank,
    }


def _own_rank(best: Ranked, total: int, others_as_short: int) -> str:
    tie = f", level with {counted(others_as_short, 'other player')}"
    has = f"You are rank {best.rank:,} of {total:,}. Your best has {counted(best.moves, 'move')}"
    return f"{has}{tie if others_as_short else ''}."


def _own_rank_in(contest: Contest, best: Ranked, total: int) -> str:
    """Says whether a win counts, and its rank on the level by the count that decides the contest."""
    count = counted(best.moves, "move") if contest.by is Metric.MOVES else counted(best.pushes, "push")
    rank = f"You are rank {best.rank:,} of {total:,} on this level"
    if contest.state is ContestState.OPEN:
        return f"Entered with {count}. {rank}."
    return f"The contest is over, and takes no more wins. {rank}, with {count}."


def _outcome(receipt: Receipt) -> str:
    verified = f"Verified: {counted(receipt.moves, 'move')}, {counted(receipt.pushes, 'push')}."
    for outcome, words in ((Outcome.RECORD, "A new record"), (Outcome.PERSONAL_BEST, "Your best")):
        if metrics := [metric for metric, each in receipt.outcome.items() if each is outcome]:
            return f"{verified} {words} by {' and '.join(metrics)}!"
    return f"{verified} That is no better than your best."
