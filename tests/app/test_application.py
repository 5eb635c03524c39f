import subprocess
import sys

from puzzle.player.solution_store import SolutionStore
from tests.app.harness import ARROWS, board, drag, tap


def test_a_test_play_attaches_its_win_and_leaves_the_history_intact(editing):
    drag(editing, (5, 1))
    tap(editing, "T", *(ARROWS[letter] for letter in "rr"), "R", "Esc")
    assert [edit.label for edit in editing.screen.history.edits] == ["Paint wall", "Attach solution"]
    assert (board(editing), editing.screen.draft.attachments[0].text) == ("#######|#@$-.##|#######", "RR")
    assert SolutionStore().best_counts() == {}
    tap(editing, "Ctrl+S", "Ctrl+W")
    assert editing.screen.place.entry.solutions == ["RR"]


def test_the_game_opens_without_the_slow_imports():
    program = (
        "import sys; from puzzle.cli.play import App; from puzzle.ui.root import RootView\n"
        "app = App(); app.start(); RootView(app, (800, 600)); print(*sys.modules)"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout
    assert not {"puzzle.editor", "ftfy", "httpx"} & set(loaded.split())
