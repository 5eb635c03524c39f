"""A data folder as the first release left it opens whole."""

import shutil
import string
from pathlib import Path

import pytest

from puzzle import Level, Replay, read_pack
from tests.released.driver import Player

HERE = Path(__file__).with_name("0.1.0")
TWO_BOXES = Level.from_text("#######|#-----#|#@$-.-#|#-$-.-#|#######")
SETTINGS = {
    "Theme": "Light",
    "Animation": "Fast",
    "Key repeat": "Fast",
    "Undo goes by": "Single steps",
    "Deadlock warnings": "Off",
    "Shade dead squares": "On",
    "Sound": "Off",
    "Full screen": "On",
}
ACTIONS = """UP DOWN LEFT RIGHT UNDO REDO UNDO_PUSH REDO_PUSH RESTART REDO_ALL UNDO_TO_SAFETY HINT
SHOW_SOLUTION BRANCHES BOOKMARK PREVIOUS_LEVEL NEXT_LEVEL BROWSE COPY PASTE WATCH WATCH_FEWEST_PUSHES EDIT
ZOOM_IN ZOOM_OUT ZOOM_TO_FIT FULL_SCREEN SETTINGS HELP SAVE_FILE SUBMIT CHANGE_ACCOUNT FEWER_MOVES
FEWER_PUSHES PLAY_OR_PAUSE FASTER SLOWER TAKE_OVER"""
KEYS = [f"Alt+{key}" for key in [*string.ascii_uppercase, *string.digits, "F1", "F2"]]


@pytest.fixture(autouse=True)
def _released_home(home):
    shutil.copytree(HERE / "home", home)


def moves_of(letters):
    return Replay(TWO_BOXES, letters).game.redo_stack[::-1]


def test_every_win_is_there(puzzle, tmp_path):
    rows = puzzle("solutions", "rooms", "--notation", "lurd", "--json").json
    assert [(row["number"], row["solution"], row["assisted"]) for row in rows] == [
        (1, "RR", False),
        (2, "RRlldRR", False),
        (3, "urrdL", True),
    ]
    puzzle("solutions", "rooms", "--export", "all.sok")
    assert read_pack(tmp_path / "all.sok").entries[1].solutions == ["RRlldRR", "dRRlluRR"]


def test_the_token_and_the_waiting_submission_are_there(puzzle, monkeypatch):
    def refuse(*_, **__):
        raise ConnectionRefusedError

    assert puzzle("submit", "--show-token").out == "0123456789abcdef" * 3 + "\n"
    monkeypatch.setattr("socket.create_connection", refuse)
    assert "Kept 1 submission" in puzzle("submit").err


def test_the_place_both_stacks_and_their_scopes_are_there():
    player = Player()
    assert (player.notice, player.level_title, player.line) == (None, "Two boxes", "RRu*r")
    player.choose("Undo goes by", "Gestures")
    player.tap("Alt+E", "Alt+E")
    assert player.line == "*RRur"
    player.tap("Alt+Q")
    player.tap("End")  # a solved level opens at its start
    assert (player.line, player.is_assisted) == ("urrdL*", True)


def test_the_branches_are_there():
    assert Player().branches == [
        ("", moves_of("dRRlluRR"), 8),
        ("", moves_of("RRlldRR"), 7),
        ("high road \xe9", moves_of("ur"), 2),
    ]


def test_every_setting_and_every_rebound_key_is_there():
    player = Player()
    assert {name: player.setting(name) for name in SETTINGS} == SETTINGS
    assert player.first_key_of_each_action().items() >= set(zip(ACTIONS.split(), KEYS, strict=True))


def test_the_editors_draft_is_recovered(tmp_path):
    Player().recover_draft_to(tmp_path / "recovered.sok")
    recovered, expected = read_pack(tmp_path / "recovered.sok"), read_pack(HERE / "draft-as-saved.sok")

    def contents(pack):
        names = "title", "author", "tip", "notes", "board", "canvas", "recordings"
        levels = [[getattr(entry, name) for name in names] for entry in pack.entries]
        return pack.title, pack.author, pack.notes, levels

    assert (contents(recovered), len(recovered.entries)) == (contents(expected), 3)
