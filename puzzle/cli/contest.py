"""puzzle admin contest"""

from dataclasses import asdict
from datetime import datetime
from typing import Annotated

import typer

from puzzle.cli.arguments import AsJson, Encoding, say_warnings
from puzzle.cli.output import fail, say, say_json, say_table, warn
from puzzle.cli.server_setup import DatabaseUrl, opened
from puzzle.engine.solutions.score import Metric
from puzzle.engine.wording import counted, printable
from puzzle.leaderboard import clock
from puzzle.library.packs import find_pack
from puzzle.protocol.shapes import Contest

app = typer.Typer(help="Add, list, change and cancel contests.")

_TIME = "2027-01-08T18:00:00Z"
_OPENS = typer.Option(metavar="TIME", help=f"When its boards are shown, such as {_TIME}, or `now`.")
_CLOSES = typer.Option(metavar="TIME", help="When its standings are final, and its solutions are shown.")
_BY = typer.Option(help="The count that it is scored by.")
_SEASON = typer.Option(metavar="NAME", help="The season that it counts towards.")


@app.command(
    epilog=f"Example: puzzle admin contest add week-1.sok --name week-1 --opens now --closes {_TIME}"
)
def add(
    file: str,
    name: Annotated[str, typer.Option("--name", metavar="NAME", help="The last part of its address.")],
    opens: Annotated[str, _OPENS],
    closes: Annotated[str, _CLOSES],
    by: Annotated[Metric, _BY] = Metric.MOVES,
    season: Annotated[str | None, _SEASON] = None,
    url: DatabaseUrl = None,
    encoding: Encoding = None,
) -> None:
    """Store a pack as a contest, which then opens and closes by itself."""
    opens, closes = _time(opens, "--opens"), _time(closes, "--closes")
    pack = find_pack(file, encoding).read_with_solutions()
    say_warnings(pack)
    with opened(url, create=True) as database, database.writing(alone=True) as connection:
        from puzzle.leaderboard.storage import scheduling

        contest = scheduling.add(connection, name, pack, opens=opens, closes=closes, by=by, season=season)
    if unproved := [str(entry.number) for entry in pack.entries if not entry.par]:
        warn(f"Levels with no solution in the file: {', '.join(unproved)}. Make sure that each can be won.")
    say(f"Added {name}, with {counted(len(pack.entries), 'level')}. {_terms(contest)}")


@app.command("list", epilog="Example: puzzle admin contest list")
def list_contests(url: DatabaseUrl = None, as_json: AsJson = False) -> None:
    """List the contests, with their states and times."""
    with opened(url) as database, database.reading() as connection:
        from puzzle.leaderboard.storage import scheduling

        contests = scheduling.every(connection)
    rows = [
        asdict(each) | ({"state": "cancelled"} if is_cancelled else {}) for each, is_cancelled in contests
    ]
    if as_json:
        say_json(rows)
    elif rows:
        shown = ("name", "state", "opens", "closes", "by", "season", "players", "title")
        say_table([each.title() for each in shown], [[row[each] for each in shown] for row in rows])
    else:
        say("There are no contests.")


@app.command(epilog=f"Example: puzzle admin contest edit week-1 --closes {_TIME}")
def edit(
    name: str,
    title: Annotated[str | None, typer.Option(metavar="TEXT")] = None,
    description: Annotated[str | None, typer.Option(metavar="TEXT", help="Its rules.")] = None,
    opens: Annotated[str | None, _OPENS] = None,
    closes: Annotated[str | None, _CLOSES] = None,
    by: Annotated[Metric | None, _BY] = None,
    season: Annotated[str | None, _SEASON] = None,
    url: DatabaseUrl = None,
) -> None:
    """Change the text or the times of a contest that has not closed."""
    if all(each is None for each in (title, description, opens, closes, by, season)):
        fail("say what to change, with --title, --description, --opens, --closes, --by or --season")
    opens = None if opens is None else _time(opens, "--opens")
    closes = None if closes is None else _time(closes, "--closes")
    with opened(url) as database, database.writing(alone=True) as connection:
        from puzzle.leaderboard.storage import scheduling

        contest = scheduling.change(
            connection,
            name,
            title=title,
            description=description,
            opens=opens,
            closes=closes,
            by=by,
            season=season,
        )
    say(f"Changed {name}. {_terms(contest)}")


@app.command(epilog="Example: puzzle admin contest cancel week-1")
def cancel(
    name: str,
    undo: Annotated[bool, typer.Option("--undo", help="Bring it back, with its standings.")] = False,
    url: DatabaseUrl = None,
) -> None:
    """Take a contest off the site, and out of its season."""
    with opened(url) as database, database.writing(alone=True) as connection:
        from puzzle.leaderboard.storage import scheduling

        if undo:
            scheduling.bring_back(connection, name)
            done = f"Brought back {name}."
        elif scheduling.cancel(connection, name):
            done = f"Cancelled {name}. Its solutions are kept, and --undo brings it back."
        else:
            done = f"Cancelled {name}. Nobody has seen it, so its name and its boards can be used again."
    say(done)


def _time(text: str, option: str) -> str:
    if text.strip().lower() == "now":
        return clock.now()
    try:
        moment = datetime.fromisoformat(text.strip().upper())
        if moment.tzinfo is None:
            fail(
                f"{option} {printable(text)} has no zone: end it with Z for UTC, or an offset such as +01:00"
            )
        return clock.stamp(moment)
    except (ValueError, OverflowError):
        fail(f"{option} takes a time such as {_TIME}, not {printable(text)}")


def _terms(contest: Contest) -> str:
    return (
        f"It is {contest.state}, from {contest.opens} until {contest.closes}, by {contest.by}. "
        f"Its page is /contests/{contest.name}"
    )
