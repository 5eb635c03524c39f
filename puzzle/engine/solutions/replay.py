"""The replayer: load a solution on to the redo stack, and call redo."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass

from puzzle.engine.backward import new_game
from puzzle.engine.errors import IllegalMoveError, LimitError, NotSolvedError, too_many_moves
from puzzle.engine.game import Game
from puzzle.engine.level import Level
from puzzle.engine.limits import MAX_MOVES, ReplayLimits
from puzzle.engine.move import Move, is_push
from puzzle.engine.refusals import UNEXPLAINED, Refusal, explain_refusal
from puzzle.engine.routes.walk import shortest_walk
from puzzle.engine.solution_string import format_lurd, format_records, is_records, parse_records, tidy
from puzzle.engine.solutions.backward_lurd import read_backward
from puzzle.engine.solutions.lurd import DIRECTIONS, is_backward, parse_lurd, records_of
from puzzle.engine.solutions.score import Score
from puzzle.engine.wording import counted


def verify(level: Level, text: str) -> Score:
    """The score of a solution in any notation. Raises `PuzzleError` unless it solves the level."""
    return verify_within(level, text, ReplayLimits())


def verify_pushes(level: Level, pushes: Iterable[Move]) -> Score:
    """Returns the score of the solver's pushes, filling in their walks however long that takes."""
    return verify_within(level, format_records(pushes), ReplayLimits(searched_cells=sys.maxsize))


def verify_within(level: Level, text: str, budget: ReplayLimits) -> Score:
    played = _play(level, text, budget)
    game = played.game
    if not game.solved:
        raise NotSolvedError(
            f"not solved after {counted(game.moves, 'move')}: {_what_is_left(game)}", game=game
        )
    return Score(level, tuple(game.undo_stack), game.pushes, played.extra_moves, played.filled_moves)


class Replay:
    """Moves in any notation, checked and ready to be watched. They may be unfinished, never illegal.

    `game` is at the start with every move on its redo stack. `saved_position` is the number of moves before a
    saved game's `*`, and None without one. A backward line that solves gives its forward solution, and any
    other gives a `BackwardGame`.
    """

    def __init__(self, level: Level, text: str) -> None:
        played = _play(level, text, ReplayLimits())
        self.solves = played.game.solved
        self.extra_moves = played.extra_moves
        self.filled_moves = played.filled_moves
        self.saved_position = (
            None if played.saved_position is None else min(played.saved_position, played.game.moves)
        )
        self.game = new_game(level, is_backward=played.game.is_backward)
        self.game.feed(played.game.undo_stack)


def after_moves(game: Game, text: str) -> str:
    """Puts the game's moves before those of the text, in the text's notation."""
    tidied = tidy(text)
    if is_records(tidied):
        return f"{game.solution()};{tidied}"
    return format_lurd(game.level.player, game.undo_stack) + tidied


@dataclass
class _Played:
    """The game where a text's moves left it, and how the text differed from the moves made."""

    game: Game
    extra_moves: int
    filled_moves: int = 0
    saved_position: int | None = None


def _play(level: Level, text: str, budget: ReplayLimits) -> _Played:
    """Plays the text up to its end or the first solved position."""
    tidied = tidy(text)
    if is_backward(tidied):
        return _play_backward(level, tidied, budget)
    if is_records(tidied):
        return _play_records(Game(level), parse_records(tidied, budget.moves), budget)
    return _play_letters(Game(level), *parse_lurd(tidied, budget.moves))


def _play_records(game: Game, records: list[Move], budget: ReplayLimits) -> _Played:
    game.feed(records)
    game.seek(MAX_MOVES)
    filled_moves = searched_cells = 0
    while not game.solved and game.redo_stack:
        # Redo stopped at a record that is illegal, or at a push that the player has yet to walk to.
        x, y, dx, dy = move = game.redo_stack[-1]
        number = game.moves - filled_moves + 1
        if refusal := explain_refusal(game, move):
            raise _illegal(game, number, format_records([move]), refusal)
        behind = (x - dx, y - dy) if is_push(move, game.player) else game.player
        walk, searched = shortest_walk(game, behind)
        if walk is None:
            cause = f"the player cannot reach {x - dx},{y - dy} to push the box at {x},{y}"
            raise _illegal(game, number, format_records([move]), Refusal(cause, behind))
        if not walk:  # the player is in place already, so trying again would change nothing
            raise _illegal(game, number, format_records([move]), UNEXPLAINED)
        searched_cells += searched
        if searched_cells > budget.searched_cells:
            raise LimitError(
                f"filling in the walks passes the limit of {budget.searched_cells:,} cells searched: "
                "give the complete string, with its walks",
                move=number,
            )
        filled_moves += len(walk)
        if len(records) + filled_moves > budget.moves:
            raise too_many_moves(budget.moves)
        game.feed(walk)
        game.seek(MAX_MOVES)
    return _Played(game, len(game.redo_stack), filled_moves)


def _play_letters(game: Game, letters: str, saved_position: int | None) -> _Played:
    game.feed(records_of(game.level, letters))
    game.seek(MAX_MOVES)
    game.clear_redo()
    if not game.solved and game.moves < len(letters):
        letter = letters[game.moves]
        refusal = explain_refusal(game, game.move_for(DIRECTIONS[letter])) or UNEXPLAINED
        raise _illegal(game, game.moves + 1, letter, refusal)
    return _Played(game, len(letters) - game.moves, saved_position=saved_position)


def _play_backward(level: Level, tidied: str, budget: ReplayLimits) -> _Played:
    """Plays the forward solution that the whole line gives, or else its first part that gives one."""
    game, length, saved_position, at_start, error = read_backward(level, tidied, budget.moves)
    start, end, searched_cells = Game(level), game.moves, 0
    whole = [end] if game.pushes and not (game.boxes_left or error) else []
    for moves in whole + at_start:
        game.seek(moves)
        walk, searched = shortest_walk(start, game.player)
        if walk is not None:
            return _play_joined(start, [*walk, *game.moves_to_win()], budget, length - moves)
        # Each search starts by copying the board, and a line can ask for very many.
        searched_cells += searched + level.width * level.height
        if searched_cells > budget.searched_cells:
            raise LimitError(
                f"the walk from the start passes the limit of {budget.searched_cells:,} cells searched"
            )
    game.seek(end)
    if error:
        raise error
    return _Played(game, 0, saved_position=saved_position)


def _play_joined(game: Game, records: list[Move], budget: ReplayLimits, extra_moves: int) -> _Played:
    if len(records) > budget.moves:
        raise too_many_moves(budget.moves)
    played = _play_records(game, records, budget)
    return _Played(game, played.extra_moves + extra_moves)


def _illegal(game: Game, number: int, text: str, refusal: Refusal) -> IllegalMoveError:
    message = f"move {number} ({text}): {refusal.cause}"
    return IllegalMoveError(message, move=number, game=game, cell=refusal.cell)


def _what_is_left(game: Game) -> str:
    if game.is_backward:
        if game.boxes_left:
            return f"backwards, it leaves {counted(game.boxes_left, 'box')} off the starting cells"
        return "the player cannot get there from the start" if game.pushes else "at least one pull is needed"
    if not game.boxes_left:
        return "at least one push is needed"
    return f"{counted(game.boxes_left, 'box')} left off {'its goal' if game.boxes_left == 1 else 'the goals'}"
