"""Watching a replay: redo on a timer."""

from puzzle.history.history import History

SPEEDS = (1, 2, 4, 8, 15, 30, 60, 250, 1000, 5000)
"""In moves a second."""


class Playback:
    """A replay that is being watched, in a history of its own."""

    def __init__(self, history: History, *, is_playing: bool = True) -> None:
        self.history = history
        self.game = history.game
        self.is_playing = is_playing and bool(self.game.redo_stack)
        self.speed = 8
        self._moves_due = -2.0  # a short pause, to take in the starting position

    def play_or_pause(self) -> None:
        self.is_playing = not self.is_playing
        self._moves_due = 0.0
        if self.is_playing and not self.game.redo_stack:
            self.history.seek(0)

    def change_speed(self, steps: int) -> None:
        self.speed = SPEEDS[max(0, min(SPEEDS.index(self.speed) + steps, len(SPEEDS) - 1))]

    def tick(self, seconds: float) -> None:
        if not self.is_playing:
            return
        self._moves_due += seconds * self.speed
        if self._moves_due >= 1:
            moves, self._moves_due = divmod(self._moves_due, 1)
            self.history.seek(self.game.moves + int(moves))
            self.is_playing = bool(self.game.redo_stack)
