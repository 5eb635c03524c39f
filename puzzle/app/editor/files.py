"""Opening and saving, and the questions that guard unsaved work."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from puzzle.app.dialogs.file_chooser import FileChooser
from puzzle.app.dialogs.menu import Choice
from puzzle.app.dialogs.recent_files import recent_files
from puzzle.app.editor.open_document import OpenDocument
from puzzle.app.services import Services
from puzzle.editor.conversion import pack_of
from puzzle.editor.document import PackDraft
from puzzle.editor.pack_file import PackFile
from puzzle.editor.recovery import Recovered, RecoveryFile, abandoned_work
from puzzle.editor.undo import EditHistory
from puzzle.engine.wording import counted
from puzzle.formats.files import replace_file
from puzzle.formats.reading import bare_name
from puzzle.formats.saving.original import Update
from puzzle.formats.writing import names_page
from puzzle.library.packs import safe_name

Then = Callable[[], object]


@dataclass
class Files:
    """What an author can do with a document's file."""

    services: Services
    document: OpenDocument
    after_opening: Then

    def offer_recovery(self) -> None:
        """Offers each abandoned piece of work in turn, that of the open file first."""
        path = self.document.file and self.document.file.path
        self._offer(sorted(abandoned_work(), key=lambda each: (each[1].file and each[1].file.path) != path))

    def _offer(self, found: list[tuple[RecoveryFile, Recovered]]) -> None:
        def discard() -> None:
            recovery_file.discard()
            self._offer(others)

        if not found:
            return
        (recovery_file, (history, file, membership)), *others = found
        name = file.path.name if file else "a shared pack" if membership else "a new pack"
        levels = counted(len(history.document.levels), "level")
        recover = "Recover it, and join again" if membership else "Recover it"
        choices: list[Choice] = [
            (recover, partial(self.document.recover, recovery_file)),
            ("Discard it", discard),
        ]
        if others:
            choices.insert(1, ("Keep it for later, and show the next", partial(self._offer, others)))
        self.services.ask(
            "Unsaved work", f"The editor stopped with unsaved changes to {name} ({levels}).", choices
        )

    def leave(self, then: Then) -> None:
        """Does `then` once nothing would be lost by it."""
        document = self.document

        def give_up() -> None:
            document.give_up()
            then()

        save: Choice = "Save", partial(self.save, give_up)
        if document.is_kept:
            give_up()
        elif not document.session:
            text = "This pack has changes that are not saved."
            self.services.ask("Save your changes?", text, [save, ("Discard the changes", give_up)])
        elif document.history.ledger.waiting_count:
            self._ask_about_unsent_edits(then, give_up)
        else:
            text = "The shared pack has edits that your file lacks. They stay on the server, and in a copy."
            self.services.ask("Save to your file?", text, [save, ("Leave the file as it is", give_up)])

    def _ask_about_unsent_edits(self, then: Then, give_up: Then) -> None:
        def keep() -> None:
            self.document.give_up(keeps_recovery_file=True)
            then()

        def go_on() -> None:
            if not menu.is_closed:
                menu.close()
                self.leave(then)

        edits = counted(self.document.history.ledger.waiting_count, "edit")
        choices: list[Choice] = [
            ("Keep my work, to send when I join again", keep),
            ("Discard what is not sent", give_up),
        ]
        menu = self.services.ask("Not sent yet", f"The server is still missing {edits} of yours.", choices)
        self.document.when_sent = go_on

    def open(self, path: Path) -> None:
        def start(document: PackDraft) -> None:
            self.document.start(EditHistory(document), file)
            self.after_opening()

        def go_on(document: PackDraft) -> None:
            if file.has_changed:  # the answer to the question has rewritten it
                self.services.wait_for("Opening", file.read, start)
            else:
                start(document)

        file = PackFile(path)
        self.services.wait_for("Opening", file.read, lambda document: self.leave(partial(go_on, document)))

    def ask_to_open(self) -> None:
        self._choose("Open a pack", "You can also drop a file on the window.", self.open)

    def save(self, then: Then | None = None) -> None:
        if not (file := self.document.file):
            self.save_as(then)
        elif not file.has_changed:
            self._write(file, then)
        else:
            self.document.take_changes_on_disk()
            self._ask_after_change_on_disk(self.document.file or file, then)

    def _ask_after_change_on_disk(self, file: PackFile, then: Then | None) -> None:
        notice = self.services.notices.shown
        if file.has_changed:
            choices: list[Choice] = [
                ("Save under another name", partial(self.save_as, then)),
                ("Replace the file with mine", partial(self._write, file, then)),
            ]
            self.services.ask("The file has changed", notice.text if notice else "", choices)
        elif notice and notice.is_problem:
            self.services.ask("The file has changed", notice.text, [("Save", partial(self.save, then))])
        else:
            self._write(file, then)

    def save_as(self, then: Then | None = None, name: str = "") -> None:
        own = self.document.file

        def accept(path: Path) -> None:
            path = path if path.suffix else Path(f"{path}.sok")
            if names_page(path):
                self._export(path)
                return
            file = own.saved_as(path) if own else PackFile(path)
            if file.has_changed:
                choice = "Replace it", partial(self._write, file, then)
                self.services.ask("Replace the file?", f"{file.path.name} exists already.", [choice])
            else:
                self._write(file, then)

        name = name or (own.path.name if own else f"{safe_name(self.document.history.document.title)}.sok")
        note = ".sok, .xsb and .txt keep solutions and notes, and .slc does not. .html makes a web page."
        self._choose("Save as", note, accept, name)

    def export_page(self) -> None:
        note = "One file that plays in any browser, with no network. It has par, and no solution."
        own = self.document.file
        stem = bare_name(own.path) if own else safe_name(self.document.history.document.title)
        self._choose("Export as a web page", note, self._export, f"{stem}.html")

    def _export(self, path: Path) -> None:
        from puzzle.site.one_file import page_bytes  # it loads the templates

        path, draft = path if names_page(path) else Path(f"{path}.html"), self.document.history.document

        def write(page: tuple[bytes, list[str]]) -> None:
            data, left_out = page
            kept = replace_file(path, data, overwrite=True)
            unplayable = (
                [f"Left out {counted(len(left_out), 'level')} that cannot be played."] if left_out else []
            )
            self.services.notices.say(
                " ".join([f"Wrote {path}.", *unplayable, *kept]), is_problem=bool(left_out)
            )

        export = partial(self.services.wait_for, "Exporting", lambda: page_bytes(pack_of(draft)), write)
        if path.exists():
            self.services.ask("Replace the file?", f"{path.name} exists already.", [("Replace it", export)])
        else:
            export()

    def _write(self, file: PackFile, then: Then | None) -> None:
        draft = self.document.history.document
        self.services.wait_for(
            "Saving", partial(file.update_for, draft), partial(self._finish, file, draft, then)
        )

    def _finish(self, file: PackFile, draft: PackDraft, then: Then | None, update: Update) -> None:
        history, notices = self.document.history, self.services.notices
        remarks, backup = self.document.write(file, draft, update)
        is_whole = not (remarks and ".slc" in map(str.lower, file.path.suffixes))
        kept = f"The old file is kept as {backup}. " if backup else ""
        if not is_whole:
            notices.warn(f"Wrote {file.path.name}. {kept}{remarks[0]} Save as .sok to keep them.")
        else:
            notices.say(f"Saved {file.path}. {kept}{' '.join(remarks[:1])}", is_problem=bool(remarks))
        # Others may have edited meanwhile.
        history.set_saved(is_whole and history.document is draft)
        self.document.keep_recovery_file()
        if then and is_whole:
            then()
        elif then:
            self.save_as(then, f"{bare_name(file.path)}.sok")

    def _choose(self, title: str, note: str, accept: Callable[[Path], None], name: str = "") -> None:
        folder = self.document.file.path.parent if self.document.file else Path.cwd()
        recent = recent_files(self.services.preferences)
        self.services.dialogs.open(FileChooser(title, note, folder, recent, accept, name=name))
