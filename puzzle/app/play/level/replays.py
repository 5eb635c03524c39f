"""Watching solutions and pasted moves, and telling whose work they are."""

from contextlib import suppress

from puzzle.app.notices import Notices
from puzzle.app.play.level.open_level import OpenLevel
from puzzle.app.play.level.playback import Playback
from puzzle.app.play.progress.autosave import Progress
from puzzle.engine.errors import IllegalMoveError, PuzzleError
from puzzle.engine.game import Game
from puzzle.engine.solution_string import format_records
from puzzle.engine.solutions.replay import Replay, after_moves
from puzzle.engine.solutions.score import Metric, Score
from puzzle.engine.wording import counted
from puzzle.history.history import History
from puzzle.history.packed_moves import encode


class Replays:
    """Puts replays on the open level's board, and controls them."""

    def __init__(self, open_level: OpenLevel, progress: Progress, notices: Notices) -> None:
        self._open_level, self._level = open_level, open_level.level
        self._progress, self._notices = progress, notices

    @property
    def whole_game(self) -> Game:
        """The player's game, or the replay as it will be at its end."""
        history = self._open_level.visible_history
        return history.game_after(history.packed_moves) if self._open_level.playback else history.game

    def watch(self, text: str, start: int = 0) -> None:
        """Replays a solution, or stands at a saved game's mark. Raises `PuzzleError` if it is illegal."""
        self._watch(Replay(self._level, text), start)

    def watch_own(self, metric: Metric) -> None:
        """Replays the player's best by this metric. By moves, the win just made comes first."""
        win, best = self._open_level.win, self._open_level.best
        if win and (metric is Metric.MOVES or not best):
            self.watch(win.score.solution)
        else:
            self.watch(best[0 if metric is Metric.MOVES else -1].solution)

    def watch_pasted(self, text: str) -> bool:
        """Replays moves from the start, or from the present position if only there they are legal, or win.

        Returns whether only the player can say whose they are.
        """
        game, from_here, is_assisted = (
            self._open_level.game,
            None,
            self._open_level.visible_history.is_assisted,
        )
        if game.moves and not (game.solved or game.is_backward):
            with suppress(PuzzleError):
                from_here = Replay(self._level, after_moves(game, text))
        try:
            from_start = Replay(self._level, text)
            if not (from_here and from_here.solves) or from_start.solves:
                self._watch(from_start, 0)
                return self._open_level.visible_history.is_assisted
        except IllegalMoveError:
            if not from_here:
                raise
        self._watch(from_here, game.moves)
        self._notices.say(f"These moves go on from move {game.moves:,}. Take over to keep them.")
        return self._open_level.visible_history.is_assisted and not is_assisted

    def claim(self) -> None:
        """Counts the replay as the player's own work, and stores it if it wins."""
        self._open_level.visible_history.is_assisted = False
        if (game := self.whole_game).solved:
            self._progress.add_win(Score(self._level, tuple(game.undo_stack), game.pushes), is_assisted=False)
            self._open_level.read_solutions()

    def play_or_pause(self) -> None:
        if self._open_level.playback:
            self._open_level.playback.play_or_pause()
            self._open_level.animation.snap()

    def change_speed(self, steps: int) -> None:
        if self._open_level.playback:
            self._open_level.playback.change_speed(steps)

    def _watch(self, replay: Replay, start: int) -> None:
        if not (moves := replay.game.redo_stack[::-1]):
            raise PuzzleError("there are no moves in it")
        is_backward = replay.game.is_backward
        codes = encode(self._level.player, moves, is_backward=is_backward)
        watched = History(self._level, is_backward=is_backward)
        is_own = self._open_level.ends.of(is_backward).is_own_work(codes) or self._progress.is_own_work(
            self._level, format_records(moves)
        )
        watched.replace_line(codes, replay.saved_position or start, is_assisted=not is_own)
        self._open_level.show(Playback(watched, is_playing=replay.saved_position is None))
        if replay.saved_position is not None:
            self._notices.say("This is a saved game. Take over to go on from here.")
        elif is_backward:
            self._notices.say("This is an unfinished backward line. Take over to go on with it.")
        elif not replay.solves:
            self._notices.say("These moves are legal, but they do not solve the level.")
        elif replay.extra_moves:
            self._notices.say(f"Left out: {counted(replay.extra_moves, 'move')} after the win.")
