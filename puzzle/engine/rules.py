"""Words for why redo would not apply a record. Redo decides; this only explains."""

from typing import NamedTuple

from puzzle.engine.game import Game
from puzzle.engine.move import Cell, Move


class Refusal(NamedTuple):
    cause: str
    cell: Cell | None


def explain_refusal(game: Game, move: Move) -> Refusal | None:
    """None if nothing is wrong, except perhaps that the player is not yet behind the box."""
    x, y, dx, dy = move
    level, target = game.level, (x + dx, y + dy)
    is_walk = (x, y) == game.player
    if not (0 <= x < level.width and 0 <= y < level.height):
        return Refusal(f"{x},{y} is outside the {level.width} by {level.height} board", None)
    if not is_walk and not game.has_box(x, y):
        player = "{},{}".format(*game.player)
        return Refusal(f"there is no box to push at {x},{y}, and the player is at {player}", (x, y))
    if target not in level.walls and not game.has_box(*target):
        return None
    if not is_walk:
        obstacle = "another box" if game.has_box(*target) else "a wall"
        return Refusal(f"the box at {x},{y} would hit {obstacle}", target)
    if game.has_box(*target):
        hint = f"a push names the box's cell, {x + dx},{y + dy}"
        return Refusal(f"the player at {x},{y} would walk into a box ({hint})", target)
    return Refusal(f"the player at {x},{y} would walk into a wall", target)
