"""One sitting with a pack: the open level, played or watched, and what each action does to it."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, Protocol

from puzzle.app import results
from puzzle.app.actions import REPEATING, STEPS, Action, Mode
from puzzle.app.motion import SLIDE_SECONDS, Motion
from puzzle.app.play import Play
from puzzle.app.playback import SPEEDS, Playback
from puzzle.app.repeat import Repeater
from puzzle.engine.errors import LevelError, PuzzleError
from puzzle.engine.game import Game
from puzzle.engine.lurd import format_saved_game
from puzzle.engine.printable import counted, printable
from puzzle.engine.replay import Replay, verify
from puzzle.engine.score import Score
from puzzle.formats.pack import Entry, Pack
from puzzle.library.database import StorageError
from puzzle.library.solution_store import SolutionStore, StoredSolution


class Clipboard(Protocol):
    def get_clipboard_text(self) -> str: ...
    def set_clipboard_text(self, text: str) -> None: ...


class Notice(NamedTuple):
    text: str
    is_problem: bool = False


class Win(NamedTuple):
    score: Score
    verdict: str


class Session:
    def __init__(self, pack: Pack, pack_name: str, entry: Entry, store: SolutionStore) -> None:
        self.pack = pack
        self.pack_name = pack_name
        self.store = store
        self.clipboard: Clipboard | None = None
        self.repeater = Repeater()
        self.notice: Notice | None = None
        self.playback: Playback | None = None
        self.win: Win | None = None
        self.best: list[StoredSolution] = []
        self._plays: dict[str, Play] = {}
        self._open(entry)

    @property
    def game(self) -> Game:
        """The game on the screen. A replay has its own, and leaves the player's as it was."""
        return (self.playback or self.play).game

    @property
    def mode(self) -> Mode:
        return Mode.WATCHING if self.playback else Mode.WON if self.win else Mode.PLAYING

    @property
    def needs_ticks(self) -> bool:
        return bool(
            self.motion.is_moving or self.repeater.held or (self.playback and self.playback.is_playing)
        )

    def press(self, source: Hashable, action: Action) -> None:
        """`source` is the key or button, by which `repeater.release` later ends the repeat."""
        if action in REPEATING:
            self.repeater.hold(source, action)
        else:
            self.repeater.release_all()
        self.perform(action)

    def tick(self, seconds: float) -> None:
        self.motion.tick(seconds)
        if action := self.repeater.tick(seconds):
            self.perform(action, is_repeat=True)
        if self.playback:
            self.playback.tick(seconds)
            self.motion.follow(min(1 / self.playback.speed, 2 * SLIDE_SECONDS))

    def can(self, action: Action) -> bool:
        game, playback = self.game, self.playback
        match action:
            case Action.UNDO:
                return game.moves > 0 or (not playback and self.play.can_undo_restart)
            case Action.RESTART:
                return game.moves > 0
            case Action.REDO | Action.REDO_ALL:
                return bool(game.redo_stack)
            case Action.PREVIOUS_LEVEL | Action.NEXT_LEVEL:
                return self._neighbour(action) is not None
            case Action.COPY:
                return bool(game.moves or game.redo_stack)
            case Action.PASTE:
                return True
            case Action.SAVE_FILE:
                return self.mode is Mode.WON
            case Action.WATCH:
                return not playback and bool(self.win or self.best)
            case Action.FASTER | Action.SLOWER:
                return bool(playback and playback.speed != SPEEDS[-1 if action is Action.FASTER else 0])
            case Action.PLAY_OR_PAUSE | Action.TAKE_OVER | Action.LEAVE_REPLAY:
                return playback is not None
        return self.mode is Mode.PLAYING

    def perform(self, action: Action, *, is_repeat: bool = False) -> None:
        if not self.can(action):
            return
        if not is_repeat:
            self.notice = None
        with self._problems_as_notices():
            if self.playback:
                self._control_playback(self.playback, action)
            else:
                self._control_play(action, is_repeat)
            self._control_session(action)
        self.motion.follow()
        self._notice_win()

    def watch(self, text: str) -> None:
        """Replay a solution, or stand at the mark of a saved game. Raises `PuzzleError` if it is illegal."""
        replay = Replay(self.play.game.level, text)
        if not replay.game.redo_stack:
            raise PuzzleError("there are no moves in it")
        replay.game.seek(replay.saved_position or 0)
        self._show(Playback(replay.game, is_playing=replay.saved_position is None))
        if replay.saved_position is not None:
            self.notice = Notice("This is a saved game. Take over to go on from here.")
        elif not replay.solves:
            self.notice = Notice("These moves are legal, but they do not solve the level.")
        elif replay.extra_moves:
            self.notice = Notice(f"Left out: {counted(replay.extra_moves, 'move')} after the win.")

    def _control_play(self, action: Action, is_repeat: bool) -> None:
        game = self.play.game
        match action:
            case Action.UNDO:
                self.play.undo(is_repeat=is_repeat)
            case Action.REDO:
                self.play.seek(game.moves + 1)
            case Action.REDO_ALL:
                self.play.seek(game.moves + len(game.redo_stack))
            case Action.RESTART:
                self.play.restart()
                self.motion.snap()
            case Action.WATCH:
                self.watch(self.win.score.solution if self.win else self.best[0].solution)
            case Action.SAVE_FILE:
                path = results.save_as_file(f"{self.pack_name}-level-{self.entry.number}", game.solution())
                self.notice = Notice(f"Saved as {printable(str(path))}")
            case _ if action in STEPS:
                self.play.step(STEPS[action])
                self.motion.facing = STEPS[action].value

    def _control_playback(self, playback: Playback, action: Action) -> None:
        game = playback.game
        match action:
            case Action.UNDO | Action.REDO:
                playback.seek(game.moves + (1 if action is Action.REDO else -1))
            case Action.REDO_ALL:
                playback.seek(game.moves + len(game.redo_stack))
            case Action.RESTART:
                playback.seek(0)
                self.motion.snap()
            case Action.PLAY_OR_PAUSE:
                playback.play_or_pause()
            case Action.FASTER | Action.SLOWER:
                playback.change_speed(1 if action is Action.FASTER else -1)
            case Action.TAKE_OVER:
                self.play = self._plays[game.level.id] = Play(game)
                self.win = None
                self._show(None)
            case Action.LEAVE_REPLAY:
                self._show(None)

    def _control_session(self, action: Action) -> None:
        match action:
            case Action.PREVIOUS_LEVEL | Action.NEXT_LEVEL if entry := self._neighbour(action):
                if skipped := abs(entry.number - self.entry.number) - 1:
                    self.notice = Notice(f"Skipped {counted(skipped, 'level')} that cannot be played.")
                self._open(entry)
            case Action.COPY if self.clipboard:
                solved = self.game.solved
                self.clipboard.set_clipboard_text(
                    self.game.solution() if solved else format_saved_game(self.game)
                )
                self.notice = Notice(
                    "Copied the solution string." if solved else "Copied these moves as a saved game."
                )
            case Action.PASTE if self.clipboard:
                with self._problems_as_notices("Cannot replay the clipboard"):
                    self.watch(self.clipboard.get_clipboard_text())

    def _open(self, entry: Entry) -> None:
        if entry.level is None:
            raise LevelError(f"level {entry.number} is not playable: {'; '.join(entry.problems)}")
        self.entry = entry
        self.play = self._plays.setdefault(entry.level.id, Play(Game(entry.level)))
        self.win, self.best = None, []
        self._show(None)
        with self._problems_as_notices("Your solutions cannot be read"):
            self.best = self.store.best(entry.level.id)

    def _show(self, playback: Playback | None) -> None:
        self.playback = playback
        self.motion = Motion(self.game)

    def _neighbour(self, action: Action) -> Entry | None:
        """The nearest playable level that way."""
        entries, index = self.pack.entries, self.entry.number - 1
        indexes = range(index + 1, len(entries)) if action is Action.NEXT_LEVEL else range(index - 1, -1, -1)
        return next((entries[index] for index in indexes if entries[index].level), None)

    def _notice_win(self) -> None:
        """Runs after every action, so a win is stored before the next key can undo it."""
        game = self.play.game
        if not game.solved:
            self.win = None
        elif not self.win:
            score = verify(game.level, game.solution())
            self.win = Win(score, results.verdict(score, self.best))
            with self._problems_as_notices("Not stored, so copy your solution"):
                self.store.add([score])
                self.best = self.store.best(game.level.id)

    @contextmanager
    def _problems_as_notices(self, heading: str = "That did not work") -> Iterator[None]:
        try:
            yield
        except (PuzzleError, StorageError) as error:
            self.notice = Notice(f"{heading}: {error}", is_problem=True)
