"""The board on screen. All that rests is one texture, so a frame costs the same on any board."""

from puzzle.app.motion import Motion, Point
from puzzle.engine.game import Game
from puzzle.render import tiles
from puzzle.render.board import BoardPicture
from puzzle.ui.canvas import Canvas
from puzzle.ui.rect import Rect
from puzzle.ui.widgets import Frame, Stamp

_LARGEST_TILE = 84
_MOST_PATCHES = 64


class BoardView:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._picture: BoardPicture | None = None

    def draw(self, frame: Frame, area: Rect, game: Game, motion: Motion) -> None:
        level, palette = game.level, frame.palette
        size = max(
            1, int(frame.scale * min(area.width / level.width, area.height / level.height, _LARGEST_TILE))
        )
        in_transit = motion.boxes_in_transit
        self._update_texture(game, size, frame, game.boxes.difference(in_transit))

        left = frame.pixels(area.left + area.width / 2) - level.width * size // 2
        top = frame.pixels(area.top + area.height / 2) - level.height * size // 2

        def pixel(point: Point) -> tuple[int, int]:
            return left + round(point[0] * size), top + round(point[1] * size)

        self._canvas.draw(self._texture, left, top)
        for point in in_transit.values():
            self._canvas.stamp(Stamp(tiles.box, (size, palette, point in level.goals), *pixel(point)))
        is_happy = game.solved and not motion.is_moving
        look = size, palette, (0, 1) if is_happy else motion.facing, is_happy, motion.player in level.goals
        self._canvas.stamp(Stamp(tiles.player, look, *pixel(motion.player)))

    def _update_texture(
        self, game: Game, size: int, frame: Frame, resting_boxes: frozenset[tuple[int, int]]
    ) -> None:
        picture = self._picture
        if not picture or (picture.level, picture.tile_size, picture.palette) != (
            game.level,
            size,
            frame.palette,
        ):
            picture = BoardPicture(game.level, size, frame.palette)
        changed = picture.show_boxes(resting_boxes)
        if picture is not self._picture or len(changed) > _MOST_PATCHES:
            self._picture, self._texture = picture, self._canvas.upload(picture.image)
            return
        for cell in changed:
            bounds = picture.bounds(*cell)
            self._canvas.update(self._texture, picture.image.crop(bounds), *bounds[:2])
