"""LURD, the community's notation: `l u r d` walk and `L U R D` push."""

import re
from contextlib import suppress

from puzzle.engine import run_length
from puzzle.engine.errors import NotationError, too_many_moves
from puzzle.engine.game import Game
from puzzle.engine.level import Level
from puzzle.engine.limits import MAX_SIDE
from puzzle.engine.move import (
    STEPS,
    Cell,
    Direction,
    InternedMoves,
    Move,
    fits_a_board,
    intern_move,
)
from puzzle.engine.solution_string import format_lurd
from puzzle.engine.wording import printable

_LOWER = {"l": Direction.LEFT, "u": Direction.UP, "r": Direction.RIGHT, "d": Direction.DOWN}
DIRECTIONS = _LOWER | {letter.upper(): direction for letter, direction in _LOWER.items()}
_FOREIGN = re.compile(r"[^lurdLURD0-9()*]")
_FOREIGN_BACKWARDS = re.compile(r"[^lurdLURD0-9()*\[\]]")


def is_backward(tidied: str) -> bool:
    """Whether the text is meant as a backward line, which opens with a jump."""
    return tidied.startswith(("[", "*["))


def parse_lurd(tidied: str, most_moves: int) -> tuple[str, int | None]:
    """Returns one letter a move, and how many of them come before a saved game's `*`.

    A backward line keeps its brackets, and they count towards the place of the `*`.
    """
    if foreign := (_FOREIGN_BACKWARDS if is_backward(tidied) else _FOREIGN).search(tidied):
        raise _foreign_character(tidied, foreign.start())
    most_characters = most_moves + ("*" in tidied) + tidied.count("[") + tidied.count("]")
    if run_length.expanded_length(tidied, most_characters) > most_characters:
        raise too_many_moves(most_moves)
    before, mark, after = run_length.expand(tidied).partition("*")
    if "*" in after:
        raise NotationError("more than one '*' marks the current position")
    return before + after, len(before) if mark else None


def records_of(level: Level, letters: str) -> list[Move]:
    """Returns the record that each letter stands for. Whether they are legal is for redo to say.

    Those after an illegal one mean nothing, and they end where the player would leave any board.
    """
    x, y = level.player
    player, boxes = y * _ROW + x, {y * _ROW + x for x, y in level.boxes}
    records = InternedMoves()
    with suppress(IndexError):
        for step, record_at in map(_STEPS.__getitem__, letters):
            if (ahead := player + step) in boxes:
                boxes.remove(ahead)
                boxes.add(ahead + step)
                records.append(record_at[ahead])
            else:
                records.append(record_at[player])
            player = ahead
    return records


class _RecordByCell(dict[int, Move]):
    """A cache of one direction's records, by `y * _ROW + x`."""

    def __init__(self, step: Cell) -> None:
        self._step = step

    def __missing__(self, cell: int) -> Move:
        if not fits_a_board(move := (cell % _ROW, cell // _ROW, *self._step)):
            raise IndexError(cell)
        return self.setdefault(cell, intern_move(move))


_ROW = MAX_SIDE + 1
_BY_STEP = {(dx, dy): (dy * _ROW + dx, _RecordByCell((dx, dy))) for dx, dy in STEPS}
_STEPS = {letter: _BY_STEP[direction.value] for letter, direction in DIRECTIONS.items()}


def format_saved_game(game: Game) -> str:
    """Returns both stacks as LURD, with a `*` at the current position."""
    letters = format_lurd(game.level.player, [*game.undo_stack, *reversed(game.redo_stack)])
    return f"{letters[: game.moves]}*{letters[game.moves :]}"


def _foreign_character(text: str, index: int) -> NotationError:
    character = text[index]
    if character in "[]":
        return NotationError("'[ ]' marks a jump, and only a backward line has those: it opens with one")
    if character in "{}":
        return NotationError("'{ }' marks play with several players, which is not supported")
    cause = "a move is one of the letters l, u, r and d, or a record x,y,dx,dy"
    if re.search(r"[0-9()*\[]", text[:index]):
        return NotationError(f"character {index + 1} ({printable(character)}): {cause}")
    return NotationError(f"move {index + 1} ({printable(character)}): {cause}", move=index + 1)
