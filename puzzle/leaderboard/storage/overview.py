"""The operator's lists of players and packs, which include what visitors are not shown."""

from typing import Any

from sqlalchemy import ColumnElement, Connection, case, func, select

from puzzle.engine.solutions.score import Metric
from puzzle.leaderboard.storage import accounts
from puzzle.leaderboard.storage.contests import IS_CONTEST
from puzzle.leaderboard.storage.schema import bests, former_names, pack_levels, packs, players, solutions
from puzzle.protocol import names

Page = tuple[int, list[dict[str, Any]]]
"""How many were found, and some of them."""

_STATE = case(
    (packs.c.is_removed, "removed"),
    (packs.c.is_banned, "banned"),
    (packs.c.is_withdrawn, "withdrawn"),
    (packs.c.key.is_not(None), "published"),
    else_="yours",
)


def list_players(connection: Connection, search: str, limit: int, offset: int, *, only_banned: bool) -> Page:
    """Returns the players with every word of `search` in their name or a former one, newest first."""
    found = select(players.c.id).where(*([players.c.ban_reason.is_not(None)] if only_banned else []))
    for word in names.name_key(search).split():
        had_it = select(former_names.c.player_id).where(
            former_names.c.name_key.contains(word, autoescape=True)
        )
        found = found.where(players.c.name_key.contains(word, autoescape=True) | players.c.id.in_(had_it))
    total = connection.execute(found.with_only_columns(func.count(players.c.id))).scalar_one()
    page = found.order_by(players.c.id.desc()).limit(limit).offset(offset).correlate(None)
    is_best = bests.c.player_id == players.c.id, bests.c.metric == Metric.MOVES.value
    query = select(
        *players.c["id", "name"],
        select(func.count()).where(*is_best).label("solved"),
        select(func.count()).where(packs.c.publisher_id == players.c.id).label("packs"),
        select(func.max(solutions.c.submitted_at))
        .where(solutions.c.player_id == players.c.id)
        .label("latest"),
        players.c.ban_reason,
    )
    rows = connection.execute(query.where(players.c.id.in_(page)).order_by(players.c.id.desc())).all()
    return total, [
        {**row._mapping, "former_names": accounts.names_before(connection, row.id)} for row in rows
    ]


def list_packs(connection: Connection, search: str, limit: int, offset: int) -> Page:
    """Returns the packs with every word of `search`: the published, newest first, then the operator's."""
    query = (
        select(
            *packs.c["name", "title"],
            _STATE.label("state"),
            players.c.name.label("publisher"),
            select(func.count()).where(pack_levels.c.pack == packs.c.name).label("levels"),
            packs.c.solvers.label("players"),
        )
        .outerjoin_from(packs, players)
        .where(~IS_CONTEST)
        .order_by(packs.c.since.desc().nulls_last(), packs.c.name)
    )
    words = names.name_key(search).split()
    # The operator's own packs have no stored text to search.
    own = connection.execute(query.where(packs.c.key.is_(None))).all()
    matching = [row.name for row in own if all(w in names.search_text(row.name, row.title) for w in words)]
    is_found: ColumnElement[bool] = packs.c.key.is_not(None)
    for word in words:
        is_found &= packs.c.search_text.contains(word, autoescape=True)
    found = query.where(is_found | packs.c.name.in_(matching))
    total = connection.execute(found.with_only_columns(func.count()).order_by(None)).scalar_one()
    return total, list(map(dict, connection.execute(found.limit(limit).offset(offset)).mappings()))
