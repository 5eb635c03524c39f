"""Visitors' reports of published packs and levels. Nothing is stored of who sent one."""

from collections.abc import Collection

from sqlalchemy import Connection, delete, func, insert, select

from puzzle.engine.limits import MAX_REPORTS, MAX_REPORTS_OF_ONE_THING
from puzzle.leaderboard import clock
from puzzle.leaderboard.storage.overview import Page
from puzzle.leaderboard.storage.schema import reports
from puzzle.protocol.errors import RefusedError


def add(connection: Connection, pack: str, level_id: str | None, reason: str) -> None:
    """Stores a report, unless the same one is waiting, as after a double click."""
    reasons = connection.scalars(select(reports.c.reason).filter_by(pack=pack, level_id=level_id)).all()
    if reason in reasons:
        return
    if len(reasons) >= MAX_REPORTS_OF_ONE_THING:
        raise RefusedError(409, "limit", f"the operator already has {len(reasons)} reports of this to read")
    if count(connection) >= MAX_REPORTS:
        raise RefusedError(409, "limit", "the operator has too many reports to read: try again another day")
    connection.execute(
        insert(reports).values(pack=pack, level_id=level_id, reason=reason, reported_at=clock.now())
    )


def count(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(reports)).scalar_one()


def waiting(connection: Connection, limit: int, offset: int) -> Page:
    """Returns the reports, newest first."""
    page = select(reports).order_by(reports.c.id.desc()).limit(limit).offset(offset)
    return count(connection), list(map(dict, connection.execute(page).mappings()))


def dismiss(connection: Connection, meant: Collection[str]) -> int:
    """Deletes the reports with these numbers, or about these packs or levels. Returns how many."""
    keys = {
        row.id: {str(row.id), row.pack, row.level_id}
        for row in connection.execute(select(*reports.c["id", "pack", "level_id"]))
    }
    if unknown := set(meant).difference(*keys.values()):
        raise RefusedError(
            404, "not_found", f"there is no report with the number, pack or level {min(unknown)}"
        )
    chosen = [number for number, each in keys.items() if not each.isdisjoint(meant)]
    for number in chosen:
        connection.execute(delete(reports).where(reports.c.id == number))
    return len(chosen)
