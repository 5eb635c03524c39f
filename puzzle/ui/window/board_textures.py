"""The board on screen.

All that rests is painted into textures, a square of cells each, and only those in view are made or drawn.
A frame therefore costs the same on any board.
"""

from collections.abc import Callable, Hashable, Iterable, Set
from itertools import islice, product

from arcade.gl import Texture2D
from PIL.Image import Image

from puzzle.app.play.level.open_level import OpenLevel
from puzzle.app.play.screen import PlayScreen
from puzzle.app.preferences import SHADING
from puzzle.app.viewport import Point
from puzzle.engine.move import Cell, Direction
from puzzle.render import tiles
from puzzle.render.board import BoardPicture
from puzzle.render.cables import cables
from puzzle.render.palette import Palette
from puzzle.render.swing import bridge_lifts
from puzzle.ui.widgets.frame import PlacedPicture
from puzzle.ui.widgets.view import View
from puzzle.ui.window.textures import TextureCache, bottom_up

_SQUARE_PIXELS = 320
_MOST_SQUARES_OUT_OF_VIEW = 60
_MOST_WARNINGS = 40

_Square = tuple[BoardPicture, Texture2D, Cell]  # with where its top left corner is shown


class BoardTextures:
    """Draws the played board from textures that it keeps between frames."""

    def __init__(self, textures: TextureCache) -> None:
        self._textures = textures
        self._look: Hashable = None
        self._squares: dict[Cell, _Square] = {}
        self._position: Hashable = None
        self._boxes: Set[Cell] = frozenset()
        self._lifts: dict[Cell, int] = {}
        self._lifted_for: Hashable = None
        self._shaded: Set[Cell] = frozenset()
        self._routes: object = None
        self._lit: set[Cell] = set()

    def draw(self, view: View, play: PlayScreen) -> None:
        frame, area, open_level = view.frame, view.board_area, play.open_level
        palette, is_backward = play.board_palette, open_level.game.is_backward
        camera, turn = open_level.camera, open_level.camera.turn
        size, animation, goals = camera.tile, open_level.animation, open_level.level.goals
        clip = x, y, width, height = tuple(map(frame.pixels, (area.left, area.top, area.width, area.height)))
        left, top = x + camera.origin[0], y + camera.origin[1]
        solver_help, shades = play.solver_help, play.services.preferences.is_on(SHADING) and not is_backward
        if self._look != (look := (open_level.level, size, palette, shades, turn, open_level.ghosts)):
            self._look, self._squares = look, {}
            self._shaded = solver_help.dead_squares if shades else frozenset()
        side, in_transit = max(2, _SQUARE_PIXELS // size), animation.boxes_in_transit
        changed = self._changed_boxes(open_level, in_transit.keys()) | self._changed_lights(open_level)
        self._repaint(changed | self._changed_bridges(open_level, in_transit.values()), side)

        def overlapping(one_end: int, other_end: int, cells: int) -> range:
            first, last = sorted((one_end, other_end))
            return range(max(0, first) // side, min(cells - 1, last) // side + 1)

        def put(point: Point, draw: Callable[..., Image], *arguments: Hashable) -> None:
            column, row = camera.shown(point)
            pixel = left + round(column * size), top + round(row * size)
            self._textures.place(PlacedPicture(draw, (size, palette, *arguments), *pixel))

        level_size = open_level.level.width, open_level.level.height
        columns, rows = map(overlapping, camera.cell_at((0, 0)), camera.cell_at((width, height)), level_size)
        in_view = {
            square: self._square(square, side, open_level, size, palette) for square in product(columns, rows)
        }
        if len(self._squares) > len(in_view) + _MOST_SQUARES_OUT_OF_VIEW:
            self._squares = in_view
        with self._textures.clipped(*clip):
            for _, texture, (column, row) in in_view.values():
                self._textures.draw(texture, left + column * size, top + row * size)
            for point in in_transit.values():
                put(point, tiles.box, point in goals)
            is_happy = open_level.game.solved and not animation.is_moving
            facing = (
                turn.step(animation.facing) if animation.facing and not is_happy else Direction.DOWN.value
            )
            put(animation.player, tiles.player, facing, is_happy, animation.player in goals)
            for cell in filter(
                None, [open_level.mouse.routes.box if open_level.mouse.routes else None, play.pointed_cell]
            ):
                put(cell, tiles.selection_outline)
            if open_level.shows_forward_line:
                for cell in solver_help.deadlock.boxes[:_MOST_WARNINGS] if solver_help.deadlock else []:
                    if open_level.game.has_box(*cell):
                        put(in_transit.get(cell, cell), tiles.warning)
                if solver_help.hint:
                    put(solver_help.hint[:2], tiles.hint, turn.step(solver_help.hint[2:]))

    def _changed_boxes(self, open_level: OpenLevel, in_transit: Set[Cell]) -> Set[Cell]:
        position = open_level.animation, open_level.visible_history.revision, frozenset(in_transit)
        if position == self._position:
            return set()
        before, self._boxes, self._position = self._boxes, open_level.game.boxes - in_transit, position
        return before ^ self._boxes

    def _changed_bridges(self, open_level: OpenLevel, sliding_boxes: Iterable[Point]) -> Set[Cell]:
        player = open_level.animation.player
        if (self._position, player) == self._lifted_for:
            return set()
        self._lifted_for, before = (self._position, player), self._lifts
        self._lifts = bridge_lifts(open_level.level, player, self._boxes, sliding_boxes)
        return {cell for cell, _ in self._lifts.items() - before.items()}

    def _paint(self, picture: BoardPicture, cell: Cell) -> None:
        picture.lifts = self._lifts
        picture.paint_floor(*cell, cell in self._boxes, cell in self._lit)

    def _changed_lights(self, open_level: OpenLevel) -> Set[Cell]:
        routes, changed = open_level.mouse.routes, set()
        if routes is not self._routes:
            changed, self._lit, self._routes = self._lit, set(), routes
        if routes:
            # The first cell reached is the box's own.
            newly_lit = set(islice(routes.reached, len(self._lit) + 1, None))
            self._lit |= newly_lit
            changed |= newly_lit
        return changed

    def _repaint(self, cells: Set[Cell], side: int) -> None:
        stale = set()
        for x, y in cells:
            if (square := (x // side, y // side)) in self._squares:
                self._paint(self._squares[square][0], (x, y))
                stale.add(square)
        for square in stale:
            picture, texture, _ = self._squares[square]
            texture.write(bottom_up(picture.image))

    def _square(self, square: Cell, side: int, open_level: OpenLevel, size: int, palette: Palette) -> _Square:
        if square not in self._squares:
            level, turn = open_level.level, open_level.camera.turn
            columns, rows = (
                range(at * side, min((at + 1) * side, end))
                for at, end in zip(square, (level.width, level.height), strict=True)
            )
            picture = BoardPicture(
                level.rows,
                level.floor,
                size,
                palette,
                columns,
                rows,
                shaded=self._shaded,
                ghosts=open_level.ghosts,
                cables=cables(level.rows),
                turn=turn,
            )
            for cell in product(columns, rows):
                if cell in self._boxes or cell in self._lit or cell in self._lifts:
                    self._paint(picture, cell)
            (x0, y0), (x1, y1) = (
                turn.cell((columns[at], rows[at]), (level.width, level.height)) for at in (0, -1)
            )
            self._squares[square] = picture, self._textures.upload(picture.image), (min(x0, x1), min(y0, y1))
        return self._squares[square]
