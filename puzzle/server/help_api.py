"""The routes of hints and of undo to safety."""

import re

from fastapi import Request

from puzzle.leaderboard import help_jobs
from puzzle.leaderboard.help_queue import HelpQueue
from puzzle.leaderboard.service import LeaderboardDep
from puzzle.protocol import shapes
from puzzle.server.api import new_router

router = new_router()

PATHS = re.compile(r"/api/v1/levels/[^/]+/(hint|safety)")
"""These have limits of their own, so that a class's hints never hold up or use up its submissions."""


@router.post("/levels/{id}/hint")
async def get_hint(id: str, body: shapes.Moves, request: Request, leaderboard: LeaderboardDep) -> shapes.Hint:
    """The next push of a solution that goes on from the moves."""
    queue: HelpQueue = request.app.state.help_queue
    return await queue.ask(leaderboard, help_jobs.hint, id, body.moves)


@router.post("/levels/{id}/safety")
async def get_safety(
    id: str, body: shapes.Moves, request: Request, leaderboard: LeaderboardDep
) -> shapes.Safety:
    """After how many of the moves the level can still be won."""
    queue: HelpQueue = request.app.state.help_queue
    return await queue.ask(leaderboard, help_jobs.safety, id, body.moves)
