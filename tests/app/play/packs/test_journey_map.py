from puzzle.app.play.packs.journey_map import NOT_OPEN
from puzzle.app.sound import Sound
from puzzle.engine.solution_string import format_lurd
from puzzle.engine.solutions.medals import Medal
from puzzle.library import journey
from puzzle.library.chapters import CHAPTERS
from puzzle.library.journey import STOPS
from puzzle.library.packs import find_pack
from puzzle.player.solution_store import SolutionStore
from tests.app.harness import notice, playing, resumed, started, tap, walk


def solve_earlier(*stops):
    SolutionStore().add([journey.entry_of(stop).par for stop in stops], is_assisted=False)


def win(app):
    par = app.screen.place.entry.par
    walk(app, format_lurd(par.level.player, par.records))


def test_next_after_each_win_walks_the_whole_journey_and_celebrates_each_chapter_once():
    app, visited, celebrated = started(), [], []
    tap(app, "Enter")
    for _ in STOPS:
        visited.append(app.screen.place.stop)
        win(app)
        tap(app, "Enter")
        if app.dialog:
            celebrated.append(app.dialog.finished)
            assert app.screen.take_sound() is Sound.FANFARE
            tap(app, "Enter", "Enter")
    assert (visited, celebrated) == (STOPS, list(CHAPTERS))


def test_three_levels_are_open_ahead_and_a_skipped_one_stays_open():
    app = resumed()
    tap(app, "PgDn", "PgDn", "PgDn")
    assert (app.screen.place.stop, notice(app)) == (STOPS[2], NOT_OPEN)
    win(app)
    tap(app, "C")
    assert (app.dialog.chosen, app.dialog.progress.open) == (STOPS[3], set(STOPS[:6]))
    tap(app, "Right", "Right", "Right", "Enter")
    assert (app.screen.place.stop, notice(app)) == (STOPS[2], NOT_OPEN)
    tap(app, *["Left"] * 9, "Enter")
    assert (app.screen.place.stop, app.dialog) == (STOPS[0], None)


def test_a_gamepad_goes_on_from_a_chapters_end():
    solve_earlier(*CHAPTERS[0].stops[:-1])
    app = resumed()
    win(app)
    tap(app, "Pad A", "Pad A", "Pad A")
    assert (app.dialog, app.screen.place.stop) == (None, CHAPTERS[1].stops[0])


def test_a_chapter_is_finished_by_whichever_level_it_lacked():
    first, second = CHAPTERS[:2]
    solve_earlier(*first.stops[1:])
    app = resumed()
    win(app)
    tap(app, "Enter")
    assert (app.dialog.finished, app.dialog.chosen) == (first, second.stops[0])


def test_wins_from_before_the_journey_show_on_the_map_and_lead_to_no_closed_level():
    solve_earlier(STOPS[0], STOPS[20])
    app = resumed()
    tap(app, "C")
    progress = app.dialog.progress
    assert [progress.medal(stop) for stop in (STOPS[0], STOPS[1], STOPS[20])] == [
        Medal.GOLD,
        None,
        Medal.GOLD,
    ]
    assert progress.open == {*STOPS[:4], STOPS[20]}
    app.dialog.play(STOPS[20])
    win(app)
    tap(app, "Enter")
    assert app.dialog.chosen == STOPS[1]


def test_a_pack_is_played_in_its_own_order_with_every_level_open():
    source = find_pack("tutorial")
    app = playing(source, source.read(), 1)
    tap(app, *["PgDn"] * 11)
    assert (app.screen.place.entry.number, resumed().screen.place.stop) == (12, None)
