"""Sending the pack, or its open level, to a leaderboard."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from puzzle.app.dialogs.account import account_form
from puzzle.app.dialogs.menu import Choice
from puzzle.app.services import Services
from puzzle.client.accounts import ask_as
from puzzle.client.api import Client
from puzzle.client.publishing import PackIdentity, changes_in, publish_pack, withdraw_pack
from puzzle.editor.conversion import entry_of, pack_of
from puzzle.editor.document import PackDraft
from puzzle.editor.pack_file import PackFile
from puzzle.engine.errors import UserError
from puzzle.engine.level import Level
from puzzle.engine.solutions.replay import verify
from puzzle.engine.solutions.score import Score
from puzzle.engine.wording import counted, sentence
from puzzle.formats.pack import Entry
from puzzle.player.outbox import Account
from puzzle.protocol.errors import RefusedError
from puzzle.protocol.links import LevelLink, PackLink, reach_of

_News = tuple[PackLink | LevelLink, str]
"""Where something has been published, and what that changed."""


@dataclass
class Publishing:
    """The ways to publish a document. `solvers_solution` is for the open level, which is at `index`."""

    services: Services
    document: PackDraft
    file: PackFile | None
    index: int
    solvers_solution: str
    go_to_level: Callable[[int], None]

    def open_menu(self) -> None:
        choices: list[Choice] = [
            (f"Publish the pack ({counted(len(self.document.levels), 'level')})", self.publish_pack),
            ("Publish only this level", self.publish_level),
            ("Withdraw the pack", self.withdraw_pack),
        ]
        text = "A published pack gets a link, at which anyone can play it. Publishing it again updates it."
        self.services.ask("Publish", text, choices)

    def publish_level(self) -> None:
        draft = self.document.levels[self.index]
        Level(draft.rows)  # its error names the problems
        if not (proof := self._proof(entry_of(draft, self.index + 1))):
            raise UserError("only a proved level can be published, so win it in a test-play first")
        if not draft.title:
            raise UserError("give the level a title first")

        def publish(client: Client, _: bool) -> tuple[LevelLink, str]:
            return client.publish(draft.title, proof.level.rows, proof.solution), ""

        note = (
            "The board, title and solution go public under your name. Only the operator can take them back."
        )
        self.services.dialogs.open(
            account_form(self.services.network, "Publish", note, partial(self._send, publish))
        )

    def publish_pack(self) -> None:
        pack = pack_of(self.document)
        proofs = [(entry, self._proof(entry)) for entry in pack.entries]
        if not all(proof for _, proof in proofs):
            # The open level is listed too, since the solver's proof of it lapses when another is opened.
            self._list_unproved([entry for entry in pack.entries if not entry.par])
            return
        identity, proved = self._identity(), [(entry, proof) for entry, proof in proofs if proof]
        pack.title = pack.title or identity.key

        def publish(client: Client, replaces: bool) -> tuple[PackLink, str]:
            publication = publish_pack(client, identity, pack, proved, replaces)
            return PackLink(client.server, publication.name), changes_in(publication)

        note = "Its boards, titles, authors, tips and solutions, and the pack's notes, go public."
        send = partial(self._send, publish)
        self.services.dialogs.open(
            account_form(self.services.network, "Publish", note, send, "Publish the pack")
        )

    def _send(
        self, publish: Callable[[Client, bool], _News], account: Account, replaces: bool = False
    ) -> None:
        def request(client: Client) -> _News | RefusedError:
            return ask_as(client, network.outbox, account, lambda _: publish(client, replaces))

        def use(answer: _News | RefusedError) -> None:
            if not isinstance(answer, RefusedError):
                self._offer_link(*answer)
            elif answer.code == "other_pack":
                self.services.notices.clear()
                text = f"{sentence(str(answer))} To keep both, save this pack under another name."
                replace: Choice = "Replace it with this pack", partial(self._send, publish, account, True)
                self.services.confirm("Replace another pack?", text, replace)
            else:
                fail(str(answer))

        network, fail = self.services.network, self.services.network.saying("Not published")
        self.services.notices.say(f"Sending to {account.server}")
        network.ask(account.server, request, use, fail)

    def withdraw_pack(self) -> None:
        network, key = self.services.network, self._identity().key

        def report(link: PackLink) -> None:
            self.services.notices.say(f"Withdrew {link.name}. Publishing it again brings it back.")

        def send(account: Account) -> None:
            self.services.notices.say(f"Sending to {account.server}")
            withdraw = partial(withdraw_pack, network.outbox, account, key)
            network.run(withdraw, report, network.saying("Not withdrawn"))

        note = f"The link to your pack {key} stops working. Copies that players have downloaded stay theirs."
        self.services.dialogs.open(account_form(network, "Withdraw", note, send, "Withdraw the pack"))

    def _identity(self) -> PackIdentity:
        if not (self.file or self.document.title):
            raise UserError("give the pack a title first, or save it")
        return (
            PackIdentity.of_file(self.file.path) if self.file else PackIdentity.of_title(self.document.title)
        )

    def _proof(self, entry: Entry) -> Score | None:
        if not entry.par and entry.level and entry.number == self.index + 1 and self.solvers_solution:
            return verify(entry.level, self.solvers_solution)
        return entry.par

    def _list_unproved(self, entries: list[Entry]) -> None:
        choices: list[Choice] = []
        for entry in entries:
            name = self.document.levels[entry.number - 1].title or "Untitled"
            fault = "no solution" if entry.level else "not playable"
            choices.append(
                (f"Level {entry.number}, {fault}: {name}", partial(self.go_to_level, entry.number - 1))
            )
        text = "Every level needs a solution. Choose one, then win it in a test-play or attach the solver's."
        self.services.ask(f"{counted(len(entries), 'level')} to prove first", text, choices)

    def _offer_link(self, link: PackLink | LevelLink, changes: str) -> None:
        def copy() -> None:
            self.services.clipboard.set_clipboard_text(str(link))
            self.services.notices.say(f"Copied {link}")

        self.services.notices.say(f"Published at {link}")
        self.services.ask(
            "Published", f"{link}{reach_of(link.server)} {changes}".strip(), [("Copy the link", copy)]
        )
