"""Reporting a published pack or level to the operator."""

from typing import NamedTuple
from urllib.parse import quote, urlencode

from fastapi import APIRouter, Request, Response

from puzzle.engine.limits import MAX_REPORT_CHARACTERS
from puzzle.leaderboard.rate_limits import Rate
from puzzle.leaderboard.service import Leaderboard, LeaderboardDep
from puzzle.leaderboard.storage import catalog, reports
from puzzle.protocol import names
from puzzle.protocol.errors import RefusedError, banned, not_found
from puzzle.site.responses import Form, go_to, refill, wants_json
from puzzle.site.visitors import Visitor, VisitorDep

router = APIRouter(include_in_schema=False)


class _Subject(NamedTuple):
    """What a report is about."""

    pack: str
    level_id: str | None
    title: str

    @property
    def page(self) -> str:
        if self.level_id:
            return f"/levels/{self.level_id}?{urlencode({'pack': self.pack})}"
        return f"/packs/{quote(self.pack)}"

    @property
    def form(self) -> str:
        return "/report?" + urlencode(
            {"pack": self.pack} | ({"level": self.level_id} if self.level_id else {})
        )


@router.get("/report")
def report_form(
    leaderboard: LeaderboardDep, visitor: VisitorDep, pack: str = "", level: str = "", sent: bool = False
) -> Response:
    return _page(visitor, _subject(leaderboard, pack, level), is_sent=sent)


@router.post("/report")
def report(
    request: Request,
    leaderboard: LeaderboardDep,
    visitor: VisitorDep,
    form: Form,
    pack: str = "",
    level: str = "",
) -> Response:
    visitor.require_this_site()
    subject, typed = _subject(leaderboard, pack, level), form.get("reason", "")
    try:
        if visitor.ban_reason is not None:
            raise banned(visitor.ban_reason)
        reason = names.clean(typed, "reason", MAX_REPORT_CHARACTERS)
        leaderboard.rate_limiter.spend(Rate.REPORTS_BY_ADDRESS, leaderboard.address)
        with leaderboard.storing(alone=True) as connection:
            reports.add(connection, subject.pack, subject.level_id, reason)
    except RefusedError as refusal:
        if wants_json(request):
            raise
        return _page(visitor, subject, refusal=refusal, **refill(reason=typed))
    return go_to(request, f"{subject.form}&sent=1")


def _subject(leaderboard: Leaderboard, pack: str, level_id: str) -> _Subject:
    with leaderboard.database.reading() as connection:
        if level_id:
            level = catalog.level(connection, leaderboard.packs, level_id, pack)
            if level.publisher or level.pack == catalog.COMMUNITY:
                return _Subject(level.pack, level.id, level.title)
        elif (found := catalog.pack(connection, leaderboard.packs, pack)).publisher:
            return _Subject(found.name, None, found.title)
    raise not_found("published level" if level_id else "published pack")


def _page(visitor: Visitor, subject: _Subject, **values: object) -> Response:
    return visitor.page("report", subject=subject, longest=MAX_REPORT_CHARACTERS, **values)
