"""The play controls: two kindnesses on top of the two stacks."""

from puzzle.engine.game import Game
from puzzle.engine.move import Direction


class Play:
    def __init__(self, game: Game) -> None:
        self.game = game
        self._moves_before_restart = 0

    @property
    def can_undo_restart(self) -> bool:
        return self._moves_before_restart > 0

    def step(self, direction: Direction) -> None:
        """A step that retraces the redo stack is a redo, so the rest of that line is kept."""
        game = self.game
        retraces = game.redo_stack and game.redo_stack[-1] == game.move_for(direction)
        if game.redo() if retraces else game.step(direction):
            self._moves_before_restart = 0

    def undo(self, *, is_repeat: bool = False) -> None:
        """Straight after a restart, a fresh press takes the restart back."""
        if self.can_undo_restart and not is_repeat:
            self.seek(self._moves_before_restart)
        else:
            self.game.undo()

    def seek(self, moves: int) -> None:
        self._moves_before_restart = 0
        self.game.seek(moves)

    def restart(self) -> None:
        self._moves_before_restart = self.game.moves or self._moves_before_restart
        self.game.seek(0)
