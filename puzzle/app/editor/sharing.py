"""Starting to edit together, joining, and ending it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from puzzle.app.dialogs.form import Field, Form
from puzzle.app.dialogs.menu import Choice, Menu
from puzzle.app.editor.files import Files
from puzzle.app.editor.open_document import OpenDocument
from puzzle.app.editor.own_shares import OwnShare
from puzzle.app.preferences import SHARING
from puzzle.app.services import Services
from puzzle.editor.document import PackDraft, new_key
from puzzle.editor.undo import EditHistory
from puzzle.engine.errors import UserError
from puzzle.leaderboard.links import SharedLink, reach_of, read_shared_link
from puzzle.leaderboard.names import LONGEST_NAME, clean
from puzzle.library.recovery import Membership, RecoveryFile, abandoned_work

if TYPE_CHECKING:
    from puzzle.leaderboard.sharing.messages import Snapshot


@dataclass
class Sharing:
    """The ways to edit a document together. The commands use those ending in `_now`, which wait."""

    services: Services
    document: OpenDocument
    files: Files

    @property
    def usual_name(self) -> str:
        """The name that the author used last, here or on a leaderboard."""
        account = self.services.submitter.account()
        return self._last.get("name") or (account.name if account else "")

    def open_menu(self) -> None:
        choices: list[Choice]
        if session := self.document.session:
            choices = [("Copy the link", self._copy_link)]
            if self.document.own_share:
                choices.append(("End the sharing, for everyone", self._ask_to_end))
            choices.append(("Leave, and work alone on a copy", self._leave))
            problem = f" It cannot be reached: {session.offline_cause}." if session.offline_cause else ""
            text = f"This pack is shared on {session.link.server}. Anyone with its link can edit it.{problem}"
        else:
            choices = [("Share this pack", self._ask_to_share), ("Join a shared pack", self.ask_to_join)]
            text = "A server passes each edit on to everyone who has the pack's link."
        self.services.ask("Edit together", text, choices)

    def offer_to_rejoin(self) -> None:
        """Says so if the open file is shared, since opening it alone does not bring the others' edits."""
        file, preferences = self.document.file, self.services.preferences
        is_asking = isinstance(self.services.dialogs.top, Menu)  # an offer to recover work comes first
        if file and not is_asking and (own := OwnShare.of_file(preferences, file.path)):
            choices: list[Choice] = [
                ("Join again", partial(self._join, own.link, own.name)),
                ("Work alone this time", lambda: None),
                ("Work alone, and forget the sharing", partial(own.forget, preferences)),
            ]
            text = f"You shared {file.path.name} on {own.link.server}. Join again to see the others' edits."
            self.services.ask("This pack is shared", text, choices)

    def share_now(self, server: str, name: str) -> SharedLink:
        name = _checked_name(name)
        shared = _upload(server, self.document.history.document)
        self.document.history.ledger.share()
        return self._begin(name, *shared)

    def join_now(self, link: SharedLink, name: str) -> None:
        name = _checked_name(name)
        if recovery_file := _unsent_work(link):
            self.services.dialogs.close_all()
            self.document.recover(recovery_file)
        else:
            self._enter(link, name, _fetch(link))

    def ask_to_join(self, text: str = "") -> None:
        def accept(typed: str, name: str) -> None:
            if not (link := read_shared_link(typed)):
                raise UserError("that is not a shared pack's link, which has /edit# in it")
            self._join(link, _checked_name(name))

        fields = [Field("Link", text or self._last.get("link", "")), Field("Your name", self.usual_name)]
        form = Form("Join a shared pack", "Paste the link that you were sent.", fields, "Join", accept)
        if text:
            form.focus(1)
        fields[0].is_all_selected = not text and bool(fields[0].text)  # so that pasting replaces it
        self.services.dialogs.open(form)

    @property
    def _last(self) -> dict[str, str]:
        return self.services.preferences.string_map(SHARING)

    def _ask_to_share(self) -> None:
        last_link = read_shared_link(self._last.get("link", ""))
        server = last_link.server if last_link else self.services.submitter.outbox.server() or ""
        fields = [Field("Server", server, "for example localhost:8000"), Field("Your name", self.usual_name)]
        note = "The whole pack goes to the server, with its notes and solutions. Only its link leads to it."
        self.services.dialogs.open(Form("Share this pack", note, fields, "Share", self._share))

    def _share(self, server: str, name: str) -> None:
        from puzzle.leaderboard.client import server_address

        server, name, ledger = server_address(server), _checked_name(name), self.document.history.ledger
        if ledger.is_shared:
            raise UserError("the pack is on its way to a server already")

        def begin(shared: tuple[SharedLink, str]) -> None:
            if ledger is self.document.history.ledger:
                self._begin(name, *shared)
                self._copy_link()

        def fail(cause: str) -> None:
            ledger.go_on_alone()
            self.services.notices.say(f"Not shared: {cause}", is_problem=True)

        ledger.share()  # what is edited meanwhile waits, as it would offline
        self.services.notices.say(f"Sending to {server}")
        self.services.submitter.run(partial(_upload, server, ledger.confirmed), begin, fail)

    def _begin(self, name: str, link: SharedLink, sharers_secret: str) -> SharedLink:
        OwnShare(link, name, sharers_secret, self.document.file).store(self.services.preferences)
        self.document.connect(self._membership(link, name))
        return link

    def _join(self, link: SharedLink, name: str) -> None:
        def enter(snapshot: Snapshot) -> None:
            self.files.leave(partial(self._enter, link, name, snapshot))

        if recovery_file := _unsent_work(link):
            self.files.leave(partial(self.document.recover, recovery_file))
        else:
            self.services.notices.say("Joining")
            submitter = self.services.submitter
            submitter.run(partial(_fetch, link), enter, submitter.saying("Not joined"))

    def _enter(self, link: SharedLink, name: str, snapshot: Snapshot) -> None:
        history = EditHistory(snapshot.document, snapshot.number)
        for edit in snapshot.recent:
            history.list_others_edit(edit.name, edit.label, edit.level)
        self.document.start(history, None, self._membership(link, name))
        self.services.notices.say(f"You have joined as {name}. Everyone sees your edits as you make them.")

    def _membership(self, link: SharedLink, name: str) -> Membership:
        self.services.preferences.set(SHARING, {"name": name, "link": str(link)})
        return Membership(link.server, link.secret, new_key(), name)

    def _copy_link(self) -> None:
        if self.document.session:
            link = self.document.session.link
            self.services.clipboard.set_clipboard_text(str(link))
            self.services.notices.say(
                f"The link is copied. Whoever has it can edit this pack.{reach_of(link.server)}"
            )

    def _leave(self) -> None:
        self.document.go_on_alone("You have left. The others go on, and this is now your own copy.")

    def _ask_to_end(self) -> None:
        text = "The server deletes the pack, and the link stops working. Each open editor keeps a copy."
        self.services.ask("End the sharing?", text, [("End it", self._end)])

    def _end(self) -> None:
        from puzzle.leaderboard.sharing.client import end

        def ended(own: OwnShare, _: None) -> None:
            own.forget(self.services.preferences)

        if own := self.document.own_share:
            self.document.is_ending = True
            # The server's goodbye follows the last edit, and is what closes the session.
            submitter = self.services.submitter
            submitter.run(
                partial(end, own.link.server, own.sharers_secret),
                partial(ended, own),
                submitter.saying("Not ended"),
            )


def _checked_name(name: str) -> str:
    return clean(name, "name", LONGEST_NAME)


def _upload(server: str, document: PackDraft) -> tuple[SharedLink, str]:
    from puzzle.leaderboard.sharing.client import share

    return share(server, document)


def _fetch(link: SharedLink) -> Snapshot:
    from puzzle.leaderboard.sharing.client import fetch

    return fetch(link)


def _unsent_work(link: SharedLink) -> RecoveryFile | None:
    files = (
        file for file, work in abandoned_work() if work.membership and work.membership.secret == link.secret
    )
    return next(files, None)
