"""Two real windows, each on a display and with a data folder of its own, and a real server."""

import subprocess

import pytest

from puzzle import read_pack
from puzzle.render.palette import AUTHOR_COLOURS
from tests.app.harness import app_on, tap
from tests.boards import CORRIDOR
from tests.processes import eventually, free_port, real_server
from tests.ui.desktop import real_game, virtual_display
from tests.ui.layout import cell_centre

pytestmark = [pytest.mark.window, pytest.mark.slow]


def sees_another_author(window):
    return any(colour in AUTHOR_COLOURS for _, colour in window.screenshot().getcolors(1 << 20))


def test_two_authors_edit_one_level_across_a_killed_server(display, tmp_path, monkeypatch, puzzle):
    (path := tmp_path / "hall.sok").write_text(f":: a remark\n{CORRIDOR}\n")
    port, arguments = free_port(), ["--no-bundled", "--database", tmp_path / "server.sqlite3"]
    tap(layout := app_on(CORRIDOR), "E")

    def click(window, cell):
        x, y = cell_centre(layout, cell)
        window.click((x, y + 16))  # the row of authors takes 32 from the board's room

    def shared_row():
        return puzzle("levels", link, "--json").json[0]["board"][1]

    with (
        real_server(*arguments, port=port) as server,
        real_game(
            display, "edit", path, "--share", server.url, "--name", "Ann", stdout=subprocess.PIPE
        ) as ann,
        virtual_display() as other_display,
    ):
        link = ann.process.stdout.readline().decode().strip()
        monkeypatch.setenv("PUZZLE_HOME", str(tmp_path / "bo"))
        with real_game(other_display, "edit", link, "--name", "Bo") as bo:
            eventually(lambda: sees_another_author(ann) and sees_another_author(bo))
            bo.keys("3")
            click(bo, (5, 1))
            eventually(lambda: shared_row() == "#@$ ..#")
            server.kill()
            eventually(lambda: not sees_another_author(ann))
            ann.keys("4")
            click(ann, (3, 1))
            with real_server(*arguments, port=port):
                eventually(lambda: shared_row() == "#@$$..#")
                eventually(lambda: "#@$$..#" in bo.copied())
                bo.keys("ctrl+z")
                eventually(lambda: "#@$$. #" in ann.copied())
                ann.keys("ctrl+s")
                eventually(lambda: read_pack(path).entries[0].board[1] == "#@$$. #")
    assert path.read_text() == ":: a remark\n#######\n#@$$. #\n#######\n"
