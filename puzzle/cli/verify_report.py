"""What `puzzle verify` prints."""

from collections import Counter

import typer

from puzzle.cli.output import say, say_table
from puzzle.engine.game import Game
from puzzle.engine.move import Cell
from puzzle.engine.solutions.export import Notation, export
from puzzle.engine.wording import counted
from puzzle.formats.pack import Pack
from puzzle.verifying.verdicts import Verdict

_METRICS = {
    "moves": "Moves",
    "pushes": "Pushes",
    "box_lines": "BL",
    "box_changes": "BC",
    "pushing_sessions": "PS",
    "player_lines": "PL",
}
_LEGEND = "BL box lines, BC box changes, PS pushing sessions, PL player lines"
_REACH_X, _REACH_Y = 35, 15


def as_json(pack_name: str, verdict: Verdict, notation: Notation | None) -> dict[str, object]:
    entry, best = verdict.entry, verdict.best
    errors = [
        {"error": str(error), "code": error.code, "move": error.move, "source": source, "line": line or None}
        for source, error, line in verdict.failures
    ]
    no_error = {"error": "there is no solution", "code": "missing"} if verdict.is_missing else {}
    return {
        "pack": pack_name,
        "number": entry.number,
        "title": entry.title,
        "file": entry.file or None,
        "line": entry.line,
        "id": entry.level.id if entry.level else None,
        "valid": verdict.is_valid,
        "result": _result(verdict),
        **{name: getattr(best, name, None) for name in [*_METRICS, "extra_moves", "filled_moves"]},
        "solution": export(best, notation or Notation.STRING) if best else None,
        **{key: (errors[0] if errors else no_error).get(key) for key in ("error", "code", "move")},
        "errors": errors,
    }


def say_report(pack: Pack, verdicts: list[Verdict], notation: Notation | None) -> None:
    say(pack.title)
    rows = []
    for verdict in verdicts:
        best = verdict.best
        metrics = [getattr(best, name, None) for name in _METRICS]
        solution = [export(best, notation) if best else ""] if notation else []
        rows.append([verdict.entry.number, verdict.entry.title, _result(verdict), *metrics, *solution])
    say_table(["Level", "Title", "Result", *_METRICS.values(), *(["Solution"] if notation else [])], rows)
    say(_LEGEND)
    for verdict in verdicts:
        _say_details(verdict)
    tally = Counter(map(_result, verdicts))
    others = "".join(f", {number:,} {result}" for result, number in tally.items() if result != "valid")
    others += ", and a merge conflict" if any(warning.is_fault for warning in pack.warnings) else ""
    say(f"\n{counted(len(verdicts), 'level')}: {tally['valid']:,} valid{others}.")


def _result(verdict: Verdict) -> str:
    if verdict.entry.level is None:
        return "unplayable"
    return "valid" if verdict.is_valid else "missing" if verdict.is_missing else "broken"


def _say_details(verdict: Verdict) -> None:
    name = f"Level {verdict.entry.number} ({verdict.entry.place()})"
    for source, error, line in verdict.failures:
        where = f"Level {verdict.entry.number} ({verdict.entry.place(line)})"
        say(f"\n{where}{f', {source}' if source else ''}: {error}")
        if error.game:
            say("\n".join(_marked_board(error.game, error.cell)))
    for score in verdict.scores:
        if score.extra_moves:
            say(f"\n{name}: left out {counted(score.extra_moves, 'move')} after the win")
        if score.filled_moves:
            say(f"\n{name}: filled in {counted(score.filled_moves, 'move')} of walking")


def _marked_board(game: Game, cell: Cell | None) -> list[str]:
    """The position where the replay stopped. Of a large board, only the part around the mark."""
    x, y = cell or game.player
    left, top = max(0, x - _REACH_X), max(0, y - _REACH_Y)
    whole = game.level.draw(game.player, game.boxes)
    rows = [row.ljust(game.level.width)[left : x + _REACH_X + 1] for row in whole[top : y + _REACH_Y + 1]]
    if cell:
        row, column = rows[y - top], x - left
        marked = typer.style(row[column], fg="red", reverse=True)
        rows[y - top] = f"{row[:column]}{marked}{row[column + 1 :]} < {x},{y}"
        rows.insert(0, " " * column + "v")
    return [f"    {row}".rstrip() for row in rows]
