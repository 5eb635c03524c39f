"""The game's inner names, for the tests of released files. Of this folder, only this file follows renames."""

from puzzle.app.play.actions import PlayActions
from puzzle.app.preferences import SETTINGS
from puzzle.editor.document import PackDraft
from puzzle.history import packed_moves
from tests.app import harness


class Player:
    """The game, resumed from the data folder."""

    def __init__(self):
        self._app = harness.resumed()
        self._preferences = self._app.services.preferences

    def tap(self, *keys):
        harness.tap(self._app, *keys)

    @property
    def notice(self):
        """Any problem that is shown."""
        shown = self._app.services.notices.shown
        return shown if shown and shown.is_problem else None

    @property
    def level_title(self):
        return self._app.screen.place.entry.title

    @property
    def line(self):
        return harness.line(self._app)

    @property
    def is_assisted(self):
        return self._app.screen.open_level.history.is_assisted

    @property
    def branches(self):
        branches, start = self._app.screen.open_level.history.branches, self._app.screen.place.level.player
        return [
            (branch.name, list(packed_moves.decode(start, branches.line(branch.id))), branch.position)
            for branch in branches.by_id.values()
        ]

    def setting(self, stored_name):
        return self._preferences.choice(next(each for each in SETTINGS if each.key == stored_name))

    def choose(self, stored_name, choice):
        self._preferences.set(stored_name, choice)

    def first_key_of_each_action(self):
        """By the name under which the action is stored."""
        return {action.name: self._app.screen.keymap.keys_for(action)[0] for action in PlayActions.all}

    def recover_draft_to(self, path):
        self._app.edit(PackDraft(), None)
        harness.answer(self._app, "Recover")
        self.tap("Ctrl+Shift+S", "Ctrl+A")
        self._app.dialog.type(str(path))
        self.tap("Enter")
