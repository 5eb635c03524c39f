"""puzzle replay"""

import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from puzzle.cli.arguments import (
    Encoding,
    Force,
    LevelNumber,
    PackName,
    SolutionText,
    chosen_solution,
    entry_at,
    output_path,
    playable,
    read_and_warn,
)
from puzzle.cli.output import CHECK_FAILED, fail, say, warn, with_progress
from puzzle.engine.errors import PuzzleError
from puzzle.engine.game import Game
from puzzle.engine.solution_string import format_records
from puzzle.engine.solutions.replay import Replay
from puzzle.engine.wording import counted, printable
from puzzle.formats.files import replace_file
from puzzle.library.packs import find_pack

_SECONDS_A_MOVE = 0.12
_LONGEST_SECONDS = 60


def replay(
    pack_name: PackName,
    level: LevelNumber = None,
    solution: SolutionText = None,
    as_text: Annotated[bool, typer.Option("--text", help="Replay in the terminal.")] = False,
    gif: Annotated[Path | None, typer.Option(metavar="FILE", help="Write an animation.")] = None,
    force: Force = False,
    encoding: Encoding = None,
) -> None:
    """Watch a solution: by default your best, or else the pack's."""
    if as_text and gif:
        fail("give --text or --gif, not both")
    source = find_pack(pack_name, encoding)
    pack = read_and_warn(source)
    entry = entry_at(pack, level)
    board = playable(entry)
    text = chosen_solution(entry, solution)
    try:
        loaded = Replay(board, text)
    except PuzzleError as error:
        fail(str(error), CHECK_FAILED)
    if not loaded.game.redo_stack:
        fail("there are no moves in the solution", CHECK_FAILED)
    if loaded.extra_moves:
        warn(f"Left out {counted(loaded.extra_moves, 'move')} after the win.")

    if gif:
        from puzzle.render.gif import MAX_FRAMES, replay_gif

        path = output_path(gif, force)
        if len(loaded.game.redo_stack) >= MAX_FRAMES:
            warn(f"The animation skips moves, so as to fit in {MAX_FRAMES} frames.")
        animation = replay_gif(loaded.game, partial(with_progress, doing="Drawing"), source.bundled_name)
        warn(*replace_file(path, animation, overwrite=force))
        say(f"Wrote {printable(str(path))}. {_outcome(loaded.game)}")
    elif as_text:
        _show_in_terminal(loaded.game)
        say(_outcome(loaded.game))
    else:
        from puzzle.app.application import App  # the other two ways need none of the game
        from puzzle.cli.play import open_window

        app = App()
        app.play(source, pack, entry.number).replays.watch(text)
        open_window(app)


def _show_in_terminal(game: Game) -> None:
    """Animated in place on a terminal. In a pipe, every position is printed in turn."""
    if not sys.stdout.isatty():
        for position in _positions(game, stride=1):
            say(position + "\n")
        return
    from rich.live import Live
    from rich.text import Text

    stride = 1 + int(len(game.redo_stack) * _SECONDS_A_MOVE / _LONGEST_SECONDS)
    with Live(auto_refresh=False) as live:
        for position in _positions(game, stride):
            live.update(Text(position, no_wrap=True), refresh=True)
            time.sleep(_SECONDS_A_MOVE)


def _positions(game: Game, stride: int) -> Iterator[str]:
    total = len(game.redo_stack)
    for moves in [*range(0, total, stride), total]:
        game.seek(moves)
        heading = f"Move {moves} / {total}  {format_records(game.undo_stack[-1:])}".rstrip()
        yield "\n".join([heading, *game.level.draw(game.player, game.boxes)])


def _outcome(game: Game) -> str:
    counts = (
        f"{counted(game.moves, 'move')} and {counted(game.pushes, 'pull' if game.is_backward else 'push')}"
    )
    return f"Solved in {counts}." if game.solved else f"Not solved after {counts}."
