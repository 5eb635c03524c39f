"""All the site's pages."""

from fastapi import APIRouter

from puzzle.leaderboard.web import account_pages, level_pages, pack_pages, pictures

router = APIRouter()
for part in (pack_pages, level_pages, account_pages, pictures):
    router.include_router(part.router)
