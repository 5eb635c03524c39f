"""Starting to edit together, joining, and ending it."""

from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from puzzle.app.dialogs.form import Field, Form
from puzzle.app.dialogs.menu import Choice, Menu
from puzzle.app.editor.files import Files
from puzzle.app.editor.open_document import OpenDocument
from puzzle.app.preferences import SHARING
from puzzle.app.services import Services
from puzzle.client.api import server_address
from puzzle.editor.document import new_key
from puzzle.editor.ledger import Visit
from puzzle.editor.recovery import Membership, RecoveryFile, abandoned_work
from puzzle.editor.undo import EditHistory
from puzzle.engine.errors import UserError
from puzzle.protocol.errors import RefusedError
from puzzle.protocol.links import SharedLink, reach_of, read_shared_link
from puzzle.protocol.names import LONGEST_NAME, clean
from puzzle.together.client import api
from puzzle.together.client.shares import Share
from puzzle.together.messages import Snapshot


@dataclass
class Sharing:
    """The ways to edit a document together. The commands use those ending in `_now`, which wait."""

    services: Services
    document: OpenDocument
    files: Files

    @property
    def usual_name(self) -> str:
        """The name that the author used last, here or on a leaderboard."""
        account = self.services.network.account()
        return self._last.get("name") or (account.name if account else "")

    def open_menu(self) -> None:
        choices: list[Choice]
        if session := self.document.session:
            choices = [("Copy the link", self._copy_link)]
            if self.document.share and self.document.share.sharers_secret:
                choices.append(("End the sharing, for everyone", self._ask_to_end))
            choices.append(("Leave, and work alone on a copy", self._leave))
            problem = f" It cannot be reached: {session.offline_cause}." if session.offline_cause else ""
            text = f"This pack is shared on {session.link.server}. Anyone with its link can edit it.{problem}"
        else:
            choices = [("Share this pack", self._share_once), ("Join a shared pack", self.ask_to_join)]
            text = "A server passes each edit on to everyone who has the pack's link."
        self.services.ask("Edit together", text, choices)

    def offer_to_rejoin(self) -> None:
        """Says so if the open file is shared, since opening it alone does not bring the others' edits."""
        is_asking = isinstance(self.services.dialogs.top, Menu)  # an offer to recover work comes first
        if not is_asking and (share := self._share_of_file()):
            alone: Choice = "Work alone this time", lambda: None
            self._offer_to_join(share, alone, ("Work alone, and forget the sharing", share.forget))

    def share_now(self, server: str, name: str) -> SharedLink:
        """Shares the pack and returns its link. A file that is shared already is joined again."""
        server, name = server_address(server), _checked_name(name)
        if (share := self._share_of_file()) and self._join_again_now(share, server, name):
            return share.link
        (ledger := self.document.history.ledger).share()
        return self._begin(name, *api.share(server, ledger.confirmed))

    def _join_again_now(self, share: Share, server: str, name: str) -> bool:
        """Returns False if the sharing is over."""
        try:
            api.fetch(share.link)
        except RefusedError as refusal:
            if refusal.status in (401, 410):
                return False
            if share.link.server == server:
                raise
        if share.link.server != server:
            ways = "leave out --share, and the editor offers to join that or to forget it"
            raise UserError(f"this file is shared on {share.link.server} already: {ways}")
        if name != share.name:
            replace(share, name=name).store()
            share.forget()
        self.join_now(share.link, name)
        return True

    def join_now(self, link: SharedLink, name: str) -> None:
        name = _checked_name(name)
        if recovery_file := _unsent_work(link):
            self.services.dialogs.close_all()
            self.document.recover(recovery_file)
        else:
            self._enter(link, name, _fetch_or_name_copy(link, name))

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

    def _share_of_file(self) -> Share | None:
        return Share.of_file(self.document.file.path) if self.document.file else None

    def _offer_to_join(self, share: Share, *others: Choice) -> None:
        text = f"This file is shared on {share.link.server}. Join again to see the others' edits."
        choices: list[Choice] = [("Join again", partial(self._join, share.link, share.name)), *others]
        self.services.ask("This pack is shared", text, choices)

    def _share_once(self) -> None:
        if share := self._share_of_file():
            self._offer_to_join(share, ("Start a separate shared pack, with a new link", self._ask_to_share))
        else:
            self._ask_to_share()

    def _ask_to_share(self) -> None:
        last_link = read_shared_link(self._last.get("link", ""))
        server = last_link.server if last_link else self.services.network.outbox.server() or ""
        fields = [Field("Server", server, "for example localhost:8000"), Field("Your name", self.usual_name)]
        note = "The whole pack goes to the server, with its notes and solutions. Only its link leads to it."
        self.services.dialogs.open(Form("Share this pack", note, fields, "Share", self._share))

    def _share(self, server: str, name: str) -> None:
        server, name, ledger = server_address(server), _checked_name(name), self.document.history.ledger
        if ledger.is_shared:
            raise UserError("the pack is on its way to a server already")

        def begin(shared: tuple[SharedLink, str]) -> None:
            if ledger is self.document.history.ledger:
                self._begin(name, *shared)
                self._copy_link()

        def fail(cause: str) -> None:
            ledger.go_on_alone()
            self.services.notices.warn(f"Not shared: {cause}")

        ledger.share()  # what is edited meanwhile waits, as it would offline
        self.services.notices.say(f"Sending to {server}")
        self.services.network.run(partial(api.share, server, ledger.confirmed), begin, fail)

    def _begin(self, name: str, link: SharedLink, sharers_secret: str) -> SharedLink:
        self.document.connect(self._membership(link, name), Share(link, name, sharers_secret))
        return link

    def _join(self, link: SharedLink, name: str) -> None:
        def enter(snapshot: Snapshot) -> None:
            self.files.leave(partial(self._enter, link, name, snapshot))

        if recovery_file := _unsent_work(link):
            self.files.leave(partial(self.document.recover, recovery_file))
        else:
            self.services.notices.say("Joining")
            network = self.services.network
            network.run(partial(_fetch_or_name_copy, link, name), enter, network.saying("Not joined"))

    def _enter(self, link: SharedLink, name: str, snapshot: Snapshot) -> None:
        # From where the author left off, so that the edits since are checked against their work.
        share = Share.of_link(link, name)
        afresh = Visit(snapshot.number, snapshot.stamp, share.visit.authorship)
        history = (
            EditHistory(share.pack, share.visit) if share.pack else EditHistory(snapshot.document, afresh)
        )
        missed = max(0, snapshot.number - history.ledger.number)
        for edit in snapshot.recent[: max(0, len(snapshot.recent) - missed)]:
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
        text = "The server deletes the pack, and the link stops working. Each author keeps a copy."
        self.services.confirm("End the sharing?", text, ("End it", self._end))

    def _end(self) -> None:
        def fail(cause: str) -> None:
            self.document.is_ending = False
            self.services.notices.warn(f"Not ended: {cause}")

        if share := self.document.share:
            self.document.is_ending = True
            # The server's goodbye follows the last edit, and is what closes the session.
            work = partial(api.end, share.link.server, share.sharers_secret)
            self.services.network.run(work, lambda _: share.forget(), fail)


def _checked_name(name: str) -> str:
    return clean(name, "name", LONGEST_NAME)


def _fetch_or_name_copy(link: SharedLink, name: str) -> Snapshot:
    try:
        return api.fetch(link)
    except RefusedError as refusal:
        if copy := Share.of_link(link, name).copy:
            refusal.args = (f"{refusal}. Your copy is {copy.opened().path}",)
        raise


def _unsent_work(link: SharedLink) -> RecoveryFile | None:
    files = (
        file for file, work in abandoned_work() if work.membership and work.membership.secret == link.secret
    )
    return next(files, None)
