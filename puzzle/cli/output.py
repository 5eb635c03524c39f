"""Results go to standard output, and progress and errors to standard error. No text is read as markup."""

import json
import sys
from collections.abc import Collection, Generator, Sequence
from typing import NoReturn, TypeVar

import typer

from puzzle.engine.wording import printable, without_secrets

Item = TypeVar("Item")

CHECK_FAILED = 1
BAD_INPUT = 2
_WIDEST_COLUMN = 40
_COLOURS = {"valid": "green", "missing": "yellow", "broken": "red", "unplayable": "red"}
_COLOURS |= {"solved": "green", "gave up": "yellow", "unsolvable": "red"}


def say(text: str = "") -> None:
    typer.echo(text)


def warn(*lines: str) -> None:
    for line in lines:
        typer.echo(printable(without_secrets(line)), err=True)


def fail(text: str, status: int = BAD_INPUT) -> NoReturn:
    warn(f"puzzle: {text}")
    raise SystemExit(status)


def say_json(value: object) -> None:
    say(json.dumps(value, indent=2))


def say_table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Prints one line a row, and cuts only inner columns. Rich's Table wraps, and is slow on big packs."""
    from rich.cells import cell_len, set_cell_size

    texts = [list(headings), *(["" if cell is None else str(cell) for cell in row] for row in rows)]
    is_number = [any(isinstance(row[column], int) for row in rows) for column in range(len(headings))]
    widths = [min(_WIDEST_COLUMN, max(map(cell_len, column))) for column in zip(*texts, strict=True)]
    widths[0] = max(cell_len(row[0]) for row in texts)  # it names the row, so it may have to be typed

    def fitted(text: str, column: int) -> str:
        width = widths[column]
        if is_number[column]:
            return text.rjust(width)
        if column < len(headings) - 1:
            text = (
                set_cell_size(text, width)
                if cell_len(text) <= width
                else set_cell_size(text, width - 3) + "..."
            )
        colour = _COLOURS.get(text.strip()) if headings[column] == "Result" else None
        return typer.style(text, fg=colour) if colour else text

    heading, *lines = (
        "  ".join(fitted(text, column) for column, text in enumerate(row)).rstrip() for row in texts
    )
    say("\n".join([typer.style(heading, bold=True), *lines]))


def with_progress(items: Collection[Item], doing: str) -> Generator[Item]:
    """Shows a bar on a terminal, and removes it when done."""
    if not sys.stderr.isatty():
        yield from items
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        yield from progress.track(items, description=doing)
