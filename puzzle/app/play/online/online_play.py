"""What the game asks of a server. Each request starts with something that the player did."""

from functools import partial

from puzzle.app.dialogs.account import account_form, server_form
from puzzle.app.online.submitter import SubmissionStatus
from puzzle.app.play.level.open_level import OpenLevel
from puzzle.app.play.online.online_browser import OnlineBrowser, Tab
from puzzle.app.play.packs.library import GameScreen, PlayerLibrary, news_of, source_named
from puzzle.app.services import Services
from puzzle.client.accounts import sign_in_link
from puzzle.client.api import Client
from puzzle.client.importing import import_link, link_of
from puzzle.engine.errors import UserError
from puzzle.formats.pack import Pack
from puzzle.library.importing import Imported
from puzzle.library.packs import PackSource
from puzzle.protocol.links import PackLink, SignInLink, read_sign_in_link
from puzzle.protocol.shapes import Ranked
from puzzle.protocol.share_line import share_line


class OnlinePlay:
    """Submitting, signing in, downloading and watching, for one play screen."""

    def __init__(self, screen: GameScreen, library: PlayerLibrary, services: Services) -> None:
        self._screen, self._library, self._services = screen, library, services
        self._network, self._submitter = services.network, services.submitter
        self._notices, self._dialogs = services.notices, services.dialogs
        self._browser: OnlineBrowser | None = None

    def submit(self, *, asks_for_account: bool = False) -> None:
        open_level = self._screen.open_level
        score = open_level.submitted = open_level.own_win()
        if not asks_for_account and (account := self._network.account()):
            self._submitter.submit(account, score)
        else:
            note = "Your name and this solution will be public, with any that wait to go under that name."
            send = partial(self._submitter.submit, score=score)
            self._dialogs.open(account_form(self._network, "Submit", note, send))

    def submit_bests(self) -> None:
        send = partial(self._submitter.submit_bests, when_sent=self._refresh)
        account = self._network.account()
        # A name with no token may be a slip or taken, so it is offered for correction.
        if account and account.token:
            send(account)
        else:
            note = "Your name will be public, with your best unassisted solutions to the server's levels."
            self._dialogs.open(account_form(self._network, "Submit", note, send, "Submit all your bests"))

    def open_browser(self) -> None:
        if self._browser and self._browser is self._dialogs.top:
            return
        if self._network.outbox.server():
            tab = Tab.MOVES if self._screen.open_level.win else Tab.PACKS
            self._browser = OnlineBrowser(
                self._services, self._screen.place, tab, self.open_link, self._watch
            )
            self._dialogs.open(self._browser)
        else:
            self.ask_for_server()

    def ask_for_server(self) -> None:
        def show_it() -> None:
            if self._browser and not self._browser.is_closed:
                self._browser.refresh()
            elif self._screen.is_active:
                self.open_browser()

        link = link_of(self._screen.place.source)
        suggested = link.server if link else self._network.outbox.server() or ""
        self._dialogs.open(server_form(self._network, suggested, show_it))

    def play_daily(self) -> None:
        if not (server := self._network.outbox.server()):
            self._dialogs.open(server_form(self._network, "", self.play_daily))
            return
        self._notices.say("Asking for today's level")
        fail = self._network.saying("Not downloaded")
        self._network.ask(
            server, Client.daily, lambda day: self.open_link(str(PackLink(server, day.pack))), fail
        )

    def copy_daily_result(self) -> None:
        if not ((status := self.status) and (day := status.daily) and day.moves):
            raise UserError("solve today's level and submit it first")
        line = share_line(status.server, day.date, day.moves, day.par, day.streak or 0)
        self._services.clipboard.set_clipboard_text(line)
        self._notices.say("Copied your result. It gives no move away.")

    def copy_sign_in_link(self) -> None:
        account = self._network.account()
        if not (account and account.token):
            raise UserError("you have no name on this server yet, so submit a solution first")

        def copy(link: SignInLink) -> None:
            self._services.clipboard.set_clipboard_text(str(link))
            self._notices.say(f"Copied. Open it in a browser to be {account.name} there. Keep it secret.")

        find = partial(sign_in_link, self._network.outbox, account)
        if self._network.outbox.spare_tokens(account):
            self._network.run(find, copy, self._network.saying("Not copied"))
        else:
            copy(find())

    def open_link(self, text: str) -> None:
        """Signs in with a sign-in link. Any other link is downloaded and played."""
        if link := read_sign_in_link(text):
            self._submitter.statuses.clear()  # they are of the name in use until now
            self._network.sign_in(link, lambda _: self._refresh())
            return
        open_level = self._screen.open_level

        def download() -> tuple[Imported, PackSource, Pack]:
            imported = import_link(text)[0]
            source = source_named(imported.name)
            return imported, source, source.read_with_solutions()

        def play(downloaded: tuple[Imported, PackSource, Pack]) -> None:
            imported, source, pack = downloaded
            self._notices.say(news_of(imported, pack.title))
            if self._is_still_at(open_level):
                with self._notices.showing_errors("Cannot play that"):
                    self._screen.open_pack(source, pack)
                    self._dialogs.close_all()
                    if imported.is_new:
                        self._library.ask_whose_solutions(imported)

        self._notices.say("Downloading")
        self._network.run(download, play, self._network.saying("Not downloaded"))

    @property
    def status(self) -> SubmissionStatus | None:
        """What became of the solution that Submit would send now."""
        open_level = self._screen.open_level
        win = open_level.win
        score = win.score if win and not win.is_assisted else open_level.submitted
        return self._submitter.status_of(score) if score else None

    def watch_rank(self, index: int) -> None:
        """Fetches and replays an entry of the ranking that the last submission brought."""
        status = self.status
        if status and status.ranking and index < len(status.ranking.entries):
            self._watch(status.server, status.ranking.entries[index])

    def _watch(self, server: str, entry: Ranked) -> None:
        open_level, asked_from = self._screen.open_level, self._dialogs.top
        revision = open_level.history.revision

        def watch(text: str) -> None:
            has_played_on = open_level.history.revision != revision or open_level.playback
            is_wanted = self._dialogs.top is asked_from and (asked_from or not has_played_on)
            if is_wanted and self._is_still_at(open_level):
                self._notices.say(f"Rank {entry.rank:,}, by {entry.player}.")
                self._screen.replays.watch(text)
                self._dialogs.close_all()

        fail = self._network.saying("Cannot watch that")
        self._network.ask(server, lambda client: client.solution(entry.solution_id), watch, fail)

    def _is_still_at(self, open_level: OpenLevel) -> bool:
        """Whether the player has gone nowhere else while an answer was on its way."""
        is_covered = self._dialogs.top not in (None, self._browser, self._dialogs.backdrop)
        return self._screen.is_active and self._screen.open_level is open_level and not is_covered

    def _refresh(self) -> None:
        if self._browser and not self._browser.is_closed:
            self._browser.refresh()
