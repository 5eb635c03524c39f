"""The solutions to the open level: the player's own, and then the pack's."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from puzzle.app.dialogs.dialog import Dialog
from puzzle.app.input.list_cursor import ListCursor
from puzzle.app.play import clipboard
from puzzle.app.play.comparison import Comparison
from puzzle.app.play.screen import PlayScreen
from puzzle.app.play.solution_row import SolutionRow
from puzzle.engine.errors import PuzzleError
from puzzle.engine.game import Game
from puzzle.engine.level import Level
from puzzle.engine.progress import tracked
from puzzle.engine.solutions.replay import verify
from puzzle.engine.solutions.score import Score
from puzzle.formats.pack import Entry
from puzzle.history.packed_moves import score_of
from puzzle.player.solution_store import StoredSolution

_FIRST_ROWS = 10


class SolutionList(Dialog):
    """Solutions to watch, compare, copy, shorten or delete. Only watching leaves the list."""

    closes_by_its_key = True

    def __init__(self, play: PlayScreen) -> None:
        self.play, self._store, self._level = play, play.autosave.solutions, play.place.level
        self._from_pack = _pack_rows(self._level, play.place.entry)
        self.cursor, self._notes = ListCursor(0), (0, ListCursor(0))
        self.marked: SolutionRow | None = None
        """The first of two that are to be compared."""
        self._list()

    @property
    def notes_cursor(self) -> ListCursor:
        """How far the chosen solution's notes are scrolled."""
        if self._notes[0] != self.cursor.index:
            self._notes = self.cursor.index, ListCursor(0)
        return self._notes[1]

    def key(self, chord: str) -> None:
        on_row: dict[str, Callable[[int], None]] = {
            "Enter": self.watch,
            "C": self.compare,
            "Ctrl+C": self.copy,
            "Ctrl+Shift+C": partial(self.copy, how=clipboard.open_copy_menu),
            "I": self.shorten,
            "Delete": self.ask_to_delete,
            "Backspace": self.ask_to_delete,
        }
        if chord == "Ctrl+Delete":
            self.ask_to_clear()
        elif chord in on_row and self.rows:
            on_row[chord](self.cursor.index)
        elif chord == "Esc" and self.play.solver_help.is_asking:
            self.play.solver_help.cancel()
        elif chord == "Esc" and self.marked:
            self.marked = None
        elif chord in ("Shift+Up", "Shift+Down"):
            self.notes_cursor.scroll(1 if chord == "Shift+Down" else -1)
        else:
            self.cursor.key(chord)
            super().key(chord)

    def click(self, index: int) -> None:
        if self.marked:
            self.compare(index)
        else:
            self.cursor.go_to(index)

    def watch(self, index: int) -> None:
        self._watch(self.rows[index])

    def _watch(self, row: SolutionRow, start: int = 0) -> None:
        self.play.services.dialogs.close_all()
        self.play.notices.clear()
        with self.play.notices.showing_errors():
            self.play.replays.watch(row.stored.solution)
            if start:
                self.play.open_level.seek(start, slide=False)

    def compare(self, index: int) -> None:
        """Marks a solution, or compares it with the marked one. Of only two, the other needs no marking."""
        play, row = self.play, self.rows[index]
        self.cursor.go_to(index)
        play.notices.clear()
        pair = self.rows if len(self.rows) == 2 else [self.marked or row, row]
        if len(self.rows) < 2:
            play.notices.warn("There is no other solution to compare it with.")
        elif pair[0] is pair[1]:
            self.marked = None if self.marked else row
        else:
            self.marked = None
            work = partial(Comparison, pair, play.open_level.camera.turn, play.place.look, self._watch)
            with play.notices.showing_errors():
                play.services.wait_for("Comparing", work, play.services.dialogs.open)

    def copy(self, index: int, how: Callable[[PlayScreen, Game], None] = clipboard.copy) -> None:
        self.cursor.go_to(index)
        with self.play.notices.showing_errors():
            how(
                self.play,
                Game.after(self._level, verify(self._level, self.rows[index].stored.solution).records),
            )

    def shorten(self, index: int) -> None:
        """Asks the solver for fewer moves. The result is stored, so the pack's are left alone."""
        self.cursor.go_to(index)
        self.play.notices.clear()
        if not (row := self.rows[index]).is_own:
            self.play.notices.warn("That solution is the pack's. Only your own can be shortened.")
        else:
            with self.play.notices.showing_errors():
                score = verify(self._level, row.stored.solution)
                self.play.solver_help.ask_to_shorten(score, partial(self._keep_shorter, score))

    def _keep_shorter(self, before: Score, answer: tuple[bytes | None, bool]) -> None:
        line, is_optimal = answer
        news = "" if line or is_optimal else "The solver found no way with fewer moves."
        if line:
            after = score_of(self._level, line)
            self.play.autosave.add_win(after, is_assisted=True)
            self.play.read_solutions_again()
            self._list()
            news = f"Shortened from {before.counts} to {after.counts}, and kept as assisted."
        self.play.notices.say(f"{news} No solution has fewer moves.".strip() if is_optimal else news)

    def ask_to_delete(self, index: int) -> None:
        row = self.rows[index]

        def delete() -> None:
            self.play.delete_solutions([(self._level.id, row.stored.solution)])
            self._list()

        self.cursor.go_to(index)
        if not row.is_own:
            self.play.notices.warn("That solution is the pack's. Only your own can be deleted.")
        else:
            text = f"It has {row.stored.counts}. This cannot be undone."
            self.play.services.confirm("Delete this solution?", text, ("Delete it", delete))

    def ask_to_clear(self) -> None:
        self.play.library.ask_to_clear("this level", [self._level.id], self._list)

    def _list(self) -> None:
        own = {
            stored.solution: SolutionRow(self._level, stored, captions, is_own=True, found_at=found_at)
            for stored, found_at, captions in self._store.described(self._level.id)
        }
        self.rows = [*own.values(), *(row for text, row in self._from_pack.items() if text not in own)]
        self.marked = None
        self.cursor.resize(len(self.rows))


def _pack_rows(level: Level, entry: Entry) -> dict[str, SolutionRow]:
    """Returns the pack's solutions by their strings. One that it has twice is one row."""
    rows: dict[str, SolutionRow] = {}
    for recording in tracked(entry.recordings, "solutions checked"):
        with suppress(PuzzleError):
            score = verify(level, recording.text)
            stored = StoredSolution(score.moves, score.pushes, score.solution, is_assisted=False)
            row = rows.setdefault(score.solution, SolutionRow(level, stored, [], is_own=False))
            row.captions.append((recording.title, recording.notes))
    return rows


def open_solutions(play: PlayScreen) -> None:
    def read() -> SolutionList:
        solutions = SolutionList(play)
        for row in tracked(solutions.rows[:_FIRST_ROWS], "solutions counted"):
            _ = row.metrics  # here, since very long ones would hold up the first frame
        return solutions

    def show(solutions: SolutionList) -> None:
        solutions.opened_by = play.action_for(play.key_for("LIST_SOLUTIONS"))  # however long it took
        play.services.dialogs.open(solutions)

    play.open_level.stop_watching()
    play.read_solutions_again()
    play.services.wait_for("Listing the solutions", read, show)
