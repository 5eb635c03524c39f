"""The pack being edited, and the three places where it is kept: its file, its recovery file and a server."""

from collections.abc import Callable
from copy import copy
from functools import partial
from typing import Protocol

from puzzle.app.dialogs.menu import Choice
from puzzle.app.dialogs.recent_files import remember_file
from puzzle.app.editor.shared_session import SharedSession
from puzzle.app.services import Services
from puzzle.editor.authorship import Displaced
from puzzle.editor.comparing import between
from puzzle.editor.document import PackDraft
from puzzle.editor.pack_file import PackFile
from puzzle.editor.recovery import Membership, RecoveryFile, Unsaved
from puzzle.editor.undo import Command, EditHistory
from puzzle.engine.errors import PuzzleError
from puzzle.engine.move import Cell
from puzzle.engine.wording import counted, sentence
from puzzle.formats.saving.original import Update
from puzzle.together.client.shares import Share

TAKE_CHANGES = "Take the file's changes"
_SECONDS_BETWEEN_LOOKS = 1.0


class Editor(Protocol):
    """What an open document asks of the screen that shows it."""

    def typed(self) -> Command | None: ...
    def pointer(self) -> tuple[str | None, Cell | None]: ...
    def show_new_document(self) -> None: ...
    def follow_outside_edits(self) -> None: ...


class OpenDocument:
    """A history of edits, and its file. It has a `session` while it is edited together with others."""

    def __init__(
        self, services: Services, editor: Editor, document: PackDraft, file: PackFile | None
    ) -> None:
        self._services, self._notices, self._editor = services, services.notices, editor
        self.history = EditHistory(document)
        self.session: SharedSession | None = None
        self.share: Share | None = None
        self.is_ending = False
        """Whether this author has asked the server to end the sharing."""
        self.when_sent: Callable[[], object] | None = None
        """Is called once, as soon as the server has every edit."""
        self._recovery_file, self._waited = RecoveryFile(), 0.0
        self._given_up: PackDraft | None = None
        self._copied: PackDraft | None = None
        self._refused_digest = ""
        self._use_file(file)

    @property
    def is_saved(self) -> bool:
        return self.history.is_saved and not self._editor.typed()

    @property
    def is_kept(self) -> bool:
        """Whether closing would lose nothing. A shared pack with no file gets a copy on closing."""
        if self.session and (self.history.ledger.waiting_count or self._editor.typed()):
            return False
        return self.is_saved or bool(self.session and not self.file)

    def tick(self, seconds: float) -> bool:
        """Lets time pass, and returns whether the screen may have changed."""
        before, has_news = self.history.document, self._tick_session(seconds)
        self._waited += seconds
        if self._waited >= _SECONDS_BETWEEN_LOOKS:
            self._waited = 0
            if self.file:
                self._look_at(self.file)
            self.keep_recovery_file()
        if self.history.document is not before:
            self._editor.follow_outside_edits()
            return True
        return has_news

    def _look_at(self, file: PackFile) -> None:
        digest, is_up_to_date = file.digest_on_disk(), not self.session or self.session.participant.is_online
        if file.digest and not digest and self.history.is_saved:
            self._refuse_changes(file, f"{file.path.name} is no longer on disk. Save to write it again.")
        elif is_up_to_date and digest != self._refused_digest:
            self.take_changes_on_disk(asks=True)

    def start(
        self, history: EditHistory, file: PackFile | None, membership: Membership | None = None
    ) -> None:
        """Changes to another pack."""
        self._keep_share()
        self._disconnect()
        self.history = history
        self._use_file(file)
        if membership:
            self.connect(membership)
        self._editor.show_new_document()

    def close(self) -> None:
        self.keep_recovery_file()
        if self._keep_share() and self.is_kept:
            self._recovery_file.discard()
        self._recovery_file.release()
        self._disconnect()

    def write(self, file: PackFile, document: PackDraft, update: Update) -> tuple[list[str], str]:
        """Saves to a file, which becomes the document's. Returns the remarks, and any backup's name."""
        remarks, backup = file.write(document, update)
        self._use_file(file)
        return remarks, backup.name if backup else ""

    def take_changes_on_disk(self, *, asks: bool = False, is_agreed: bool = False) -> None:
        """Merges in what something else has written to the file, as one edit.

        Unless that `is_agreed`, it does not take from a shared pack what others have done, nor all of it.
        """
        if not (self.file and self.file.has_changed):
            return
        history, file = self.history, copy(self.file)
        was_saved, before = history.is_saved, history.document
        try:
            merged, clashes = file.merge(before)
        except PuzzleError as error:
            self._refuse_changes(file, f"The file has changed on disk, and cannot be read: {error}")
            return
        if self.session and not is_agreed and (loss := self._loss_in(merged)):
            self._refuse_changes(file, text := f"{file.path.name} has changed on disk, in a way that {loss}.")
            choices: list[Choice] = [
                ("Leave the shared pack as it is", lambda: None),
                (f"{TAKE_CHANGES}, for everyone", partial(self.take_changes_on_disk, is_agreed=True)),
            ]
            if asks:
                self._services.ask("The file has changed", text, choices)
            return
        history.execute(Command(TAKE_CHANGES, lambda _: merged))
        history.set_saved(was_saved)
        self._use_file(file)
        if clashes:
            more = f" And {len(clashes) - 1:,} more like it." if clashes[1:] else ""
            self._notices.warn(f"{file.path.name} has changed on disk. {clashes[0]}{more}")
        elif history.document is not before:
            how = "reloaded" if was_saved else "merged with your edits"
            self._notices.say(f"{file.path.name} has changed on disk, and is {how}.")
        self._editor.follow_outside_edits()

    def _loss_in(self, merged: PackDraft) -> str:
        before = self.history.document
        if self.history.ledger.authorship.overwrites_others(between(before, merged)):
            return "would overwrite other authors' work"
        boards = {level.rows for level in before.levels}
        is_another_pack = len(boards) > 1 and boards.isdisjoint(level.rows for level in merged.levels)
        return "would replace every board of the shared pack" if is_another_pack else ""

    def _refuse_changes(self, file: PackFile, why: str) -> None:
        self._refused_digest = file.digest_on_disk()
        self.history.set_saved(False)
        self._notices.warn(why)

    def _use_file(self, file: PackFile | None) -> None:
        self.file = file
        if file and file.fault:
            self._notices.warn(f"In {file.path.name}, {file.fault}")
            file.fault = ""
        remember_file(self._services.preferences, file.path if file else None)
        self._keep_share(is_leaving=False)

    def connect(self, membership: Membership, share: Share | None = None) -> None:
        """Starts sending and receiving edits. The author gets their file back, if they had closed it."""
        self.session = SharedSession(self._notices, self.history, membership)
        self.share = share = share or Share.of_link(self.session.link, membership.name)
        # With no base, a merge could not tell which side had changed a level.
        if share.file and share.file.saved and not self.file:
            self.file = share.file.opened()
            if self.file.saved != self.history.document:
                self.history.set_saved(False)
        self._use_file(self.file)

    def _keep_share(self, *, is_leaving: bool = True) -> bool:
        """Stores what joining again needs, and on leaving a copy of what no file has. Returns if it could."""

        def keep(share: Share) -> bool:
            history = self.history
            share.pack, share.visit = history.ledger.confirmed, history.ledger.visit
            if self.file:
                share.use_file(self.file)
            if is_leaving and history.document is not self._copied and not (self.file and history.is_saved):
                remember_file(self._services.preferences, share.write_copy(history.document))
                self._copied = history.document
            share.store()
            return True

        return not self.share or bool(self._notices.attempt("No copy is kept", partial(keep, self.share)))

    def go_on_alone(self, why: str) -> None:
        ledger = self.history.ledger
        if unsent := tuple(change for each in ledger.waiting for change in each.proposal.delta):
            ledger.authorship.displaced.append(Displaced("Edits of yours were never sent", unsent))
        self._keep_share()
        if unsent:
            ledger.authorship.displaced.pop()  # only the shared pack lacks them
        if self.share and self.is_ending:
            self._notices.attempt("The sharing is not forgotten", self.share.forget)
        elif self.share and self.session and self.session.final_cause:  # or it could be refused for ever
            self._notices.attempt("No copy is kept", self.share.start_afresh)
        self._disconnect()
        if not self.file:
            self.history.set_saved(False)
        self._notices.say(why, is_problem=not self.history.is_saved)

    def _disconnect(self) -> None:
        if self.session:
            self.session.close()
        self.session = self.share = self.when_sent = None
        self.is_ending = False

    def _tick_session(self, seconds: float) -> bool:
        if not (session := self.session):
            return False
        has_news = session.tick(seconds, *self._editor.pointer())
        if cause := session.final_cause:
            cause = "you have ended the sharing" if self.is_ending else cause
            waiting = self.history.ledger.waiting_count
            unsent = f" Only it has {counted(waiting, 'edit')} of yours." if waiting else ""
            self.go_on_alone(f"{sentence(cause)} You go on alone, with your own copy.{unsent}")
        elif self.when_sent and not self.history.ledger.waiting_count:
            then, self.when_sent = self.when_sent, None
            then()
        return has_news

    def keep_recovery_file(self) -> None:
        document, ledger, unsaved = self.history.document, self.history.ledger, None
        if document is self._given_up:
            return
        if not self.is_kept or (self.session and not self.file):
            typed = self._editor.typed()
            unsaved = Unsaved(
                ledger.number,
                ledger.stamp,
                ledger.authorship,
                between(document, typed.change(document)) if typed else (),
                self.session.membership if self.session else None,
                ledger.waiting,
            )
        self._notices.attempt(
            "No recovery copy is kept", partial(self._recovery_file.keep, ledger, self.file, unsaved)
        )

    def give_up(self, *, keeps_recovery_file: bool = False) -> None:
        """Stops looking after the document as it stands, since its author is leaving it."""
        if not self._keep_share() or keeps_recovery_file:
            self.keep_recovery_file()
            self._recovery_file.release()
        else:
            self._recovery_file.discard()
        self._recovery_file, self._given_up = RecoveryFile(), self.history.document

    def recover(self, recovery_file: RecoveryFile) -> None:
        if not (work := recovery_file.read()):
            raise PuzzleError("another editor has taken the recovery file")
        self._recovery_file.discard()
        self._recovery_file = recovery_file
        self.start(*work)
