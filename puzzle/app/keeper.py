"""Keeping the player's work: wins at once, and games within half a second. What fails is tried again."""

from collections.abc import Callable

from puzzle.app.notices import Notices
from puzzle.engine.level import Level
from puzzle.engine.score import Score
from puzzle.history.history import History
from puzzle.library.saved_games import SavedGame
from puzzle.library.solution_store import Counts, SolutionStore, StoredSolution

_SAVE_SECONDS = 0.5
_RETRY_SECONDS = 10.0


class Keeper:
    def __init__(self, notices: Notices) -> None:
        self.solutions = SolutionStore()
        self._notices = notices
        self._games: dict[str, SavedGame] = {}
        self._wins: list[tuple[Score, bool]] = []
        self._wait = _SAVE_SECONDS

    def open(self, level: Level) -> History:
        """A game that could not be saved stays in memory, so leaving its level loses nothing."""
        self.save()
        self._games = {level_id: game for level_id, game in self._games.items() if not game.is_saved}
        if level.id not in self._games:
            self._games[level.id] = SavedGame(level)
            with self._notices.catching("Starting this level afresh"):
                self._games[level.id].load()
        return self._games[level.id].history

    def best(self, level: Level) -> list[StoredSolution]:
        """Assisted solutions never hide the player's own."""
        with self._notices.catching("Your solutions cannot be read"):
            return self.solutions.best(level.id, clean_only=True) or self.solutions.best(level.id)
        return []

    def best_counts(self) -> dict[str, Counts]:
        with self._notices.catching("Your solutions cannot be read"):
            return self.solutions.best_counts()
        return {}

    def is_own_work(self, level: Level, solution: str) -> bool:
        with self._notices.catching("Your solutions cannot be read"):
            return self.solutions.is_own_work(level.id, solution)
        return False

    def add_win(self, score: Score, is_assisted: bool) -> None:
        self._wins.append((score, is_assisted))
        # The first failure may only be a damaged file being set aside.
        if not self.save():
            self.save()

    @property
    def is_about_to_save(self) -> bool:
        return self._has_unsaved_work and self._wait <= _SAVE_SECONDS

    def tick(self, seconds: float) -> None:
        if self._has_unsaved_work:
            self._wait -= seconds
            if self._wait <= 0:
                self.save()

    def save(self) -> bool:
        self._wait = _RETRY_SECONDS
        with self._notices.catching("Not saved"):
            while self._wins:
                self.solutions.add([self._wins[0][0]], is_assisted=self._wins[0][1])
                del self._wins[0]
            for game in self._games.values():
                if not game.is_saved:
                    game.save()
            self._wait = _SAVE_SECONDS
            self._notices.withdraw("Not saved: cannot")
        return not self._has_unsaved_work

    @property
    def _has_unsaved_work(self) -> bool:
        return bool(self._wins) or not all(game.is_saved for game in self._games.values())


class Unkept(Keeper):
    """For a test-play, which starts afresh and leaves nothing in the player's file."""

    def __init__(self, notices: Notices, on_win: Callable[[Score], None]) -> None:
        super().__init__(notices)
        self._on_win = on_win

    def open(self, level: Level) -> History:
        return History(level)

    def best(self, level: Level) -> list[StoredSolution]:
        return []

    def add_win(self, score: Score, is_assisted: bool) -> None:
        self._on_win(score)
