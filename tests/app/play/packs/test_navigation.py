from puzzle.app.play.actions import PlayActions
from puzzle.library.packs import bundled_packs
from tests.app.harness import app_on, line, paste, playing, resumed, tap, walk
from tests.boards import CORRIDOR, PLAYER_ON_GOAL


def test_a_pasted_board_is_played_and_resumed():
    app = app_on(CORRIDOR)
    paste(app, "\n".join(f"> {row}" for row in PLAYER_ON_GOAL.rows))
    walk(app, "u")
    app.autosave.save()
    assert (resumed().screen.open_level.level, line(resumed())) == (PLAYER_ON_GOAL, "u*")
    paste(app, "####\n#@$#\n####")
    assert "1 box but 0 goals" in app.services.notices.shown.text


def test_a_missing_pack_falls_back_to_the_tutorial():
    app_on(CORRIDOR).screen.place.source.path.unlink()
    assert resumed().screen.place.source.name == "tutorial"


def test_a_bundled_pack_leads_on_to_the_next_and_the_last_one_ends():
    first, second, *_, last = bundled_packs()
    app = playing(first, pack := first.read(), len(pack.entries))
    tap(app, "PgDn")
    assert (app.screen.place.source, app.screen.place.entry.number) == (second, 1)
    assert app.services.notices.shown.text == "Now in the pack Courtyard."
    tap(app, "PgUp")
    assert (app.screen.place.source, app.screen.place.entry.number) == (first, len(pack.entries))
    app = playing(last, pack := last.read(), len(pack.entries))
    assert not app.screen.can(PlayActions.NEXT_LEVEL)
