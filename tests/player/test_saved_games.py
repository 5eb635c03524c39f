from puzzle.library.own_work import game_recordings
from puzzle.player.saved_games import SavedGame, stored_histories
from tests.boards import TWO_BOXES


def test_another_windows_own_line_is_kept_though_an_assisted_one_continues_it():
    for pushes, is_assisted in ((1, False), (2, True)):
        game = SavedGame(TWO_BOXES)
        game.history.replace_line(bytes([7] * pushes), pushes, is_assisted=is_assisted)
        game.save()
    (history,) = stored_histories([TWO_BOXES])
    lines = [(each.title, each.text) for each in game_recordings(history)]
    assert lines == [("Saved game (assisted)", "RR*"), ("Branch", "R*")]
