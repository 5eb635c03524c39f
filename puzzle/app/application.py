"""The application: the services, one active screen, and the way from an event to whatever answers it.

The editor is imported only when it is opened, so that the game's first frame comes soon.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from puzzle import folders
from puzzle.app.dialogs.dialog import MOVING_KEYS, PAD_AS_KEYS, Dialog
from puzzle.app.input.list_cursor import ListCursor
from puzzle.app.input.text_box import is_shortcut
from puzzle.app.play.actions import PlayActions, open_title
from puzzle.app.play.packs import navigation
from puzzle.app.play.packs.navigation import PackLevel
from puzzle.app.play.progress.autosave import Autosave
from puzzle.app.play.progress.unsaved_work import offer_unsaved_work
from puzzle.app.play.screen import PlayScreen
from puzzle.app.preferences import PLACE
from puzzle.app.screen import FULL_SCREEN, QUIT, Screen, Wheel
from puzzle.app.services import Services
from puzzle.engine.errors import PuzzleError
from puzzle.engine.solutions.score import Score
from puzzle.formats.pack import Pack
from puzzle.library.packs import PackSource

if TYPE_CHECKING:
    from puzzle.app.editor.screen import EditorScreen
    from puzzle.editor.document import PackDraft
    from puzzle.editor.pack_file import PackFile


class App:
    """All that the window shows. Call `start`, `play` or `edit` to give it its first screen."""

    screen: Screen

    def __init__(self) -> None:
        self.services = Services()
        self.autosave = Autosave(self.services.notices)
        self.has_quit = False
        self._editor: EditorScreen | None = None  # it stays open during a test-play
        self._place_before_editing: PackLevel | None = None

    def play(
        self, source: PackSource | None = None, pack: Pack | None = None, number: int | None = None
    ) -> PlayScreen:
        """Shows the game. With no pack it resumes, and with no number it picks the level."""
        if not (source and pack):
            self._resume()
        elif number is None:
            left_off = self.services.preferences.string_map(PLACE)
            self._show_game(navigation.start_of(source, pack, left_off, self.autosave.best_counts()))
        else:
            self._show_game(PackLevel(source, pack, pack.entries[number - 1]))
        if any(folders.recovery().glob("*")):
            from puzzle.editor.recovery import abandoned_work

            if any(abandoned_work()):
                self.services.notices.say(
                    "The editor has unsaved work from last time. Open it to recover that."
                )
        return cast(PlayScreen, self.screen)

    def start(self) -> None:
        """Shows the title, or at once a level that is in progress."""
        screen = self.play()
        if not self.dialog:  # a pack that is slow to open shows its progress
            open_title(screen)

    def _resume(self, find: Callable[[], PackLevel | None] = lambda: None) -> None:
        """Shows the level that is found, or else the one played last. The journey stands in meanwhile."""
        left_off, solved = self.services.preferences.string_map(PLACE), self.autosave.best_counts()
        place_in = partial(navigation.last_place, solved=solved)
        show = partial(self._show_game, is_resumed=True)
        self.services.wait_for("Opening your pack", lambda: find() or place_in(left_off), show)
        if self.services.waiting:
            show(place_in({}))
            self.services.preferences.set(PLACE, left_off)

    def _show_game(self, place: PackLevel, *, is_resumed: bool = False) -> None:
        self.screen = PlayScreen(
            self.services, self, PlayActions, self.autosave, place, is_resumed=is_resumed
        )

    def edit(self, document: PackDraft, file: PackFile | None, index: int = 0) -> EditorScreen:
        """Shows the editor, with the level at this index open."""
        from puzzle.app.editor.actions import EditorActions
        from puzzle.app.editor.screen import EditorScreen

        self.services.notices.clear()
        self.screen = self._editor = EditorScreen(self.services, self, EditorActions, document, file)
        self._editor.go_to(index)
        self._editor.files.offer_recovery()
        return self._editor

    def show_editor(self) -> None:
        """Returns to the editor from a test-play, or else opens the level being played in it."""
        from puzzle.editor.conversion import document_of
        from puzzle.editor.pack_file import PackFile

        if self._editor:
            self.services.dialogs.close_all()
            self._editor.focus(None)
            if self.screen is not self._editor:
                self.screen = self._editor
                self._editor.checks.forget()
        elif isinstance(self.screen, PlayScreen):
            source, pack, entry, _ = self._place_before_editing = self.screen.place
            file = PackFile(source.path, encoding=source.encoding) if source.is_users_file else None
            self.services.wait_for(
                "Opening the editor",
                file.read if file else partial(document_of, pack),
                lambda document: self.edit(document, file, entry.number - 1).sharing.offer_to_rejoin(),
            )

    def join_shared_pack(self, link: str) -> None:
        """Leaves the game for the editor, which asks under what name to join."""
        from puzzle.editor.document import PackDraft

        self.edit(PackDraft(), None).sharing.ask_to_join(link)

    def test_play(self, moves: str = "", start: int = 0) -> None:
        """Plays the editor's level, or watches these moves from `start`. A win is attached to the level."""
        from puzzle.editor import commands
        from puzzle.editor.conversion import entry_of

        if not (editor := self._editor):
            return
        key = editor.draft.key
        entry = replace(entry_of(editor.draft, editor.index + 1), number=1)
        pack = Pack("Test-play", editor.history.document.author, entries=[entry])
        place = PackLevel(PackSource("test-play", Path()), pack, entry)

        def attach(score: Score) -> None:
            editor.execute(commands.by_key(key, commands.attach(0, score)))

        self.screen = screen = PlayScreen(
            self.services, self, PlayActions, self.autosave, place, on_test_win=attach
        )
        if moves:
            screen.replays.watch(moves, start)

    def close_editor(self) -> None:
        """Goes to the game, at the level that was being edited if that is saved and playable."""
        editor, self._editor = self._editor, None
        if editor:
            editor.close()

        def find() -> PackLevel | None:
            if editor and (file := editor.document.file):
                with suppress(PuzzleError, IndexError):
                    source = PackSource.of_file(file.path, file.encoding)
                    pack = source.read()
                    if pack.entries[editor.index].level:
                        return PackLevel(source, pack, pack.entries[editor.index])
            return self._place_before_editing

        self._resume(find)

    def quit(self) -> None:
        """Sets `has_quit`, after asking about any work that would be lost."""

        def finish() -> None:
            self.has_quit = True

        after_editor = partial(offer_unsaved_work, self.services, self.autosave, finish)
        if self._editor:
            self.show_editor()
            self._editor.files.leave(after_editor)
        else:
            after_editor()

    def close(self) -> None:
        """Saves what it can and stops the worker process, asking nothing."""
        if self._editor:
            self._editor.close()
        self.autosave.save()
        self.services.close()

    @property
    def dialog(self) -> Dialog | None:
        return self.services.dialogs.top

    @property
    def needs_ticks(self) -> bool:
        """Whether something is due within a frame. Otherwise a tick a second is enough."""
        is_shared = bool(self._editor and self._editor.document.session)
        return is_shared or self.screen.is_moving or self.services.is_busy or self.autosave.is_about_to_save

    def tick(self, seconds: float) -> bool:
        """Lets time pass, and returns whether the screen may have changed."""
        notice = self.services.notices.shown
        has_news = self.screen.tick(seconds)
        has_news |= self.services.tick(seconds)
        self.autosave.tick(seconds)
        if self._editor:
            has_news |= self._editor.document.tick(seconds)
        return has_news or notice != self.services.notices.shown

    def key_down(self, source: Hashable, chord: str) -> None:
        """Gives a key to the top dialog, or else to the screen."""
        action, dialog = self.screen.action_for(chord), self.dialog
        if action is QUIT or (action is FULL_SCREEN and not self._is_taken_by_input(chord)):
            self.screen.perform(action)
        elif not dialog:
            self.screen.key_down(source, chord)
        else:
            self.services.key_repeat.release_all()
            self.services.notices.clear_problem()
            is_its_key = dialog.closes_by_its_key and action and action is dialog.opened_by
            if dialog.is_choosing_key:
                dialog.key(chord)
            elif dialog.has_text_box and chord == "Ctrl+V":
                self.services.paste_into(dialog.type)
            elif (
                dialog.lets_shortcuts_through and action and action.works_while_typing and is_shortcut(chord)
            ):
                self.screen.press(source, action)
            elif dialog.fills_window and action and is_shortcut(chord):
                if action is not PlayActions.HELP:  # such as pasting, which needs the board in sight
                    self.services.dialogs.close_all()
                self.screen.press(source, action)
            elif is_its_key and PAD_AS_KEYS.get(chord, chord) not in {*MOVING_KEYS, "Enter", "Tab"}:
                dialog.close()
            else:
                if chord in MOVING_KEYS:
                    self.services.key_repeat.hold(source, partial(dialog.key, chord))
                dialog.key(PAD_AS_KEYS.get(chord, chord))

    def _is_taken_by_input(self, chord: str) -> bool:
        """Whether the chord is wanted as text, or as the key that is being chosen."""
        if self.dialog and self.dialog.is_choosing_key:
            return True
        is_typing = self.dialog.has_text_box if self.dialog else bool(self.screen.typed_into)
        return is_typing and not is_shortcut(chord)

    @property
    def typed_into(self) -> Callable[[str], None] | None:
        """What takes typed text now."""
        return self.dialog.type if self.dialog else self.screen.typed_into

    def type(self, text: str) -> None:
        if type_text := self.typed_into:
            with self.services.notices.showing_errors("Cannot type that"):
                type_text(text)

    @property
    def wants_digits(self) -> bool:
        return bool(self.dialog) or self.screen.wants_digits

    def pan(self, dx: float, dy: float) -> None:
        if not self.dialog:
            self.screen.viewport.pan(dx, dy)

    def wheel(self, wheel: Wheel, visible_list: ListCursor | None) -> None:
        is_used = not self.dialog and self.screen.wheel(wheel)
        if visible_list and not is_used:
            visible_list.scroll(wheel.steps)

    def open_file(self, path: str, *others: str) -> None:
        """Opens what was dropped on the window."""
        if others:
            self.services.notices.warn("Drop one file at a time, or the folder that holds them.")
            return
        self.services.dialogs.close_all()
        if self._editor:
            self.show_editor()
        self.screen.open_file(path)
