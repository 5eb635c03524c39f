import pytest

from tests.app.harness import app_on, tap, walk
from tests.boards import TWO_BOXES


@pytest.mark.parametrize(
    ("key", "moves"),
    [
        *((key, 1) for key in ("Z", "U", "Backspace", "Ctrl+Z")),
        *((key, 3) for key in ("Y", "Ctrl+Y", "Ctrl+Shift+Z", "A")),
        *((key, 0) for key in ("R", "Home")),
        ("End", 4),
        ("Ctrl+S", 2),
    ],
)
def test_the_keys_that_players_expect(key, moves):
    app = app_on(TWO_BOXES)
    walk(app, "RRll")
    tap(app, "Z", "Z", key)
    assert app.screen.open_level.game.moves == moves
