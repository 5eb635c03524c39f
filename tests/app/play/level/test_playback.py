from tests.app.harness import app_on, paste, tap, wait
from tests.boards import TWO_BOXES


def test_a_replay_pauses_steps_and_changes_speed():
    app = app_on(TWO_BOXES)
    paste(app, "50(ud)")
    tap(app, "Space", "Right", "Right", "Left")
    wait(app, 1)
    assert app.screen.open_level.game.moves == 1
    tap(app, "Up", "Up", "Space")
    wait(app, 1)
    assert app.screen.open_level.game.moves == 31
