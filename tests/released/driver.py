"""The game's inner names, for the tests of released files. Of this folder, only this file follows renames."""

from puzzle.app.application import App
from puzzle.app.play.actions import Action
from puzzle.app.play.screen import PlayScreen
from puzzle.editor.document import PackDraft
from puzzle.history import packed_moves
from tests.app import harness


class Player:
    """The game, resumed from the data folder."""

    def __init__(self):
        self._session = harness.with_clipboard(PlayScreen())

    def tap(self, *keys):
        harness.tap(self._session, *keys)

    @property
    def notice(self):
        return self._session.notices.shown

    @property
    def level_title(self):
        return self._session.place.entry.title

    @property
    def line(self):
        return harness.line(self._session)

    @property
    def is_assisted(self):
        return self._session.open_level.history.is_assisted

    @property
    def branches(self):
        branches, start = self._session.open_level.history.branches, self._session.open_level.level.player
        return [
            (branch.name, list(packed_moves.decode(start, branches.line(branch.id))), branch.position)
            for branch in branches.by_id.values()
        ]

    def setting(self, stored_name):
        return self._session.preferences.choice(stored_name)

    def choose(self, stored_name, choice):
        self._session.preferences.set(stored_name, choice)

    def first_key_of_each_action(self):
        """By the name under which the action is stored."""
        return {action.name: self._session.preferences.keymap.keys_for(action)[0] for action in Action}

    def recover_draft_to(self, path):
        app = App(self._session)
        app.edit(PackDraft(), None)
        self._session.dialog.choose(0)
        app.editor.document.save_as()
        self.tap("Ctrl+A")
        self._session.dialog.type(str(path))
        self.tap("Enter")
