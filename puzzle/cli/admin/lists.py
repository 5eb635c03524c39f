"""The operator's lists of players, packs and reports."""

import math
from collections.abc import Sequence
from typing import Annotated, Any

import typer

from puzzle.cli.arguments import AsJson
from puzzle.cli.output import say, say_json, say_table
from puzzle.cli.server_setup import DatabaseUrl, opened
from puzzle.engine.wording import counted, printable

app = typer.Typer()

_Search = Annotated[list[str] | None, typer.Argument(metavar="[WORD]...", help="List those with every word.")]
_Page = Annotated[int, typer.Option(metavar="N", min=1, max=1_000_000, help="Which page to show.")]
_Limit = Annotated[int, typer.Option(metavar="N", min=1, max=100_000, help="How many are on a page.")]


@app.command(epilog="Example: puzzle admin players ann")
def players(
    words: _Search = None,
    banned: Annotated[bool, typer.Option("--banned", help="Only the banned.")] = False,
    page: _Page = 1,
    limit: _Limit = 50,
    as_json: AsJson = False,
    url: DatabaseUrl = None,
) -> None:
    """List or search the players, newest first."""
    with opened(url) as database, database.reading(snapshot=True) as connection:
        from puzzle.leaderboard.storage import overview

        search, offset = " ".join(words or []), (page - 1) * limit
        total, rows = overview.list_players(connection, search, limit, offset, only_banned=banned)
    if as_json:
        say_json({"total": total, "players": rows})
    else:
        noted = [row | {"notes": _notes_on(row)} for row in rows]
        _say_page("player", ["name", "solved", "packs", "latest", "notes"], noted, total, page, limit)


@app.command(epilog="Example: puzzle admin packs rooms")
def packs(
    words: _Search = None,
    page: _Page = 1,
    limit: _Limit = 50,
    as_json: AsJson = False,
    url: DatabaseUrl = None,
) -> None:
    """List or search the packs, hidden ones too, newest first."""
    with opened(url) as database, database.reading(snapshot=True) as connection:
        from puzzle.leaderboard.storage import overview

        total, rows = overview.list_packs(connection, " ".join(words or []), limit, (page - 1) * limit)
    if as_json:
        say_json({"total": total, "packs": rows})
    else:
        _say_page(
            "pack", ["name", "state", "publisher", "levels", "players", "title"], rows, total, page, limit
        )


@app.command("reports", epilog="Example: puzzle admin reports")
def list_reports(
    page: _Page = 1, limit: _Limit = 50, as_json: AsJson = False, url: DatabaseUrl = None
) -> None:
    """List what visitors have reported, newest first."""
    with opened(url) as database, database.reading(snapshot=True) as connection:
        from puzzle.leaderboard.storage import reports

        total, rows = reports.waiting(connection, limit, (page - 1) * limit)
    if as_json:
        say_json({"total": total, "reports": rows})
    else:
        shown = [row | {"level": row["level_id"], "time": row["reported_at"]} for row in rows]
        _say_page("report", ["pack", "level", "id", "time", "reason"], shown, total, page, limit)


@app.command(epilog="Example: puzzle admin dismiss 7 spammer.adverts")
def dismiss(
    meant: Annotated[
        list[str], typer.Argument(metavar="ID...", help="A report's id, a pack or a level's id.")
    ],
    url: DatabaseUrl = None,
) -> None:
    """Delete a report, or all those about a pack or a level."""
    with opened(url) as database, database.writing(alone=True) as connection:
        from puzzle.leaderboard.storage import reports

        count = reports.dismiss(connection, meant)
    say(f"Dismissed {counted(count, 'report')}.")


def _notes_on(player: dict[str, Any]) -> str:
    notes = [f"was {name}" for name in player["former_names"]]
    if (reason := player["ban_reason"]) is not None:
        notes.insert(0, f"banned: {reason}" if reason else "banned")
    return "; ".join(notes)


def _say_page(
    noun: str, columns: Sequence[str], rows: Sequence[dict[str, Any]], total: int, page: int, limit: int
) -> None:
    if rows:
        cells = [[row[column] for column in columns] for row in rows]
        safe = [[printable(cell) if isinstance(cell, str) else cell for cell in row] for row in cells]
        say_table([column.title() for column in columns], safe)
    pages = max(1, math.ceil(total / limit))
    place = (
        f" This is page {page:,} of {pages:,}: choose another with --page." if max(page, pages) > 1 else ""
    )
    say(f"{counted(total, noun)}.{place}")
