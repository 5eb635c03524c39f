"""Putting Pillow's pictures on the screen, pixel for pixel."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager

import arcade
from arcade.gl import Texture2D, geometry
from PIL import Image
from pyglet import gl

from puzzle.ui.widgets.frame import PlacedPicture

_MOST_CACHED_PIXELS = 8_000_000


class TextureCache:
    """Draws pictures, and keeps each one's texture while it is in use."""

    def __init__(self, window: arcade.Window) -> None:
        self._window = window
        self._quad = geometry.quad_2d_fs()
        self._textures: dict[Hashable, Texture2D] = {}
        self._used: set[Hashable] = set()

    def upload(self, image: Image.Image) -> Texture2D:
        return self._window.ctx.texture(image.size, data=bottom_up(image))

    def draw(self, texture: Texture2D, x: int, y: int) -> None:
        context, (_, height) = self._window.ctx, self._window.get_framebuffer_size()
        # Past arcade, whose viewport is in points and cannot name every pixel of a dense screen.
        gl.glViewport(x, height - y - texture.height, *texture.size)
        texture.use(0)
        context.enable(context.BLEND)
        # Alpha is blended apart, so that soft edges never make the window itself see-through.
        context.blend_func = (gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ZERO, gl.GL_ONE)
        self._quad.render(context.utility_textured_quad_program)

    def place(self, picture: PlacedPicture) -> None:
        key = picture.draw, picture.arguments
        if key not in self._textures:
            self._textures[key] = self.upload(picture.draw(*picture.arguments))
        self._used.add(key)
        self.draw(self._textures[key], picture.x, picture.y)

    @contextmanager
    def clipped(self, x: int, y: int, width: int, height: int) -> Iterator[None]:
        whole = self._window.get_framebuffer_size()
        gl.glScissor(x, whole[1] - y - height, width, height)
        yield
        gl.glScissor(0, 0, *whole)

    def end_frame(self) -> None:
        """Drops the unused textures when there are many. Counters and resizing make ever new ones."""
        unused = [texture for key, texture in self._textures.items() if key not in self._used]
        if (
            len(unused) > 300
            or sum(texture.width * texture.height for texture in unused) > _MOST_CACHED_PIXELS
        ):
            self._textures = {key: self._textures[key] for key in self._used}
        self._used = set()


def bottom_up(image: Image.Image) -> bytes:
    return image.convert("RGBA").tobytes("raw", "RGBA", 0, -1)
