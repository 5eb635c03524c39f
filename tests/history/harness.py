from puzzle.engine.solution_string import format_lurd
from puzzle.engine.solutions.lurd import DIRECTIONS
from puzzle.history import packed_moves
from puzzle.history.history import History
from tests.boards import TWO_BOXES


def history_after(letters, level=TWO_BOXES):
    return play(History(level), letters)


def play(history, letters):
    for letter in letters:
        history.seek(history.game.moves - 1) if letter == "<" else history.step(DIRECTIONS[letter])
    return history


def shelved(history):
    start = history.game.level.player
    return [
        format_lurd(start, packed_moves.decode(start, history.branches.line(each)))
        for each in history.branches.by_id
    ]
