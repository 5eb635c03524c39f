from itertools import product

import pytest

from puzzle import Level
from puzzle.engine.turning import Turn, mirrored, rotated
from puzzle.render import tiles
from puzzle.render.board import BoardPicture
from puzzle.render.cables import cables
from puzzle.render.palette import DEFAULT_PALETTE

# Its sides are odd and its cable has one way to run, so that a turned copy has the same floor and cable.
LEVEL = Level.from_text("#########\n#@$>^  .#\n# # ### #\n#!   =#v#\n#########")


@pytest.mark.parametrize(("quarters", "is_mirrored"), list(product(range(4), (False, True))))
def test_a_turned_view_looks_like_the_turned_level(quarters, is_mirrored, monkeypatch):
    monkeypatch.setattr(tiles, "WALL_PATTERNS", 1)
    rows = mirrored(LEVEL.rows) if is_mirrored else LEVEL.rows
    for _ in range(quarters):
        rows = rotated(rows)
    turn, size = Turn(quarters, is_mirrored), (LEVEL.width, LEVEL.height)
    viewed = BoardPicture(LEVEL.rows, LEVEL.floor, 12, DEFAULT_PALETTE, cables=cables(LEVEL.rows), turn=turn)
    viewed.show_boxes({(3, 1)}, {})
    expected = BoardPicture.of_level(Level(rows), 12, DEFAULT_PALETTE)
    expected.show_boxes({turn.cell((3, 1), size)}, {})
    assert viewed.image == expected.image
    assert turn.inverse.cell(Level(rows).player, turn.size(size)) == LEVEL.player
