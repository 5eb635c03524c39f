"""Keeping the player's work: wins at once, and games within half a second. What fails is tried again."""

from collections import defaultdict
from collections.abc import Callable, Collection
from functools import partial

from puzzle.app.notices import RETRY_SECONDS, Notices
from puzzle.engine.level import Level
from puzzle.engine.solutions.score import Score
from puzzle.formats.pack import Pack, Recording
from puzzle.formats.text.writer import write_text_pack
from puzzle.history.history import History
from puzzle.library.own_work import game_recordings, solution_title
from puzzle.player.saved_games import SavedGame, delete_games, game_key, started_levels
from puzzle.player.solution_store import BestCounts, SolutionStore, StoredSolution

_SAVE_SECONDS = 0.5
_UNREADABLE = "Your solutions cannot be read"


class Autosave:
    """Progress that is kept in the player's file."""

    def __init__(self, notices: Notices) -> None:
        self.solutions = SolutionStore()
        self._notices = notices
        self._games: dict[str, SavedGame] = {}
        self._wins: list[tuple[Score, bool]] = []
        self._wait = _SAVE_SECONDS

    def open(self, level: Level) -> History:
        """Returns the level's saved game. One that could not be saved stays in memory for its return."""
        self.save()
        self._games = {key: game for key, game in self._games.items() if not game.is_saved}
        return self._load(level, is_backward=False)

    def open_backward(self, level: Level) -> History:
        """Returns the backward game of the level that was opened last."""
        return self._load(level, is_backward=True)

    def _load(self, level: Level, *, is_backward: bool) -> History:
        if (key := game_key(level.id, is_backward)) not in self._games:
            self._games[key] = SavedGame(level, is_backward=is_backward)
            what = "backward play" if is_backward else "this level"
            self._notices.attempt(f"Starting {what} afresh", self._games[key].load)
        return self._games[key].history

    def best(self, level: Level) -> list[StoredSolution]:
        """Returns the best solutions. Assisted ones never hide the player's own."""
        best = partial(self.solutions.best, level.id)
        return self._notices.attempt(_UNREADABLE, lambda: best(clean_only=True) or best()) or []

    def all_solutions(self, level: Level) -> list[StoredSolution]:
        return self._notices.attempt(_UNREADABLE, partial(self.solutions.all, level.id)) or []

    def best_counts(self) -> dict[str, BestCounts]:
        return self._notices.attempt(_UNREADABLE, self.solutions.best_counts) or {}

    def started_levels(self) -> set[str]:
        self.save()
        return self._notices.attempt(_UNREADABLE, started_levels) or set()

    def clear(self, level_ids: Collection[str], *, solutions_too: bool) -> None:
        """Deletes these levels' games. Any of them that is open must be opened again."""
        self.save()
        delete_games(level_ids)
        if solutions_too:
            self.solutions.delete_all(level_ids)
        self._games = {
            key: game for key, game in self._games.items() if game.history.game.level.id not in level_ids
        }

    def is_own_work(self, level: Level, solution: str) -> bool:
        return bool(
            self._notices.attempt(_UNREADABLE, partial(self.solutions.is_own_work, level.id, solution))
        )

    def add_win(self, score: Score, is_assisted: bool) -> None:
        self._wins.append((score, is_assisted))
        self.save()

    @property
    def unsaved_wins(self) -> str:
        """The string of the win that could not be stored. Several come with all that is unsaved."""
        wins = list(dict.fromkeys(self._wins))
        return self.unsaved_work if wins[1:] else "".join(score.solution for score, _ in wins)

    @property
    def unsaved_work(self) -> str:
        """The wins and games that could not be stored, as a pack that can be imported."""
        recordings: defaultdict[Level, list[Recording]] = defaultdict(list)
        for score, is_assisted in dict.fromkeys(self._wins):
            title = solution_title(score.moves, score.pushes, is_assisted)
            recordings[score.level].append(Recording(score.solution, title))
        for game in self._games.values():
            if not game.is_saved and (lines := game_recordings(game.history)):
                recordings[game.history.game.level] += lines
        pack = Pack()
        for level, each in recordings.items():
            pack.add_board(list(level.rows)).recordings = each
        return write_text_pack(pack).decode() if recordings else ""

    @property
    def is_about_to_save(self) -> bool:
        return self._has_unsaved_work and self._wait <= _SAVE_SECONDS

    def tick(self, seconds: float) -> None:
        if self._has_unsaved_work:
            self._wait -= seconds
            if self._wait <= 0:
                self.save()

    def save(self) -> None:
        self._notices.attempt("Not saved", self._write)
        self._wait = RETRY_SECONDS if self._has_unsaved_work else _SAVE_SECONDS

    def _write(self) -> None:
        while self._wins:
            self.solutions.add([self._wins[0][0]], is_assisted=self._wins[0][1])
            del self._wins[0]
        for game in self._games.values():
            if not game.is_saved:
                game.save()

    @property
    def _has_unsaved_work(self) -> bool:
        return bool(self._wins) or not all(game.is_saved for game in self._games.values())


class NoAutosave:
    """Progress for a test-play, which starts afresh and never touches the player's file."""

    def __init__(self, on_win: Callable[[Score], None]) -> None:
        self._on_win = on_win

    def is_own_work(self, level: Level, solution: str) -> bool:
        return False

    def open(self, level: Level) -> History:
        return History(level)

    def open_backward(self, level: Level) -> History:
        return History(level, is_backward=True)

    def best(self, level: Level) -> list[StoredSolution]:
        return []

    all_solutions = best

    def add_win(self, score: Score, is_assisted: bool) -> None:
        self._on_win(score)


Progress = Autosave | NoAutosave
"""Where an open level's game comes from, and where its wins go."""
