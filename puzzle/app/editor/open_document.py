"""The document's file and its recovery file, and the questions that guard unsaved work."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from puzzle.app.dialogs.file_chooser import FileChooser
from puzzle.app.dialogs.menu import Choice, Menu
from puzzle.app.dialogs.recent_files import recent_files, remember_file
from puzzle.app.services import Services
from puzzle.editor.document import PackDraft
from puzzle.editor.pack_file import PackFile
from puzzle.editor.undo import Command, EditHistory
from puzzle.engine.errors import PuzzleError
from puzzle.engine.wording import counted
from puzzle.formats.reading import bare_name
from puzzle.library.packs import safe_name
from puzzle.library.recovery import RecoveryFile, abandoned_recovery_file

_SECONDS_BETWEEN_LOOKS = 1.0
Then = Callable[[], object]


class OpenDocument:
    """The pack being edited: its history, its file, and its recovery file."""

    def __init__(
        self,
        services: Services,
        document: PackDraft,
        file: PackFile | None,
        typed: Callable[[], Command | None],
        on_open: Callable[[], None],
    ) -> None:
        """`typed` gives the edit that a text field will make when left. `on_open` hears of another pack."""
        self._services, self._notices, self._typed = services, services.notices, typed
        self._recovery_file, self._waited = RecoveryFile(), 0.0
        self._recoverable: PackDraft | None = None
        self._knows_of_change = False
        self._on_open = on_open
        self.history, self.file = EditHistory(document), file
        remember_file(services.preferences, file.path if file else None)

    @property
    def is_saved(self) -> bool:
        return self.history.is_saved and not self._typed()

    def tick(self, seconds: float) -> None:
        self._waited += seconds
        if self._waited < _SECONDS_BETWEEN_LOOKS:
            return
        self._waited = 0
        self.keep_recovery_file()
        has_changed = bool(self.file and self.file.has_changed)
        if has_changed and not self._knows_of_change:
            self._notices.say("The file has changed on disk. Saving will ask what to do.", is_problem=True)
        self._knows_of_change = has_changed

    def keep_recovery_file(self) -> None:
        document = None if self.is_saved else self.history.document
        if document and (typed := self._typed()):
            document = typed.change(document)
        if document == self._recoverable:
            return
        if document:
            self._notices.attempt("No recovery copy is kept", partial(self._write_recovery_file, document))
        else:
            self._recovery_file.discard()
            self._recoverable = None

    def _write_recovery_file(self, document: PackDraft) -> None:
        file = self.file and [str(self.file.path), self.file.digest]
        self._recovery_file.write({"file": file, "document": msgspec.to_builtins(document)})
        self._recoverable = document

    def offer_recovery(self) -> None:
        if not (found := abandoned_recovery_file(read_recovered)):
            return
        recovery_file, (document, file) = found
        name, levels = file.path.name if file else "a new pack", counted(len(document.levels), "level")
        choices: list[Choice] = [
            ("Recover it", partial(self._recover, recovery_file)),
            ("Discard it", recovery_file.discard),
        ]
        self._ask("Unsaved work", f"The editor stopped with unsaved changes to {name} ({levels}).", choices)

    def leave(self, then: Then) -> None:
        """Does `then` once nothing would be lost by it."""

        def discard() -> None:
            self._recovery_file.discard()
            self._recoverable = self.history.document
            then()

        if self.history.is_saved:
            discard()
        else:
            choices: list[Choice] = [("Save", partial(self.save, discard)), ("Discard the changes", discard)]
            self._ask("Save your changes?", "This pack has changes that are not saved.", choices)

    def open(self, path: str) -> None:
        file = PackFile(_path(path))
        if not self.history.is_saved:
            file.read()  # a bad file is refused before the question, but the answer may rewrite a good one
        self.leave(lambda: self._start(file.read(), file))

    def ask_to_open(self) -> None:
        note = "You can also drop a file on the window."
        recent = recent_files(self._services.preferences)
        chooser = FileChooser("Open a pack", note, self._folder, recent, lambda path: self.open(str(path)))
        self._services.dialogs.open(chooser)

    def save(self, then: Then | None = None) -> None:
        if not (file := self.file):
            self.save_as(then)
        elif file.has_changed:
            choices: list[Choice] = [
                ("Save under another name", partial(self.save_as, then)),
                ("Replace the file with mine", partial(self._write, file, then)),
                ("Load the file (undo brings mine back)", partial(self._reload, file)),
            ]
            self._ask("The file has changed", f"Something else has written {file.path.name}.", choices)
        else:
            self._write(file, then)

    def save_as(self, then: Then | None = None, name: str = "") -> None:
        def accept(path: Path) -> None:
            file = PackFile(path if path.suffix else Path(f"{path}.sok"))
            if file.has_changed:
                choice = "Replace it", partial(self._write, file, then)
                self._ask("Replace the file?", f"{file.path.name} exists already.", [choice])
            else:
                self._write(file, then)

        name = name or (self.file.path.name if self.file else f"{safe_name(self.history.document.title)}.sok")
        note = "The ending gives the format. .sok, .xsb and .txt keep solutions and notes, and .slc does not."
        recent = recent_files(self._services.preferences)
        self._services.dialogs.open(FileChooser("Save as", note, self._folder, recent, accept, name=name))

    @property
    def _folder(self) -> Path:
        return self.file.path.parent if self.file else Path.cwd()

    def _start(self, document: PackDraft, file: PackFile | None) -> None:
        self.history, self.file = EditHistory(document), file
        self._recoverable, self._knows_of_change = None, False
        remember_file(self._services.preferences, file.path if file else None)
        self._on_open()

    def _write(self, file: PackFile, then: Then | None) -> None:
        remarks, backup = file.write(self.history.document)
        kept = f"The old file is kept as {backup.name}. " if backup else ""
        if remarks and ".slc" in map(str.lower, file.path.suffixes):
            self._notices.say(
                f"Wrote {file.path.name}. {kept}{remarks[0]} Save as .sok to keep them.", is_problem=True
            )
            self.history.saved_position = None
        else:
            self._notices.say(f"Saved {file.path}. {kept}{' '.join(remarks[:1])}", is_problem=bool(remarks))
            self.history.saved_position = self.history.position
        self.file = file
        remember_file(self._services.preferences, file.path)
        self.keep_recovery_file()
        if then and self.history.is_saved:
            then()
        elif then:
            self.save_as(then, f"{bare_name(file.path)}.sok")

    def _reload(self, file: PackFile) -> None:
        document = file.read()
        self.history.execute(Command("Load the file", lambda _: document))
        self.history.saved_position = self.history.position

    def _recover(self, recovery_file: RecoveryFile) -> None:
        contents: Any = recovery_file.read()
        if not contents:
            raise PuzzleError("another editor has taken the recovery file")
        self._start(*read_recovered(contents))
        self.history.saved_position, self._recovery_file = None, recovery_file

    def _ask(self, title: str, text: str, choices: list[Choice]) -> None:
        self._services.dialogs.open(Menu(title, text, choices, self._notices))


def read_recovered(contents: Any) -> tuple[PackDraft, PackFile | None]:
    document = msgspec.convert(contents["document"], PackDraft)
    if not (isinstance(document, PackDraft) and document.levels):
        raise ValueError("the recovery file holds no level")
    return document, contents["file"] and PackFile(Path(contents["file"][0]), contents["file"][1])


def _path(typed: str) -> Path:
    try:
        return Path(typed.strip("\"'")).expanduser()
    except RuntimeError:
        raise PuzzleError("there is no such user's folder") from None
