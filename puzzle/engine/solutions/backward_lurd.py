"""LURD for a backward line, as Sokoban YASC writes it: `[rr]LLu` jumps, pulls twice and walks."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from puzzle.engine.backward import BackwardGame, mark_pulls
from puzzle.engine.errors import IllegalMoveError, NotationError
from puzzle.engine.game import Game
from puzzle.engine.level import Level
from puzzle.engine.limits import MAX_MOVES
from puzzle.engine.move import Cell, Move, was_push
from puzzle.engine.refusals import UNEXPLAINED, Refusal, explain_tiles
from puzzle.engine.solutions.lurd import DIRECTIONS, parse_lurd

_WELL_FORMED = re.compile(r"(?:[lurd]*+\[[lurdLURD]*+\])*+[lurdLURD]*+")
_RUN = re.compile(r"(\[?)([lurdLURD]+)")
_LETTERS = {direction.value: letter for letter, direction in DIRECTIONS.items() if letter.islower()}


class BackwardLine(NamedTuple):
    """A text that has been played backwards, as far as it is legal. `error` says what stopped it."""

    game: BackwardGame
    length: int
    """How many moves the text has."""
    saved_position: int | None
    at_start: list[int]
    """The moves after which a pull had put every box on a starting cell."""
    error: IllegalMoveError | None


def read_backward(level: Level, tidied: str, most_moves: int = MAX_MOVES) -> BackwardLine:
    text, mark = parse_lurd(tidied, most_moves)
    if not _WELL_FORMED.fullmatch(text):
        raise NotationError("a jump needs one '[' and one ']', and must come before the first pull")
    game, error = BackwardGame(level), None
    at_start: list[int] = []
    try:
        _play(game, text, at_start)
    except IllegalMoveError as refused:
        error = refused
    saved_position = None if mark is None else _count_moves(text[:mark])
    return BackwardLine(game, _count_moves(text), saved_position, at_start, error)


def format_backward(player: Cell, moves: Iterable[Move], position: int | None = None) -> str:
    """Returns a backward line, with a `*` at any `position`. All before the first pull is one jump."""
    letters = "".join(
        _LETTERS[-dx, -dy].upper() if is_pull else _LETTERS[-dx, -dy]
        for (_, _, dx, dy), is_pull in mark_pulls(player, moves)
    )
    rest = letters.lstrip("lurd")
    jump = len(letters) - len(rest)
    if position is not None:
        at = max(0, position - jump)
        rest = f"{rest[:at]}*{rest[at:]}"
    return f"[{letters[:jump] if jump < len(letters) else ''}]{rest}"  # with no pull, it may end in a wall


def _play(game: BackwardGame, text: str, at_start: list[int]) -> None:
    starts, boxes_left = game.level.boxes, game.boxes_left
    for is_jump, letters in map(re.Match.groups, _RUN.finditer(text)):
        for letter in letters:
            (x, y), (dx, dy) = game.player, DIRECTIONS[letter].value
            is_pull = letter.isupper() and not is_jump
            move = (x, y, -dx, -dy) if is_pull else (x + dx, y + dy, -dx, -dy)
            if not ((is_jump or game.pushes or game.could_follow(move)) and game.make(move)):
                raise _illegal(game, game.moves + 1, letter, _explain(game, move, is_jump=bool(is_jump)))
            if is_pull:
                boxes_left += ((x - dx, y - dy) in starts) - ((x, y) in starts)
                at_start += [] if boxes_left else [game.moves]
        if is_jump and not game.is_free(game.player):
            cause = "the jump ends at {},{}, which is not free floor".format(*game.player)
            raise _illegal(game, game.moves, letters[-1], Refusal(cause, game.player))


def _explain(game: BackwardGame, move: Move, *, is_jump: bool) -> Refusal:
    (x, y), (dx, dy) = game.player, move[2:]
    target, behind = (x - dx, y - dy), (x + dx, y + dy)
    if is_jump:
        return Refusal("the jump leaves the board", None)
    if not game.is_free(game.player):
        return Refusal(f"the player starts under the box at {x},{y}, and must jump first", (x, y))
    if not game.is_free(target):
        obstacle = "a box" if game.has_box(*target) else "a wall"
        return Refusal(f"the player at {x},{y} would walk into {obstacle}", target)
    if was_push(move, game.player) and not game.has_box(*behind):
        return Refusal("there is no box to pull at {},{}".format(*behind), behind)
    return explain_tiles(game.before(move), move) or UNEXPLAINED


def _illegal(game: Game, number: int, letter: str, refusal: Refusal) -> IllegalMoveError:
    message = f"backward move {number} ({letter}): {refusal.cause}"
    return IllegalMoveError(message, move=number, game=game, cell=refusal.cell)


def _count_moves(text: str) -> int:
    return len(text) - text.count("[") - text.count("]")
