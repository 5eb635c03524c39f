import signal
import subprocess

import httpx
import pytest

from puzzle import Level, read_pack, verify
from puzzle.editor.document import PackDraft
from puzzle.engine.solutions.lurd import format_saved_game
from puzzle.formats.reading import parse_pack
from puzzle.player.saved_games import stored_histories
from puzzle.player.solution_store import SolutionStore
from puzzle.render.palette import DEFAULT_PALETTE
from tests.app.harness import app_on, line, resumed
from tests.boards import PLAYER_ON_GOAL, TWO_BOXES, TWO_BOXES_SOLVED
from tests.corpus import CORPUS, solved_boards
from tests.leaderboard.harness import Site
from tests.processes import eventually, real_server, running
from tests.ui.desktop import real_game
from tests.ui.layout import button_centre, cell_centre

pytestmark = pytest.mark.window


@pytest.fixture
def window(display, tmp_path):
    (tmp_path / "b.xsb").write_text(str(TWO_BOXES))
    with real_game(display, "play", tmp_path / "b.xsb") as window:
        yield window


def centre_of(label):
    return button_centre(app_on(PLAYER_ON_GOAL), label)


def saved():
    """Both stacks as the player's file has them. Unlike copying, this presses no key."""
    return next((format_saved_game(history.game) for history in stored_histories([TWO_BOXES])), "*")


def shows(window, colour):
    return any(shown == colour for _, shown in window.screenshot().getcolors(1 << 20))


def test_keys_clicks_the_win_the_stored_string_and_its_replay(window):
    window.walk("RRl")
    window.click(centre_of("Undo"))
    window.click(centre_of("Undo"))
    assert window.copied() == "R*Rl"
    window.click(centre_of("Redo"))
    assert window.copied() == "RR*l"
    window.walk("lldRR")
    assert eventually(lambda: SolutionStore().best(TWO_BOXES.id)) == [(7, 4, TWO_BOXES_SOLVED, False)]
    assert window.copied() == TWO_BOXES_SOLVED
    eventually(lambda: shows(window, DEFAULT_PALETTE.accent))

    window.keys("r")
    window.paste("dRRlluRR")
    eventually(lambda: window.copied() == verify(TWO_BOXES, "dRRlluRR").solution)


@pytest.mark.slow
def test_holding_repeats_and_losing_focus_stops_it(window):
    window.paste("100(ud)*")
    window.keys("t")

    def moves():
        return saved().index("*")

    def wheel_to_the_end():
        """The game is saved half a second later, so a repeat that went on would show."""
        window.xdotool("mousemove", "--window", window.id, 9, 9, "click", "--repeat", 200, "--delay", 1, 5)
        eventually(lambda: moves() == 200)
        assert window.copied().index("*") == 200

    eventually(lambda: moves() == 200)
    window.xdotool("mousemove", "--window", window.id, *centre_of("Undo"), "mousedown", 1)
    eventually(lambda: moves() < 198)
    window.xdotool("mouseup", 1)
    wheel_to_the_end()

    root = window.xdotool("search", "--maxdepth", 0, "--name", "").split()[0]
    window.xdotool("keydown", "z")
    eventually(lambda: moves() < 198)
    # With the focus on the root, a key would go to the window under the pointer.
    window.xdotool("mousemove", 1399, 899, "windowfocus", "--sync", root, "keyup", "z")
    window.focus()
    wheel_to_the_end()
    window.keys("z")
    assert window.copied().index("*") == 199


@pytest.mark.slow
def test_z_walks_while_the_keyboard_is_french(window):
    window.run("setxkbmap", "fr")
    try:
        window.keys("z", "d", "q", "s", "u")
        assert window.copied() == "url*d"
    finally:
        window.run("setxkbmap", "us")
    window.keys("z")
    assert window.copied() == "ur*ld"


@pytest.mark.slow
def test_the_layout_follows_the_window_size(window):
    window.xdotool("windowsize", window.id, 660, 500)
    end_of_timeline = (570, 474)
    eventually(lambda: window.screenshot().getpixel(end_of_timeline) == DEFAULT_PALETTE.button)
    window.walk("R")
    window.click(button_centre(app_on(PLAYER_ON_GOAL), "Undo", (660, 500)))
    assert window.copied() == "*R"


@pytest.mark.corpus
@pytest.mark.slow
def test_microban_1_can_be_won(display):
    path = CORPUS / "plain" / "Microban.txt"
    level = read_pack(path).entries[0].level
    letters = next(entry["lurd"] for entry in solved_boards() if entry["board"] == list(level.rows))
    with real_game(display, "play", path, "--level", 1) as window:
        window.walk(letters[:5])
        window.click(centre_of("Undo"))
        window.click(centre_of("Redo"))
        window.walk(letters[5:])
        assert (
            eventually(lambda: SolutionStore().best(level.id))[0].solution == verify(level, letters).solution
        )


@pytest.mark.slow
def test_a_kill_during_play_loses_nothing_but_the_last_second(window, display):
    start, end = (cell_centre(app_on(TWO_BOXES), cell) for cell in [(2, 2), (4, 2)])
    window.xdotool("mousemove", *start, "mousedown", 1, "mousemove", *end, "mouseup", 1)
    window.walk("l")
    window.keys("z")
    eventually(lambda: saved() == "RR*l")
    window.keys("y", "z")
    window.process.kill()
    window.process.wait()
    with real_game(display) as reopened:
        assert reopened.copied() == "RR*l"
        reopened.keys("z")
        assert reopened.copied() == "*RRl"
        reopened.process.terminate()
        assert reopened.process.wait(30) == 0
    assert line(resumed()) == "*RRl"


@pytest.mark.slow
def test_ctrl_q_saves_and_quits(window):
    window.keys("Right", "ctrl+q")
    assert (window.process.wait(30), line(resumed())) == (0, "R*")


@pytest.mark.slow
def test_the_whole_way_from_a_win_to_the_ranking_and_back(window, tmp_path):
    with real_server("--pack", tmp_path / "b.xsb") as server, httpx.Client(base_url=server.url) as http:
        site = Site(http)
        site.submit("rival", TWO_BOXES, "RRlldRR")
        window.walk("dRRlluRR")
        window.keys("m")
        window.xdotool("type", f"{server.url}\tAnn Other\r")
        eventually(lambda: site.ranking(TWO_BOXES) == [("rival", 7, 4), ("Ann Other", 8, 4)])

        def first_ranked_has_been_replayed():
            window.keys("1", "End")
            return window.copied() == TWO_BOXES_SOLVED

        eventually(first_ranked_has_been_replayed)


@pytest.mark.slow
def test_a_frozen_owner_of_the_clipboard_does_not_stop_the_game(window):
    command = ["xclip", "-display", window.display, "-selection", "clipboard", "-quiet", __file__]
    with running(command, stderr=subprocess.DEVNULL) as owner:
        eventually(lambda: window.run("xclip", "-selection", "clipboard", "-o"))
        owner.send_signal(signal.SIGSTOP)
        try:
            window.keys("ctrl+v")
            window.walk("RRlldRR")
            assert eventually(lambda: SolutionStore().best(TWO_BOXES.id))
        finally:
            owner.kill()


@pytest.mark.slow
def test_levels_go_through_the_real_clipboard_after_a_click_with_ctrl(display, tmp_path):
    model, path = app_on(PLAYER_ON_GOAL, TWO_BOXES, PLAYER_ON_GOAL), tmp_path / "sample.sok"
    model.show_editor()
    with real_game(display, "edit", path) as window:
        window.xdotool("keydown", "ctrl")
        window.click(button_centre(model, "Level 2"))
        window.xdotool("keyup", "ctrl")
        copied = parse_pack(window.copied().encode())
        assert [entry.level for entry in copied.entries] == [PLAYER_ON_GOAL, TWO_BOXES]
        window.offer(TWO_BOXES_SOLVED)
        window.keys("ctrl+v", "ctrl+s")
        assert eventually(lambda: read_pack(path).entries[1].par).moves == 7


def test_a_level_is_drawn_with_the_mouse_undone_test_played_and_saved(display, tmp_path, puzzle):
    model, path = app_on(PLAYER_ON_GOAL), tmp_path / "drawn.sok"
    model.edit(PackDraft(), None)
    with real_game(display, "edit", path) as window:

        def drag(key, start, end):
            first, last = (
                ["mousemove", "--window", window.id, *cell_centre(model, at)] for at in (start, end)
            )
            window.xdotool("key", key, *first, "mousedown", 1, *last, "mouseup", 1)

        window.keys("2")
        drag("r", (2, 3), (6, 4))
        drag("5", (2, 3), (2, 3))
        drag("4", (3, 3), (3, 3))
        drag("3", (5, 3), (5, 3))
        drag("1", (3, 3), (6, 4))
        window.keys("ctrl+z", "w", "t", "Right", "Right", "Escape", "ctrl+s")
        eventually(path.exists)
    assert read_pack(path).entries[0].level == Level.from_text("7#|#@$-.-#|#-----#|7#")
    assert puzzle("verify", path, "--strict").status == 0


@pytest.mark.slow
def test_the_window_keeps_its_size(display):
    with real_game(display) as window:
        window.xdotool("windowsize", "--sync", window.id, 900, 610)
        window.keys("ctrl+q")
        window.process.wait(60)
    with real_game(display) as window:
        assert "900x610" in window.xdotool("getwindowgeometry", window.id)


@pytest.mark.slow
def test_a_text_that_the_clipboard_sends_in_pieces_is_pasted_whole(window):
    window.paste("RR" + " " * 3_000_000 + "lldRR")
    assert window.clipboard() == TWO_BOXES_SOLVED
