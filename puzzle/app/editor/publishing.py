"""Sending the pack, or its open level, to a leaderboard."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

from puzzle.app.dialogs.account import account_form
from puzzle.app.dialogs.menu import Choice
from puzzle.app.services import Services
from puzzle.client.accounts import ask_as
from puzzle.client.api import Client
from puzzle.client.publishing import (
    KEPT_BEHIND,
    PackIdentity,
    changes_in,
    fetch_feedback,
    publish_pack,
    withdraw_pack,
)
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
from puzzle.protocol.shapes import PackFeedback

_News = tuple[PackLink | LevelLink, str]
"""Where something has been published, and what that changed."""

_QUESTIONS = {
    "other_pack": (
        "Replace another pack?",
        "To keep both, save this pack under another name.",
        "Replace it with this pack",
    ),
    "leaves_solutions": ("Leave solutions behind?", KEPT_BEHIND, "Publish all the same"),
}
"""The title, advice and answer for each refusal that the author may override."""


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
            ("See how many started and solved it", self.show_feedback),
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

        def publish(client: Client, _: Collection[str]) -> tuple[LevelLink, str]:
            return client.publish(draft.title, proof.level.rows, proof.solution), ""

        note = "The board, title and par go public under your name. Only the operator can take them back."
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

        def publish(client: Client, agreed: Collection[str]) -> tuple[PackLink, str]:
            publication = publish_pack(
                client, identity, pack, proved, "other_pack" in agreed, "leaves_solutions" in agreed
            )
            return PackLink(client.server, publication.name), changes_in(publication)

        note = "Its boards, titles, authors, tips and pars, and the pack's notes, go public."
        send = partial(self._send, publish)
        self.services.dialogs.open(
            account_form(self.services.network, "Publish", note, send, "Publish the pack")
        )

    def _send(
        self,
        publish: Callable[[Client, Collection[str]], _News],
        account: Account,
        agreed: Collection[str] = (),
    ) -> None:
        """`agreed` has the codes of the refusals that the author has chosen to override."""

        def request(client: Client) -> _News | RefusedError:
            return ask_as(client, network.outbox, account, lambda _: publish(client, agreed))

        def use(answer: _News | RefusedError) -> None:
            if not isinstance(answer, RefusedError):
                self._offer_link(*answer)
            elif answer.code in _QUESTIONS:
                self.services.notices.clear()
                title, advice, label = _QUESTIONS[answer.code]
                again = partial(self._send, publish, account, {*agreed, answer.code})
                self.services.confirm(title, f"{sentence(str(answer))} {advice}", (label, again))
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

    def show_feedback(self) -> None:
        network, key = self.services.network, self._identity().key

        def show(pack: PackFeedback) -> None:
            self.services.notices.clear()
            rows: list[Choice] = [
                (
                    f"Level {each.number}: {each.summary} ({each.title})",
                    partial(self._go_to_board, each.id),
                )
                for each in pack.levels
            ]
            self.services.ask(
                f"Players of {pack.name}", "These are its levels as you last published them.", rows
            )

        def send(account: Account) -> None:
            self.services.notices.say(f"Asking {account.server}")
            network.run(
                partial(fetch_feedback, network.outbox, account, key), show, network.saying("No counts")
            )

        note = f"How many started and solved each level of your pack {key}, and whether they beat par."
        self.services.dialogs.open(account_form(network, "Show", note, send, "Your pack's players"))

    def _go_to_board(self, level_id: str) -> None:
        for index, entry in enumerate(pack_of(self.document).entries):
            if entry.level and entry.level.id == level_id:
                self.go_to_level(index)
                return
        raise UserError("that level has changed since you published it")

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
