"""From its sheet of pieces, the browser paints the same picture as the game's painter."""

import base64
import io

import pytest
from PIL import Image, ImageChops

from puzzle import Level
from puzzle.render.board import BoardPicture
from puzzle.render.palette import DEFAULT_PALETTE, with_look
from puzzle.render.swing import bridge_lifts
from puzzle.site.playable import parsed_level
from puzzle.site.static_files import address
from tests.boards import EVERY_TILE

TILE = 128
# Walls that join only at corners, one alone, a thick one, and scenery outside.
RAGGED = Level.from_text("--####--*|-#----##-|#-@$.#-##|#--#---##|#-*---#--|-#####---")
IN_THE_BROWSER = """async ([scripts, level, tile]) => {
  const { Game } = await import(`${scripts}core/game.js`);
  const { Painter } = await import(`${scripts}play/painter.js`);
  const painter = new Painter(level), game = new Game(level), canvas = document.createElement("canvas");
  Object.assign(canvas, { width: painter.columns * tile, height: painter.rows * tile });
  await painter.ready;
  const scene = { player: game.player, pose: "0,1", sliding: new Map() };
  painter.paint(canvas.getContext("2d"), { left: 0, top: 0, tile }, game, scene);
  return canvas.toDataURL().split(",")[1];
}"""


@pytest.mark.browser
@pytest.mark.parametrize(
    ("level", "look"), [(EVERY_TILE, "drawbridges"), (RAGGED, "")], ids=["tiles", "walls"]
)
def test_pixel_for_pixel(serve, new_page, level, look):
    palette, page = with_look(DEFAULT_PALETTE, look), new_page()
    expected = BoardPicture.of_level(level, TILE, palette)
    expected.show_boxes(level.boxes, bridge_lifts(level, level.player, level.boxes))
    expected.paint_player(*level.player)
    page.goto(serve().url)
    encoded = page.evaluate(IN_THE_BROWSER, [address(""), parsed_level(level.rows, look), TILE])
    painted = Image.open(io.BytesIO(base64.b64decode(encoded)))
    shown = Image.alpha_composite(Image.new("RGBA", painted.size, palette.background), painted).convert("RGB")
    # Where cables meet, the soft edge of their shared dot is painted more than once.
    different = ImageChops.difference(shown, expected.image).convert("L").histogram()[6:]
    assert sum(different) <= 40 * len(parsed_level(level.rows)["cables"])
