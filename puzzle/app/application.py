"""The window's whole state: the game, and the editor over it when that is open."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from puzzle.app.dialogs.menu import Choice, Menu
from puzzle.app.editor.open_document import read_recovered
from puzzle.app.editor.screen import EditorScreen
from puzzle.app.play.autosave import NoAutosave
from puzzle.app.play.navigation import PackLevel
from puzzle.app.play.screen import PlayScreen
from puzzle.app.play.win import save_as_file
from puzzle.editor import commands
from puzzle.editor.conversion import document_of, entry_of
from puzzle.editor.document import PackDraft
from puzzle.editor.pack_file import PackFile
from puzzle.engine.errors import PuzzleError
from puzzle.engine.solutions.score import Score
from puzzle.engine.wording import sentence
from puzzle.formats.pack import Pack
from puzzle.library.packs import PackSource
from puzzle.library.recovery import abandoned_recovery_file


class App:
    def __init__(self, session: PlayScreen) -> None:
        self.session = session
        self._editor: EditorScreen | None = None
        self._place = session.place
        session.on_edit = self._toggle_editor
        if abandoned_recovery_file(read_recovered):
            session.notices.say("The editor has unsaved work from last time. Open it to recover that.")

    @property
    def editor(self) -> EditorScreen | None:
        """While it is on the screen, which it is not during a test-play."""
        return None if self.session.is_test_play else self._editor

    def edit(self, document: PackDraft, file: PackFile | None, index: int = 0) -> None:
        session, self._place = self.session, self.session.place
        session.open_level.stop_watching()
        session.notices.clear()
        self._editor = EditorScreen(session, document, file, self._test_play, self._close_editor)
        self._editor.go_to(index)
        self._editor.document.offer_recovery()

    def tick(self, seconds: float) -> bool:
        """Returns whether the screen may have changed."""
        if not self.editor:
            if self._editor:
                self._editor.document.tick(seconds)
            return self.session.tick(seconds)
        notice = self.session.notices.shown
        has_news = self.session.tick_services(seconds) | self.editor.tick(seconds)
        return has_news or notice != self.session.notices.shown

    def key_down(self, source: Hashable, chord: str) -> None:
        if self.editor and not self.session.dialog and chord != "F11":
            self.editor.key_down(source, chord)
        else:
            self.session.key_down(source, chord)

    @property
    def typed_into(self) -> Callable[[str], None] | None:
        if dialog := self.session.dialog:
            return dialog.type
        return self.editor.field.box.type if self.editor and self.editor.field else None

    def open_file(self, path: str) -> None:
        if not self._editor:
            self.session.open_file(path)
            return
        self._show_editor()
        with self.session.notices.showing_errors("Cannot open that"):
            self._editor.document.open(path)

    def quit(self, then: Callable[[], None]) -> None:
        """Does `then` once no unsaved work would be lost."""
        if self._editor:
            self._show_editor()
            self._editor.document.leave(partial(self._offer_unsaved_wins, then))
        else:
            self._offer_unsaved_wins(then)

    def _offer_unsaved_wins(self, then: Callable[[], None], news: str = "") -> None:
        session = self.session
        session.autosave.save()
        if not (text := session.autosave.unsaved_wins):
            then()
            return

        as_pack = session.autosave.unsaved_wins_as_pack

        def copy() -> str:
            if session.clipboard:
                session.clipboard.set_clipboard_text(text)
            return "Copied. Paste it somewhere safe before you quit."

        def ask_again_after(rescue: Callable[[], str]) -> None:
            try:
                news = rescue()
            except PuzzleError as error:
                news = sentence(str(error))
            self._offer_unsaved_wins(then, news)

        choices: list[Choice] = [
            ("Copy the solution", partial(ask_again_after, copy)),
            (
                "Save it as a file",
                partial(ask_again_after, lambda: f"Saved as {save_as_file('unsaved', as_pack)}"),
            ),
            ("Try to store it again", partial(ask_again_after, lambda: "It still cannot be stored.")),
            ("Quit anyway", then),
        ]
        explanation = news or "Your data cannot be written, so quitting now would lose it."
        session.dialogs.close_all()
        session.dialogs.open(Menu("A win is not stored", explanation, choices, session.notices))

    def close(self) -> None:
        if self._editor:
            self._editor.document.keep_recovery_file()
        self.session.close()

    def _toggle_editor(self) -> None:
        source, pack, entry = self.session.place
        if self._editor:
            self._show_editor()
        elif not source.is_users_file:
            self.edit(document_of(pack), None, entry.number - 1)
        else:
            file = PackFile(source.path, encoding=source.encoding)
            self.edit(file.read(), file, entry.number - 1)

    def _show_editor(self) -> None:
        self.session.dialogs.close_all()
        if self._editor:
            self._editor.focus(None)
            if self.session.is_test_play:
                self.session.open(self._place)
                self._editor.checks.forget()

    def _test_play(self, moves: str) -> None:
        if not (editor := self._editor):
            return
        index, document = editor.index, editor.history.document

        def attach(score: Score) -> None:
            editor.execute(commands.attach(index, score))

        entry = entry_of(editor.draft, index + 1)
        pack = Pack("Test-play", document.author, entries=[replace(entry, number=1)])
        self.session.open(
            PackLevel(PackSource("test-play", Path()), pack, pack.entries[0]),
            NoAutosave(self.session.notices, attach),
        )
        if moves:
            self.session.open_level.watch(moves)

    def _close_editor(self) -> None:
        """The game shows the level that was being edited, if that is saved and playable."""
        editor, self._editor, place = self._editor, None, self._place
        if editor and (file := editor.document.file):
            with suppress(PuzzleError, IndexError):
                source = PackSource.of_file(file.path, file.encoding)
                pack = source.read()
                place = (
                    PackLevel(source, pack, entry) if (entry := pack.entries[editor.index]).level else place
                )
        self.session.open(place)
