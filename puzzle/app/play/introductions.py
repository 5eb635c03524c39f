"""Showing each tip once, when it first becomes useful."""

from collections.abc import Callable

from puzzle.app.play.level.open_level import OpenLevel
from puzzle.app.preferences import INTRODUCED, Preferences

TIP_SECONDS, _SECONDS_TO_READ = 12.0, 4.0
_BRANCHES_BEFORE_BOOKMARK_TIP = 3
_LONG_LINE, _MANY_PUSHES = 60, 8


class Introductions:
    """What the player has been told so far. The tips' names are stored."""

    def __init__(self, preferences: Preferences, key_for: Callable[[str], str], *, is_silent: bool) -> None:
        self._preferences, self._key_for, self._is_silent = preferences, key_for, is_silent
        self._introduced = preferences.string_map(INTRODUCED)
        self.tip = ""
        self._seconds_left = 0.0

    def _has(self, name: str) -> bool:
        return self._is_silent or name in self._introduced

    def show_tips(self, open_level: OpenLevel, seconds: float, *, is_seen: bool) -> bool:
        """Lets time pass, and returns whether the tip has changed. It waits for its turn to be seen.

        A tip outlasts key presses, since it is shown only once and the player may be in full stride.
        """
        before, history, key_for = self.tip, open_level.history, self._key_for
        if not is_seen:
            if self._seconds_left < TIP_SECONDS - _SECONDS_TO_READ:
                self.drop_tip()
            return False
        self._seconds_left -= seconds
        if self._seconds_left > 0:
            return False
        names = [branch.name for branch in history.branches.by_id.values()]
        name, self.tip = "", ""
        if not self._has("Branch tip") and open_level.forks:
            name = "Branch tip"
            self.tip = (
                f"The line that you left is kept as a branch. To return, press {key_for('LATEST_LINE')} "
                "or click its arrow under the timeline."
            )
        elif not self._has("Bookmark tip") and len(names) >= _BRANCHES_BEFORE_BOOKMARK_TIP and not any(names):
            name = "Bookmark tip"
            self.tip = (
                f"Trying several ways from one place? {key_for('BOOKMARK')} bookmarks it on the timeline."
            )
        elif not self._has("Timeline tip") and len(history.packed_moves) >= _LONG_LINE:
            name = "Timeline tip"
            self.tip = (
                "Drag the timeline, or turn the wheel, to go to any move. "
                f"{key_for('UNDO_PUSH')} undoes back to your last push."
            )
        elif not self._has("Mouse tip") and open_level.game.pushes >= _MANY_PUSHES:
            name = "Mouse tip"
            self.tip = (
                "With the mouse, you can click a cell to walk there, or drag a box to where it should go."
            )
        if name:
            self._seconds_left = TIP_SECONDS
            self._introduced = self._introduced | {name: "yes"}
            self._preferences.set(INTRODUCED, self._introduced)
        return self.tip != before

    def drop_tip(self) -> None:
        self.tip, self._seconds_left = "", 0.0
