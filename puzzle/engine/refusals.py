"""Saying why the rules refuse a move."""

from typing import NamedTuple

from puzzle.engine.backward import BackwardGame
from puzzle.engine.game import Game
from puzzle.engine.move import Cell, Move, is_push, was_push
from puzzle.engine.rules import is_closed
from puzzle.engine.symbols import SPIKES


class Refusal(NamedTuple):
    """Why a move was not made, and the cell to mark."""

    cause: str
    cell: Cell | None


UNEXPLAINED = Refusal("the rules do not allow it", None)
"""For a move that `Position.play` refuses and `explain_refusal` has no words for."""


def explain_refusal(game: Game, move: Move) -> Refusal | None:
    """Says what stands in a move's way. None if nothing does, though the player may not be behind the box."""
    x, y, dx, dy = move
    level = game.level
    target = (x + dx, y + dy)
    if not (0 <= x < level.width and 0 <= y < level.height):
        return Refusal(f"{x},{y} is outside the {level.width} by {level.height} board", None)
    if is_push(move, game.player) and not game.has_box(x, y):
        player = "{},{}".format(*game.player)
        return Refusal(f"there is no box to push at {x},{y}, and the player is at {player}", (x, y))
    if target not in level.walls and not game.has_box(*target):
        return explain_tiles(game, move)
    if is_push(move, game.player):
        obstacle = "another box" if game.has_box(*target) else "a wall"
        return Refusal(f"the box at {x},{y} would hit {obstacle}", target)
    if game.has_box(*target):
        hint = f"a push names the box's cell, {x + dx},{y + dy}"
        return Refusal(f"the player at {x},{y} would walk into a box ({hint})", target)
    return Refusal(f"the player at {x},{y} would walk into a wall", target)


def explain_tiles(game: Game, move: Move) -> Refusal | None:
    """Says which tile refuses a move, if one does. Backwards, that is the move to be taken back."""
    if isinstance(game, BackwardGame):
        is_jump = not (game.pushes or was_push(move, game.player))
        return None if is_jump else explain_tiles(game.before(move), move)
    x, y, dx, dy = move
    entered = [(x, y), (x + dx, y + dy)] if is_push(move, game.player) else [(x + dx, y + dy)]
    for cell in entered:
        tile = game.level.tiles.get(cell, "")
        if is_closed(tile, (dx, dy), is_pressed=game.pressed_switches > 0, has_box=game.has_box(*cell)):
            words = (
                "the spikes at {},{} point the other way"
                if tile in SPIKES
                else "the drawbridge at {},{} is up"
            )
            return Refusal(words.format(*cell), cell)
    return None
