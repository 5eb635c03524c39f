"""A server's packs and contests, the open level's rankings and its pack's standings."""

from collections.abc import Callable, Sequence
from enum import Enum
from functools import partial
from typing import Any, NamedTuple

from puzzle.app.dialogs.dialog import Dialog
from puzzle.app.input.list_cursor import ListCursor
from puzzle.app.input.text_box import TextBox
from puzzle.app.play.packs.navigation import PackLevel
from puzzle.app.services import Services
from puzzle.client.api import Client
from puzzle.client.contests import state_in_words, today_and_contests
from puzzle.client.importing import link_of
from puzzle.client.publishing import name_on_server
from puzzle.engine.errors import UserError
from puzzle.engine.solutions.score import Metric
from puzzle.engine.wording import sentence
from puzzle.player.outbox import Outbox
from puzzle.protocol.errors import suppress_status
from puzzle.protocol.links import PackLink, is_link
from puzzle.protocol.shapes import Contest, ContestState, PackSummary, Ranked

ROWS_A_PAGE = 50


class Tab(Enum):
    """The lists, by their labels."""

    PACKS = "Packs"
    CONTESTS = "Contests"
    MOVES = "Fewest moves"
    PUSHES = "Fewest pushes"
    STANDINGS = "Standings"


class Query(NamedTuple):
    """Everything that decides which list is wanted."""

    server: str
    player: str
    tab: Tab
    search: str


class Listing(NamedTuple):
    """The rows so far: each a `PackSummary`, `Contest`, `Ranked` or `Standing`, as the tab decides."""

    rows: Sequence[Any] = ()
    total: int = 0
    own: Ranked | None = None
    hides_solutions: bool = False
    contest: Contest | None = None
    """The contest whose standings these are."""


class OnlineBrowser(Dialog):
    """One list at a time, fetched when it is looked at. A list that goes on ends in a row for more."""

    has_text_box = True
    lets_shortcuts_through = True

    def __init__(
        self,
        services: Services,
        place: PackLevel,
        tab: Tab,
        open_link: Callable[[str], None],
        watch: Callable[[str, Ranked], None],
    ) -> None:
        self._network, self._notices = services.network, services.notices
        self._open_link, self._watch = open_link, watch
        self.place, self.tab, self.search = place, tab, TextBox()
        self.is_loading = self._is_outdated = False
        self._pages = 0
        self.refresh()

    @property
    def has_more(self) -> bool:
        return 0 < len(self.listing.rows) < self.listing.total

    def refresh(self) -> None:
        account = self._network.account()
        self.server = self._network.outbox.server() or ""
        self.player = account.name if account and account.token else ""
        self._start_again()

    def show(self, tab: Tab) -> None:
        self._notices.clear()
        self.tab = tab
        self._start_again()

    def _start_again(self) -> None:
        self.listing, self.cursor = Listing(), ListCursor(0)
        self._fetch()

    def key(self, chord: str) -> None:
        is_editing = self.tab is Tab.PACKS and self.search.text
        if chord == "Enter":
            self.choose(self.cursor.index)
        elif chord in ("Tab", "Shift+Tab") or (chord in ("Left", "Right") and not is_editing):
            tabs, step = list(Tab), 1 if chord in ("Tab", "Right") else -1
            self.show(tabs[(tabs.index(self.tab) + step) % len(tabs)])
        elif chord in ("Up", "Down", "PgUp", "PgDn") or not is_editing:
            self.cursor.key(chord)
        else:
            self._edit_search(partial(self.search.key, chord))
        super().key(chord)

    def type(self, text: str) -> None:
        if is_link(text):
            self._open_link(text)
        elif self.tab is Tab.PACKS:
            self._edit_search(partial(self.search.type, text))

    def choose(self, index: int) -> None:
        """Downloads a pack, watches a solution or fetches more. After a failure, it tries again."""
        self.cursor.go_to(index)
        if self.is_loading:
            return
        if not self.listing.rows:
            self._fetch()
        elif index == len(self.listing.rows):
            self._fetch(self._pages)
        elif self.tab is Tab.CONTESTS and self.listing.rows[index].state is ContestState.COMING:
            self._notices.say(
                f"{state_in_words(self.listing.rows[index])}. Until then its levels are secret."
            )
        elif self.tab in (Tab.PACKS, Tab.CONTESTS):
            self._open_link(str(PackLink(self.server, self.listing.rows[index].name)))
        elif self.tab is not Tab.STANDINGS:
            self.watch(self.listing.rows[index])

    def watch(self, entry: Ranked) -> None:
        if not self.listing.hides_solutions:
            self._watch(self.server, entry)

    def _edit_search(self, edit: Callable[[], None]) -> None:
        before = self._query()
        edit()
        if self._query() != before:
            self._fetch()

    def _query(self) -> Query:
        return Query(self.server, self.player, self.tab, self.search.text.strip())

    def _fetch(self, page: int = 0) -> None:
        """Asks for a page. Only one request is out at a time, so fast typing does not queue one a letter."""
        self.problem = ""
        if self.is_loading:
            self._is_outdated = True
            return
        query, self.is_loading, self._is_outdated = self._query(), True, False
        request = partial(_listing, query=query, place=self.place, offset=page * ROWS_A_PAGE)
        self._network.ask(query.server, request, partial(self._use, page), self._fail)

    def _use(self, page: int, listing: Listing) -> None:
        if self._is_still_wanted():
            rows = [*self.listing.rows, *listing.rows] if page else listing.rows
            total = listing.total if listing.rows else len(rows)
            self.listing, self._pages = listing._replace(rows=rows, total=total), page + 1
            self.cursor.count = len(rows) + 1 if self.has_more else len(rows)
            self.cursor.go_to(self.cursor.index if page else 0)

    def _fail(self, cause: str) -> None:
        if self._is_still_wanted():
            self.listing, self.cursor, self.problem = Listing(), ListCursor(0), sentence(cause)

    def _is_still_wanted(self) -> bool:
        """Ends the request. If another list was chosen meanwhile, it asks for that."""
        self.is_loading = False
        if not self._is_outdated:
            return True
        if not self.is_closed:
            self._fetch()
        return False


def _listing(client: Client, query: Query, place: PackLevel, offset: int) -> Listing:
    """Fetches one page of a list."""
    if query.tab is Tab.PACKS:
        return _packs(client, query.search, offset)
    if query.tab is Tab.CONTESTS:
        return Listing(*today_and_contests(client, ROWS_A_PAGE, offset))
    with suppress_status(404):
        if query.tab is Tab.STANDINGS:
            name = name_on_server(client, Outbox(), place.source, place.pack)
            contest = client.contest(name)
            standings = (client.contest_standings if contest else client.standings)(name, ROWS_A_PAGE, offset)
            return Listing(standings.entries, standings.total, contest=contest)
        metric = Metric.MOVES if query.tab is Tab.MOVES else Metric.PUSHES
        ranking = client.ranking(place.level.id, metric, ROWS_A_PAGE, query.player, offset)
        return Listing(ranking.entries, ranking.total, ranking.player_entry, ranking.hides_solutions)
    what, link = "pack" if query.tab is Tab.STANDINGS else "level", link_of(place.source)
    elsewhere = f": it came from {link.server}" if link and link.server != client.server else ""
    raise UserError(f"this server does not have this {what}{elsewhere}")


def _packs(client: Client, search: str, offset: int) -> Listing:
    """Fetches a page of the published packs. The server's own come before the first."""

    def matches(pack: PackSummary) -> bool:
        text = f"{pack.name} {pack.title} {pack.author} {pack.description}".casefold()
        return all(word in text for word in search.casefold().split())

    served = list(filter(matches, client.served_packs()))
    found = client.published(search, ROWS_A_PAGE, offset)
    return Listing(found.packs if offset else served + found.packs, len(served) + found.total)
