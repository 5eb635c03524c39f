import pytest

from puzzle import verify


def counts(level, text):
    score = verify(level, text)
    return score.moves, score.pushes


def refusal(kind, level, text):
    with pytest.raises(kind) as raised:
        verify(level, text)
    return raised.value


def can_enter(tiles, boxes, cell, step):
    """The rules of tiles as the manual words them, sharing no code with the engine."""
    tile = tiles.get(cell)
    if tile in ("=", "~"):
        is_pressed = any(tiles.get(box) == "!" for box in boxes)
        return cell in boxes or (tile == "~") == is_pressed
    return (tile, step) not in (("<", (1, 0)), (">", (-1, 0)), ("^", (0, 1)), ("v", (0, -1)))
