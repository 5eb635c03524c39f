"""A replay as an animated GIF."""

import io
from collections.abc import Callable, Iterable, Iterator

from PIL import Image, ImageOps

from puzzle.engine.game import Game
from puzzle.engine.move import STEPS, Direction, was_push
from puzzle.render import mechanisms, tiles
from puzzle.render.board import BoardPicture
from puzzle.render.drawing import Point
from puzzle.render.palette import DEFAULT_PALETTE, with_look
from puzzle.render.swing import RAISED, bridge_lifts

MAX_FRAMES = 400
_LONGEST_SIDE = 640
_LARGEST_TILE = 56
_MARGIN = 16
_FRAMES_PER_SLIDE = 4
_MOVE_MILLISECONDS = 160


def replay_gif(game: Game, progress: Callable[[range], Iterable[int]] = iter, look: str = "") -> bytes:
    """Draws the game's whole redo stack. Short lines slide, and long ones skip moves to fit."""
    level, moves = game.level, len(game.redo_stack)
    size = max(2, min(_LARGEST_TILE, _LONGEST_SIDE // max(level.width, level.height)))
    board = BoardPicture.of_level(level, size, with_look(DEFAULT_PALETTE, look))
    slides = moves * _FRAMES_PER_SLIDE < MAX_FRAMES and not game.is_backward
    stops = min(moves, MAX_FRAMES - 1)

    def frames() -> Iterator[Image.Image]:
        yield _frame(board, game, 0)
        for stop in progress(range(1, stops + 1)):
            game.seek(moves * stop // stops)
            for behind in reversed(range(_FRAMES_PER_SLIDE if slides else 1)):
                yield _frame(board, game, behind / _FRAMES_PER_SLIDE)

    colours = _shared_colours(board, game)
    first, *rest = (frame.quantize(palette=colours, dither=Image.Dither.NONE) for frame in frames())
    usual = _MOVE_MILLISECONDS // _FRAMES_PER_SLIDE if slides else 100
    durations = [800, *[usual] * (len(rest) - 1), 2000] if rest else [2000]
    output = io.BytesIO()
    first.save(output, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, optimize=False)
    return output.getvalue()


def _frame(board: BoardPicture, game: Game, behind: float) -> Image.Image:
    """The position, with the last move still `behind` (0 to 1) from its end."""
    size, goals = board.tile_size, game.level.goals
    x, y, dx, dy = game.undo_stack[-1] if game.moves else (0, 0, *Direction.DOWN.value)
    sliding_boxes = [(x + dx, y + dy)] if behind and was_push((x, y, dx, dy), game.player) else []
    player, *sliding = [(u - dx * behind, v - dy * behind) for u, v in (game.player, *sliding_boxes)]
    resting = game.boxes.difference(sliding_boxes)
    board.show_boxes(resting, bridge_lifts(game.level, player, resting, sliding))
    frame = board.image.copy()

    def paste(tile: Image.Image, point: Point) -> None:
        frame.paste(tile, (round(point[0] * size), round(point[1] * size)), tile)

    for box in sliding:
        paste(tiles.box(size, board.palette, False), box)
    is_happy, is_on_goal = game.solved and not behind, game.player in goals and not behind
    paste(tiles.player(size, board.palette, (dx, dy), is_happy, is_on_goal), player)
    return ImageOps.expand(frame, _MARGIN, board.palette.background)


def _shared_colours(board: BoardPicture, game: Game) -> Image.Image:
    """Returns one table of colours for all frames, so that still parts do not flicker."""
    size, palette = board.tile_size, board.palette
    pieces = [tiles.box(size, palette, is_on_goal) for is_on_goal in (False, True)]
    pieces += [tiles.player(size, palette, facing, False, facing[0] == 0) for facing in STEPS]
    if game.level.switches:
        pieces += [mechanisms.bridge(size, palette, lift) for lift in (0, RAISED // 2, RAISED)]
    start = _frame(board, game, 0)
    sample = Image.new("RGB", (max(start.width, size * len(pieces)), start.height + size), palette.floor)
    sample.paste(start, (0, size))
    for index, piece in enumerate(pieces):
        sample.paste(piece, (index * size, 0), piece)
    return sample.quantize(255, Image.Quantize.MAXCOVERAGE)
