from puzzle.app.play.introductions import TIP_SECONDS
from tests.app.harness import app_on, resumed, tap, walk
from tests.boards import TWO_BOXES


def next_tip(app):
    app.tick(TIP_SECONDS)
    return app.screen.introductions.tip


def test_each_tip_comes_when_it_is_useful_and_only_once():
    app = app_on(TWO_BOXES)
    walk(app, "R")
    assert not next_tip(app)
    tap(app, "R")
    walk(app, "u")
    assert "kept as a branch" in next_tip(app)
    walk(app, "r")
    app.tick(1)
    assert "kept as a branch" in app.screen.introductions.tip
    assert not next_tip(app)
    for letters in ("d", "ud"):
        tap(app, "R")
        walk(app, letters)
    assert "N bookmarks" in next_tip(app)
    walk(app, "ud" * 30)
    assert "Drag the timeline" in next_tip(app)
    app.close()
    assert not next_tip(resumed())
