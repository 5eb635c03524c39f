"""A player's file as 0.2.0 left it opens whole, and reading either release's file leaves it as it is."""

import shutil
from pathlib import Path

import pytest

from puzzle import read_pack, verify
from puzzle.player.outbox import Outbox
from puzzle.player.saved_games import SavedGame
from puzzle.player.settings import SettingStore
from puzzle.player.solution_store import SolutionStore
from tests.boards import CORRIDOR, TWO_BOXES

HERE = Path(__file__).parent


def exported(puzzle):
    Path("a.sok").write_text(str(TWO_BOXES))
    puzzle("solutions", "a.sok", "--export", "all.sok", "--force")
    return [(each.title, each.text) for each in read_pack("all.sok").entries[0].recordings]


@pytest.mark.parametrize("folder", ["0.1.0/home", "0.2.0/player"])
def test_commands_that_only_read_leave_an_older_file_as_it_is(puzzle, home, folder):
    shutil.copytree(HERE / folder, home)
    assert exported(puzzle)[0] == ("Solution 7/4", "RRlldRR")
    for command in (
        "levels",
        "submit --show-link",
        "solutions a.sok",
        "replay a.sok --text",
        "optimize a.sok",
        "verify a.sok --allow-missing",
    ):
        assert puzzle(*command.split()).status == 0
    assert (home / "player.sqlite3").read_bytes() == (HERE / folder / "player.sqlite3").read_bytes()


def test_all_of_it_is_there_after_the_first_write(puzzle, home):
    shutil.copytree(HERE / "0.2.0/player", home)
    SolutionStore().add([verify(CORRIDOR, "RR")])
    assert exported(puzzle) == [
        ("Solution 7/4", "RRlldRR"),
        ("Solution 8/4 (assisted)", "dRRlluRR"),
        ("Saved game", "R*R"),
        ("high road", "ur*"),
    ]
    (game := SavedGame(TWO_BOXES)).load()
    assert game.history.branches.restarts == [(1, 2)]
    (account,) = Outbox().accounts()
    assert (account.name, account.token, len(Outbox().waiting(account))) == ("Ann", "0123456789abcdef" * 3, 1)
    assert SettingStore().read() == {"Theme": "Light"}
